//! A live view of every stage of the Glassbox pipeline, on the app's own scene.
//!
//! Add [`InspectorPlugin`] and press F12, or start with it open:
//!
//! ```
//! # use bevy::prelude::*;
//! # use glassbox_inspector::Inspector;
//! # let mut app = App::new();
//! app.insert_resource(Inspector { open: true, ..default() });
//! ```
//!
//! Click the camera's picture to select a pixel and its triangle, and every panel follows.
//! The app can choose the stage, the [`Selection`] and a caption through [`Inspector`].
//!
//! The inspector reads probes and edits components, so whatever a control does, a line of the
//! app's code can do too. Edits stay when it closes; its probes and pictures go, and a paused
//! clock runs again. An impossible value stays in its control with the reason, and is not applied.
//!
//! # In someone else's app
//!
//! - It covers the primary window, and the cameras go on drawing underneath, unchanged.
//! - The app may add its own `EguiPlugin`, before or after this plugin. If the primary egui
//!   context is on the window's top camera, the app's egui windows float above the inspector.
//! - Where the top camera cannot carry it, as in split screen or while the viewport's controls
//!   show, the inspector spawns a `Camera2d`. It never spawns a `Camera3d`.
//! - A camera without `Glassbox` has `Preview` while it is inspected.
//! - A camera holds one probe of each kind. Where the app has its own `Probe<Picked>` or
//!   `Probe<TriangleReport>`, the inspector leaves it alone, and says what it cannot show.
//! - It swallows no input. Camera controllers should stand still while [`InspectorHasPointer`].

mod app_menus;
mod comparison;
mod ecs;
mod guide;
mod inspector;
mod mesh_data;
mod outside;
mod page;
mod painted_text;
mod settings;
mod snapshot;
mod ui;

pub use app_menus::{AppMenus, MenuItem, Notice};
pub use guide::{Card, Guide, GuideEditor, GuideRequest, GuideTour};
pub use inspector::{Inspector, InspectorHasPointer, Selection, Stage};
pub use page::Page;
pub use painted_text::PaintedText;
pub use settings::AppChanges;
pub use snapshot::Snapshot;

/// The inspector's colours, for a [`Page`] that is to match it.
pub mod colors {
    pub use crate::ui::theme::{
        ACCENT, AXES, BACKDROP, LINE, MUTED, NOTICE, PANEL, SELECTED, TEXT,
    };
}

use bevy::{
    prelude::*,
    render::{RenderApp, renderer::RenderDevice},
    window::PrimaryWindow,
};

/// Adds the inspector, and `EguiPlugin` if the app has none. Add it after `DefaultPlugins`.
///
/// It does nothing in an app that starts without a primary window or without a renderer.
#[derive(Default)]
pub struct InspectorPlugin;

impl Plugin for InspectorPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Inspector>()
            .init_resource::<AppMenus>()
            .init_resource::<Guide>()
            .add_message::<GuideRequest>()
            .init_resource::<AppChanges>()
            .init_resource::<InspectorHasPointer>();
    }

    // Only now is it known whether the app brings its own `EguiPlugin`.
    fn finish(&self, app: &mut App) {
        let world = app.world_mut();
        let mut windows = world.query_filtered::<(), With<PrimaryWindow>>();
        let has_window = windows.iter(world).next().is_some();
        let Some(render_app) = app.get_sub_app(RenderApp).filter(|_| has_window) else {
            return;
        };
        if render_app.world().contains_resource::<RenderDevice>() {
            ecs::install(app);
        } else {
            warn!("The Glassbox inspector is off: add its plugin after `DefaultPlugins`.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_egui::EguiPlugin;

    #[test]
    fn an_app_without_a_renderer_gets_no_egui_and_keeps_its_own_resource() {
        let mut app = App::new();
        app.insert_resource(Inspector {
            open: true,
            ..default()
        })
        .add_plugins(InspectorPlugin);
        app.world_mut().spawn((Window::default(), PrimaryWindow));
        app.finish();
        app.update();

        assert!(!app.is_plugin_added::<EguiPlugin>());
        assert!(app.world().resource::<Inspector>().open);
        assert!(!app.world().resource::<InspectorHasPointer>().0);
    }
}
