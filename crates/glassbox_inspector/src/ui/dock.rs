//! The dockable panels under the strip.

use super::{
    Inspected, States, camera, compare, entities, history, journey, loupe, outside, stage, theme,
};
use bevy_egui::egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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

/// Where the user has put each tab.
pub struct Dock(DockState<Tab>);

impl Default for Dock {
    fn default() -> Self {
        let mut state = DockState::new(vec![Tab::Camera, Tab::Compare]);
        let tree = state.main_surface_mut();
        let [top, bottom] = tree.split_below(NodeIndex::root(), 0.65, vec![Tab::Journey]);
        tree.split_right(bottom, 0.5, vec![Tab::History]);
        let [rest, _] = tree.split_right(top, 0.75, vec![Tab::Stage]);
        let [views, _] = tree.split_left(rest, 0.17, vec![Tab::Entities]);
        tree.split_left(views, 0.5, vec![Tab::Outside, Tab::Loupe]);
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

    pub fn reveal(&mut self, tab: Tab) {
        for (_, leaf) in self.0.iter_leaves_mut() {
            if let Some(place) = leaf.tabs.iter().position(|other| *other == tab) {
                leaf.active = place.into();
            }
        }
    }
}

/// What the tabs show and edit in one frame.
pub struct Tabs<'a, 'camera> {
    pub inspected: &'a mut Inspected<'camera>,
    pub states: &'a mut States,
    pub pointer_on_picture: &'a mut bool,
}

impl TabViewer for Tabs<'_, '_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(("glassbox_inspector_tab", *tab))
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Camera => "Camera",
            Tab::Compare => "Compare",
            Tab::Stage => return format!("{} stage", self.inspected.inspector.stage.name()).into(),
            Tab::Entities => "Entities",
            Tab::Outside => "Outside view",
            Tab::Loupe => "Loupe",
            Tab::Journey => "Vertex journey",
            Tab::History => "Pixel history",
        }
        .into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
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
