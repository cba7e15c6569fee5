//! Glassbox's rasterization pipeline.
//!
//! Each stage has a folder, with its WGSL beside its Rust. `frame` runs them for one [`View`], and
//! `bridge` is the only code that knows Bevy's render internals. `docs/architecture.md` follows a
//! frame through them.
//!
//! [`View`]: internals::View

mod assembly;
mod bridge;
mod clip;
mod cull;
mod depth;
mod frame;
mod gpu;
mod handover;
mod heap;
mod interpolate;
mod present;
mod program;
mod raster;
mod shade;
mod vertex;
mod view;

pub use assembly::settings::{Assembly, LineWidth, PointRadius};
pub use clip::settings::Clip;
pub use cull::settings::{Cull, CullFaces, FrozenCamera, Winding};
pub use depth::settings::{Depth, DepthDirection, DepthFormat, DepthTest};
pub use handover::LeftToBevy;
pub use interpolate::settings::{Interpolate, Interpolation, TextureFilter};
pub use present::settings::{ColorFormat, Dither, Present};
pub use program::settings::{Program, ProgramError, ProgramErrors, Programs};
pub use raster::settings::{BeyondHardware, FillRule, Raster, RasterMode, Rasterizer};
pub use shade::settings::{Lighting, Shading, Term};

/// What `glassbox_probe` needs to read a frame in the render world. Apps have no use for it.
pub mod internals {
    pub use crate::{
        assembly::draw_list::{Draw, DrawList, Submitted},
        frame::{Band, Frame, FrameSystems, Frames},
        gpu::{Bindings, Compiler, NotReady, ResizingBuffer, shader_defs},
        heap::Heap,
        raster::counter::Counter,
        view::View,
    };
    use bevy::{pbr::PbrPlugin, prelude::*, render::RenderApp};

    /// Whether the app has a 3D renderer. In one that has not, such as a server, the plugins do nothing.
    pub fn can_draw(app: &App) -> bool {
        app.get_sub_app(RenderApp).is_some() && app.is_plugin_added::<PbrPlugin>()
    }
}

use bevy::{
    prelude::*,
    render::{GpuResourceAppExt, Render, RenderApp, RenderSystems},
};
use frame::FrameSystems;

/// Put this on a [`Camera3d`] to draw its picture with Glassbox. Remove it to give the camera back
/// to Bevy's renderer.
///
/// It brings the stages' settings with it. Their defaults give Bevy's own picture.
#[derive(Component, Reflect, Debug, Default, Clone)]
#[reflect(Component, Default)]
#[require(Assembly, Programs, Clip, Cull, Raster, Interpolate, Depth, Shading, Lighting, Present)]
#[non_exhaustive]
pub struct Glassbox {}

/// Put this on a [`Camera3d`] without [`Glassbox`] to run the pipeline beside Bevy's renderer, off
/// screen. Probes then answer for it and stage settings act on it. The camera's own picture does
/// not change.
#[derive(Component, Reflect, Debug, Default, Clone, Copy)]
#[reflect(Component, Default)]
pub struct Preview;

/// Draws every camera that has [`Glassbox`]. Needs `glassbox_spaces::SpacesPlugin`.
#[derive(Default)]
pub struct PipelinePlugin;

impl Plugin for PipelinePlugin {
    fn build(&self, _app: &mut App) {}

    // Here rather than in `build`, so that it does not matter whether Bevy's plugins come first.
    fn finish(&self, app: &mut App) {
        if !internals::can_draw(app) {
            return;
        }
        let shaders = gpu::Shaders::load(&mut app.world_mut().resource_mut());
        app.sub_app_mut(RenderApp)
            .insert_resource(shaders)
            .init_gpu_resource::<heap::Heap>()
            .init_gpu_resource::<assembly::scene::Scene>()
            .init_gpu_resource::<vertex::Transforms>()
            .init_gpu_resource::<frame::Frames>()
            .init_gpu_resource::<gpu::Patience>()
            .configure_sets(
                Render,
                (
                    FrameSystems::Plan.in_set(RenderSystems::PrepareAssets),
                    FrameSystems::Bind.in_set(RenderSystems::PrepareResources),
                ),
            )
            .add_systems(
                Render,
                (
                    (vertex::upload_transforms, frame::plan_frames)
                        .chain()
                        .in_set(FrameSystems::Plan),
                    frame::bind_frames.in_set(FrameSystems::Bind),
                ),
            );
        let render_app = app.sub_app_mut(RenderApp);
        raster::register(render_app);
        depth::register(render_app);
        shade::register(render_app);
        bridge::register(app);
    }
}
