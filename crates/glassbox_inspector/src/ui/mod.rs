//! The panels: plain functions of a `Ui` and of what they show and edit. None sees the world.

mod app_menus;
mod camera;
mod compare;
mod dock;
mod enlarge;
mod entities;
pub mod figures;
mod files;
#[cfg(test)]
mod harness;
mod history;
mod hues;
mod inputs;
mod inspected;
mod journey;
mod keeping;
mod loupe;
mod matrix;
mod menu;
mod outside;
mod pictures;
mod playback;
pub mod presenter;
mod program;
mod readout;
pub mod selected_vertex;
mod sketch;
mod stage;
mod strip;
mod table;
pub mod tag;
#[cfg(test)]
mod tests;
pub mod theme;
mod toolbar;
mod tour;
mod verdict;
pub mod widgets;

pub use dock::Tab;
pub use inspected::{
    ClockRequest, Comparing, Inspected, Lookup, Readings, Requests, Saving, Selected, Sphere,
    finished_look,
};
pub use keeping::KeptPanels;
pub use loupe::KeptLoupe;
pub use pictures::{Content, Pictures, Slot, WHOLE, on_pixel_grid};
pub use presenter::Slide;
pub use stage::StageTab;

use crate::{AppMenus, Guide, GuideRequest, Page, Stage, app_menus::Action, outside::OutsideState};
use bevy::prelude::{Entity, KeyCode};
use bevy_egui::egui::{Area, Context, Frame, Id, Margin, Order, Ui, UiBuilder};
use dock::{Dock, Tabs};
use presenter::Presenter;

/// What the panels show of the app as a whole.
pub struct Scene<'a> {
    pub cameras: &'a [CameraChoice],
    pub toggle_key: Option<KeyCode>,
    pub app_menus: &'a AppMenus,
    pub guide: &'a Guide,
    pub pages: &'a [(Entity, &'a Page)],
    /// The one that is shown instead of the stages.
    pub page: Option<Entity>,
}

pub struct CameraChoice {
    pub entity: Entity,
    pub name: String,
}

/// What the user did that is not about the inspected camera.
#[derive(Default)]
pub struct Outcome {
    pub close: bool,
    pub picked_camera: Option<Entity>,
    /// `Some(None)` is the stages.
    pub picked_page: Option<Option<Entity>>,
    pub room_for_page: Option<Ui>,
    pub has_pointer: bool,
    /// Of the app's menu item that was used, with what was typed in it.
    pub app_action: Option<(Action, String)>,
    pub dismissed_notice: bool,
    pub guide: Vec<GuideRequest>,
    pub slide: Option<Slide>,
    reset_layout: bool,
}

/// What each panel keeps from frame to frame.
#[derive(Default)]
struct States {
    menu: menu::Menu,
    entities: entities::State,
    compare: compare::State,
    outside: OutsideState,
    loupe: loupe::State,
    stages: stage::States,
    journey: journey::State,
    history: history::State,
}

#[derive(Default)]
pub struct Panels {
    dock: Dock,
    states: States,
    presenter: Presenter,
    tour: tour::State,
    /// The stage that the tabs were last arranged for.
    stage: Stage,
}

impl Panels {
    /// Drops what was kept about the camera inspected so far.
    pub fn forget_camera(&mut self) {
        self.states.entities.clear();
    }

    pub fn reset_layout(&mut self) {
        (self.dock, self.presenter.focus.alone) = (Dock::default(), None);
        // Which the new layout shows, so that the tabs follow the stage again.
        self.stage = Stage::default();
    }

    pub fn close(&mut self) {
        self.presenter.give_zoom_back();
    }

    pub fn report_slide(&mut self, saving: Saving) {
        self.presenter.slides.saving = saving;
    }

    /// Covers the whole of `ctx`, beneath any egui windows.
    pub fn show(&mut self, ctx: &Context, scene: &Scene, inspected: Option<Inspected>) -> Outcome {
        // The pictures are live, even in an app that redraws only on input.
        ctx.request_repaint();
        let window = ctx.viewport_rect();
        let area = Area::new(Id::new("glassbox_inspector"))
            .order(Order::Background)
            .fixed_pos(window.min)
            .constrain(false)
            .fade_in(false);
        theme::scoped(ctx, || {
            let shown = area.show(ctx, |ui| {
                if scene.page.is_none() {
                    ui.painter().rect_filled(window, 0.0, theme::BACKDROP);
                }
                ui.expand_to_include_rect(window);
                let mut ui = ui.new_child(UiBuilder::new().max_rect(window));
                self.contents(&mut ui, scene, inspected)
            });
            shown.inner
        })
    }

