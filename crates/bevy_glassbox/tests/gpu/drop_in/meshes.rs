//! Meshes that bend, change, lack attributes or come and go.

use super::{sets::*, trial::*};
use crate::support::{scenes::wavy_texture, *};
use bevy::{
    camera::visibility::{NoCpuCulling, RenderLayers, VisibilityRange},
    mesh::{
        MeshVertexAttribute, VertexAttributeValues as Values,
        morph::{MeshMorphWeights, MorphAttributes},
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    post_process::motion_blur::MotionBlur,
    prelude::*,
};

/// A pillar from y = 0 to 1.6, and its two joints: one at its foot and one half way up. Its first
/// morph target swells it, and its second pushes its top sideways.
fn add_limb(trial: &mut Trial) -> (Entity, [Entity; 2]) {
    let pillar = Cylinder::new(0.25, 1.6).mesh().resolution(12).segments(8);
    let pillar = pillar.build().translated_by(0.8 * Vec3::Y);
    let positions = pillar.attribute(Mesh::ATTRIBUTE_POSITION).unwrap();
    let positions = Vec::from_iter(
        positions
            .as_float3()
            .unwrap()
            .iter()
            .map(|&it| Vec3::from(it)),
    );
    let weights = positions.iter().map(|it| {
        let upper = (it.y - 0.3).clamp(0.0, 1.0);
        vec4(1.0 - upper, upper, 0.0, 0.0)
    });
    let swell = (positions.iter()).map(|it| [it.with_y(0.0), 0.5 * Vec3::Y, Vec3::ZERO]);
    let lean = (positions.iter()).map(|it| [0.3 * it.y * it.y * Vec3::X, Vec3::ZERO, Vec3::ZERO]);
    let joint_indices = Values::Uint16x4(vec![[0, 1, 0, 0]; positions.len()]);
    let mesh = (pillar.with_generated_tangents().unwrap())
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joint_indices)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, Vec::from_iter(weights))
        .with_morph_targets(swell.chain(lean).map(MorphAttributes::from).collect());

    let world = trial.world_mut();
    let foot = world.spawn(Transform::IDENTITY).id();
    let knee = world.spawn((at(0.0, 0.8, 0.0), ChildOf(foot))).id();
    let bindposes = vec![Mat4::IDENTITY, Mat4::from_translation(-0.8 * Vec3::Y)];
    let skin = SkinnedMesh {
        inverse_bindposes: world.add_asset(SkinnedMeshInverseBindposes::from(bindposes)),
        joints: vec![foot, knee],
    };
    let material = StandardMaterial {
        normal_map_texture: Some(wavy_texture(trial)),
        ..trial.ramps().into()
    };
    let limb = trial.add(mesh, material, (skin, morphed(0.0, 0.0)));
    (limb, [foot, knee])
}

fn morphed(swell: f32, lean: f32) -> MeshMorphWeights {
    MeshMorphWeights::Value {
        weights: vec![swell, lean],
    }
}

fn bent(angle: f32) -> Transform {
    at(0.0, 0.8, 0.0).with_rotation(Quat::from_rotation_z(angle))
}

fn limb_on_floor() -> (Trial, Entity, [Entity; 2]) {
    let mut trial = Trial::new();
    trial.look(vec3(0.0, 1.8, 2.8), 0.7 * Vec3::Y);
    trial.add(Plane3d::new(Vec3::Y, vec2(1.4, 1.0)), Color::WHITE, ());
    let (limb, joints) = add_limb(&mut trial);
    (trial, limb, joints)
}

