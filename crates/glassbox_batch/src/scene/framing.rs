//! Chooses what the user left open about the camera, so that it sees the whole scene.

use bevy::{camera::primitives::Aabb, prelude::*};
use glassbox_spaces::Lens;

use super::View;
use crate::error::{BatchError, Result};

/// How much of the picture's width or height a framed scene may fill.
const FILL: f32 = 0.9;

/// The near plane's distance over the scene's size. Reversed depth loses nothing to a small one.
const NEAR_RATIO: f32 = 1e-3;

/// A camera, as far as it is chosen. The rest follows from the scene. Angles are in degrees.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Framing {
    /// Where it stands. `None`: at `azimuth` and `elevation`, just far enough to see everything.
    pub eye: Option<Vec3>,
    /// What it looks at. `None`: the centre of the scene.
    pub target: Option<Vec3>,
    /// The direction that is up in the picture.
    pub up: Dir3,
    /// From the front towards the right. The front is +z when +y is up, and -y when +z is.
    pub azimuth: f32,
    /// Above the horizon.
    pub elevation: f32,
    /// The vertical field of view.
    pub fov: f32,
    /// Instead, an orthographic view this many scene units high.
    pub ortho: Option<f32>,
    /// The near plane's distance. `None`: one that suits the scene's size.
    pub near: Option<f32>,
    /// The far plane's distance. `None`: nothing is too far.
    pub far: Option<f32>,
    /// The point, in the coordinates of `eye` and `target`, that is drawn at the origin. It is zero
    /// unless the scene has been [brought there](super::bring_to_origin).
    pub origin: Vec3,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            eye: None,
            target: None,
            up: Dir3::Y,
            azimuth: 29.0,
            elevation: 26.0,
            fov: 45.0,
            ortho: None,
            near: None,
            far: None,
            origin: Vec3::ZERO,
        }
    }
}

/// A sphere that holds the scene, about the point that is looked at.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub target: Vec3,
    radius: f32,
}

impl Subject {
    /// The pose of a camera with this `rotation` that looks at the target from `distance`.
    pub fn seen_from(self, rotation: Quat, distance: f32) -> Transform {
        let eye = self.target + rotation * Vec3::Z * distance;
        Transform::from_translation(eye).with_rotation(rotation)
    }
}

impl Framing {
    /// The camera for a picture of this width over height. `points` gives the scene's
    /// [`outline`](super::outline()) each time it is called.
    pub fn view<Points: Iterator<Item = Vec3>>(
        &self,
        points: impl Fn() -> Points,
        aspect_ratio: f32,
    ) -> Result<View> {
        let subject = self.subject(&points);
        let pose = self.pose(points(), subject, aspect_ratio);
        self.view_from(pose, subject, aspect_ratio, |lens| lens)
    }

    /// Whether `up` lies so close to `view` that it cannot say which way up the picture is.
    pub fn up_is_along(&self, view: Dir3) -> bool {
        view.cross(*self.up).length() < 1e-6
    }

    pub(crate) fn drawn_eye(&self) -> Option<Vec3> {
        self.eye.map(|eye| eye - self.origin)
    }

    pub(crate) fn subject<Points: Iterator<Item = Vec3>>(
        &self,
        points: impl Fn() -> Points,
    ) -> Subject {
        let centre = || Aabb::enclosing(points()).map_or(Vec3::ZERO, |bounds| bounds.center.into());
        let target = (self.target).map_or_else(centre, |target| target - self.origin);
        let farthest = points()
            .map(|point| point.distance(target))
            .reduce(f32::max);
        // A lone point has no size. Its distance from the origin is one that floats can resolve.
        let radius = (farthest.filter(|&radius| radius > 0.0)).unwrap_or(target.length().max(1.0));
        Subject { target, radius }
    }

    /// Where the camera stands, and which way it faces.
    pub(crate) fn pose(
        &self,
        points: impl Iterator<Item = Vec3>,
        subject: Subject,
        aspect_ratio: f32,
    ) -> Transform {
        let rotation = self.rotation(subject);
        match self.drawn_eye() {
            Some(eye) => Transform::from_translation(eye).with_rotation(rotation),
            None => subject.seen_from(
                rotation,
                self.distance(points, subject, rotation, aspect_ratio),
            ),
        }
    }

    /// Which way the camera faces.
    pub(crate) fn rotation(&self, subject: Subject) -> Quat {
        let world_from_upright = Quat::from_rotation_arc(Vec3::Y, *self.up);
        let Some(eye) = self.drawn_eye() else {
            return world_from_upright
                * Quat::from_rotation_y(self.azimuth.to_radians())
                * Quat::from_rotation_x(-self.elevation.to_radians());
        };
        // An eye may turn out to be at the scene's centre, or straight above it.
        let ahead = world_from_upright * Dir3::NEG_Z;
        let view = Dir3::new(subject.target - eye).unwrap_or(ahead);
        let up = if self.up_is_along(view) {
            ahead
        } else {
            self.up
        };
        Transform::IDENTITY.looking_to(view, up).rotation
    }

    /// How far back from the target a camera with this `rotation` must stand to see `points`.
    pub(crate) fn distance(
        &self,
        points: impl Iterator<Item = Vec3>,
        Subject { target, radius }: Subject,
        rotation: Quat,
        aspect_ratio: f32,
    ) -> f32 {
        let clearance = self.near.unwrap_or(0.0).max(0.0) + 0.1 * radius;
        if self.ortho.is_some() {
            return 2.0 * radius + clearance;
        }
        // A point that is `y` off the axis shows from `y / tan(fov / 2)` in front of it.
        let slope = FILL * (self.fov.to_radians() / 2.0).tan() * Vec2::new(aspect_ratio, 1.0);
        let view_from_world = Mat3A::from_quat(rotation.inverse());
        points
            .map(|point| view_from_world * (point - target))
            .map(|point| point.z + (point.xy().abs() / slope).max_element().max(clearance))
            .fold(clearance, f32::max)
    }

    /// `reshape` has the last word on the lens.
    pub(crate) fn view_from(
        &self,
        pose: Transform,
        Subject { target, radius }: Subject,
        aspect_ratio: f32,
        reshape: impl Fn(Lens) -> Lens,
    ) -> Result<View> {
        let distance = pose.translation.distance(target);
        if !(pose.rotation.is_finite() && (distance + radius).is_finite()) {
            let cause = "the scene is too large, or too far from the eye, for 32-bit floats";
            return Err(BatchError::Impossible(cause.into()));
        }
        let mut projection =
            (reshape(self.lens(distance, radius)).projection()).map_err(|error| {
                BatchError::Impossible(format!("the camera is impossible: {error}"))
            })?;
        projection.update(aspect_ratio, 1.0);
        Ok(View {
            transform: pose,
            projection,
            target,
            up: self.up,
            radius,
            origin: self.origin,
        })
    }

    fn lens(&self, distance: f32, radius: f32) -> Lens {
        if let Some(height) = self.ortho {
            let near = self.near.unwrap_or(0.0);
            let beyond_scene = 4.0 * (distance + radius) + near.max(0.0);
            let far = self.far.unwrap_or(beyond_scene);
            return Lens::Isometric { height, near, far };
        }
        let far = self.far.unwrap_or(f32::INFINITY);
        // An eye inside a large scene is nearer to things than the scene's size suggests.
        let nearness = if distance > 0.0 { distance } else { radius };
        let near = (self.near).unwrap_or(NEAR_RATIO * radius.min(nearness).min(far));
        let fov = self.fov.to_radians();
        Lens::FieldOfView { fov, near, far }
    }
}
