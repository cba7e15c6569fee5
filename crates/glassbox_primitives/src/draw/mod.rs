//! Immediate mode: calls are batched, and the batches shown on pooled mesh entities.

mod batch;
mod buffer;
mod frame;
mod pool;
#[cfg(test)]
mod tests;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{ParametricSurface, Primitive, PrimitiveError, PrimitivesSystems, Topology};
use batch::Kind;
use buffer::DrawBuffer;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<frame::Frame>()
        .add_systems(FixedFirst, frame::begin_fixed_step)
        .add_systems(
            RunFixedMainLoop,
            frame::end_fixed_steps.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(PostUpdate, pool::show_batches.in_set(PrimitivesSystems));
}

/// Draws shapes for one frame, in world space, as `Gizmos` does, but through the pipeline.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_primitives::Draw;
/// fn clock_hand(mut draw: Draw, time: Res<Time>) {
///     let tip = Vec2::from_angle(-time.elapsed_secs()).extend(0.0);
///     draw.line(Vec3::ZERO, tip, 3.0, Color::WHITE);
///     draw.point(tip, 6.0, Color::srgb(1.0, 0.5, 0.0));
/// }
/// # bevy::ecs::system::assert_is_system(clock_hand);
/// ```
///
/// - Systems that draw can run in parallel. What they draw before [`PrimitivesSystems`] shows in
///   that frame only. What they draw in [`FixedUpdate`] stays until the next fixed step.
/// - Calls of one kind and size share a named mesh entity, on the default render layer. It is
///   uploaded again only when it differs from the last frame's.
/// - Shapes are opaque whatever their alpha, two-sided, and cast no shadows. Only surfaces are lit.
/// - Radii and widths are in physical pixels, rounded to an eighth. Zero draws nothing.
/// - A call with bad input (see [`PrimitiveError`]) is skipped, with one warning for its place in
///   the source.
#[derive(SystemParam)]
pub struct Draw<'s> {
    buffer: Deferred<'s, DrawBuffer>,
}

impl Draw<'_> {
    /// The largest radius or width.
    pub const MAX_PIXELS: f32 = 1024.0;

    /// A round point, with a radius in pixels.
    #[track_caller]
    pub fn point(&mut self, point: Vec3, radius: f32, color: impl Into<Color>) {
        self.stroke(Topology::Points, [point], radius, color.into());
    }

    /// Round points, with a radius in pixels.
    #[track_caller]
    pub fn points(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        radius: f32,
        color: impl Into<Color>,
    ) {
        self.stroke(Topology::Points, points, radius, color.into());
    }

    /// A line with round ends, and a width in pixels.
    #[track_caller]
    pub fn line(&mut self, start: Vec3, end: Vec3, width: f32, color: impl Into<Color>) {
        self.stroke(Topology::LineStrip, [start, end], width, color.into());
    }

    /// Lines from each point to the next, with a width in pixels.
    #[track_caller]
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        width: f32,
        color: impl Into<Color>,
    ) {
        self.stroke(Topology::LineStrip, points, width, color.into());
    }

    /// A [`polyline`](Self::polyline) that returns to its first point.
    #[track_caller]
    pub fn line_loop(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        width: f32,
        color: impl Into<Color>,
    ) {
        self.stroke(Topology::LineLoop, points, width, color.into());
    }

    /// A triangle for every three points.
    #[track_caller]
    pub fn triangles(&mut self, points: impl IntoIterator<Item = Vec3>, color: impl Into<Color>) {
        self.fill(Topology::Triangles, points, color.into());
    }

    /// A triangle for each point and the two before it.
    #[track_caller]
    pub fn triangle_strip(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        color: impl Into<Color>,
    ) {
        self.fill(Topology::TriangleStrip, points, color.into());
    }

    /// Triangles around the first point.
    #[track_caller]
    pub fn triangle_fan(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        color: impl Into<Color>,
    ) {
        self.fill(Topology::TriangleFan, points, color.into());
    }

    /// A flat outline, filled even-odd: see [`Topology::Polygon`].
    #[track_caller]
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec3>, color: impl Into<Color>) {
        self.fill(Topology::Polygon, points, color.into());
    }

    /// A lit surface, placed by a position, a rotation or both.
    #[track_caller]
    pub fn surface(
        &mut self,
        surface: &ParametricSurface,
        isometry: impl Into<Isometry3d>,
        color: impl Into<Color>,
    ) {
        self.mesh(
            Kind::Surfaces,
            surface.mesh(),
            isometry.into(),
            color.into(),
        );
    }

    /// A lit surface given by a closure of (u, v) in the unit square, cut into this many cells.
    #[track_caller]
    pub fn surface_from_fn(
        &mut self,
        cells: UVec2,
        surface: impl Fn(Vec2) -> Vec3,
        color: impl Into<Color>,
    ) {
        let mesh = ParametricSurface::mesh_from_fn(cells, surface);
        self.mesh(Kind::Surfaces, mesh, Isometry3d::IDENTITY, color.into());
    }

    #[track_caller]
    fn stroke(
        &mut self,
        topology: Topology,
        points: impl IntoIterator<Item = Vec3>,
        pixels: f32,
        color: Color,
    ) {
        let result = self.buffer.stroke(topology, points, pixels, color);
        self.buffer.report(result);
    }

    #[track_caller]
    fn fill(&mut self, topology: Topology, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let mesh = Primitive::new(topology, points).mesh();
        self.mesh(Kind::Triangles, mesh, Isometry3d::IDENTITY, color);
    }

    #[track_caller]
    fn mesh(
        &mut self,
        kind: Kind,
        mesh: Result<Mesh, PrimitiveError>,
        isometry: Isometry3d,
        color: Color,
    ) {
        let result = mesh.and_then(|mesh| self.buffer.fill(kind, &mesh, isometry, color));
        self.buffer.report(result);
    }
}
