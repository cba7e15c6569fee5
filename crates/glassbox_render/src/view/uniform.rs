use super::{Role, View};
use crate::{
    DepthDirection, Raster, assembly::draw_list::DrawList, frame::Band, shade::bins::TileGrid,
    vertex::FrameAddresses,
};
use bevy::{prelude::*, render::render_resource::ShaderType};

/// How far from the viewport's centre, in pixels, a corner may lie before it is clipped. That is
/// under 2²² sub-pixels, which `snap` and `wide_edge` in `raster/grid.wgsl` need.
const GUARD_BAND: f32 = 16000.0;

const WHOLE_NDC: Rect = Rect {
    min: Vec2::NEG_ONE,
    max: Vec2::ONE,
};

/// A rectangle of pixels with both corners inside it.
#[derive(ShaderType)]
struct PixelRect {
    first: IVec2,
    last: IVec2,
}

impl From<URect> for PixelRect {
    fn from(rect: URect) -> Self {
        Self {
            first: rect.min.as_ivec2(),
            last: rect.max.as_ivec2() - 1,
        }
    }
}

/// Of what changes from frame to frame.
#[derive(Clone, Copy)]
pub(crate) struct Addresses {
    pub transforms: FrameAddresses,
    pub poses: FrameAddresses,
}

/// `View` in `view.wgsl`. An enum is given as the number of its variant.
#[derive(ShaderType)]
pub(crate) struct ViewUniform {
    clip_from_world: Mat4,
    window_from_ndc: Mat4,
    /// `clip_from_world` of the camera that culls: the view's own, a frozen one, or the one that an
    /// outside view shows.
    judge_from_world: Mat4,
    /// From a pixel and its depth to the clip space of the camera that an outside view shows.
    subject_from_window: Mat4,
    unjittered_clip_from_world: Mat4,
    previous_clip_from_world: Mat4,
    viewport: PixelRect,
    /// The rows of the viewport that the bound visibility buffer holds.
    band: PixelRect,
    /// The part of the viewport that lies within the sides: normally all of it.
    scissor: PixelRect,
    output: PixelRect,
    /// The rows of the output that show the band.
    band_output: PixelRect,
    /// The pixels of the output where Bevy may draw over only some of our samples.
    overlaid: PixelRect,
    /// The left, bottom, right and top planes, in NDC.
    sides: Vec4,
    /// Those of the camera that culls.
    judge_sides: Vec4,
    /// The eye with w = 1, or the direction towards an orthographic camera with w = 0.
    towards_eye: Vec4,
    parameters: Vec4,
    eye: Vec3,
    time: f32,
    /// [`GUARD_BAND`] in NDC.
    guard_band: Vec2,
    /// Shading tiles across and down the band's output.
    tile_grid: UVec2,
    /// They are `1 << tile_shift` pixels wide and high.
    tile_shift: u32,
    previous_time: f32,
    // Heap addresses.
    transforms: u32,
    previous_transforms: u32,
    poses: u32,
    previous_poses: u32,
    draws: u32,
    links: u32,
    draw_count: u32,
    /// The one draw that an outside view shows, or all bits set.
    only_draw: u32,
    /// Of the last triangle that `Assembly::first_triangles` lets in.
    last_id: u32,
    fence: u32,
    cull_instances: u32,
    cull_clusters: u32,
    rasterizer: u32,
    raster_mode: u32,
    fill_rule: u32,
    /// Corners are snapped to multiples of this many sub-pixels.
    snap_step: i32,
    interpolation: u32,
    texture_filter: u32,
    depth_test: u32,
    /// Zero for a float.
    depth_steps: f32,
    depth_is_forward: u32,
    stroke_scale: f32,
}

impl View {
    /// Of the clip volume, within ±1.
    pub fn camera_sides(&self) -> Rect {
        let sides = self.stages.clip.sides;
        if sides.min.is_nan() || sides.max.is_nan() {
            WHOLE_NDC
        } else {
            WHOLE_NDC.intersect(sides)
        }
    }

    fn sides(&self) -> Rect {
        match self.role {
            Role::Outside(_) => WHOLE_NDC,
            _ => self.camera_sides(),
        }
    }

    fn in_window(&self, ndc: Rect) -> Rect {
        let window = |ndc: Vec2| self.window_from_ndc.transform_point3(ndc.extend(0.0)).xy();
        Rect::from_corners(window(ndc.min), window(ndc.max))
    }

