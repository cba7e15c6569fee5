pub mod adapter;
pub mod compare;
mod editing;
mod rig;
pub mod scenes;
pub mod shaders;
#[cfg(feature = "inspector")]
pub mod user;

pub use adapter::{features, limits, test_app, wireframe_app};
pub use rig::Rig;

use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_glassbox::prelude::*;

pub const RASTERIZERS: [Rasterizer; 3] =
    [Rasterizer::Hardware, Rasterizer::Compute, Rasterizer::Auto];
pub const SAMPLE_COUNTS: [Msaa; 2] = [Msaa::Off, Msaa::Sample4];

/// The default raster settings, but for the rasterizer.
pub fn raster_by(rasterizer: Rasterizer) -> Raster {
    Raster {
        rasterizer,
        ..default()
    }
}

/// A lens 90 degrees high: a point at the top of the picture is as far up as it is ahead.
pub fn right_angle_lens() -> Projection {
    let fov = std::f32::consts::FRAC_PI_2;
    PerspectiveProjection { fov, ..default() }.into()
}

pub fn mesh_of(topology: PrimitiveTopology, positions: impl IntoIterator<Item = Vec3>) -> Mesh {
    Mesh::new(topology, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(positions))
}

pub fn triangles(positions: impl IntoIterator<Item = Vec3>) -> Mesh {
    mesh_of(PrimitiveTopology::TriangleList, positions)
}

pub fn indexed(positions: Vec<Vec3>, indices: Vec<u32>) -> Mesh {
    triangles(positions).with_inserted_indices(Indices::U32(indices))
}

/// A point of the window, for [`Rig::use_pixel_coordinates`].
pub fn at_pixel(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, -y, -50.0)
}

pub fn two_sided(color: impl Into<Color>) -> StandardMaterial {
    StandardMaterial {
        cull_mode: None,
        double_sided: true,
        ..StandardMaterial::from(color.into())
    }
}

pub fn random_vec3(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// A rectangle of the window, for [`Rig::use_pixel_coordinates`]. It is two triangles that face the camera.
pub fn window_rect(rect: Rect, distance: f32) -> Mesh {
    let at = |x, y: f32| vec3(x, -y, -distance);
    let (min, max) = (rect.min, rect.max);
    let corners = vec![
        at(min.x, min.y),
        at(min.x, max.y),
        at(max.x, max.y),
        at(max.x, min.y),
    ];
    indexed(corners, vec![0, 1, 2, 0, 2, 3])
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; 4])
}

/// Every pixel of a picture of `size`, row by row.
pub fn all_pixels(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

/// The entity at a pixel's first sample.
pub fn entity_at(pixels: &Pixels, x: u32, y: u32) -> Option<Entity> {
    pixels.at(uvec2(x, y))?[0].hit.map(|hit| hit.entity)
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        found.abs_diff_eq(expected, tolerance),
        "{found} is not {expected}"
    );
}
