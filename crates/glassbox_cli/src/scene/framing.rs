//! Chooses what the user left open about the camera, so that it sees the whole scene.

use anyhow::{Context, Result, ensure};
use bevy::{
    camera::primitives::Aabb,
    math::Affine3A,
    mesh::{morph::MeshMorphWeights, skinning::SkinnedMesh},
    prelude::*,
};
use bevy_glassbox::prelude::*;

use super::SceneMesh;
use crate::options::CameraOptions;

/// From the target towards a framing eye, when up is +y: from the front, right and above.
const THREE_QUARTER: Vec3 = Vec3::new(0.55, 0.56, 1.0);

/// How much of the picture's width or height a framed scene may fill.
const FILL: f32 = 0.9;

/// The near plane's distance over the scene's size. Reversed depth loses nothing to a small one.
const NEAR_RATIO: f32 = 1e-3;

/// On a mesh that may run out of the picture, and that framing ignores.
#[derive(Component)]
pub struct Backdrop;

/// A camera's place and lens, and the size of what it looks at.
pub struct View {
    pub transform: Transform,
    pub projection: Projection,
    pub target: Vec3,
    pub up: Dir3,
    /// Of a sphere about the target that holds the scene.
    pub radius: f32,
}

impl View {
    pub(super) fn of_meshes(
        world: &World,
        meshes: &[SceneMesh],
        options: &CameraOptions,
        aspect_ratio: f32,
    ) -> Result<Self> {
        let points = || {
            (meshes.iter().map(|mesh| world.entity(mesh.entity)))
                .filter(|entity| !entity.contains::<Backdrop>())
                .flat_map(|entity| outline(world, entity))
                .filter(|point| point.is_finite())
        };
        Self::of_points(points, options, aspect_ratio)
    }

    /// `points` gives the scene, in world space, each time it is called.
    pub fn of_points<Points: Iterator<Item = Vec3>>(
        points: impl Fn() -> Points,
        options: &CameraOptions,
        aspect_ratio: f32,
    ) -> Result<Self> {
        let target = options.target.unwrap_or_else(|| centre(points()));
        // A lone point has no size. Its distance from the origin is one that floats can resolve.
        let radius = (points()
            .map(|point| point.distance(target))
            .reduce(f32::max))
        .filter(|&radius| radius > 0.0)
        .unwrap_or(target.length().max(1.0));

        let world_from_upright = Quat::from_rotation_arc(Vec3::Y, *options.up);
        let transform = match options.eye {
            Some(eye) => {
                // An eye may turn out to be at the scene's centre, or straight above it.
                let ahead = world_from_upright * Dir3::NEG_Z;
                let view = Dir3::new(target - eye).unwrap_or(ahead);
                let up = if options.up_is_along(view) {
                    ahead
                } else {
                    options.up
                };
                Transform::from_translation(eye).looking_to(view, up)
            }
            None => {
                let back = world_from_upright * THREE_QUARTER.normalize();
                let at_target = Transform::from_translation(target).looking_to(-back, options.up);
                let view_from_world = at_target.rotation.inverse();
                let points = points().map(|point| view_from_world * (point - target));
                let distance = framing_distance(points, radius, options, aspect_ratio);
                at_target.with_translation(target + back * distance)
            }
        };
        let distance = transform.translation.distance(target);
        ensure!(
            transform.is_finite() && (distance + radius).is_finite(),
            "the scene is too large, or too far from the eye, for 32-bit floats"
        );
        let mut projection =
            (lens(options, distance, radius).projection()).context("the camera is impossible")?;
        projection.update(aspect_ratio, 1.0);
        Ok(Self {
            transform,
            projection,
            target,
            up: options.up,
            radius,
        })
    }

    /// The matrices that take a mesh from here to a picture of `size`.
    pub fn chain(&self, world_from_local: Affine3A, size: UVec2) -> Chain {
        let view_from_world = self.transform.to_matrix().inverse();
        let clip_from_view = self.projection.get_clip_from_view();
        Chain::new(
            &ModelMatrix { world_from_local },
            &ViewMatrix { view_from_world },
            &ProjectionMatrix { clip_from_view },
            &ViewportMatrix::new(URect::from_corners(UVec2::ZERO, size)),
            size,
        )
    }

    /// From the eye to the target.
    pub fn distance(&self) -> f32 {
        self.transform.translation.distance(self.target)
    }
}

/// Points of the world whose hull holds the mesh: its vertices, or if they move, its box's corners.
fn outline<'w>(world: &'w World, entity: EntityRef<'w>) -> impl Iterator<Item = Vec3> + 'w {
    let is_rigid = !entity.contains::<SkinnedMesh>() && !entity.contains::<MeshMorphWeights>();
    let vertices = (entity.get::<Mesh3d>().filter(|_| is_rigid))
        .and_then(|mesh| world.resource::<Assets<Mesh>>().get(mesh))
        .and_then(|mesh| {
            mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)
                .ok()?
                .as_float3()
        });
    let bounds = entity.get::<Aabb>().filter(|_| vertices.is_none());
    let transform = entity.get::<GlobalTransform>().copied().unwrap_or_default();
    (vertices.into_iter().flatten().copied().map(Vec3::from))
        .chain(bounds.into_iter().flat_map(corners))
        .map(move |point| transform.transform_point(point))
}

fn corners(bounds: &Aabb) -> [Vec3; 8] {
    std::array::from_fn(|corner| {
        let at_max = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        Vec3::select(at_max, bounds.max().into(), bounds.min().into())
    })
}

fn centre(points: impl Iterator<Item = Vec3>) -> Vec3 {
    Aabb::enclosing(points).map_or(Vec3::ZERO, |bounds| bounds.center.into())
}

/// How far back along +z an eye must stand to see `points`, which are given in its own axes.
fn framing_distance(
    points: impl Iterator<Item = Vec3>,
    radius: f32,
    options: &CameraOptions,
    aspect_ratio: f32,
) -> f32 {
    let clearance = options.near.unwrap_or(0.0).max(0.0) + 0.1 * radius;
    if options.ortho.is_some() {
        return 2.0 * radius + clearance;
    }
    // A point that is `y` off the axis shows from `y / tan(fov / 2)` in front of it.
    let slope = FILL * (options.fov.to_radians() / 2.0).tan() * Vec2::new(aspect_ratio, 1.0);
    points
        .map(|point| point.z + (point.xy().abs() / slope).max_element().max(clearance))
        .fold(clearance, f32::max)
}

fn lens(options: &CameraOptions, distance: f32, radius: f32) -> Lens {
    if let Some(height) = options.ortho {
        let near = options.near.unwrap_or(0.0);
        let beyond_scene = 4.0 * (distance + radius) + near.max(0.0);
        let far = options.far.unwrap_or(beyond_scene);
        return Lens::Isometric { height, near, far };
    }
    let far = options.far.unwrap_or(f32::INFINITY);
    // An eye inside a large scene is nearer to things than the scene's size suggests.
    let nearness = if distance > 0.0 { distance } else { radius };
    let near = (options.near).unwrap_or(NEAR_RATIO * radius.min(nearness).min(far));
    let fov = options.fov.to_radians();
    Lens::FieldOfView { fov, near, far }
}
