//! Turns on one feature after another, and holds each picture against Bevy's.

use crate::support::{compare::assert_same_picture, *};
use bevy::{diagnostic::FrameCount, prelude::*};
use bevy_glassbox::prelude::*;
use image::RgbaImage;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A rig that knows who should draw each mesh. A feature that fails does not hide those after it:
/// the test fails at its end, naming them all.
#[derive(Deref, DerefMut)]
pub struct Trial {
    #[deref]
    pub rig: Rig,
    pub by_glassbox: Vec<Entity>,
    pub by_bevy: Vec<Entity>,
    failed: Vec<String>,
}

impl Trial {
    pub fn new() -> Self {
        Self::on(Rig::new(128, 96))
    }

    pub fn on(rig: Rig) -> Self {
        Self {
            rig,
            by_glassbox: Vec::new(),
            by_bevy: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// Spawns a mesh that Glassbox must draw.
    pub fn add(
        &mut self,
        mesh: impl Into<Mesh>,
        material: impl Into<StandardMaterial>,
        more: impl Bundle,
    ) -> Entity {
        let entity = self.rig.spawn(mesh, material, more);
        self.by_glassbox.push(entity);
        entity
    }

    /// Expects that Bevy draws `entity` from now on.
    pub fn leave_to_bevy(&mut self, entity: Entity) {
        self.by_glassbox.retain(|&it| it != entity);
        self.by_bevy.push(entity);
    }

    /// Expects that nobody draws `entity` from now on.
    pub fn forget(&mut self, entity: Entity) {
        self.by_glassbox.retain(|&it| it != entity);
        self.by_bevy.retain(|&it| it != entity);
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.forget(entity);
        self.world_mut().despawn(entity);
    }

    /// A floor, a ball and a block, in that order, with no light but Bevy's ambient one.
    pub fn set_table(&mut self) -> [Entity; 3] {
        self.look(vec3(0.0, 2.2, 3.2), vec3(0.0, 0.3, 0.0));
        let ball = Sphere::new(0.6).mesh().uv(24, 12);
        // Clear of the floor, which its underside would fight with.
        let turned = at(0.8, 0.5, 0.0).with_rotation(Quat::from_rotation_y(0.5));
        [
            self.add(Plane3d::new(Vec3::Y, vec2(1.9, 1.5)), Color::WHITE, ()),
            self.add(ball, Color::srgb(0.9, 0.3, 0.2), at(-0.7, 0.6, 0.1)),
            self.add(Cuboid::from_length(0.9), Color::srgb(0.2, 0.5, 0.9), turned),
        ]
    }

    /// Asserts that `turn_on` changes Bevy's picture, that ours is then like it, and who drew what.
    pub fn check(&mut self, what: &str, turn_on: impl FnOnce(&mut Self)) {
        let before = self.bevy_picture();
        turn_on(self);
        let theirs = self.bevy_picture();
        let ours = self.picture();
        self.attempt(what, [&theirs, &ours], |trial| {
            assert_changed(&before, &theirs, what);
            trial.assert_like_bevy(what);
            trial.assert_who_drew();
        });
    }

    /// As [`Self::check`] if the adapter `is_able`. If not, Bevy ignores the change, and so must we.
    pub fn check_if(&mut self, is_able: bool, what: &str, turn_on: impl FnOnce(&mut Self)) {
        if is_able {
            self.check(what, turn_on);
        } else {
            turn_on(self);
            self.assert_like_bevy(&format!("{what}, ignored"));
        }
    }

    /// As [`Self::check`], for what depends on earlier frames: `pose` sets the scene for each frame
    /// of a short film, and the last frames are compared.
    pub fn check_film(
        &mut self,
        what: &str,
        pose: impl Fn(&mut Rig, u32),
        turn_on: impl FnOnce(&mut Self),
    ) {
        let before = film(self.unset::<Glassbox>(), &pose);
        turn_on(self);
        let theirs = film(self, &pose);
        let ours = film(self.set(Glassbox::default()), &pose);
        self.attempt(what, [&theirs, &ours], |trial| {
            assert_changed(&before, &theirs, what);
            assert_same_picture(&ours, &theirs, None, what);
            trial.assert_who_drew();
        });
    }

    #[track_caller]
    pub fn assert_who_drew(&mut self) {
        let sorted = |mut entities: Vec<Entity>| {
            entities.sort();
            entities
        };
        let drawn = self.ask::<Drawn>();
        let by_bevy = drawn.by_bevy.iter().map(|(entity, _)| *entity).collect();
        let reasons = &drawn.by_bevy;
        assert_eq!(sorted(by_bevy), sorted(self.by_bevy.clone()), "{reasons:?}");
        assert_eq!(sorted(drawn.by_glassbox), sorted(self.by_glassbox.clone()));
    }

    fn attempt(
        &mut self,
        what: &str,
        pictures: [&RgbaImage; 2],
        assertions: impl FnOnce(&mut Self),
    ) {
        if catch_unwind(AssertUnwindSafe(|| assertions(self))).is_err() {
            for (picture, renderer) in pictures.into_iter().zip(["Bevy", "Glassbox"]) {
                keep(picture, &format!("{what}, by {renderer}"));
            }
            self.failed.push(what.to_owned());
        }
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert!(self.failed.is_empty(), "failed with {:?}", self.failed);
        }
    }
}

/// Saves the picture of a failure, and says where.
pub fn keep(picture: &RgbaImage, name: &str) {
    let path = std::env::temp_dir().join(format!("{name}.png"));
    picture.save(&path).unwrap();
    eprintln!("See {}", path.display());
}

fn film(rig: &mut Rig, pose: impl Fn(&mut Rig, u32)) -> RgbaImage {
    /// Bevy's jitter and noise repeat after this many frames.
    const PERIOD: u32 = 64;
    pose(rig, 0);
    rig.complete_frame().unwrap();
    let is_in_step = |world: &mut World| world.resource::<FrameCount>().0.is_multiple_of(PERIOD);
    rig.frames_until(|world| is_in_step(world).then_some(()))
        .unwrap();
    let frames = (0..6).map(|frame| {
        pose(rig, frame);
        rig.next_picture()
    });
    frames.reduce(|_, later| later).unwrap()
}

/// In twice the share of pixels that a comparison forgives, so that ignoring the feature fails.
#[track_caller]
pub fn assert_changed(before: &RgbaImage, after: &RgbaImage, what: &str) {
    let pairs = || before.pixels().zip(after.pixels());
    let drawn = pairs().filter(|(a, b)| a[3] != 0 || b[3] != 0).count();
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..4).any(|channel| a[channel].abs_diff(b[channel]) > 4)
    };
    let changed = pairs().filter(differs).count();
    assert!(
        changed * 50 > drawn,
        "{what} changes only {changed} of the {drawn} pixels that Bevy draws, so proves nothing"
    );
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// With a second UV set that is the first one turned and stretched.
pub fn with_second_uvs(mesh: Mesh) -> Mesh {
    let Some(bevy::mesh::VertexAttributeValues::Float32x2(uvs)) =
        mesh.attribute(Mesh::ATTRIBUTE_UV_0)
    else {
        panic!("the mesh has no UVs");
    };
    let second = Vec::from_iter(uvs.iter().map(|&[u, v]| vec2(0.9 * v, 1.0 - 0.8 * u)));
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, second)
}
