//! Glassbox's rasterization pipeline.
//!
//! Each stage has a folder, with its WGSL beside its Rust. `frame` runs them for one view, and
//! `bridge` is the only code that knows Bevy's render internals. `docs/architecture.md` follows a
//! frame through them.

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
pub use handover::{DrawnByBevy, LeftToBevy};
pub use interpolate::settings::{Interpolate, Interpolation, TextureFilter};
pub use present::settings::{ColorFormat, Dither, Present};
pub use program::settings::{Program, ProgramError, ProgramErrors, Programs};
pub use raster::settings::{BeyondHardware, FillRule, Raster, RasterMode, Rasterizer};
pub use shade::settings::{Lighting, Shading, Term};

/// What the other Glassbox crates need of the render world. Apps have no use for it.
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        add_shaders,
        assembly::{
            clusters::CLUSTER_SIZE,
            draw_list::{Draw, DrawList, Totals},
        },
        bridge::bevy_material::{BevyBindGroups, MaterialBinder, MaterialUse},
        frame::{Band, Frame, FrameSystems, Frames, SampleOrder, confine},
        gpu::{
            Bindings, Compiler, Drawing, Entry, FULL_SCREEN, Features, GROUP_SIZE, Gpu, Kernel,
            NotReady, ResizingBuffer, Slot, Variant, begin_pass, library::ShaderFiles,
            unused_target,
        },
        raster::{counter::Counter, rounds::MAX_GROUPS},
        shade::bins::Bin,
        view::{
            Listed, Probing, Stages, View, distance_by,
            outside::{Fence, Outside},
            stills::Stills,
        },
    };
    use bevy::{pbr::PbrPlugin, prelude::*, render::RenderApp};

    /// Whether the app has a 3D renderer. In one that has not, such as a server, the plugins do nothing.
    pub fn can_draw(app: &App) -> bool {
        app.get_sub_app(RenderApp).is_some() && app.is_plugin_added::<PbrPlugin>()
    }
}

use bevy::{
    asset::AssetEventSystems,
    camera::CameraUpdateSystems,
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
#[require(
    Assembly,
    Programs,
    Clip,
    Cull,
    Raster,
    Interpolate,
    Depth,
    Shading,
    Lighting,
    Present
)]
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
        add_shaders!(
            app,
            [
                "assembly/assembly.wgsl",
                "assembly/draw.wgsl",
                "bridge/bevy_material.wgsl",
                "clip/clip.wgsl",
                "cull/bounds.wgsl",
                "cull/build_pyramid.wgsl",
                "cull/cull.wgsl",
                "cull/fade.wgsl",
                "cull/fate.wgsl",
                "cull/occlusion.wgsl",
                "cull/pyramid.wgsl",
                "depth/depth_test.wgsl",
                "depth/earlier.wgsl",
                "depth/key.wgsl",
                "depth/resolve.wgsl",
                "depth/restore.wgsl",
                "depth/shadow.wgsl",
                "depth/visibility.wgsl",
                "gpu/full_screen.wgsl",
                "gpu/opaque.wgsl",
                "heap/heap.wgsl",
                "interpolate/interpolate.wgsl",
                "present/present.wgsl",
                "program/fragment_program.wgsl",
                "program/vertex_program.wgsl",
                "raster/clusters.wgsl",
                "raster/counters.wgsl",
                "raster/coverage.wgsl",
                "raster/fragments.wgsl",
                "raster/grid.wgsl",
                "raster/hardware.wgsl",
                "raster/masked.wgsl",
                "raster/rounds.wgsl",
                "raster/setup.wgsl",
                "raster/strokes.wgsl",
                "raster/tiles.wgsl",
                "raster/tiny.wgsl",
                "raster/work.wgsl",
                "shade/bins.wgsl",
                "shade/call.wgsl",
                "shade/color.wgsl",
                "shade/direct.wgsl",
                "shade/lights.wgsl",
                "shade/models.wgsl",
                "shade/prepass.wgsl",
                "shade/shade.wgsl",
                "shade/terms.wgsl",
                "shade/tiles.wgsl",
                "shade/twins.wgsl",
                "vertex/attributes.wgsl",
                "vertex/vertex.wgsl",
                "view/view.wgsl",
            ]
        );
        app.init_resource::<program::Libraries>()
            .add_systems(
                PostUpdate,
                (
                    program::compile_programs.before(AssetEventSystems),
                    present::app::lend_hdr.before(CameraUpdateSystems),
                ),
            )
            .add_systems(Last, present::app::cap_frame_rate);
        app.sub_app_mut(RenderApp)
            .init_gpu_resource::<heap::Heap>()
            .init_gpu_resource::<assembly::scene::Scene>()
            .init_gpu_resource::<vertex::transforms::Transforms>()
            .init_gpu_resource::<vertex::poses::Poses>()
            .init_gpu_resource::<frame::Frames>()
            .init_gpu_resource::<gpu::Pipelines>()
            .configure_sets(
                Render,
                (
                    FrameSystems::Plan.in_set(RenderSystems::PrepareAssets),
                    FrameSystems::Buffers.in_set(RenderSystems::PrepareResources),
                ),
            )
            .add_systems(
                Render,
                (
                    frame::plan_frames.in_set(FrameSystems::Plan),
                    frame::size_buffers.in_set(FrameSystems::Buffers),
                ),
            );
        bridge::register(app);
    }
}
