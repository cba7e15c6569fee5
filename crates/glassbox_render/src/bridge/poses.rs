//! Reads the joints of skinned meshes and the weights of morphed ones.

use crate::{
    assembly::scene::Scene,
    frame::Frames,
    vertex::poses::{PoseSet, Poses},
};
use bevy::{
    math::Affine3A,
    mesh::{
        morph::{MeshMorphWeights, MorphWeights},
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
    render::Extract,
};

pub(super) fn extract_poses(
    deformed: Extract<Query<(Entity, AnyOf<(&SkinnedMesh, &MeshMorphWeights)>)>>,
    joints: Extract<Query<&GlobalTransform>>,
    shared_weights: Extract<Query<&MorphWeights>>,
    bind_poses: Extract<Res<Assets<SkinnedMeshInverseBindposes>>>,
    frames: Res<Frames>,
    (mut scene, mut poses): (ResMut<Scene>, ResMut<Poses>),
) {
    if !scene.is_followed {
        *poses = default();
        return;
    }
    let mut next = PoseSet::default();
    for (entity, (skin, morph)) in deformed
        .iter()
        .filter(|(entity, _)| scene.instances.contains_key(entity))
    {
        let inverses = skin.and_then(|skin| bind_poses.get(&skin.inverse_bindposes));
        let skeleton = skin.map_or(&[][..], |skin| &skin.joints);
        // As in Bevy, a joint that is missing leaves its vertices where they are in the mesh.
        let matrices = skeleton.iter().enumerate().map(|(index, &joint)| {
            match (
                joints.get(joint),
                inverses.and_then(|inverses| inverses.get(index)),
            ) {
                (Ok(joint), Some(&inverse)) => joint.affine() * Affine3A::from_mat4(inverse),
                _ => Affine3A::IDENTITY,
            }
        });
        let weights = match morph {
            Some(MeshMorphWeights::Value { weights }) => weights,
            Some(&MeshMorphWeights::Reference(owner)) => shared_weights
                .get(owner)
                .map_or(&[][..], MorphWeights::weights),
            None => &[],
        };
        next.push(entity, matrices, weights);
    }
    if poses.replace(
        next,
        frames.values().any(|frame| frame.view.motion.is_some()),
    ) {
        scene.revise();
    }
}