#[test]
fn skins_and_morphs_and_their_shadows() {
    let (mut trial, limb, [foot, knee]) = limb_on_floor();
    let sun = trial.light_from(vec3(1.0, 2.0, 1.0));
    use_small_shadow_maps(&mut trial);

    trial.check("a morph", |trial| trial.put(limb, morphed(0.8, 0.0)));
    trial.check("two morphs", |trial| trial.put(limb, morphed(0.8, 0.7)));
    trial.check("a bent joint", |trial| trial.put(knee, bent(1.2)));
    trial.check("a joint's uneven scale", |trial| {
        trial.put(foot, at(0.4, 0.0, 0.2).with_scale(vec3(1.4, 0.9, 0.6)));
    });
    trial.check("weights on another entity", |trial| {
        let weights = MorphWeights::new(vec![0.2, -0.5], None).unwrap();
        let holder = trial.world_mut().spawn(weights).id();
        trial.put(limb, MeshMorphWeights::Reference(holder));
    });
    trial.check("a deformed shadow", |trial| {
        trial.edit(sun, |it: &mut DirectionalLight| {
            it.shadow_maps_enabled = true
        });
    });
    trial.check("a second skin", |trial| {
        let (_, [foot, knee]) = add_limb(trial);
        trial.put(foot, at(0.8, 0.0, -0.4));
        trial.put(knee, bent(-0.8));
    });
}

#[test]
fn skins_and_morphs_have_motion_vectors() {
    let (mut trial, limb, [_, knee]) = limb_on_floor();
    trial.light_from(vec3(1.0, 2.0, 1.0));
    let pose = |rig: &mut Rig, frame: u32| {
        rig.put(knee, bent(0.25 * frame as f32));
        rig.put(limb, morphed(0.2 * frame as f32, 0.0));
    };
    trial.check_film("motion blur", pose, |trial| {
        trial.set(MotionBlur {
            shutter_angle: 1.0,
            samples: 3,
        });
    });
}

#[test]
fn mirrors_and_missing_attributes() {
    let (mut trial, [floor, ball, block]) = lit_table(Trial::new());
    let (ramps, wavy) = (trial.ramps(), wavy_texture(&mut trial));
    for entity in [floor, block] {
        trial.edit_mesh(entity, |mesh| mesh.generate_tangents().unwrap());
        trial.edit_material(entity, |it| it.normal_map_texture = Some(wavy.clone()));
    }
    trial.edit_material(ball, |it| it.base_color_texture = Some(ramps));

    trial.check("a mirrored parent", |trial| {
        let mirror = Transform::from_scale(vec3(-1.0, 1.0, 1.0));
        let mut parent = trial.world_mut().spawn((mirror, Visibility::Visible));
        parent.add_children(&[ball, block]);
    });
    for (entity, attribute) in [
        (floor, Mesh::ATTRIBUTE_TANGENT),
        (ball, Mesh::ATTRIBUTE_UV_0),
        (ball, Mesh::ATTRIBUTE_NORMAL),
    ] {
        trial.check(&format!("no {}", attribute.name), |trial| {
            trial.edit_mesh(entity, |mesh| drop(mesh.remove_attribute(attribute)));
        });
    }
}

#[test]
fn a_mesh_that_is_edited_in_every_frame() {
    let (mut trial, [_, ball, _]) = lit_table(Trial::new());
    let mesh = trial.world().get::<Mesh3d>(ball).unwrap().clone();
    // Now larger and now smaller, in size and in the number of vertices.
    let pose = |rig: &mut Rig, frame: u32| {
        let n = [3, 9, 1, 12, 2, 7][frame as usize];
        let sphere = Sphere::new(0.3 + 0.05 * n as f32).mesh().uv(4 * n, 3 * n);
        rig.edit_asset(mesh.id(), |mesh| *mesh = sphere);
    };
    let still = trial.world_mut().add_asset::<Mesh>(Cuboid::default());
    trial.put(ball, Mesh3d(still));
    trial.check_film("edits", pose, |trial| trial.put(ball, mesh.clone()));
}

