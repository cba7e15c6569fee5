//! A rasterization pipeline for Bevy with every stage open to view.
//!
//! Add the plugins, and put [`Glassbox`](prelude::Glassbox) on a camera. The scene stays ordinary
//! Bevy, and so does the picture.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_glassbox::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, GlassboxPlugins))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Camera3d::default(), Glassbox::default()));
//!     })
//!     .run();
//! ```
//!
//! Each stage's settings are components on that camera, and a [`Probe`](prelude::Probe) on it asks
//! the frame a question. All of them are in the [`prelude`].
//!
//! | Stage | Settings |
//! | --- | --- |
//! | Assembly | [`Assembly`](prelude::Assembly) |
//! | Vertex | The [matrices](spaces), and the vertex program in [`Programs`](prelude::Programs) |
//! | Clip | [`Clip`](prelude::Clip) |
//! | Cull | [`Cull`](prelude::Cull) |
//! | Raster | [`Raster`](prelude::Raster) |
//! | Interpolate | [`Interpolate`](prelude::Interpolate) |
//! | Depth | [`Depth`](prelude::Depth) |
//! | Shade | [`Shading`](prelude::Shading), [`Lighting`](prelude::Lighting), and the fragment program |
//! | Present | [`Present`](prelude::Present) |
//!
//! | Cargo feature | Adds |
//! | --- | --- |
//! | `inspector` (default) | The egui inspector, on F12 |
//! | `formats` | Asset loaders for OBJ, STL, PLY and untidy glTF |
//! | `headless` | A windowless app that knows when a frame is complete, and batches of pictures from model files |

use bevy::app::{PluginGroup, PluginGroupBuilder};

#[cfg(feature = "headless")]
pub use glassbox_batch as batch;
pub use glassbox_diagnosis as diagnosis;
#[cfg(feature = "formats")]
pub use glassbox_formats as formats;
#[cfg(feature = "headless")]
pub use glassbox_headless as headless;
#[cfg(feature = "inspector")]
pub use glassbox_inspector as inspector;
pub use glassbox_primitives as primitives;
pub use glassbox_probe as probe;
pub use glassbox_spaces as spaces;

/// The pipeline's plugin, and what its settings report. The settings are in the [`prelude`].
pub mod render {
    pub use glassbox_render::{BeyondHardware, PipelinePlugin, ProgramError};
}

/// The settings of every stage as one value, a preset or a file.
pub mod settings {
    #[doc(hidden)]
    pub use glassbox_settings::storage;
    pub use glassbox_settings::{FileError, Preset, Settings, palettes};
}

/// What most apps need: `use bevy_glassbox::prelude::*;`
pub mod prelude {
    pub use crate::GlassboxPlugins;
    pub use glassbox_diagnosis::{Cause, Diagnose, Diagnoses, LogProblems, Verdict};
    #[cfg(feature = "inspector")]
    pub use glassbox_inspector::{Inspector, Selection, Stage};
    pub use glassbox_primitives::{
        Draw, ImageQuad, IndexedSprite, ParametricSurface, Primitive, QuadStyle, SpritePalette,
        SurfaceShape, TextQuads, Topology,
    };
    pub use glassbox_probe::{Counts, Drawn, Picked, PixelHistory, Pixels, Probe, TriangleReport};
    pub use glassbox_render::{
        Assembly, Clip, ColorFormat, Cull, CullFaces, Depth, DepthDirection, DepthFormat,
        DepthTest, Dither, DrawnByBevy, FillRule, FrozenCamera, Glassbox, Interpolate,
        Interpolation, LeftToBevy, Lighting, LineWidth, PointRadius, Present, Preview, Program,
        ProgramErrors, Programs, Raster, RasterMode, Rasterizer, Shading, Term, TextureFilter,
        Winding,
    };
    pub use glassbox_settings::{Preset, Settings};
    pub use glassbox_spaces::{
        Chain, Lens, ModelMatrix, Planes, ProjectionMatrix, Space, Step, TransformSteps,
        ViewMatrix, ViewportMatrix,
    };
}

/// The pipeline, its probes, and whatever the cargo features add.
///
/// No camera's picture changes until it has [`Glassbox`](prelude::Glassbox).
pub struct GlassboxPlugins;

impl PluginGroup for GlassboxPlugins {
    fn build(self) -> PluginGroupBuilder {
        let plugins = PluginGroupBuilder::start::<Self>()
            .add(glassbox_spaces::SpacesPlugin)
            .add(glassbox_render::PipelinePlugin)
            .add(glassbox_primitives::PrimitivesPlugin)
            .add(glassbox_probe::ProbePlugin)
            .add(glassbox_diagnosis::DiagnosisPlugin);
        #[cfg(feature = "formats")]
        let plugins = plugins.add(glassbox_formats::FormatsPlugin);
        #[cfg(feature = "inspector")]
        let plugins = plugins.add(glassbox_inspector::InspectorPlugin);
        plugins
    }
}
