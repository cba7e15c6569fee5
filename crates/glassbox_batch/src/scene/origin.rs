//! Draws a scene that is far from the origin as if it were near.
//!
//! A GPU's 32-bit floats near 5,000,000 are half a unit apart, so a building in map coordinates
//! would be drawn in steps of half a metre. Moving the scene and its camera alike changes nothing
//! else in the picture.

use bevy::{camera::primitives::Aabb, prelude::*};

use super::{SceneMesh, outline};

/// At this many times its size from the origin, rounding moves a vertex by a 10,000th of that size.
const FAR: f32 = 2048.0;

/// If `meshes` are far from the origin, moves `stage`, which is above them all, to bring them to it.
///
/// Gives the point that will then be drawn at the origin, once transforms have been propagated.
pub fn bring_to_origin(world: &mut World, stage: Entity, meshes: &[SceneMesh]) -> Option<Vec3> {
    let bounds = Aabb::enclosing(outline(world, meshes))?;
    let (centre, size) = (Vec3::from(bounds.center), 2.0 * bounds.half_extents);
    let is_far = centre.is_finite() && centre.abs().max_element() > FAR * size.max_element();
    is_far.then(|| {
        let moved = Transform::from_translation(-centre);
        world.entity_mut(stage).insert(moved);
        centre
    })
}
