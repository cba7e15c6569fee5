//! What the pipeline is told about a view: matrices, settings and size. It need not be a camera.

pub(crate) mod outside;
pub(crate) mod stills;
pub(crate) mod uniform;
mod variants;

use crate::{
    Assembly, Clip, Cull, Depth, Interpolate, LeftToBevy, Lighting, Present, Raster, Shading,
    assembly::draw_list::{DrawList, Totals},
    gpu::Features,
    program::Running,
    shade::{lights::Light, suns::LitBy},
};
use bevy::{camera::visibility::RenderLayers, math::DMat4, pbr::MeshPipelineKey, prelude::*};
use glassbox_spaces::ViewportMatrix;

/// The settings of the stages, as they were on a camera.
#[derive(Debug, Default, Clone)]
#[expect(missing_docs, reason = "each field is the component of its name")]
pub struct Stages {
    pub assembly: Assembly,
    pub clip: Clip,
    pub cull: Cull,
    pub raster: Raster,
    pub interpolate: Interpolate,
    pub depth: Depth,
    pub shading: Shading,
    pub lighting: Lighting,
    pub present: Present,
}

/// What a view is drawn for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The picture of a camera with `Glassbox`.
    Camera,
    /// A picture beside Bevy's, in a texture of our own.
    Preview,
    /// Nothing: only its draw list is made, for a camera that is [`Listed`].
    Listing,
    /// The depth of one cascade of a shadow map.
    Shadow,
    /// Only a visibility buffer, of another view's draw list.
    Outside(outside::Outside),
}

/// On a camera: its witnesses are followed by the [meshes that it does not see](DrawList::unseen).
/// With neither `Glassbox` nor `Preview`, its meshes are listed and none of them is drawn.
#[derive(Component, Default)]
pub struct Listed;

/// What the probes ask a frame to do besides drawing.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Probing {
    /// Fill the visibility buffer, however few the triangles.
    pub visibility: bool,
    /// Count triangles, and the fragments at each sample.
    pub counts: bool,
    /// List the meshes that are left to Bevy too.
    pub witnesses: bool,
    /// Mark the samples where a fragment fights with the winner. Needs `counts`.
    pub fights: bool,
}

impl Probing {
    /// Asks for `more` as well.
    pub fn add(&mut self, more: Self) {
        self.visibility |= more.visibility;
        self.counts |= more.counts;
        self.witnesses |= more.witnesses;
        self.fights |= more.fights;
    }
}

/// One picture to draw.
#[derive(Clone)]
pub struct View {
    /// From `ViewMatrix`.
    pub view_from_world: Mat4,
    /// From `ProjectionMatrix`, with any temporal jitter.
    pub clip_from_view: Mat4,
    /// From `ViewportMatrix`, onto `viewport`.
    pub window_from_ndc: Mat4,
    /// The grid of pixels that is rasterized. Never empty. The same as `output`, unless
    /// `Raster::rows` is set.
    pub viewport: URect,
    /// The pixels of the render target that show it.
    pub output: URect,
    /// 1 or 4.
    pub samples: u32,
    /// How it is drawn.
    pub stages: Stages,
    /// What else is done.
    pub probes: Probing,
    /// Whether the camera's depth texture holds anything but 0 before it is drawn.
    pub has_earlier_depth: bool,
    pub(crate) role: Role,
    /// The camera's viewport. More than `output` where an upscaler enlarges the main pass.
    pub(crate) camera_rect: URect,
    /// The camera is [`Listed`].
    pub(crate) lists_unseen: bool,
    /// Pixels of the grid to one of those that widths and radii are given in.
    pub(crate) stroke_scale: f32,
    /// With four samples: the pixels of `output` where Bevy may draw over only some of ours.
    pub(crate) overlaid: URect,
    /// Its camera has [`Stills`](stills::Stills).
    pub(crate) takes_stills: bool,
    /// It has four samples, and textures with one.
    pub(crate) averages_samples: bool,
    /// Its list has one draw, and no witness.
    pub(crate) has_one_draw: bool,
    pub(crate) lit_by: LitBy,
    pub(crate) layers: RenderLayers,
    pub(crate) invert_culling: bool,
    pub(crate) programs: Running,
    /// In seconds.
    pub(crate) time: f32,
    pub(crate) previous_time: f32,
    pub(crate) lights: Vec<Light>,
    /// Set if the view's prepass has motion vectors.
    pub(crate) motion: Option<Motion>,
    /// What the adapter has.
    pub(crate) adapter: Features,
    /// The target's format, and what Bevy's lighting is to be specialised for.
    pub(crate) bevy_key: MeshPipelineKey,
    /// Why the view's meshes all stay with Bevy, if they do.
    pub(crate) refusal: Option<LeftToBevy>,
}

