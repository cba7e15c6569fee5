//! A mesh that bends: each vertex follows a mix of joints, and each joint follows its parent.

use bevy::{
    camera::visibility::NoFrustumCulling,
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Each vertex of the arm follows the joints whose colours it has. Pause, choose \
    Elbow among the entities and change its rotation: the wrist is its child, and comes along.";

const JOINTS: [(&str, Color); 3] = [("Shoulder", CORAL), ("Elbow", GOLD), ("Wrist", TEAL)];
const BONE: f32 = 1.6;
/// How far from a joint the bone before it still pulls.
const BLEND: f32 = 0.6;

/// Rocks a joint to and fro by this many radians.
#[derive(Component)]
struct Swing(f32);

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup).add_systems(Update, swing);
}

fn setup(
    mut props: Props,
    mut bind_poses: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    mut inspector: ResMut<Inspector>,
) -> Result {
    let lens = Lens::FieldOfView {
        fov: 40_f32.to_radians(),
        near: 5.0,
        far: 9.0,
    };
    let eye = Transform::from_xyz(2.2, 0.8, 7.0);
    props.camera_and_sun(lens, eye)?.insert(Shading::Unlit);

    let mut joints = Vec::new();
    for (name, _) in JOINTS {
        let bone = Primitive::new(
            Topology::Lines,
            [vec3(0.0, 0.0, 0.05), vec3(0.9 * BONE, 0.0, 0.05)],
        );
        let mut joint = props.unlit(name, (bone, LineWidth(10.0)), CREAM);
        if let Some(&parent) = joints.last() {
            let place =
                Transform::from_xyz(BONE, 0.0, 0.0).with_rotation(Quat::from_rotation_z(0.5));
            joint.insert((ChildOf(parent), place, Swing(0.4)));
        }
        joints.push(joint.id());
    }

    // Each takes a vertex of the straight arm into its joint's own space.
    let to_joint = |joint: f32| Mat4::from_translation(-joint * BONE * Vec3::X);
    let skin = SkinnedMesh {
        inverse_bindposes: bind_poses.add([0.0, 1.0, 2.0].map(to_joint).to_vec()),
        joints,
    };
    let mut arm = props.mesh("Arm", arm()?, Color::WHITE);
    // Its bounds are those of the straight arm.
    let arm = arm.insert((skin, NoFrustumCulling)).id();

    *inspector = Inspector {
        open: true,
        stage: Stage::Vertex,
        selection: Some(Selection {
            triangle: 40,
            ..Selection::of(arm)
        }),
        space: Space::World,
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

/// A flat band along x, coloured by its weights.
fn arm() -> Result<Mesh> {
    let along = (0..=24_u8).map(|step| 3.0 * BONE * f32::from(step) / 24.0);
    let points: Vec<_> = along
        .flat_map(|x| [vec3(x, 0.4, 0.0), vec3(x, -0.4, 0.0)])
        .collect();
    let weights = Vec::from_iter(points.iter().map(|point| {
        let past = |joint: f32| (0.5 + 0.5 * (point.x - joint * BONE) / BLEND).clamp(0.0, 1.0);
        [1.0 - past(1.0), past(1.0) - past(2.0), past(2.0), 0.0]
    }));
    let colors = weights.iter().map(|weights| {
        let shares = JOINTS.iter().zip(weights);
        shares.fold(LinearRgba::NONE, |sum, ((_, color), &weight)| {
            sum + color.to_linear() * weight
        })
    });
    let joints = VertexAttributeValues::Uint16x4(vec![[0, 1, 2, 0]; points.len()]);
    let band = Primitive::new(Topology::TriangleStrip, points).with_colors(colors);
    Ok((band.mesh()?)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights))
}

/// By this frame's share of the swing, so that an edit to a joint stays.
fn swing(time: Res<Time>, joints: Query<(&mut Transform, &Swing)>) {
    let now = time.elapsed_secs();
    let moved = now.sin() - (now - time.delta_secs()).sin();
    for (mut transform, Swing(radians)) in joints {
        transform.rotate_local_z(radians * moved);
    }
}
