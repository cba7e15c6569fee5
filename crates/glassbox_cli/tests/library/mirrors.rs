//! A studio turns the mirrored meshes that Bevy draws, and no others.

use bevy::prelude::*;
use bevy_glassbox::{
    batch::{
        Look, Show, Studio,
        scene::{Framing, SceneMesh},
    },
    prelude::{Step, TransformSteps},
};

use crate::support::Folder;

#[test]
fn a_pane_and_its_mirror_image_both_show_their_fronts() {
    let look = Look {
        background: Color::NONE,
        ..default()
    };
    let mut studio = Studio::new(UVec2::splat(32), look, default()).unwrap();
    let root = studio.root();
    let world = studio.world_mut();
    let pane = Mesh3d(world.add_asset(Mesh::from(Rectangle::default()).translated_by(Vec3::X)));
    let glass = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE.with_alpha(0.5)));
    world.spawn((pane.clone(), glass.clone(), ChildOf(root)));
    let mirror = TransformSteps(vec![Step::Reflect { normal: Vec3::X }]);
    world.spawn((pane, glass, mirror, ChildOf(root)));
    let meshes = SceneMesh::all_under(world, root, "panes");
    studio.stage(meshes).unwrap();

    // Eight pixels to a unit, so the panes' centres are at x = 8 and 24.
    let framing = Framing {
        eye: Some(Vec3::Z * 5.0),
        ortho: Some(4.0),
        ..default()
    };
    let shot = studio.shoot(&studio.frame(&framing).unwrap(), &[Show::Color]);
    let folder = Folder::new();
    (shot.unwrap())
        .save(&folder.path("a.png"), Show::Color.into(), default())
        .unwrap();
    let picture = folder.png("a.png");
    assert_eq!(
        [8, 16, 24].map(|x| picture[(x, 16)][3] > 0),
        [true, false, true]
    );
}
