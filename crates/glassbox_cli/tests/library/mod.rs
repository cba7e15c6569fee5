//! What the command is built on, used from Rust.

mod like_bevy;
mod mirrors;

use bevy::prelude::*;
use bevy_glassbox::batch::{Batch, Show, Studio, Views, scene::SceneMesh};

use crate::support::{BOX, Folder};

#[test]
fn a_batch_from_the_library_is_the_commands_batch() {
    let folder = Folder::new().with("box.obj", BOX);
    let batch = Batch {
        size: UVec2::splat(16),
        views: Views::Turntable(2),
        outputs: vec![Show::Color.into(), Show::Depth.into()],
        ..Batch::new([folder.path("box.obj")], folder.path("library"))
    };
    let mut counts = Vec::new();
    batch.run(|progress| counts.push(progress.drawn)).unwrap();
    assert_eq!(counts, [1, 2, 2]);

    let mut command = folder.command("batch -o command --size=16x16 --views=2 --show=color,depth");
    assert!(
        command
            .arg(folder.path("box.obj"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(folder.tree("library") == folder.tree("command"));
}

#[test]
fn data_that_would_lack_a_mesh_is_refused() {
    let mut studio = Studio::new(UVec2::splat(16), default(), default()).unwrap();
    let root = studio.root();
    let world = studio.world_mut();
    let mesh = Mesh3d(world.add_asset(Cuboid::default()));
    world.spawn((Name::new("No material"), mesh, ChildOf(root)));
    let meshes = SceneMesh::all_under(world, root, "made here");
    studio.stage(meshes).unwrap();
    let shot = studio.shoot(&studio.frame(&default()).unwrap(), &[Show::Depth]);
    let error = shot.err().unwrap().to_string();
    assert!(
        error.starts_with("made here: the mesh 'No material'"),
        "{error}"
    );
}
