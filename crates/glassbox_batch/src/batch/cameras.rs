//! Reads a file of cameras.

use std::{fs::File, io::Read, path::Path};

use bevy::{
    math::{DMat4, DVec3},
    prelude::*,
};
use glassbox_spaces::Lens;
use serde::{Deserialize, de::IgnoredAny};

use super::record::{FLIP, Intrinsics, ProjectionKind};
use crate::{
    error::{BatchError, Result},
    scene::{Framing, View},
};

/// Room for a hundred thousand cameras.
const MAX_BYTES: u64 = 128 << 20;

/// Cameras from JSON: a list of objects, or objects one after another.
///
/// ```json
/// [
///   { "eye": [0, 2, 5] },
///   { "eye": [5, 0, 0], "target": [0, 0, 1], "up": [0, 0, 1], "fov": 30 },
///   { "azimuth": 0, "elevation": 90, "ortho": 4 },
///   { "world_from_camera": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 5], [0, 0, 0, 1]],
///     "intrinsics": [[500, 0, 320], [0, 500, 240], [0, 0, 1]] }
/// ]
/// ```
///
/// A key is a field of [`Framing`], whose value it replaces, or one that a
/// [`Batch`](crate::Batch) writes: so the `.json` files of one batch can be the cameras of another.
#[derive(Debug, Clone, PartialEq)]
pub struct Cameras(Vec<Camera>);

#[derive(Deserialize, Debug, Clone, PartialEq)]
#[serde(
    deny_unknown_fields,
    expecting = "a camera, such as {\"eye\": [0, 2, 5]}"
)]
struct Camera {
    // Places are doubles, which map coordinates need.
    eye: Option<[f64; 3]>,
    target: Option<[f64; 3]>,
    up: Option<[f32; 3]>,
    azimuth: Option<f32>,
    elevation: Option<f32>,
    fov: Option<f32>,
    ortho: Option<f32>,
    near: Option<f32>,
    far: Option<f32>,
    world_from_camera: Option<[[f64; 4]; 4]>,
    intrinsics: Option<Intrinsics>,
    projection: Option<ProjectionKind>,
    size: Option<[u32; 2]>,
    // What a batch writes beside its cameras.
    model: Option<IgnoredAny>,
    normals: Option<IgnoredAny>,
    entities: Option<IgnoredAny>,
    fingerprint: Option<IgnoredAny>,
}

impl Cameras {
    /// Reads a UTF-8 file of at most 128 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut json) = (path.as_ref(), String::new());
        (File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut json)))
            .map_err(|error| BatchError::input(path, error))?;
        if json.len() as u64 > MAX_BYTES {
            return Err(BatchError::input(path, "cameras can be at most 128 MiB"));
        }
        Self::from_json(&json).map_err(|error| BatchError::input(path, error))
    }

    fn from_json(json: &str) -> Result<Self, String> {
        let json = json.trim_start_matches('\u{feff}');
        let cameras: serde_json::Result<Vec<Camera>> = if json.trim_start().starts_with('[') {
            serde_json::from_str(json)
        } else {
            serde_json::Deserializer::from_str(json)
                .into_iter()
                .collect()
        };
        let cameras = cameras.map_err(|error| match error.is_data() {
            true => error.to_string(),
            false => format!("it is not valid JSON: {error}"),
        })?;
        if cameras.is_empty() {
            return Err("there is no camera".into());
        }
        for (number, camera) in cameras.iter().enumerate() {
            (camera.check_place().and(camera.check_lens()))
                .map_err(|fault| format!("camera {number}: {fault}"))?;
        }
        Ok(Self(cameras))
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// Intrinsics are in pixels, and mean another lens in a picture of another size.
    pub(super) fn check_size(&self, size: UVec2) -> Result<()> {
        let mut sizes = self.0.iter().filter_map(|camera| camera.size);
        match sizes.find(|&theirs| theirs != size.to_array()) {
            None => Ok(()),
            Some([width, height]) => Err(BatchError::Impossible(format!(
                "a camera is for pictures of {width}x{height}, and the size is {}x{}",
                size.x, size.y
            ))),
        }
    }

    pub(super) fn views<Points: Iterator<Item = Vec3>>(
        &self,
        framing: &Framing,
        points: impl Fn() -> Points,
        size: UVec2,
    ) -> Result<Vec<View>> {
        let view = |camera: &Camera| camera.view(framing, &points, size);
        self.0.iter().map(view).collect()
    }
}

impl Camera {
    /// In Bevy's axes, and measured from `origin`.
    fn pose(&self, origin: Vec3) -> Option<Mat4> {
        let mut pose = DMat4::from_cols_array_2d(&self.world_from_camera?).transpose();
        pose.w_axis -= origin.as_dvec3().extend(0.0);
        Some(pose.as_mat4() * FLIP)
    }

