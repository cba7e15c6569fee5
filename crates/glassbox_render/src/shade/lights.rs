//! The lights of the simple lighting models. `Shading::Pbr` uses Bevy's own.

use bevy::{prelude::*, render::render_resource::ShaderType};
use std::f32::consts::PI;

/// A view keeps this many: those that are strongest at its eye.
pub(crate) const MAX_LIGHTS: usize = 32;

/// `Light` in `lambert.wgsl`.
#[derive(ShaderType, Debug, Default, Clone, Copy)]
pub(crate) struct Light {
    /// Its position with w = 1, or the direction towards it with w = 0.
    place: Vec4,
    /// Linear.
    color: Vec3,
    /// Lux at unit distance.
    strength: f32,
    /// The way that a spot light points.
    axis: Vec3,
    range: f32,
    /// The scale and offset that take the cosine from the axis to 0 outside the cone and 1 inside.
    cone: Vec2,
}

impl Light {
    fn new(place: Vec4, color: Color, strength: f32, range: f32) -> Self {
        Self {
            place,
            color: color.to_linear().to_vec3(),
            strength,
            axis: Vec3::ZERO,
            range,
            cone: Vec2::new(0.0, 1.0),
        }
    }

    pub fn directional(light: &DirectionalLight, transform: &GlobalTransform) -> Self {
        // Its `place` is at distance 1 from everywhere, so any long range will do.
        Self::new(
            transform.back().extend(0.0),
            light.color,
            light.illuminance,
            1e6,
        )
    }

    pub fn point(light: &PointLight, transform: &GlobalTransform) -> Self {
        let place = transform.translation().extend(1.0);
        Self::new(
            place,
            light.color,
            light.intensity / (4.0 * PI),
            light.range,
        )
    }

    pub fn spot(light: &SpotLight, transform: &GlobalTransform) -> Self {
        let place = transform.translation().extend(1.0);
        let outer = ops::cos(light.outer_angle);
        let scale = 1.0 / (ops::cos(light.inner_angle) - outer).max(1e-4);
        Self {
            axis: *transform.forward(),
            cone: Vec2::new(scale, -outer * scale),
            ..Self::new(
                place,
                light.color,
                light.intensity / (4.0 * PI),
                light.range,
            )
        }
    }

    fn illuminance_at(&self, point: Vec3) -> f32 {
        self.strength / (self.place.xyz() - point * self.place.w).length_squared()
    }
}

/// `Lights` in `lambert.wgsl`.
#[derive(ShaderType, Debug, Default, Clone)]
pub(crate) struct Lights {
    lights: [Light; MAX_LIGHTS],
    count: u32,
    ambient_floor: f32,
}

impl Lights {
    pub fn new(mut all: Vec<Light>, eye: Vec3, ambient_floor: f32) -> Self {
        all.retain(|light| light.strength > 0.0 && light.range > 0.0 && light.place.is_finite());
        all.sort_by(|a, b| b.illuminance_at(eye).total_cmp(&a.illuminance_at(eye)));
        all.truncate(MAX_LIGHTS);
        let mut lights = [Light::default(); MAX_LIGHTS];
        lights[..all.len()].copy_from_slice(&all);
        Self {
            lights,
            count: all.len() as u32,
            ambient_floor,
        }
    }
}
