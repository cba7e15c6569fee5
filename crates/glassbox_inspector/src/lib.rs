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
//! The inspector reads probes and edits the camera's components, so whatever a control does, a
//! line of the app's code can do too. Edits stay when it closes; its probes and pictures go.
//!
//! # In someone else's app
//!
//! - It covers the primary window, and the cameras go on drawing underneath, unchanged.
//! - The app may add its own `EguiPlugin`, before or after this plugin. If the primary egui
//!   context is on the window's top camera, the app's egui windows float above the inspector.
//! - Where the top camera cannot carry it, as in split screen, the inspector spawns a `Camera2d`
//!   for as long as it is open. It never spawns a `Camera3d`.
//! - It swallows no input. Camera controllers should stand still while [`InspectorHasPointer`].

mod ecs;
mod settings;
mod ui;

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

/// Whether the inspector is open, and on which camera. Insert it before or after the plugin.
#[derive(Resource, Debug, Clone)]
pub struct Inspector {
    /// Closed by default.
    pub open: bool,
    /// The key that opens and closes it: F12 by default.
    pub toggle_key: Option<KeyCode>,
    /// The `Camera3d` to inspect. With none, the inspector picks an active one, with `Glassbox`
    /// if there is such a camera.
    pub camera: Option<Entity>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            open: false,
            toggle_key: Some(KeyCode::F12),
            camera: None,
        }
    }
}

/// True while the pointer is on the inspector's panels or dragging from them; false over the
/// camera's picture, and while the inspector is closed.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct InspectorHasPointer(pub bool);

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
