//! The JSON file that describes a view, and its matrices in OpenCV's terms.

use bevy::{math::DMat4, prelude::*};
use glassbox_spaces::Planes;
use serde::{Deserialize, Serialize};

use crate::{NormalAxes, scene::View};

/// From Bevy's camera axes to OpenCV's, and back: half a turn about x.
pub const FLIP: Mat4 = Mat4::from_diagonal(Vec4::new(1.0, -1.0, -1.0, 1.0));

#[derive(Serialize)]
pub struct Record<'a> {
    pub model: &'a str,
    pub size: [u32; 2],
    #[serde(flatten)]
    pub camera: CameraRecord,
    pub normals: NormalAxes,
    pub entities: Vec<&'a str>,
    pub fingerprint: &'a str,
}

#[derive(Serialize)]
pub struct CameraRecord {
    projection: ProjectionKind,
    intrinsics: Intrinsics,
    world_from_camera: [[f64; 4]; 4],
}

impl CameraRecord {
    pub fn new(view: &View, size: UVec2) -> Self {
        let clip_from_view = view.projection.get_clip_from_view();
        let half = size.as_vec2() / 2.0;
        let focal = half * vec2(clip_from_view.x_axis.x, clip_from_view.y_axis.y);
        let axis_in_ndc = clip_from_view.project_point3(Vec3::NEG_Z);
        let centre = half * vec2(1.0 + axis_in_ndc.x, 1.0 - axis_in_ndc.y);
        // In doubles, which map coordinates need.
        let world_from_camera = DMat4::from_translation(view.origin.as_dvec3())
            * (view.transform.to_matrix() * FLIP).as_dmat4();
        Self {
            projection: match view.projection {
                Projection::Orthographic(_) => ProjectionKind::Orthographic,
                _ => ProjectionKind::Perspective,
            },
            intrinsics: Intrinsics::new(focal, centre),
            world_from_camera: world_from_camera.transpose().to_cols_array_2d(),
        }
    }
}

#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum ProjectionKind {
    Perspective,
    Orthographic,
}

/// By rows.
#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(transparent)]
pub struct Intrinsics([[f32; 3]; 3]);

impl Intrinsics {
    fn new(focal: Vec2, centre: Vec2) -> Self {
        Self([
            [focal.x, 0.0, centre.x],
            [0.0, focal.y, centre.y],
            [0.0, 0.0, 1.0],
        ])
    }

    fn focal_and_centre(self) -> (Vec2, Vec2) {
        let [[fx, _, cx], [_, fy, cy], _] = self.0;
        (vec2(fx, fy), vec2(cx, cy))
    }

    /// Whether it has no skew, and focal lengths above 0.
    pub fn is_plain(self) -> bool {
        let (focal, centre) = self.focal_and_centre();
        self == Self::new(focal, centre) && focal.min_element() > 0.0
    }

    /// What a picture of `size` takes in, with the sides measured at a distance of `scale`.
    pub fn planes(self, size: UVec2, scale: f32, near: f32, far: f32) -> Planes {
        let (focal, centre) = self.focal_and_centre();
        let (before, after) = (
            scale * centre / focal,
            scale * (size.as_vec2() - centre) / focal,
        );
        Planes {
            left: -before.x,
            right: after.x,
            bottom: -after.y,
            top: before.y,
            near,
            far,
        }
    }
}
