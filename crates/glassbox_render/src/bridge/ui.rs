//! Puts the present stage before Bevy's UI, in an app that has one.

use crate::frame::FrameSystems;
use bevy::{core_pipeline::Core3d, prelude::*};

/// Whether `bevy::ui_render` exists is up to the final binary, and no `cfg` here can tell. Name
/// resolution can: the glob import hides the stand-in below exactly when Bevy has the module.
pub(super) fn present_before_ui(render_app: &mut SubApp) {
    #[allow(unused_imports, reason = "used only when Bevy is built with its UI")]
    use bevy::*;

    render_app.configure_sets(Core3d, FrameSystems::Present.before(ui_render::ui_pass));
}

#[allow(dead_code, reason = "used only when Bevy is built without its UI")]
mod ui_render {
    pub(super) fn ui_pass() {}
}
