//! "Why can't I see it?" Symptoms and pixel counts are read from Bevy's own picture.

mod asking;
mod causes;
mod custom;
#[cfg(feature = "inspector")]
mod game;
mod measures;

use crate::support::{Rig, test_app};
use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::broken_scenes::scenes::{self, Cast};
use image::RgbaImage;

/// Its camera is drawn by Bevy.
fn rig() -> Rig {
    rig_with(())
}

fn rig_with<M>(plugins: impl bevy::app::Plugins<M>) -> Rig {
    let app = test_app((GlassboxPlugins, scenes::plugin, plugins));
    let mut rig = Rig::in_app(app, 64, 48);
    rig.unset::<Glassbox>();
    rig
}

/// A lit cube, five units before the camera.
fn sound_scene(rig: &mut Rig) -> Cast {
    let camera = rig.camera;
    Cast::new(rig.world_mut(), camera)
}

/// A broken scene never has a complete frame, so this one is given a few to catch up.
fn late_picture(rig: &mut Rig) -> RgbaImage {
    (0..3).for_each(|_| rig.frame().unwrap());
    rig.next_picture()
}

/// The pixels that differ by more than dithering does.
fn differing(a: &RgbaImage, b: &RgbaImage) -> Vec<(u32, u32)> {
    let pairs = a.enumerate_pixels().zip(b.pixels());
    let pairs = pairs.filter(|((.., a), b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 2));
    pairs.map(|((x, y, _), _)| (x, y)).collect()
}

/// The picture, and the pixels of it that change when `entity` is hidden.
fn footprint(rig: &mut Rig, entity: Entity) -> (RgbaImage, Vec<(u32, u32)>) {
    rig.world_mut()
        .entity_mut(entity)
        .insert(Visibility::Hidden);
    let without = late_picture(rig);
    rig.world_mut()
        .entity_mut(entity)
        .insert(Visibility::Inherited);
    let with = late_picture(rig);
    let pixels = differing(&with, &without);
    (with, pixels)
}

fn causes_of(verdict: &Verdict) -> Vec<Cause> {
    verdict
        .findings
        .iter()
        .map(|finding| finding.cause)
        .collect()
}