    fn has_angles(&self) -> bool {
        self.azimuth.is_some() || self.elevation.is_some()
    }

    fn check_place(&self) -> Result<(), &'static str> {
        if let Some(pose) = self.pose(Vec3::ZERO) {
            require(
                !self.has_angles() && self.eye.or(self.target).is_none() && self.up.is_none(),
                "world_from_camera leaves no room for eye, target, up, azimuth or elevation",
            )?;
            require(
                is_rigid(pose),
                "world_from_camera must be a rotation and a translation, by rows",
            )?;
        }
        if self.eye.is_some() {
            require(!self.has_angles(), "give an eye or angles, and not both")?;
            require(
                self.eye != self.target,
                "eye and target must be different points",
            )?;
        }
        require(
            self.up.is_none_or(|up| Dir3::new(up.into()).is_ok()),
            "up needs a length",
        )
    }

    fn check_lens(&self) -> Result<(), &'static str> {
        let lenses =
            self.fov.iter().count() + self.ortho.iter().count() + self.intrinsics.iter().count();
        require(lenses <= 1, "give only one of fov, ortho and intrinsics")?;
        require(
            self.fov.is_none_or(|fov| fov > 0.0 && fov < 180.0),
            "fov must lie between 0 and 180 degrees",
        )?;
        require(
            self.ortho.is_none_or(|height| height > 0.0),
            "ortho must be more than 0",
        )?;
        require(
            self.near.zip(self.far).is_none_or(|(near, far)| near < far),
            "near must be less than far",
        )?;
        require(
            self.intrinsics.is_none_or(Intrinsics::is_plain),
            "intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with fx and fy above 0",
        )?;
        require(
            self.projection.is_none() || self.intrinsics.is_some(),
            "projection needs intrinsics",
        )
    }

    /// Its places are measured from the origin of `rest`.
    fn framing(&self, rest: &Framing, size: UVec2) -> Framing {
        let place = |own: Option<[f64; 3]>, other: Option<Vec3>| {
            let place = own.map(DVec3::from).or(other.map(DVec3::from))?;
            Some((place - rest.origin.as_dvec3()).as_vec3())
        };
        let mut framing = Framing {
            eye: place(self.eye, rest.eye.filter(|_| !self.has_angles())),
            target: place(self.target, rest.target),
            up: (self.up.and_then(|up| Dir3::new(up.into()).ok())).unwrap_or(rest.up),
            azimuth: self.azimuth.unwrap_or(rest.azimuth),
            elevation: self.elevation.unwrap_or(rest.elevation),
            fov: self.fov.unwrap_or(rest.fov),
            ortho: self.ortho.or(rest.ortho.filter(|_| self.fov.is_none())),
            near: self.near.or(rest.near),
            far: self.far.or(rest.far),
            origin: Vec3::ZERO,
        };
        // The nearest plain lens, by which the distance and the clip planes are chosen.
        if let Some(intrinsics) = self.intrinsics {
            let planes = intrinsics.planes(size, 1.0, 0.0, 0.0);
            let height = planes.top - planes.bottom;
            framing.fov = 2.0 * ops::atan(height / 2.0).to_degrees();
            framing.ortho =
                (self.projection == Some(ProjectionKind::Orthographic)).then_some(height);
        }
        framing
    }

    fn view<Points: Iterator<Item = Vec3>>(
        &self,
        rest: &Framing,
        points: impl Fn() -> Points,
        size: UVec2,
    ) -> Result<View> {
        let (framing, aspect_ratio) = (self.framing(rest, size), size.x as f32 / size.y as f32);
        let subject = framing.subject(&points);
        let pose = match self.pose(rest.origin) {
            Some(pose) => Transform::from_translation(pose.w_axis.xyz())
                .with_rotation(Quat::from_mat4(&pose).normalize()),
            None => framing.pose(points(), subject, aspect_ratio),
        };
        let reshape = |lens| match (self.intrinsics, lens) {
            (Some(intrinsics), Lens::FieldOfView { near, far, .. }) => {
                Lens::Frustum(intrinsics.planes(size, near, near, far))
            }
            (Some(intrinsics), Lens::Isometric { near, far, .. }) => {
                Lens::Orthographic(intrinsics.planes(size, 1.0, near, far))
            }
            _ => lens,
        };
        Ok(View {
            origin: rest.origin,
            ..framing.view_from(pose, subject, aspect_ratio, reshape)?
        })
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(otherwise)
}

/// To within what three decimal places allow.
fn is_rigid(pose: Mat4) -> bool {
    let rotation = Mat3::from_mat4(pose);
    pose.row(3) == Vec4::W
        && pose.is_finite()
        && rotation.determinant() > 0.0
        && (rotation * rotation.transpose()).abs_diff_eq(Mat3::IDENTITY, 3e-3)
}
