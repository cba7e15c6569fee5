//! Where the camera stands, and its lens.

use bevy::prelude::*;
use bevy_glassbox::batch::scene::Framing;
use clap::Args;

use super::values;

/// The camera, as far as the user chose it. The rest follows from the scene.
#[derive(Args, Clone)]
#[command(next_help_heading = "Camera")]
pub struct CameraOptions {
    /// Size of the picture or window
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1280x720")]
    pub size: UVec2,
    /// Where the camera stands [default: where it sees the whole scene]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vector, allow_hyphen_values = true)]
    pub eye: Option<Vec3>,
    /// The point it looks at [default: the centre of the scene]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vector, allow_hyphen_values = true)]
    pub target: Option<Vec3>,
    /// The direction that is up in the picture
    #[arg(long, value_name = "X,Y,Z", value_parser = values::direction, allow_hyphen_values = true)]
    #[arg(default_value = "0,1,0")]
    pub up: Dir3,
    /// Instead of --eye: degrees round from the front, towards the right
    #[arg(long, value_name = "DEG", value_parser = values::number, conflicts_with = "eye")]
    #[arg(default_value_t = Framing::default().azimuth, allow_negative_numbers = true)]
    pub azimuth: f32,
    /// Instead of --eye: degrees above the horizon
    #[arg(long, value_name = "DEG", value_parser = values::number, conflicts_with = "eye")]
    #[arg(default_value_t = Framing::default().elevation, allow_negative_numbers = true)]
    pub elevation: f32,
    /// Vertical field of view, in degrees
    #[arg(long, value_name = "DEG", value_parser = values::field_of_view)]
    #[arg(default_value_t = Framing::default().fov, allow_negative_numbers = true)]
    pub fov: f32,
    /// An orthographic view, this many scene units high
    #[arg(long, value_name = "HEIGHT", value_parser = values::positive)]
    #[arg(conflicts_with = "fov", allow_negative_numbers = true)]
    pub ortho: Option<f32>,
    /// Distance to the near clip plane [default: suits the scene's size]
    #[arg(long, value_name = "N", value_parser = values::number, allow_negative_numbers = true)]
    pub near: Option<f32>,
    /// Distance to the far clip plane [default: none]
    #[arg(long, value_name = "F", value_parser = values::positive, allow_negative_numbers = true)]
    pub far: Option<f32>,
}

impl CameraOptions {
    /// Width over height.
    pub fn aspect_ratio(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }

    pub fn framing(&self) -> Framing {
        Framing {
            eye: self.eye,
            target: self.target,
            up: self.up,
            azimuth: self.azimuth,
            elevation: self.elevation,
            fov: self.fov,
            ortho: self.ortho,
            near: self.near,
            far: self.far,
            ..default()
        }
    }

    /// Why no camera can have these options, if none can.
    pub(super) fn contradiction(&self) -> Option<&'static str> {
        if let (Some(eye), Some(target)) = (self.eye, self.target) {
            let Ok(view) = Dir3::new(target - eye) else {
                return Some("--eye and --target must be different points");
            };
            if self.framing().up_is_along(view) {
                return Some("--up lies along the line from --eye to --target; give another --up");
            }
        }
        match (self.near, self.far) {
            (Some(near), _) if near <= 0.0 && self.ortho.is_none() => {
                Some("--near must be more than 0 in a perspective view")
            }
            (Some(near), Some(far)) if near >= far => Some("--near must be less than --far"),
            _ => None,
        }
    }
}
