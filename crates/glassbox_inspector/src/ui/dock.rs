//! The dockable panels under the strip.

use super::{
    Inspected, States, camera, compare, entities, history, journey, loupe, outside,
    presenter::Focus, stage, theme,
};
use crate::{Stage, snapshot::layout::Layout};
use bevy_egui::egui::{Id, Ui, Vec2, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, NodePath, TabViewer};
use serde::{Deserialize, Serialize};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[serde(rename = "Panel")]
pub enum Tab {
    Entities,
    Outside,
    Loupe,
    Camera,
    Compare,
    Stage,
    Journey,
    History,
}

/// In a window that is lower than this, a stage's page needs the whole height.
const LOW_WINDOW: f32 = 960.0;

/// Until egui knows a new window's size, it may push the window away from the screen's edge.
const FRAMES_TO_SIZE: u32 = 3;

/// Where the user has put each tab.
pub struct Dock {
    state: DockState<Tab>,
    is_low: bool,
    /// A tour's layout, which keeps its shares of a window of any size, and for how many more
    /// frames its floating windows are held in place.
    given: Option<(Layout, u32)>,
    /// The dividers of the bottom panels, the stage and the entities, where [`Self::fit`] put them.
    dividers: [(NodeIndex, f32); 3],
}

impl Default for Dock {
    fn default() -> Self {
        Self::new(true)
    }
}

impl Dock {
    fn new(is_low: bool) -> Self {
        let mut state = DockState::new(vec![Tab::Camera, Tab::Compare]);
        let (tree, root) = (state.main_surface_mut(), NodeIndex::root());
        let dividers = if is_low {
            let [left, _] = tree.split_right(root, 0.5, vec![Tab::Stage]);
            let [rest, _] = tree.split_below(left, 0.5, vec![Tab::Journey, Tab::History]);
            [left, root, rest]
        } else {
            let [top, bottom] = tree.split_below(root, 0.5, vec![Tab::Journey]);
            tree.split_right(bottom, 0.5, vec![Tab::History]);
            let [rest, _] = tree.split_right(top, 0.5, vec![Tab::Stage]);
            [root, top, rest]
        };
        let [views, _] = tree.split_left(dividers[2], 0.5, vec![Tab::Entities]);
        tree.split_left(views, 0.5, vec![Tab::Outside, Tab::Loupe]);
        Self {
            state,
            is_low,
            given: None,
            dividers: dividers.map(|node| (node, 0.5)),
        }
    }

    /// Takes the layout that suits the window, unless the user has moved a tab.
    fn suit(&mut self, is_low: bool) {
        let places = |dock: &Self| {
            let leaves = dock.state.iter_leaves();
            Vec::from_iter(leaves.map(|(path, leaf)| (path, leaf.tabs.clone())))
        };
        if self.is_low != is_low && places(self) == places(&Self::new(self.is_low)) {
            let old = std::mem::replace(self, Self::new(is_low));
            let shared = old.state.iter_leaves().filter(|it| it.1.tabs.len() > 1);
            for tab in shared.filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0)) {
                self.reveal(*tab);
            }
        }
    }

    /// Gives the room of a large window to the pictures. A divider that the user moved stays.
    fn fit(&mut self, room: Vec2) {
        let bottom = (240.0 / room.y).clamp(0.2, 0.35);
        let stage = (380.0 / room.x).clamp(0.15, 0.25);
        let entities = (220.0 / room.x).clamp(0.1, 0.18);
        let fractions = [1.0 - bottom, 1.0 - stage, entities];
        for ((index, placed), fraction) in self.dividers.iter_mut().zip(fractions) {
            let node = self.state.main_surface_mut().iter_mut().nth(index.0);
            if let Some(Node::Vertical(split) | Node::Horizontal(split)) = node
                && split.fraction == *placed
            {
                (split.fraction, *placed) = (fraction, fraction);
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, mut tabs: Tabs) {
        match &mut self.given {
            Some((_, 0)) => {}
            Some((layout, frames)) => {
                layout.place_windows(&mut self.state);
                *frames -= 1;
            }
            None => {
                self.suit(ui.ctx().viewport_rect().height() < LOW_WINDOW);
                self.fit(ui.available_size().max(Vec2::splat(1.0)));
            }
        }
        area(&mut self.state).show_inside(ui, &mut tabs);
    }

    pub fn layout(&self) -> Layout {
        Layout::of(&self.state)
    }

    pub fn laid_out(layout: &Layout) -> Self {
        Self {
            state: layout.dock(),
            given: Some((layout.clone(), FRAMES_TO_SIZE)),
            ..Self::default()
        }
    }

    pub fn reveal(&mut self, tab: Tab) {
        for (_, leaf) in self.state.iter_leaves_mut() {
            if let Some(place) = leaf.tabs.iter().position(|other| *other == tab) {
                leaf.active = place.into();
            }
        }
    }
}

pub fn area(state: &mut DockState<Tab>) -> DockArea<'_, Tab> {
    DockArea::new(state)
        .id(Id::new("glassbox_inspector_dock"))
        .style(theme::dock_style())
        .show_close_buttons(false)
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
}

impl Tab {
    pub const ALL: [Self; 8] = [
        Self::Camera,
        Self::Outside,
        Self::Loupe,
        Self::Stage,
        Self::Journey,
        Self::History,
        Self::Entities,
        Self::Compare,
    ];

    pub fn title(self, stage: Stage) -> String {
        match self {
            Self::Camera => "Camera",
            Self::Compare => "Compare",
            Self::Stage => return format!("{} stage", stage.name()),
            Self::Entities => "Entities",
            Self::Outside => "Outside view",
            Self::Loupe => "Loupe",
            Self::Journey => "Vertex journey",
            Self::History => "Pixel history",
        }
        .to_owned()
    }
}

/// What the tabs show and edit in one frame.
pub(super) struct Tabs<'a, 'camera> {
    pub inspected: &'a mut Inspected<'camera>,
    pub states: &'a mut States,
    pub pointer_on_picture: &'a mut bool,
    pub focus: &'a mut Focus,
}

impl TabViewer for Tabs<'_, '_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(("glassbox_inspector_tab", *tab))
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        tab.title(self.inspected.inspector.stage).into()
    }

    fn context_menu(&mut self, ui: &mut Ui, tab: &mut Tab, _: NodePath) {
        self.focus.menu(ui, *tab);
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        self.focus.in_view.push((*tab, ui.clip_rect()));
        let (inspected, states) = (&mut *self.inspected, &mut *self.states);
        match tab {
            Tab::Entities => entities::show(ui, inspected, &mut states.entities),
            Tab::Outside => outside::show(ui, inspected, &mut states.outside),
            Tab::Loupe => loupe::show(ui, inspected, &mut states.loupe),
            Tab::Camera => *self.pointer_on_picture = camera::show(ui, inspected),
            Tab::Compare => compare::show(ui, inspected, &mut states.compare),
            Tab::Stage => stage::show(ui, inspected, &mut states.stages),
            Tab::Journey => journey::show(ui, inspected, &mut states.journey),
            Tab::History => history::show(ui, inspected, &mut states.history),
        }
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, matches!(tab, Tab::Stage | Tab::Journey)]
    }
}
