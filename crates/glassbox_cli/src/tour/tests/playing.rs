use bevy::{input::keyboard::Key, prelude::*};
use bevy_glassbox::prelude::*;
use tempfile::TempDir;

use crate::{testing::User, tour::offer::offer};

/// What a reader does, found by the words that the step has for it.
#[derive(Clone, Copy)]
enum Deed {
    Click(&'static str),
    /// Until the step is done.
    KeepClicking(&'static str),
    /// This many points from the middle of some text.
    ClickNear(&'static str, Vec2),
    /// From a place like that, this many points to the right.
    Drag(&'static str, Vec2, f32),
    /// The control of a label: from this many points along it, this many to the right.
    Slide(&'static str, f32, f32),
}

use Deed::*;

/// From a label's left end to its control's.
const LABEL: f32 = 108.0;

const DEEDS: [Deed; 22] = [
    Drag("Outside view", vec2(100.0, 150.0), 80.0),
    Slide("As stored", 110.0, 60.0),
    KeepClicking("+1"),
    Slide("Cells in v", 50.0, 90.0),
    Slide("Rotation", 110.0, 40.0),
    Click("➡"),
    Slide("Angle", 40.0, 40.0),
    Slide("Near", 20.0, 40.0),
    Click("NDC"),
    Click("Orthographic"),
    Click("Window"),
    Click("Front"),
    ClickNear("Loupe", vec2(100.0, 150.0)),
    Click("4 per pixel"),
    ClickNear("Camera", vec2(360.0, 280.0)),
    Click("Perspective"),
    Click("Nearest"),
    Slide("Format", 70.0, 70.0),
    Click("Lambert"),
    Slide("Turn", 90.0, -50.0),
    Click("16"),
    ClickNear("Camera", vec2(500.0, 250.0)),
];

impl User {
    fn is_done(&self) -> bool {
        self.tour().unwrap().is_done
    }

    fn perform(&mut self, deed: Deed) {
        match deed {
            Click(text) => self.click(text),
            KeepClicking(text) => {
                for _ in 0..20 {
                    if !self.is_done() {
                        self.click(text);
                    }
                }
            }
            ClickNear(text, offset) => self.click_at(self.find(text).center() + offset),
            Drag(text, offset, by) => self.drag(self.find(text).center() + offset, Vec2::X * by),
            Slide(label, along, by) => {
                let label = self.find(label);
                self.drag(
                    vec2(label.min.x + LABEL + along, label.center().y),
                    Vec2::X * by,
                );
            }
        }
    }
}

#[test]
fn the_built_in_tour_notices_each_thing_that_it_asks_for() {
    let mut user = User::new();
    user.click("Tour");
    user.click("Take the tour");
    assert_eq!(user.tour().unwrap().steps.len(), DEEDS.len());

    for (place, deed) in DEEDS.into_iter().enumerate() {
        let (current, card) = user.tour().unwrap().current.clone().unwrap();
        let title = &card.title;
        assert_eq!((current, user.notice()), (place, None), "{title}");
        let (Click(words)
        | KeepClicking(words)
        | ClickNear(words, _)
        | Drag(words, ..)
        | Slide(words, ..)) = deed;
        assert!(card.ask.contains(words) || words == "➡", "{title}: {words}");

        let picture = user.picture();
        assert!(picture.pixels().any(|it| *it != picture[(0, 0)]), "{title}");
        user.settle();
        assert!(user.shows(&card.text) && user.shows(&card.ask), "{title}");
        assert!(!user.is_done(), "{title} is done before it has begun");

        user.perform(deed);
        assert!(
            user.is_done() && user.shows(&card.then),
            "{title} did not notice"
        );
        user.click(if place + 1 < DEEDS.len() {
            "Next"
        } else {
            "Finish"
        });
    }
    assert!(user.tour().is_none());
    user.find("Entities");
}

#[test]
fn a_presenter_steps_and_resets_with_the_keyboard() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("two.ron");
    let second = "done_when: Is(\"cull.faces\", \"Front\"), ask: \"Drop the fronts.\", \
        scene: (objects: [(add: Cube)]), view: (stage: Cull(Culling))";
    std::fs::write(&path, format!("(version: 1, steps: [(), ({second})])")).unwrap();
    user.drop_file(&path);
    let place = |user: &User| user.tour().unwrap().current.as_ref().unwrap().0;
    let faces = |user: &User| user.camera().get::<Cull>().unwrap().faces;

    let before = user.find("Reset step").height();
    user.press(KeyCode::F5, Key::F5);
    assert!(user.find("Reset step").height() > 1.15 * before);
    for _ in 0..2 {
        user.press(KeyCode::PageDown, Key::PageDown);
        assert_eq!((place(&user), user.inspector().stage), (1, Stage::Cull));
    }
    user.click("Front");
    assert!(user.is_done() && faces(&user) == CullFaces::Front);
    user.press(KeyCode::Home, Key::Home);
    assert!(!user.is_done() && faces(&user) == CullFaces::Material);
    user.press(KeyCode::PageUp, Key::PageUp);
    assert!(place(&user) == 0 && user.inspector().presenting);
}

#[test]
fn the_tour_is_offered_until_the_offer_is_answered() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let mut start = || {
        offer(user.world_mut(), Some(folder.path().join("new/marker")));
        user.settle();
        let is_offered = user.shows("Take the tour");
        if is_offered {
            user.click("No, thanks");
        }
        assert!(!user.shows("Take the tour") && user.tour().is_none());
        is_offered
    };
    assert_eq!([start(), start()], [true, false]);
}
