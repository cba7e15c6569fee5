//! The viewer's own systems, in an app with no window.

mod building;
mod examples;

use std::{fs, sync::mpsc, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_glassbox::{
    headless::Headless,
    inspector::{AppMenus, Notice},
    prelude::*,
};
use clap::Parser;
use serde_json::json;
use tempfile::TempDir;

use super::{
    animations,
    cameras::{self, Cameras},
    opening,
};
use crate::Arguments;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

struct Viewer {
    app: Headless,
    folder: TempDir,
}

impl Viewer {
    /// On the built-in scene. Each frame takes a quarter of a second.
    fn new() -> Self {
        let mut app = Headless::new((GlassboxPlugins, super::scene_plugins)).unwrap();
        let step = Duration::from_millis(250);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
        let options = Arguments::parse_from(["glassbox"]).scene;
        opening::start(app.world_mut(), options, mpsc::channel().0);
        let folder = TempDir::new().unwrap();
        let mut viewer = Self { app, folder };
        assert_eq!(viewer.settle(), None);
        viewer
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    /// Gives the notice that is left once they have been dealt with.
    fn drop_files(&mut self, files: &[(&str, &str)]) -> Option<Notice> {
        for (name, contents) in files {
            self.write(name, contents);
            let dropped = FileDragAndDrop::DroppedFile {
                window: Entity::PLACEHOLDER,
                path_buf: self.folder.path().join(name),
            };
            self.app.world_mut().write_message(dropped);
        }
        self.settle()
    }

    fn settle(&mut self) -> Option<Notice> {
        let settled = |world: &mut World| match world.resource::<AppMenus>().notice.clone() {
            Some(Notice::Busy(_)) => None,
            notice => Some(notice),
        };
        self.app.frames_until(settled).unwrap()
    }

    /// Sorted.
    fn names_with<C: Component>(&mut self) -> Vec<String> {
        let world = self.app.world_mut();
        let mut names = world.query_filtered::<&Name, With<C>>();
        let mut names: Vec<_> = names.iter(world).map(Name::to_string).collect();
        names.sort();
        names
    }

    fn transform_of(&mut self, wanted: &str) -> Mut<'_, Transform> {
        let world = self.app.world_mut();
        let mut named = world.query::<(Entity, &Name)>();
        let found = named.iter(world).find(|(_, name)| name.as_str() == wanted);
        world.get_mut(found.unwrap().0).unwrap()
    }

    /// A cart with a mesh and a camera, which rolls along x at one unit a second.
    fn with_cart() -> Self {
        let mut viewer = Self::new();
        let numbers = [0_u8, 0, 0, 100, 0, 0, 0, 1, 0, 0, 100];
        viewer.write(
            "cart.bin",
            numbers.map(|it| f32::from(it).to_le_bytes()).concat(),
        );
        let floats = |offset: u32, count: u32, shape: &str| {
            json!({
                "bufferView": 0, "componentType": 5126,
                "byteOffset": offset, "count": count, "type": shape,
            })
        };
        let cart = json!({
            "asset": { "version": "2.0" },
            "nodes": [
                { "name": "Cart", "mesh": 0, "children": [1], "translation": [-7, 0, 0] },
                { "name": "Seat", "camera": 0, "translation": [0, 2, 3] },
            ],
            "cameras": [{ "type": "perspective", "perspective": { "yfov": 0.5, "znear": 1 } }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "animations": [{
                "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
                "samplers": [{ "input": 1, "output": 2 }],
            }],
            "accessors": [floats(0, 3, "VEC3"), floats(36, 2, "SCALAR"), floats(0, 2, "VEC3")],
            "bufferViews": [{ "buffer": 0, "byteLength": 44 }],
            "buffers": [{ "uri": "cart.bin", "byteLength": 44 }],
        });
        assert_eq!(viewer.drop_files(&[("cart.gltf", &cart.to_string())]), None);
        viewer.app.frame().unwrap();
        viewer
    }
}

#[test]
fn dropped_models_replace_the_scene_and_its_lights() {
    let mut viewer = Viewer::new();
    let files = [("a.obj", TRIANGLE), ("a.mtl", ""), ("b.obj", TRIANGLE)];
    assert_eq!(viewer.drop_files(&files), None);
    assert_eq!(viewer.names_with::<Mesh3d>(), ["a", "b"]);

    let edited = format!("mtllib gone.mtl\no edited\n{TRIANGLE}");
    let warning = "a.obj: material library gone.mtl: no such file";
    let notice = viewer.drop_files(&[("a.obj", &edited)]);
    assert_eq!(notice, Some(Notice::Warning(warning.into())));
    assert_eq!(viewer.names_with::<Mesh3d>(), ["edited"]);
    let lights = viewer.names_with::<DirectionalLight>();
    assert_eq!(lights, ["Fill light", "Key light", "Rim light"]);
}

#[test]
fn a_bad_file_is_named_and_leaves_the_scene() {
    let mut viewer = Viewer::new();
    viewer.drop_files(&[("good.obj", TRIANGLE)]);
    for (name, cause) in [("cut.stl", "cut off"), ("part.step", "must end in")] {
        let Some(Notice::Error(text)) = viewer.drop_files(&[(name, "solid")]) else {
            panic!("{name} was not refused");
        };
        assert!(text.contains(name) && text.contains(cause), "{text}");
        assert_eq!(viewer.names_with::<Mesh3d>(), ["good"]);
    }
}

#[test]
fn an_animation_plays_until_the_rest_pose_is_chosen() {
    let mut viewer = Viewer::with_cart();
    let before = viewer.transform_of("Cart").translation.x;
    viewer.app.frame().unwrap();
    let after = viewer.transform_of("Cart").translation.x;
    assert!((after - before - 0.25).abs() < 1e-4, "{before} to {after}");

    animations::play(viewer.app.world_mut(), |_| false);
    viewer.app.frame().unwrap();
    assert_eq!(viewer.transform_of("Cart").translation.x, -7.0);
}

#[test]
fn a_files_camera_is_followed_until_the_user_moves_away() {
    let mut viewer = Viewer::with_cart();
    let (seat, name) = viewer.app.world().resource::<Cameras>().in_files[0].clone();
    assert_eq!(name, "Seat (perspective)");
    cameras::look_through(viewer.app.world_mut(), Some(seat));
    for _ in 0..2 {
        viewer.app.frame().unwrap();
        let expected = viewer.transform_of("Cart").translation + Vec3::new(0.0, 2.0, 3.0);
        let camera = viewer.transform_of("Camera");
        assert!(camera.translation.abs_diff_eq(expected, 1e-5));
        assert!(camera.forward().abs_diff_eq(Vec3::NEG_Z, 1e-6));
    }
    let world = viewer.app.world_mut();
    let lens = world
        .query_filtered::<&Projection, With<Camera>>()
        .single(world);
    assert!(matches!(lens, Ok(Projection::Perspective(lens)) if lens.fov == 0.5));

    viewer.transform_of("Camera").translation = Vec3::ONE;
    viewer.app.frame().unwrap();
    assert_eq!(viewer.transform_of("Camera").translation, Vec3::ONE);
}
