//! A studio takes short cuts that a game's camera does not. Its pictures must still be Bevy's.

use bevy::prelude::*;
use bevy_glassbox::{
    batch::{
        Look, Show, Studio,
        scene::{SceneMesh, lights},
    },
    prelude::Glassbox,
};
use image::RgbaImage;

use crate::support::Folder;

/// Three balls that run into each other, with triangles about as large as pixels: a smooth one, a
/// faceted metal one, and a glowing one with texture coordinates.
fn studio_with_balls(background: Color) -> Studio {
    let look = Look {
        background,
        ..default()
    };
    let mut studio = Studio::new(UVec2::splat(128), look, default()).unwrap();
    let (root, camera) = (studio.root(), studio.camera());
    let world = studio.world_mut();
    let ball = |cuts| Sphere::new(1.0).mesh().ico(cuts).unwrap();
    let bare = |cuts| ball(cuts).with_removed_attribute(Mesh::ATTRIBUTE_UV_0);
    let faceted = bare(3)
        .with_duplicated_vertices()
        .with_computed_flat_normals();
    let metal = StandardMaterial {
        metallic: 0.8,
        ..Color::srgb(0.9, 0.7, 0.2).into()
    };
    let glowing = StandardMaterial {
        emissive: LinearRgba::BLUE,
        ..Color::BLACK.into()
    };
    for (mesh, material, place) in [
        (bare(30), Color::WHITE.into(), Vec3::ZERO),
        (faceted, metal, Vec3::X),
        (ball(12), glowing, vec3(0.5, 0.8, 0.0)),
    ] {
        let mesh = Mesh3d(world.add_asset(mesh));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(material));
        world.spawn((
            mesh,
            material,
            Transform::from_translation(place),
            ChildOf(root),
        ));
    }
    lights::rig(world, camera);
    let meshes = SceneMesh::all_under(world, root, "balls");
    studio.stage(meshes).unwrap();
    studio
}

fn picture(studio: &mut Studio) -> RgbaImage {
    let folder = Folder::new();
    let shot = studio.shoot(&studio.frame(&default()).unwrap(), &[Show::Color]);
    (shot.unwrap())
        .save(&folder.path("a.png"), Show::Color.into(), default())
        .unwrap();
    folder.png("a.png")
}

#[track_caller]
fn assert_like_bevy(studio: &mut Studio) {
    let (ours, camera) = (picture(studio), studio.camera());
    studio.world_mut().entity_mut(camera).remove::<Glassbox>();
    let bevys = picture(studio);
    (studio.world_mut().entity_mut(camera)).insert(Glassbox::default());

    let drawn = bevys
        .pixels()
        .filter(|&pixel| *pixel != bevys[(0, 0)])
        .count();
    let apart = (ours.pixels().zip(bevys.pixels()))
        .filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 3))
        .count();
    // Over a twentieth of the drawn pixels are on an edge, so those must agree too.
    assert!(drawn > 3000 && apart < drawn / 200, "{apart} of {drawn}");
}

#[test]
fn dense_meshes_look_as_in_bevy_under_the_rig_and_then_a_lamp() {
    let mut studio = studio_with_balls(Color::srgb(0.1, 0.4, 0.2));
    assert_like_bevy(&mut studio);
    let lamp = (PointLight::default(), Transform::from_xyz(0.0, 2.0, 4.0));
    studio.world_mut().spawn(lamp);
    assert_like_bevy(&mut studio);
}

#[test]
fn their_edges_are_as_transparent_as_in_bevy() {
    assert_like_bevy(&mut studio_with_balls(Color::NONE));
}