/// The matrices from the world to clip space that motion is measured between.
#[derive(Default, Clone, Copy)]
pub(crate) struct Motion {
    pub unjittered: Mat4,
    pub previous: Mat4,
}

impl View {
    /// Whether this is the picture that a camera shows, rather than one beside Bevy's.
    pub fn is_on_camera(&self) -> bool {
        self.role == Role::Camera
    }

    /// Fits the picture to `output`, on the grid that `Raster::rows` asks for.
    pub(crate) fn draw_into(&mut self, output: URect) {
        let viewport = match self.stages.raster.grid_size(output.size()) {
            size if size == output.size() => output,
            size => URect::from_corners(UVec2::ZERO, size),
        };
        if viewport != self.viewport {
            let [new, old] = [viewport, self.viewport]
                .map(|rect| ViewportMatrix::new(rect).window_from_ndc.as_dmat4());
            self.window_from_ndc =
                (new * old.inverse() * self.window_from_ndc.as_dmat4()).as_mat4();
        }
        (self.viewport, self.output) = (viewport, output);
        self.stroke_scale = viewport.height() as f32 / output.height() as f32;
    }

    /// Whether its lines of sight are parallel, by the test that Bevy's shaders make.
    pub fn is_orthographic(&self) -> bool {
        self.clip_from_view.w_axis.w == 1.0
    }

    /// Whether Bevy reads depth, normals or motion before the main pass.
    pub(crate) fn has_prepass(&self) -> bool {
        self.bevy_key.intersects(
            MeshPipelineKey::DEPTH_PREPASS
                | MeshPipelineKey::NORMAL_PREPASS
                | MeshPipelineKey::MOTION_VECTOR_PREPASS,
        )
    }

    /// Takes a position in pixels, with its depth, back to view space (after a divide by w).
    pub fn view_from_window(&self) -> DMat4 {
        (self.window_from_ndc.as_dmat4() * self.clip_from_view.as_dmat4()).inverse()
    }

    /// How far along the view axis a fragment of `depth` is, at a pixel of `viewport`.
    pub fn distance(&self, pixel: UVec2, depth: f32) -> f32 {
        distance_by(&self.view_from_window(), pixel, depth)
    }

    /// The view and projection matrices together, as the GPU is given them.
    pub fn clip_from_world(&self) -> Mat4 {
        match self.role {
            Role::Outside(outside) => outside.clip_from_world,
            _ => self.clip_from_view * self.view_from_world,
        }
    }

    /// The same for the camera that culls.
    pub(crate) fn judge_from_world(&self) -> Mat4 {
        let frozen = self.stages.cull.frozen;
        (frozen.map(|frozen| frozen.clip_from_view * frozen.view_from_world))
            .filter(Mat4::is_finite)
            .unwrap_or(self.clip_from_view * self.view_from_world)
    }

    /// The part of `list` that this view rasterizes.
    pub(crate) fn totals(&self, list: &DrawList) -> Totals {
        match self.role {
            Role::Outside(_) => list.listed,
            _ => list.submitted,
        }
    }

    /// Whether the adapter can run our shaders at all.
    pub fn has_able_adapter(&self) -> bool {
        !matches!(self.refusal, Some(LeftToBevy::Adapter(_)))
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.view_from_world.inverse().w_axis.xyz()
    }

    /// The pixel of `viewport` that a pixel of `output` shows. `view.wgsl` has the same function.
    pub fn grid_pixel(&self, pixel: UVec2) -> UVec2 {
        let center = 2 * (pixel - self.output.min) + 1;
        self.viewport.min + center * self.viewport.size() / (2 * self.output.size())
    }
}

/// [`View::distance`] for many pixels, with the matrix inverted once.
#[inline]
pub fn distance_by(view_from_window: &DMat4, pixel: UVec2, depth: f32) -> f32 {
    -view_from_window
        .project_point3((pixel.as_dvec2() + 0.5).extend(depth.into()))
        .z as f32
}