    /// The pixels whose centres are within the sides of the clip volume.
    pub fn scissor(&self) -> URect {
        let sides = self.in_window(self.sides());
        let inside = |corner: Vec2| {
            corner
                .round()
                .as_uvec2()
                .clamp(self.viewport.min, self.viewport.max)
        };
        URect::from_corners(inside(sides.min), inside(sides.max))
    }

    /// Takes a pixel of an outside view, with its depth, to the clip space of the camera that it shows.
    fn subject_from_window(&self) -> Mat4 {
        let window_from_world = self.window_from_ndc.as_dmat4() * self.clip_from_world().as_dmat4();
        let subject_from_world = self.clip_from_view.as_dmat4() * self.view_from_world.as_dmat4();
        (subject_from_world * window_from_world.inverse()).as_mat4()
    }
}

impl ViewUniform {
    pub fn new(
        view: &View,
        list: &DrawList,
        band: &Band,
        tiles: TileGrid,
        addresses: Addresses,
    ) -> Self {
        let stages = &view.stages;
        let outside = match view.role {
            Role::Outside(outside) => Some(outside),
            _ => None,
        };
        let corners = |rect: Rect| vec4(rect.min.x, rect.min.y, rect.max.x, rect.max.y);
        let motion = view.motion.unwrap_or_default();
        let subpixel_bits = stages.raster.subpixel_bits.min(Raster::MAX_SUBPIXEL_BITS);
        // Bounds know nothing of which triangles are let in, nor of where a coarse grid moves them.
        let trusts_bounds =
            stages.assembly.first_triangles.is_none() && subpixel_bits == Raster::MAX_SUBPIXEL_BITS;
        let draw_count = view.totals(list).draws;
        Self {
            clip_from_world: view.clip_from_world(),
            window_from_ndc: view.window_from_ndc,
            judge_from_world: view.judge_from_world(),
            subject_from_window: view.subject_from_window(),
            unjittered_clip_from_world: motion.unjittered,
            previous_clip_from_world: motion.previous,
            viewport: view.viewport.into(),
            band: band.pixels.into(),
            scissor: view.scissor().into(),
            output: view.output.into(),
            band_output: band.output.into(),
            overlaid: view.overlaid.into(),
            sides: corners(view.sides()),
            judge_sides: corners(view.camera_sides()),
            towards_eye: view.view_from_world.inverse()
                * if view.is_orthographic() {
                    Vec4::Z
                } else {
                    Vec4::W
                },
            parameters: view.programs.parameters,
            eye: view.eye(),
            time: view.time,
            guard_band: GUARD_BAND / view.in_window(WHOLE_NDC).half_size(),
            tile_grid: tiles.count,
            tile_shift: tiles.shift,
            previous_time: view.previous_time,
            transforms: addresses.transforms.current,
            previous_transforms: addresses.transforms.previous,
            poses: addresses.poses.current,
            previous_poses: addresses.poses.previous,
            draws: list.draws_address,
            links: list.links_address,
            draw_count,
            only_draw: (outside.and_then(|outside| outside.only)).map_or(u32::MAX, |entity| {
                list.index_of(entity)
                    .map_or(draw_count, |index| index as u32)
            }),
            last_id: (stages.assembly.first_triangles)
                .map_or(u32::MAX, |count| list.last_id(count)),
            fence: outside.map_or(0, |outside| outside.fence as u32),
            cull_instances: (stages.cull.instances && trusts_bounds).into(),
            cull_clusters: (stages.cull.clusters && trusts_bounds).into(),
            rasterizer: view.rasterizer() as u32,
            raster_mode: stages.raster.mode as u32,
            stroke_scale: view.stroke_scale,
            fill_rule: stages.raster.fill_rule as u32,
            snap_step: 1 << (Raster::MAX_SUBPIXEL_BITS - subpixel_bits),
            interpolation: stages.interpolate.mode as u32,
            texture_filter: stages.interpolate.filter as u32,
            depth_test: stages.depth.test as u32,
            depth_steps: stages.depth.format.steps().unwrap_or(0) as f32,
            depth_is_forward: (stages.depth.direction == DepthDirection::Forward).into(),
        }
    }
}
