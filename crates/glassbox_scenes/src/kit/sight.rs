//! Goes between the world and a page that lies over the camera's picture.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Ui, pos2};

/// How a camera that draws to the window sees the world, in egui's points.
#[derive(Clone)]
pub struct Sight {
    camera: Camera,
    /// Where the camera stands.
    pub eye: GlobalTransform,
    /// The camera's logical pixels in one of egui's points.
    zoom: Vec2,
}

impl Sight {
    /// For this frame only.
    pub fn new(ui: &Ui, camera: &Camera, eye: &GlobalTransform) -> Self {
        let window = ui.ctx().viewport_rect().size();
        let window = vec2(window.x, window.y);
        Self {
            camera: camera.clone(),
            eye: *eye,
            zoom: camera.logical_target_size().unwrap_or(window) / window,
        }
    }

    /// Where `point` is seen, if it lies between the near and far planes.
    pub fn place(&self, point: Vec3) -> Option<Pos2> {
        let at = self.camera.world_to_viewport(&self.eye, point).ok()? / self.zoom;
        Some(pos2(at.x, at.y))
    }

    /// All the points that are seen at `place`.
    pub fn ray(&self, place: Pos2) -> Option<Ray3d> {
        let at = self.zoom * vec2(place.x, place.y);
        self.camera.viewport_to_world(&self.eye, at).ok()
    }

    /// The point of a plane that is seen at `place`, unless the plane is seen nearly edge on.
    pub fn on_plane(&self, place: Pos2, origin: Vec3, normal: Vec3) -> Option<Vec3> {
        let (ray, normal) = (self.ray(place)?, Dir3::new(normal).ok()?);
        let point = ray.plane_intersection_point(origin, InfinitePlane3d { normal })?;
        (ray.direction.dot(*normal).abs() > 0.03).then_some(point)
    }

    /// The point of a line that is seen nearest to `place`.
    pub fn on_line(&self, place: Pos2, origin: Vec3, along: Dir3) -> Option<Vec3> {
        let facing = self.ray(place)?.direction.reject_from_normalized(*along);
        let point = self.on_plane(place, origin, facing)?;
        Some(origin + (point - origin).project_onto_normalized(*along))
    }
}
