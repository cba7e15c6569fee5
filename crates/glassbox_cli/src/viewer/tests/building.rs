//! The Build page, worked with the events that a window sends.

use std::fs;

use bevy::{input::keyboard::Key, prelude::*};
use bevy_glassbox::{
    inspector::{AppMenus, Notice},
    settings::storage::parse,
};
use tempfile::TempDir;

use crate::{
    scene::description::Kind,
    testing::{TETRAHEDRON, User},
    viewer::shown,
};

/// A unit is 100 points of the window and 12.5 pixels of the picture.
const RED_CUBE: &str = r#"(
    background: "000000",
    lighting: Dark,
    camera: (eye: (0, 0, 10), lens: Isometric(height: 7.2, near: 1, far: 20)),
    objects: [(name: "Red", add: Cube, color: "ff0000", unlit: true)],
)"#;

fn at(x: f32, y: f32) -> Vec2 {
    vec2(640.0 + 100.0 * x, 360.0 - 100.0 * y)
}

impl User {
    fn building() -> Self {
        let mut user = Self::new();
        user.open_scene(parse(RED_CUBE, 1).unwrap());
        user.click("Build");
        user
    }

    fn is_red_at(&mut self, x: f32, y: f32) -> bool {
        let pixel = (at(x, y) / 8.0).as_uvec2();
        let [red, green, ..] = self.picture()[(pixel.x, pixel.y)].0;
        red > 128 && green < 100
    }

    #[track_caller]
    pub(super) fn assert_at(&mut self, name: &str, expected: Vec3) {
        let entity = shown::find(self.world_mut(), name).unwrap();
        let place = self.world().get::<Transform>(entity).unwrap().translation;
        assert!(place.abs_diff_eq(expected, 1e-3), "{name} is at {place}");
    }

    fn kinds(&mut self) -> Vec<Kind> {
        let objects = shown::capture(self.world_mut()).objects;
        objects.into_iter().filter_map(|it| it.add).collect()
    }

    pub(super) fn count<C: Component>(&mut self) -> usize {
        let world = self.world_mut();
        world.query::<&C>().iter(world).count()
    }
}

#[test]
fn a_chosen_thing_follows_the_pointer_and_one_undo_puts_it_back() {
    let mut user = User::building();
    let eye = *user.camera().get::<Transform>().unwrap();
    user.click_at(at(-0.3, -0.3));
    user.drag(at(-0.3, -0.3), vec2(200.0, -100.0));
    user.assert_at("Red", vec3(2.0, 1.0, 0.0));
    assert!(user.is_red_at(2.0, 1.0) && !user.is_red_at(0.0, 0.0));
    assert_eq!(user.camera().get(), Some(&eye));

    user.click("Undo");
    assert!(user.is_red_at(0.0, 0.0) && !user.is_red_at(2.0, 1.0));
    user.click("Redo");
    user.assert_at("Red", vec3(2.0, 1.0, 0.0));

    // On the x arrow, which keeps it to that axis.
    user.drag(at(2.6, 1.0), vec2(-300.0, 70.0));
    user.assert_at("Red", vec3(-1.0, 1.0, 0.0));
}

#[test]
fn a_corner_moves_whole_or_is_torn_and_its_scene_opens_again_the_same() {
    let mut user = User::building();
    user.click_at(at(0.0, 0.0));
    user.click("Vertices");
    let moved = |user: &mut User| shown::capture(user.world_mut()).objects.remove(0).vertices;
    user.drag(at(0.5, 0.5), vec2(200.0, -100.0));
    let corner = moved(&mut user);
    assert_eq!(corner.len(), 3, "three sides meet there");
    assert!(
        corner
            .values()
            .all(|it| it.abs_diff_eq(vec3(2.5, 1.5, 0.5), 1e-3))
    );
    assert!(user.is_red_at(1.2, 0.7));

    user.click("Undo");
    assert!(moved(&mut user).is_empty() && !user.is_red_at(1.2, 0.7));
    user.click("Tear it from its neighbours");
    user.drag(at(0.5, 0.5), vec2(200.0, -100.0));
    assert_eq!(moved(&mut user).len(), 1);

    let (picture, scene) = (user.picture(), shown::capture(user.world_mut()));
    user.open_scene(default());
    user.open_scene(scene);
    assert!(user.picture() == picture);
}

#[test]
fn shapes_and_lights_come_and_go_in_one_history() {
    let mut user = User::building();
    user.click("Torus");
    user.click("Lamp");
    assert_eq!(user.kinds(), [Kind::Cube, Kind::Torus, Kind::Lamp]);
    assert_eq!((user.count::<Mesh3d>(), user.count::<PointLight>()), (2, 1));

    user.click("Delete");
    user.click("Red");
    user.press(KeyCode::Delete, Key::Delete);
    assert_eq!(user.kinds(), [Kind::Torus]);
    assert!(user.count::<PointLight>() == 0 && !user.is_red_at(0.0, 0.0));

    user.click("Undo");
    assert!(user.is_red_at(0.0, 0.0));
    user.click("Undo");
    assert_eq!(user.count::<PointLight>(), 1);
    user.click("Undo");
    user.click("Undo");
    assert_eq!(
        (user.kinds(), user.count::<Mesh3d>()),
        (vec![Kind::Cube], 1)
    );
}

#[test]
fn a_sun_shines_from_where_its_handle_is_dragged() {
    let mut user = User::new();
    let scene = RED_CUBE.replace("objects: [", "objects: [(add: Sun), ");
    user.open_scene(parse(&scene, 1).unwrap());
    user.click("Build");
    // It shines straight down, and its handle is a quarter of the eye's distance from the target.
    user.drag(at(0.0, 2.5), vec2(250.0, 0.0));
    let sun = shown::find(user.world_mut(), "Sun").unwrap();
    let shines = user.world().get::<Transform>(sun).unwrap().forward();
    assert!(
        shines.abs_diff_eq(vec3(-1.0, -1.0, 0.0).normalize(), 1e-3),
        "{shines}"
    );
}

#[test]
fn a_dropped_model_joins_the_scene_and_a_bad_one_changes_nothing() {
    let (mut user, folder) = (User::building(), TempDir::new().unwrap());
    let mut drop_file = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        user.drop_file(&path);
        let is_read = |world: &mut World| {
            let notice = &world.resource::<AppMenus>().notice;
            (!matches!(notice, Some(Notice::Busy(_)))).then_some(())
        };
        user.frames_until(is_read).unwrap();
        user.settle();
        (user.notice(), user.count::<Mesh3d>())
    };
    assert_eq!(drop_file("tent.obj", TETRAHEDRON), (None, 2));
    assert_eq!(drop_file("tent.obj", TETRAHEDRON), (None, 3));
    assert!(matches!(
        drop_file("cut.stl", "solid"),
        (Some(Notice::Error(_)), 3)
    ));

    let objects = shown::capture(user.world_mut()).objects;
    let names = Vec::from_iter(objects.iter().map(|it| &it.name));
    assert_eq!(names, ["Red", "tent", "tent (2)"]);
    // One unit across in its file, and twice the size of a shape here.
    assert_eq!(objects[1].scale, Some(Vec3::splat(2.0)));
}

#[test]
fn a_tour_that_is_dropped_on_the_page_opens() {
    let (mut user, folder) = (User::building(), TempDir::new().unwrap());
    let path = folder.path().join("class.ron");
    fs::write(&path, r#"(version: 1, steps: [(title: "First")])"#).unwrap();
    user.drop_file(&path);
    assert_eq!(user.notice(), None);
    assert_eq!(user.tour().unwrap().steps, ["First"]);
}
