//! What the pipeline is told about a view: matrices, settings and size. It need not be a camera.

pub(crate) mod uniform;

use crate::{Cull, LeftToBevy, Raster, Shading, shade::lights::Lights};
use bevy::{camera::visibility::RenderLayers, math::DMat4, pbr::MeshPipelineKey, prelude::*};

/// One picture to draw.
#[derive(Clone)]
pub struct View {
    /// From `ViewMatrix`.
    pub view_from_world: Mat4,
    /// From `ProjectionMatrix`.
    pub clip_from_view: Mat4,
    /// From `ViewportMatrix`.
    pub window_from_ndc: Mat4,
    /// The pixels of the render target that the view may draw to. Never empty.
    pub viewport: URect,
    /// 1 or 4.
    pub samples: u32,
    /// Whether the passes also count triangles, and fragments at each sample.
    pub instrumented: bool,
    pub(crate) layers: RenderLayers,
    pub(crate) cull: Cull,
    pub(crate) invert_culling: bool,
    pub(crate) raster: Raster,
    pub(crate) shading: Shading,
    pub(crate) lights: Lights,
    /// The target's format, and what Bevy's lighting is to be specialised for.
    pub(crate) bevy_key: MeshPipelineKey,
    /// Why the view's meshes all stay with Bevy, if they do.
    pub(crate) refusal: Option<LeftToBevy>,
}

impl View {
    /// Takes a position in pixels, with its depth, back to view space (after a divide by w).
    pub fn view_from_window(&self) -> DMat4 {
        (self.window_from_ndc.as_dmat4() * self.clip_from_view.as_dmat4()).inverse()
    }
}
