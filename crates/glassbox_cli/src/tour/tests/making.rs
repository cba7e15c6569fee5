use std::fs;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_glassbox::{
    inspector::{PaintedText, Snapshot},
    prelude::*,
    probe::OutsideView,
    settings::storage::parse,
};
use image::RgbaImage;
use tempfile::TempDir;

use crate::{
    testing::{TETRAHEDRON, User},
    tour::file::Tour,
    viewer::shown,
};

/// All that a step should bring back.
struct Shown {
    /// The camera's, and the outside view's.
    pictures: [RgbaImage; 2],
    view: Snapshot,
    settings: Settings,
}

impl User {
    fn shown(&mut self) -> Shown {
        let camera = self.picture();
        let world = self.world_mut();
        let outside = world.query::<&OutsideView>().single(world).unwrap();
        let outside = outside.target.clone();
        Shown {
            pictures: [camera, self.read(&outside).unwrap()],
            view: Snapshot::of(self.world(), self.camera().id(), shown::name_of),
            settings: Settings::of(self.camera()),
        }
    }

    fn new_tour(&mut self) {
        self.click("Tour");
        self.click("Make a new tour");
    }

    /// Runs `act` with the editor out of the way.
    fn behind_editor(&mut self, act: impl FnOnce(&mut Self)) {
        let fold = vec2(22.0, self.find("Tour editor").center().y);
        self.click_at(fold);
        self.frames_until(|world| {
            let texts = world.resource::<PaintedText>();
            texts.find("Save this as a step").is_none().then_some(())
        })
        .unwrap();
        act(self);
        self.click_at(fold);
        self.frames_until(|world| {
            let texts = world.resource::<PaintedText>();
            texts.find("Save the tour").map(drop)
        })
        .unwrap();
        self.settle();
    }

    fn add_step(&mut self, title: &str) {
        self.click("Save this as a step");
        let count = self.tour().unwrap().steps.len();
        self.retype(&format!("Step {count}"), title);
    }

    fn ask_to_close(&mut self) {
        let window = self.window;
        self.world_mut()
            .write_message(WindowCloseRequested { window });
        self.frame().unwrap();
    }
}

/// Angles are stored in degrees, which may move an edge across a sample here and there.
fn share_that_differs(a: &RgbaImage, b: &RgbaImage) -> f32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let pairs = a.pixels().zip(b.pixels());
    let differing = pairs.filter(|(a, b)| (0..4).any(|at| a[at].abs_diff(b[at]) > 1));
    differing.count() as f32 / a.pixels().len() as f32
}

#[test]
fn a_tour_made_in_the_viewer_shows_the_same_pictures_from_another_folder() {
    let folder = TempDir::new().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    fs::create_dir_all(first.join("models")).unwrap();
    fs::write(first.join("models/part.obj"), TETRAHEDRON).unwrap();

    let mut user = User::new();
    user.drop_file(&first.join("models/part.obj"));
    user.new_tour();
    user.add_step("Plain");
    let plain = user.shown();

    user.behind_editor(|user| {
        user.click("part");
        user.drag(
            user.find("Guides").center() + vec2(-60.0, 100.0),
            vec2(50.0, 20.0),
        );
        user.click_first("Cull");
        user.click("➡");
        user.click("Front");
    });
    user.add_step("Inside out");
    let inside_out = user.shown();
    user.click("None");
    user.click("Never: the reader just goes on");
    user.click("Faces is None");
    user.click("Earlier");
    user.retype("tour.ron", first.join("class.ron").to_str().unwrap());
    user.click("Save the tour");
    user.find("All is saved.");
    drop(user);

    fs::rename(&first, &second).unwrap();
    let mut user = User::new();
    user.drop_file(&second.join("class.ron"));
    assert_eq!(user.tour().unwrap().steps, ["Inside out", "Plain"]);
    assert!(inside_out.settings != plain.settings);
    for (made, other) in [(&inside_out, &plain), (&plain, &inside_out)] {
        let played = user.shown();
        assert_eq!(user.notice(), None);
        assert_eq!(
            (&played.view, &played.settings),
            (&made.view, &made.settings)
        );
        for (which, picture) in played.pictures.iter().enumerate() {
            assert!(share_that_differs(picture, &made.pictures[which]) < 0.002);
            assert!(share_that_differs(picture, &other.pictures[which]) > 0.02);
        }
        if user.shows("Next") {
            assert!(!user.tour().unwrap().is_done);
            user.click("None");
            assert!(user.tour().unwrap().is_done);
            user.click("Next");
        }
    }
}

#[test]
fn a_deleted_step_can_be_taken_back() {
    let mut user = User::new();
    user.new_tour();
    ["One", "Two"]
        .into_iter()
        .for_each(|title| user.add_step(title));
    user.click("1. One");
    user.click("Delete step");
    assert_eq!(user.tour().unwrap().steps, ["Two"]);
    user.click("Delete step");
    user.find("This tour has no steps yet.");
    user.click("Take back");
    user.click("Take back");
    assert_eq!(user.tour().unwrap().steps, ["One", "Two"]);
}

#[test]
fn leaving_with_unsaved_work_asks_first() {
    let folder = TempDir::new().unwrap();
    let mut user = User::new();
    user.new_tour();
    user.add_step("Precious");
    user.click("End tour");
    user.click("Stay");
    assert_eq!(user.tour().unwrap().steps, ["Precious"]);

    user.ask_to_close();
    assert_eq!(user.should_exit(), None);
    user.settle();
    let nowhere = folder.path().join("no such folder/tour.ron");
    user.retype("tour.ron", nowhere.to_str().unwrap());
    user.click("Save the tour");
    assert!(user.shows("not saved") && user.shows("Save the tour first?"));

    let path = folder.path().join("tour.ron");
    user.retype(nowhere.to_str().unwrap(), path.to_str().unwrap());
    user.move_to(user.find("Save the tour").center());
    user.button(bevy::input::ButtonState::Pressed);
    user.button(bevy::input::ButtonState::Released);
    let exit = user.frames_until(|world| world.resource_mut::<Messages<AppExit>>().drain().next());
    assert_eq!(exit.unwrap(), AppExit::Success);
    assert_eq!(Tour::load(&path).unwrap().steps[0].title, "Precious");
}

#[test]
fn closing_asks_only_if_something_was_built() {
    let mut user = User::new();
    user.click("Build");
    user.click("Cube");
    user.ask_to_close();
    assert_eq!(user.should_exit(), None);
    user.settle();
    user.click("Stay");
    assert!(user.tour().is_none());

    user.open_scene(default());
    user.ask_to_close();
    assert_eq!(user.should_exit(), Some(AppExit::Success));
}

#[test]
fn closing_asks_if_a_new_thing_has_taken_the_place_of_an_old_one() {
    let mut user = User::new();
    user.open_scene(parse(r#"(objects: [(name: "Old", add: Cube)])"#, 1).unwrap());
    for button in ["Build", "Old", "Delete", "Torus"] {
        user.click(button);
    }
    user.ask_to_close();
    assert_eq!(user.should_exit(), None);
    user.settle();
    assert!(user.shows("Save the tour first?"));
}
