//! Where each model is seen from.

use std::f32::consts::TAU;

use bevy::prelude::*;
use fastrand::Rng;

use super::{Batch, Cameras};
use crate::{
    error::Result,
    scene::{Framing, View},
};

/// Where each model is seen from. A turntable's views, and random ones, are all at one distance:
/// that of the [`Framing`]'s eye, or else the least from which each shows the whole model.
#[derive(Debug, Clone, PartialEq)]
pub enum Views {
    /// This many equal steps about the up axis, anticlockwise from above.
    Turntable(usize),
    /// Directions spread evenly over the sphere. They depend on the seed and the model's name.
    Random {
        /// For each model.
        count: usize,
        /// The same seed gives the same views.
        seed: u64,
    },
    /// As a file lists them.
    Cameras(Cameras),
}

impl Views {
    pub(super) fn count(&self) -> usize {
        match self {
            &Self::Turntable(count) | &Self::Random { count, .. } => count,
            Self::Cameras(cameras) => cameras.count(),
        }
    }
}

impl Batch {
    /// `points` gives the model's outline each time it is called, measured from `origin`.
    pub(super) fn views_of<Points: Iterator<Item = Vec3>>(
        &self,
        name: &str,
        points: impl Fn() -> Points,
        origin: Vec3,
    ) -> Result<Vec<View>> {
        let framing = &Framing {
            origin,
            ..self.framing
        };
        let aspect_ratio = self.aspect_ratio();
        let subject = framing.subject(&points);
        let rotations: Vec<_> = match self.views {
            Views::Cameras(ref cameras) => return cameras.views(framing, points, self.size),
            Views::Turntable(count) => {
                let first = framing.rotation(subject);
                let turn =
                    |step| Quat::from_axis_angle(*framing.up, TAU * step as f32 / count as f32);
                (0..count).map(|step| turn(step) * first).collect()
            }
            Views::Random { count, seed } => {
                let stir = |seed, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
                let mut random = Rng::with_seed(name.bytes().fold(seed, stir));
                let mut rotation = || random_framing(&mut random, framing.up).rotation(subject);
                (0..count).map(|_| rotation()).collect()
            }
        };
        let distance = match framing.drawn_eye() {
            Some(eye) => eye.distance(subject.target),
            None => (rotations.iter())
                .map(|&rotation| framing.distance(points(), subject, rotation, aspect_ratio))
                .fold(0.0, f32::max),
        };
        (rotations.into_iter())
            .map(|rotation| {
                let pose = subject.seen_from(rotation, distance);
                framing.view_from(pose, subject, aspect_ratio, |lens| lens)
            })
            .collect()
    }
}

/// Equal slices of a sphere's height have equal areas.
fn random_framing(random: &mut Rng, up: Dir3) -> Framing {
    Framing {
        up,
        azimuth: 360.0 * random.f32(),
        elevation: ops::asin(2.0 * random.f32() - 1.0).to_degrees(),
        ..default()
    }
}
