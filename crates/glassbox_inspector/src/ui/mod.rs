//! The panels: plain functions of a `Ui` and of what they show and edit. None sees the world.

mod camera;
mod dock;
#[cfg(test)]
mod harness;
mod matrix;
mod meshes;
mod pictures;
mod stage;
mod strip;
#[cfg(test)]
mod tests;
mod theme;
mod toolbar;
mod widgets;

pub use pictures::Slot;

use crate::settings::Settings;
use bevy::prelude::{Entity, KeyCode, Mat4, UVec2};
use bevy_egui::egui::{Area, Context, Frame, Id, Margin, Order, Ui, UiBuilder};
use dock::{Dock, Tabs};
use glassbox_probe::{Counts, Drawn};
use meshes::MeshList;
use pictures::Pictures;
use stage::Stage;
use std::time::Duration;

/// What the panels show of the app as a whole.
pub struct Scene<'a> {
    pub cameras: &'a [CameraChoice],
    pub name_of: &'a dyn Fn(Entity) -> Option<&'a str>,
    pub toggle_key: Option<KeyCode>,
}

pub struct CameraChoice {
    pub entity: Entity,
    pub name: String,
}

/// What the panels show and edit of one camera.
pub struct Inspected<'a> {
    pub camera: Entity,
    pub readings: &'a Readings,
    pub drawn: Option<&'a Drawn>,
    pub settings: &'a mut Settings,
}

#[derive(Default)]
pub struct Readings {
    /// Of the viewport, in physical pixels.
    pub size: UVec2,
    pub inactive: bool,
    pub counts: Option<Counts>,
    pub matrices: Option<Matrices>,
    pub frame_time: Option<Duration>,
    /// A feature of the camera that rules out multisampling.
    pub needs_one_sample: Option<&'static str>,
}

pub struct Matrices {
    pub view_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub window_from_ndc: Mat4,
}

/// What the user did that is not an edit to [`Settings`].
#[derive(Default)]
pub struct Outcome {
    pub close: bool,
    pub picked_camera: Option<Entity>,
    pub has_pointer: bool,
}

/// What every panel follows.
#[derive(Default)]
struct Selection {
    stage: Stage,
    /// The large picture shows the stage's look and not the finished frame.
    stage_look: bool,
}

/// What the panels keep from frame to frame.
#[derive(Default)]
pub struct Panels {
    pub pictures: Pictures,
    dock: Dock,
    selection: Selection,
    meshes: MeshList,
}

impl Panels {
    /// Whether the mesh list is in view, and so needs [`Inspected::drawn`].
    pub fn shows_meshes(&self) -> bool {
        self.dock.shows(dock::Tab::Meshes)
    }

    /// Drops what was kept about the camera inspected so far.
    pub fn forget_camera(&mut self) {
        self.meshes.clear();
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
                ui.painter().rect_filled(window, 0.0, theme::BACKDROP);
                ui.expand_to_include_rect(window);
                let mut ui = ui.new_child(UiBuilder::new().max_rect(window));
                self.contents(&mut ui, scene, inspected)
            });
            shown.inner
        })
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        mut inspected: Option<Inspected>,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        let header = Frame::new().inner_margin(Margin {
            bottom: 0,
            ..Margin::same(8)
        });
        header.show(ui, |ui| {
            toolbar::show(ui, scene, inspected.as_mut(), &mut outcome);
            if let Some(inspected) = &inspected
                && let Some(stage) =
                    strip::show(ui, inspected, self.selection.stage, &mut self.pictures)
            {
                self.selection = Selection {
                    stage,
                    stage_look: true,
                };
                self.dock.reveal(dock::Tab::Stage);
            }
        });

        let mut pointer_on_picture = false;
        match inspected {
            Some(inspected) => {
                let tabs = Tabs {
                    scene,
                    inspected,
                    selection: &mut self.selection,
                    meshes: &mut self.meshes,
                    pictures: &mut self.pictures,
                    pointer_on_picture: &mut pointer_on_picture,
                };
                self.dock.show(ui, tabs);
            }
            None => widgets::placeholder(ui, "There is no Camera3d to inspect."),
        }
        let in_window = ui.input(|input| input.pointer.has_pointer() || input.pointer.any_down());
        outcome.has_pointer = in_window && !pointer_on_picture;
        outcome
    }
}
