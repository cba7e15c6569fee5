//! Bevy's default plugins, less all that needs a display or belongs to the whole process.

use bevy::{
    app::PluginGroupBuilder,
    asset::UnapprovedPathMode,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin, settings::WgpuSettings},
    window::ExitCondition,
};

use crate::{HeadlessSettings, gpu_errors::GpuErrorsPlugin, loading::FailedImagesPlugin};

/// How a frame's new pipelines are compiled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Compilation {
    InTurn,
    InParallel,
}

pub(crate) fn windowless_plugins(
    settings: HeadlessSettings,
    compilation: Compilation,
) -> PluginGroupBuilder {
    let wgpu_settings = WgpuSettings {
        disabled_features: Some(settings.disabled_features),
        constrained_limits: settings.limits,
        ..default()
    };
    let mut pools = TaskPoolPlugin::default();
    if compilation == Compilation::InParallel {
        pools.task_pool_options.async_compute.min_threads = 2;
    }
    let plugins = DefaultPlugins
        .set(pools)
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            close_when_requested: false,
            ..default()
        })
        .set(AssetPlugin {
            unapproved_path_mode: UnapprovedPathMode::Allow,
            watch_for_changes_override: Some(false),
            ..default()
        })
        .set(RenderPlugin {
            render_creation: wgpu_settings.into(),
            synchronous_pipeline_compilation: compilation == Compilation::InTurn,
            ..default()
        })
        .add_after::<RenderPlugin>(GpuErrorsPlugin)
        .add(FailedImagesPlugin)
        .disable::<LogPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    #[cfg(any(unix, windows))]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    without_winit(plugins)
}

/// Whether `bevy::winit` exists is up to the final binary, and no `cfg` here can tell. Name
/// resolution can: the glob import hides the stand-in below exactly when Bevy has the module.
fn without_winit(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    #[allow(unused_imports, reason = "used only when Bevy is built with winit")]
    use bevy::*;

    if plugins.contains::<winit::WinitPlugin>() {
        plugins.disable::<winit::WinitPlugin>()
    } else {
        plugins
    }
}

#[allow(dead_code, reason = "used only when Bevy is built without winit")]
mod winit {
    use bevy::app::{App, Plugin};

    pub(super) struct WinitPlugin;

    impl Plugin for WinitPlugin {
        fn build(&self, _: &mut App) {}
    }
}
