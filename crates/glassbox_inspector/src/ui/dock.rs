//! The dockable panels under the strip.

use super::{
    Inspected, Scene, Selection, camera,
    meshes::{self, MeshList},
    pictures::Pictures,
    stage, theme,
};
use bevy_egui::egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tab {
    Camera,
    Stage,
    Meshes,
}

/// Where the user has put each tab.
pub struct Dock(DockState<Tab>);

impl Default for Dock {
    fn default() -> Self {
        let mut state = DockState::new(vec![Tab::Camera]);
        let side = vec![Tab::Stage, Tab::Meshes];
        state
            .main_surface_mut()
            .split_right(NodeIndex::root(), 0.66, side);
        Self(state)
    }
}

impl Dock {
    pub fn show(&mut self, ui: &mut Ui, mut tabs: Tabs) {
        DockArea::new(&mut self.0)
            .id(Id::new("glassbox_inspector_dock"))
            .style(theme::dock_style())
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut tabs);
    }

    /// Whether `tab` is in front of those that share its place.
    pub fn shows(&self, tab: Tab) -> bool {
        let mut leaves = self.0.iter_leaves();
        leaves.any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&tab))
    }

    pub fn reveal(&mut self, tab: Tab) {
        for (_, leaf) in self.0.iter_leaves_mut() {
            if let Some(place) = leaf.tabs.iter().position(|other| *other == tab) {
                leaf.active = place.into();
            }
        }
    }
}

/// What the tabs show and edit in one frame.
pub struct Tabs<'a, 'scene, 'camera> {
    pub scene: &'a Scene<'scene>,
    pub inspected: Inspected<'camera>,
    pub selection: &'a mut Selection,
    pub meshes: &'a mut MeshList,
    pub pictures: &'a mut Pictures,
    pub pointer_on_picture: &'a mut bool,
}

impl TabViewer for Tabs<'_, '_, '_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(("glassbox_inspector_tab", *tab))
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Camera => "Camera",
            Tab::Stage => "Stage",
            Tab::Meshes => "Meshes",
        }
        .into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let inspected = &mut self.inspected;
        match tab {
            Tab::Camera => {
                *self.pointer_on_picture =
                    camera::show(ui, inspected, self.selection, self.pictures);
            }
            Tab::Stage => stage::show(ui, self.selection.stage, inspected),
            Tab::Meshes => meshes::show(ui, self.scene, inspected, self.meshes),
        }
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, *tab == Tab::Stage]
    }
}
