//! Meshes that are lost between the vertex stage and the depth test.

use super::*;
use bevy::{
    camera::{
        ScalingMode,
        primitives::Aabb,
        visibility::{NoAutoAabb, NoFrustumCulling},
    },
    mesh::{
        Indices, VertexAttributeValues,
        morph::MorphAttributes,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    render::render_resource::Face,
};
use std::f32::consts::PI;

pub const SCENES: &[BrokenScene] = &[
    BrokenScene {
        cause: Cause::BrokenHierarchy,
        title: "A parent without a Transform",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let place = Vec3::X * 20.0;
            set.parent(Visibility::default())
                .subject(turned().with_translation(place))
                .camera(Transform::from_translation(place + 5.0 * Vec3::Z));
        },
        remedy: "Give the parent a Transform",
        fix: |set| {
            set.extra(Transform::IDENTITY);
        },
    },
    BrokenScene {
        cause: Cause::BadTransform,
        title: "A position that is NaN",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.subject(turned().with_translation(Vec3::ZERO.normalize()));
        },
        remedy: "Do not normalize a zero vector",
        fix: put_back,
    },
    BrokenScene {
        cause: Cause::BadTransform,
        title: "A scale of zero",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.subject(turned().with_scale(Vec3::ZERO));
        },
        remedy: "Set the scale to 1",
        fix: put_back,
    },
    BrokenScene {
        cause: Cause::BadTransform,
        title: "A rotation that is too long",
        symptom: Symptom::Garbled,
        spoil: |set| {
            set.subject(Transform::from_rotation(turned().rotation * 2.0));
        },
        remedy: "Normalize the rotation",
        fix: put_back,
    },
    BrokenScene {
        cause: Cause::FarFromOrigin,
        title: "Millions of units out",
        symptom: Symptom::Garbled,
        spoil: |set| {
            let place = Vec3::splat(3e6);
            set.subject(turned().with_translation(place))
                .camera(Transform::from_translation(place + 5.0 * Vec3::Z));
        },
        remedy: "Move both to the origin",
        fix: |set| {
            set.subject(turned())
                .camera(Transform::from_xyz(0.0, 0.0, 5.0));
        },
    },
    BrokenScene {
        cause: Cause::StaleBounds,
        title: "Vertices that left their bounds",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let old = Aabb::from_min_max(Vec3::splat(49.0), Vec3::splat(51.0));
            set.subject((Transform::IDENTITY, NoAutoAabb, old));
        },
        remedy: "Remove NoAutoAabb and the old Aabb",
        fix: |set| {
            set.without::<(NoAutoAabb, Aabb)>();
        },
    },
    BrokenScene {
        cause: Cause::StaleBounds,
        title: "A skin that left its bind pose",
        symptom: Symptom::Nothing,
        spoil: walk_into_view,
        remedy: "Insert NoFrustumCulling",
        fix: |set| {
            set.subject(NoFrustumCulling);
        },
    },
    BrokenScene {
        cause: Cause::StaleBounds,
        title: "A morph that left its bounds",
        symptom: Symptom::Nothing,
        spoil: morph_into_view,
        remedy: "Insert NoFrustumCulling",
        fix: |set| {
            set.subject(NoFrustumCulling);
        },
    },
    BrokenScene {
        cause: Cause::BehindCamera,
        title: "At z = 10",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.subject(turned().with_translation(10.0 * Vec3::Z));
        },
        remedy: "Move it in front",
        fix: put_back,
    },
    BrokenScene {
        cause: Cause::OffScreen,
        title: "Off to the right",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.subject(turned().with_translation(8.0 * Vec3::X));
        },
        remedy: "Turn the camera to it",
        fix: |set| {
            set.camera(Transform::from_xyz(0.0, 0.0, 5.0).looking_at(8.0 * Vec3::X, Vec3::Y));
        },
    },
    BrokenScene {
        cause: Cause::TooNear,
        title: "A card against the lens",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(Rectangle::from_length(0.02))
                .subject(Transform::from_xyz(0.0, 0.0, 4.95));
        },
        remedy: "Lower near to 0.01",
        fix: |set| {
            set.camera(Projection::from(PerspectiveProjection {
                near: 0.01,
                near_clip_plane: vec4(0.0, 0.0, -1.0, -0.01),
                ..default()
            }));
        },
    },
    BrokenScene {
        cause: Cause::TooFar,
        title: "Beyond an orthographic far plane",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.camera(orthographic(1000.0))
                .subject(turned().with_translation(-2000.0 * Vec3::Z));
        },
        remedy: "Raise far to 3000",
        fix: |set| {
            set.camera(orthographic(3000.0));
        },
    },
    BrokenScene {
        cause: Cause::BackFacing,
        title: "Indices 0, 2, 1",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(square().with_inserted_indices(Indices::U32(vec![0, 2, 1, 0, 3, 2])));
        },
        remedy: "Reverse the index order",
        fix: |set| {
            set.mesh(square());
        },
    },
    BrokenScene {
        cause: Cause::BackFacing,
        title: "double_sided alone",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(square())
                .subject(Transform::from_rotation(Quat::from_rotation_y(PI)))
                .material(double_sided(Some(Face::Back)));
        },
        remedy: "Set cull_mode: None",
        fix: |set| {
            set.material(double_sided(None));
        },
    },
    BrokenScene {
        cause: Cause::BackFacing,
        title: "Mirrored by a negative scale",
        symptom: Symptom::Garbled,
        spoil: |set| {
            set.subject(turned().with_scale(vec3(-1.0, 1.0, 1.0)));
        },
        remedy: "Set cull_mode: Some(Face::Front)",
        fix: |set| {
            set.material(StandardMaterial {
                cull_mode: Some(Face::Front),
                ..CORAL.into()
            });
        },
    },
    BrokenScene {
        cause: Cause::CameraInside,
        title: "Both at the origin",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.camera(Transform::IDENTITY);
        },
        remedy: "Move the camera out",
        fix: |set| {
            set.camera(Transform::from_xyz(0.0, 0.0, 5.0));
        },
    },
    BrokenScene {
        cause: Cause::TooSmall,
        title: "Scaled by 0.0001",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.subject(turned().with_scale(Vec3::splat(1e-4)));
        },
        remedy: "Scale it up",
        fix: put_back,
    },
    BrokenScene {
        cause: Cause::EdgeOn,
        title: "A floor at eye level",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(Plane3d::new(Vec3::Y, Vec2::ONE))
                .subject(Transform::IDENTITY);
        },
        remedy: "Raise the camera",
        fix: |set| {
            set.camera(Transform::from_xyz(0.0, 3.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y));
        },
    },
    BrokenScene {
        cause: Cause::EdgeOn,
        title: "Triangles with no area",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(square().with_inserted_indices(Indices::U32(vec![0, 1, 1, 0, 2, 2])));
        },
        remedy: "Give each three corners",
        fix: |set| {
            set.mesh(square());
        },
    },
    BrokenScene {
        cause: Cause::Occluded,
        title: "Behind a wall",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.neighbor("Wall", square(), Transform::from_xyz(0.0, 0.0, 2.0));
        },
        remedy: "Move the wall aside",
        fix: |set| {
            set.extra(Transform::from_xyz(-2.0, 0.0, 2.0));
        },
    },
    BrokenScene {
        cause: Cause::ZFighting,
        title: "A poster in its wall",
        symptom: Symptom::Garbled,
        spoil: |set| {
            set.mesh(square())
                .neighbor("Wall", Rectangle::new(3.7, 3.1), turned());
        },
        remedy: "Move the poster off the wall",
        fix: |set| {
            set.subject(turned().with_translation(turned().back() * 0.01));
        },
    },
];

