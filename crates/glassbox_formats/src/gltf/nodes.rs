//! Checks the tree of nodes, and the skins, cameras and animations that hang on it.

use gltf::json::{
    Root,
    accessor::{
        ComponentType::{F32, I8, I16, U8, U16},
        Type::{Mat4, Scalar, Vec4},
    },
    animation::{Interpolation, Property},
    camera,
    mesh::Semantic,
    validation::Checked::Valid,
};

use super::{
    accessors::{FLOAT, Kind, VECTORS},
    document::Document,
    invalid,
};
use crate::error::FormatError;

/// Bevy's loader recurses once for each level, on a thread with a small stack.
const DEEPEST: usize = 256;

pub(super) fn check(document: &Document) -> Result<(), FormatError> {
    check_tree(&document.root)?;
    check_joints_are_shown(&document.root)?;
    check_skins(document)?;
    check_cameras(&document.root)?;
    check_animations(document)
}

fn check_tree(root: &Root) -> Result<(), FormatError> {
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            if parents[child.value()].replace(parent).is_some() {
                return Err(invalid(format!("node {child} has two parents")));
            }
        }
    }
    for node in 0..parents.len() {
        let mut ancestors = std::iter::successors(Some(node), |&node| parents[node]);
        if ancestors.nth(DEEPEST).is_some() {
            return Err(invalid(format!(
                "node {node} is in a cycle, or more than {DEEPEST} levels deep"
            )));
        }
    }
    Ok(())
}

fn check_joints_are_shown(root: &Root) -> Result<(), FormatError> {
    for scene in &root.scenes {
        let mut is_shown = vec![false; root.nodes.len()];
        let mut skins = Vec::new();
        let mut waiting = scene.nodes.clone();
        while let Some(index) = waiting.pop() {
            let node = &root.nodes[index.value()];
            is_shown[index.value()] = true;
            skins.extend(node.skin);
            waiting.extend(node.children.iter().flatten());
        }
        let mut joints = (skins.iter()).flat_map(|skin| &root.skins[skin.value()].joints);
        if let Some(joint) = joints.find(|joint| !is_shown[joint.value()]) {
            return Err(invalid(format!("joint {joint} is not in its skin's scene")));
        }
    }
    Ok(())
}

fn check_skins(document: &Document) -> Result<(), FormatError> {
    let root = &document.root;
    for (number, skin) in root.skins.iter().enumerate() {
        if let Some(matrices) = skin.inverse_bind_matrices
            && (document.expect(matrices, "bind matrices", Kind(&[Mat4], FLOAT))?).count()
                < skin.joints.len()
        {
            return Err(invalid(format!("skin {number} has too few bind matrices")));
        }
    }
    let mut is_skinned = vec![None; root.meshes.len()];
    for node in &root.nodes {
        let Some(mesh) = node.mesh else {
            continue;
        };
        if *is_skinned[mesh.value()].get_or_insert(node.skin.is_some()) != node.skin.is_some() {
            let what = format!("mesh {mesh} both with a skin and without");
            return Err(FormatError::Unsupported(what));
        }
        let Some(skin) = node.skin.map(|skin| &root.skins[skin.value()]) else {
            continue;
        };
        for primitive in &root.meshes[mesh.value()].primitives {
            let [Some(&joints), Some(_)] = [Semantic::Joints(0), Semantic::Weights(0)]
                .map(|semantic| primitive.attributes.get(&Valid(semantic)))
            else {
                return Err(invalid(format!("mesh {mesh} has a skin, but no weights")));
            };
            let joints = document.elements(joints)?;
            if (joints.integers()).any(|joint| joint as usize >= skin.joints.len()) {
                return Err(invalid(format!("mesh {mesh} has a joint out of range")));
            }
        }
    }
    Ok(())
}

fn check_cameras(root: &Root) -> Result<(), FormatError> {
    let lacks_lens = |camera: &camera::Camera| match camera.type_.unwrap() {
        camera::Type::Perspective => camera.perspective.is_none(),
        camera::Type::Orthographic => camera.orthographic.is_none(),
    };
    match root.cameras.iter().position(lacks_lens) {
        Some(number) => Err(invalid(format!("camera {number} has no lens of its type"))),
        None => Ok(()),
    }
}

fn check_animations(document: &Document) -> Result<(), FormatError> {
    for (number, animation) in document.root.animations.iter().enumerate() {
        for channel in &animation.channels {
            let sampler = &animation.samplers[channel.sampler.value()];
            let property = channel.target.path.unwrap();
            let kind = match property {
                Property::Translation | Property::Scale => VECTORS,
                Property::Rotation => Kind(&[Vec4], &[I8, U8, I16, U16, F32]),
                Property::MorphTargetWeights => Kind(&[Scalar], &[I8, U8, I16, U16, F32]),
            };
            let times = document.expect(sampler.input, "times", Kind(&[Scalar], FLOAT))?;
            let values = document.expect(sampler.output, "its keys", kind)?;
            // A spline's key has a tangent on each side.
            let least = match sampler.interpolation.unwrap() {
                Interpolation::CubicSpline => 3 * times.count(),
                _ => times.count(),
            };
            if values.count() < least {
                return Err(invalid(format!("animation {number} has too few keys")));
            }
        }
    }
    Ok(())
}
