//! Where whole meshes are in a view, for the choices that are made before the GPU starts.

use crate::{assembly::scene::Scene, vertex::transforms::Transforms};
use bevy::prelude::*;

/// In NDC: more than the vertex stage's rounding.
const MARGIN: f32 = 0.01;

pub(crate) struct Boxes<'a> {
    pub scene: &'a Scene,
    pub transforms: &'a Transforms,
    pub clip_from_world: Mat4,
}

impl Boxes<'_> {
    /// Those of the box around an entity's mesh, in clip space. `None` if it may be posed.
    pub fn corners(&self, entity: Entity) -> Option<[Vec4; 8]> {
        let instance = self.scene.instances.get(&entity)?;
        let mesh = self.scene.meshes.get(&instance.appearance.mesh)?;
        let bounds = mesh.as_ref().ok()?.bounds?;
        let clip_from_local = self.clip_from_world * self.transforms.get(instance.transform);
        Some(std::array::from_fn(|corner| {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            clip_from_local
                * Vec3::select(is_high, bounds.max.into(), bounds.min.into()).extend(1.0)
        }))
    }

    /// Whether all of its box is beyond one side of the view, or behind the eye.
    pub fn is_off_screen(&self, entity: Entity) -> bool {
        let sides = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::ZERO];
        self.corners(entity).is_some_and(|corners| {
            let is_beyond =
                |side: Vec2, clip: &Vec4| side.dot(clip.xy()) > clip.w + MARGIN * clip.w.abs();
            (sides.iter()).any(|&side| corners.iter().all(|clip| is_beyond(side, clip)))
        })
    }
}
