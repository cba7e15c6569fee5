//! One panel singled out: to fill the screen, or to be saved.

use crate::ui::{
    Tab,
    dock::{self, Tabs},
};
use bevy_egui::egui::{Align, Layout, Rect, Ui, UiBuilder};
use egui_dock::{DockState, NodeIndex};

#[derive(Clone, Copy)]
pub enum Request {
    /// Or let the others back, if one fills the screen already.
    Fill(Tab),
    Save(Tab),
}

#[derive(Default)]
pub struct Focus {
    /// The panel that fills the screen.
    pub alone: Option<Tab>,
    pub request: Option<Request>,
    /// The panels that were last shown, from the back to the front.
    pub in_view: Vec<(Tab, Rect)>,
}

impl Focus {
    pub fn rect_of(&self, panel: Tab) -> Option<Rect> {
        let found = self.in_view.iter().find(|(tab, _)| *tab == panel);
        found.map(|(_, rect)| *rect)
    }

    /// The one under the pointer, or else the camera's.
    pub fn pointed(&self, ui: &Ui) -> Tab {
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let under = pointer.and_then(|at| self.in_view.iter().rfind(|(_, it)| it.contains(at)));
        (self.alone.or(under.map(|(tab, _)| *tab))).unwrap_or(Tab::Camera)
    }

    /// The menu of a right click on a tab.
    pub fn menu(&mut self, ui: &mut Ui, tab: Tab) {
        if self.alone.is_none() && ui.button("Fill the screen (F6)").clicked() {
            self.request = Some(Request::Fill(tab));
        }
        if ui.button("Save as a PNG… (F7)").clicked() {
            self.request = Some(Request::Save(tab));
        }
    }
}

/// `panel` over all the room that is left, with the others as tabs behind it.
pub(in crate::ui) fn show_alone(ui: &mut Ui, panel: Tab, mut tabs: Tabs) {
    let mut state = DockState::new(Tab::ALL.to_vec());
    let (tree, root) = (state.main_surface_mut(), NodeIndex::root());
    _ = tree.set_active_tab(
        root,
        Tab::ALL.iter().position(|it| *it == panel).unwrap_or(0),
    );
    let room = ui.available_rect_before_wrap();
    (dock::area(&mut state).draggable_tabs(false)).show_inside(ui, &mut tabs);

    let corner = UiBuilder::new().max_rect(room.shrink(1.0));
    let mut corner = ui.new_child(corner.layout(Layout::right_to_left(Align::Min)));
    let back = corner.button("All panels (Esc)");
    let stays = !back
        .on_hover_text("Brings the other panels back.")
        .clicked();
    let front = state.main_surface_mut().find_active().map(|(_, tab)| *tab);
    tabs.focus.alone = front.filter(|_| stays);
}