fn orthographic(far: f32) -> Projection {
    Projection::from(OrthographicProjection {
        far,
        scaling_mode: ScalingMode::FixedVertical {
            viewport_height: 4.0,
        },
        ..OrthographicProjection::default_3d()
    })
}

fn double_sided(cull_mode: Option<Face>) -> StandardMaterial {
    StandardMaterial {
        double_sided: true,
        cull_mode,
        ..CORAL.into()
    }
}

/// The entity stays out of view, and its one joint carries the vertices into it.
fn walk_into_view(set: &mut Set) {
    let joints = VertexAttributeValues::Uint16x4(vec![[0; 4]; 24]);
    let mesh = cube()
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; 24]);
    let skin = SkinnedMesh {
        inverse_bindposes: set.add(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY])),
        joints: vec![set.cast.extra],
    };
    set.extra(turned())
        .mesh(mesh)
        .subject((skin, Transform::from_xyz(50.0, 0.0, 0.0)));
}

/// The same with a morph target.
fn morph_into_view(set: &mut Set) {
    let shift = MorphAttributes::from([-50.0 * Vec3::X, Vec3::ZERO, Vec3::ZERO]);
    let weights = MeshMorphWeights::Value { weights: vec![1.0] };
    set.mesh(cube().with_morph_targets(vec![shift; 24]))
        .subject((weights, Transform::from_xyz(50.0, 0.0, 0.0)));
}