    /// Brings forward what explains a new stage, whether the user or the app chose it.
    fn follow_stage(&mut self, inspected: &mut Inspected) {
        let stage = inspected.inspector.stage;
        if std::mem::replace(&mut self.stage, stage) == stage {
            return;
        }
        // The finished picture stays; a stage's own gives way to that of the new stage.
        let shown = &mut inspected.pictures.camera_look;
        *shown = shown.and(stage.own_look());
        self.dock.reveal(Tab::Stage);
        let tabs: &[Tab] = match stage {
            Stage::Assembly | Stage::Vertex | Stage::Clip | Stage::Cull => {
                &[Tab::Outside, Tab::Journey]
            }
            Stage::Raster | Stage::Interpolate | Stage::Depth => &[Tab::Loupe, Tab::History],
            Stage::Shade | Stage::Present => &[Tab::History],
        };
        tabs.iter().for_each(|tab| self.dock.reveal(*tab));
    }

    fn header(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        mut inspected: Option<&mut Inspected>,
        outcome: &mut Outcome,
    ) {
        if let Some(inspected) = &mut inspected {
            toolbar::undo_keys(ui, inspected);
            presenter::keys(ui, inspected.inspector, scene.guide.tour.is_some());
            (self.presenter).zoom(ui.ctx(), inspected.inspector.presenting);
        }
        let focus = &mut self.presenter.focus;
        // A scope, so that the tour's bar keeps its ids.
        ui.scope(|ui| {
            if focus.alone.is_some() && scene.page.is_none() && inspected.is_some() {
                return;
            }
            let menu = &mut self.states.menu;
            toolbar::show(ui, scene, inspected.as_deref_mut(), menu, focus, outcome);
            if let Some(inspected) = &mut inspected {
                if scene.page.is_none() {
                    strip::show(ui, inspected);
                }
                if let Some(text) = &inspected.inspector.caption {
                    caption(ui, text);
                }
            }
        });
        let hides_editor = self.presenter.slides.is_posing();
        tour::show(
            ui,
            scene.guide,
            &mut self.tour,
            hides_editor,
            &mut outcome.guide,
        );
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        mut inspected: Option<Inspected>,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        let header = Frame::new().inner_margin(Margin {
            bottom: if scene.page.is_some() { 8 } else { 0 },
            ..Margin::same(8)
        });
        (header.fill(theme::BACKDROP)).show(ui, |ui| {
            self.header(ui, scene, inspected.as_mut(), &mut outcome);
        });
        app_menus::notice(ui, scene.app_menus, &mut outcome);
        if outcome.reset_layout {
            self.reset_layout();
        }

        let mut pointer_on_picture = false;
        match &mut inspected {
            _ if scene.page.is_some() => {
                let mut room = ui.max_rect();
                room.min.y = ui.min_rect().bottom();
                let room = UiBuilder::new().id_salt("page").max_rect(room);
                outcome.room_for_page = Some(ui.new_child(room));
            }
            Some(inspected) => {
                playback::play(ui, inspected);
                self.follow_stage(inspected);
                let focus = &mut self.presenter.focus;
                focus.in_view.clear();
                let tabs = Tabs {
                    inspected,
                    states: &mut self.states,
                    pointer_on_picture: &mut pointer_on_picture,
                    focus,
                };
                match tabs.focus.alone {
                    Some(panel) => presenter::show_alone(ui, panel, tabs),
                    None => self.dock.show(ui, tabs),
                }
                let stage = inspected.inspector.stage;
                outcome.slide = self.presenter.show(ui, &mut self.dock, stage);
                if std::mem::take(&mut inspected.requests.frame_selection) {
                    self.follow_stage(inspected);
                    self.dock.reveal(Tab::Outside);
                    self.states.outside.reset_orbit();
                }
            }
            None => widgets::placeholder(ui, "There is no Camera3d to inspect."),
        }
        if let Some(inspected) = &mut inspected {
            inspected.requests.mid_gesture =
                ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        }
        let in_window = ui.input(|input| input.pointer.has_pointer() || input.pointer.any_down());
        outcome.has_pointer = in_window && !pointer_on_picture;
        outcome
    }
}

fn caption(ui: &mut Ui, text: &str) {
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 4));
    let frame = frame.fill(theme::SELECTED).corner_radius(theme::RADIUS);
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.colored_label(theme::STRONG, text);
    });
}