#[test]
fn gpu_culling_layers_and_ranges() {
    let (mut trial, [_, mut ball, block]) = lit_table(Trial::new());
    trial.check("NoCpuCulling on a mesh", |trial| {
        let place = (at(0.0, 0.2, 0.9), NoCpuCulling);
        trial.add(Torus::new(0.2, 0.5), Color::BLACK, place);
    });

    trial.check("a mesh on another layer", |trial| {
        trial.put(block, RenderLayers::from_layers(&[70]));
        trial.forget(block);
    });
    trial.check("a camera on both layers", |trial| {
        trial.set(RenderLayers::from_layers(&[0, 70]));
        trial.by_glassbox.push(block);
    });

    // The ball is 3.56 from the eye.
    for (what, start_margin, end_margin) in [
        ("a mesh past its range", 0.0..0.0, 3.0..3.0),
        ("a mesh fading out", 0.0..0.0, 3.0..4.5),
        ("a mesh fading in", 3.0..4.5, 9.0..9.0),
        ("a mesh within its range", 1.0..2.0, 9.0..9.0),
    ] {
        let range = VisibilityRange {
            start_margin,
            end_margin,
            use_aabb: false,
        };
        trial.check(what, |trial| {
            // Bevy does not begin to dither a mesh that it has drawn before.
            trial.despawn(ball);
            ball = trial.add(Sphere::new(0.6), Color::BLACK, (at(-0.7, 0.6, 0.1), range));
        });
    }

    trial.check("NoCpuCulling on the camera", |trial| {
        trial
            .set(NoCpuCulling)
            .look(vec3(1.0, 2.0, 2.5), Vec3::ZERO);
    });
}

#[test]
fn shuffled_triangles_keep_their_numbers_however_they_are_indexed() {
    // More triangles than 16 bits count, on fewer vertices.
    const CELLS: UVec2 = uvec2(200, 180);
    let index = |corner: UVec2| corner.y * (CELLS.x + 1) + corner.x;
    // A cell is 2 x 2 pixels. Each half of it has the centre of one pixel to itself.
    let mut halves = Vec::from_iter(all_pixels(CELLS).flat_map(|cell| {
        let [a, b, c, d] = [UVec2::ZERO, UVec2::Y, UVec2::X, UVec2::ONE].map(|it| index(cell + it));
        [(2 * cell, [a, b, c]), (2 * cell + 1, [c, b, d])]
    }));
    fastrand::Rng::with_seed(1).shuffle(&mut halves);
    let with_unused_vertices = |unused: usize| {
        let corners =
            all_pixels(CELLS + 1).map(|it| at_pixel(2.0 * it.x as f32, 2.0 * it.y as f32));
        indexed(
            corners.chain(vec![Vec3::ZERO; unused]).collect(),
            halves.iter().flat_map(|half| half.1).collect(),
        )
    };

    let mut rig = Rig::new(2 * CELLS.x + 8, 2 * CELLS.y + 8);
    rig.use_pixel_coordinates();
    for (what, mesh) in [
        ("few vertices", with_unused_vertices(0)),
        ("many vertices", with_unused_vertices(1 << 16)),
        (
            "no indices",
            with_unused_vertices(0).with_duplicated_vertices(),
        ),
    ] {
        let entity = rig.spawn(mesh, Color::WHITE, ());
        rig.complete_frame().unwrap();
        let pixels = rig.ask::<bevy_glassbox::prelude::Pixels>();
        for (&(pixel, _), number) in halves.iter().zip(0..) {
            let hit = pixels.at(pixel).unwrap()[0].hit;
            assert_eq!(hit.map(|hit| hit.triangle), Some(number), "{what}");
        }
        rig.assert_like_bevy(what);
        rig.world_mut().despawn(entity);
    }
}

#[test]
fn attributes_in_smaller_formats() {
    let (mut trial, [_, ball, _]) = lit_table(Trial::new());
    let ramps = trial.ramps();
    trial.edit_material(ball, |it| *it = ramps.into());
    let count = Sphere::new(0.6).mesh().uv(24, 12).count_vertices();
    let each = || (0..count).map(|n| (n * 37 % 251) as u8);
    let attributes = [
        (
            Mesh::ATTRIBUTE_COLOR,
            Values::Unorm8x4(each().map(|n| [n, 255 - n, 200, 255]).collect()),
        ),
        (
            Mesh::ATTRIBUTE_NORMAL,
            Values::Snorm8x4(each().map(|n| [n as i8, 90, -128, 0]).collect()),
        ),
        (
            Mesh::ATTRIBUTE_UV_0,
            Values::Unorm16x2(each().map(|n| [u16::from(n) * 40, 30_000]).collect()),
        ),
    ];
    for (attribute, values) in attributes {
        let attribute = MeshVertexAttribute {
            format: (&values).into(),
            ..attribute
        };
        trial.check(attribute.name, |trial| {
            trial.edit_mesh(ball, |mesh| mesh.insert_attribute(attribute, values));
        });
    }
}
