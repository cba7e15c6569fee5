//! The lights of the simple lighting models. `Shading::Pbr` uses Bevy's own.

use crate::view::View;
use bevy::{prelude::*, render::render_resource::ShaderType};
use std::f32::consts::PI;

/// A view keeps this many: those that are strongest at its eye.
pub(crate) const MAX_LIGHTS: usize = 32;

/// `Light` in `lights.wgsl`.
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

/// Keeps the lights that are strongest at `eye`.
pub(crate) fn strongest(mut lights: Vec<Light>, eye: Vec3) -> Vec<Light> {
    lights.retain(|light| light.strength > 0.0 && light.range > 0.0 && light.place.is_finite());
    if lights.len() > MAX_LIGHTS {
        lights.select_nth_unstable_by(MAX_LIGHTS, |a, b| {
            b.illuminance_at(eye).total_cmp(&a.illuminance_at(eye))
        });
        lights.truncate(MAX_LIGHTS);
    }
    lights
}

/// `Lighting` in `lights.wgsl`. The last fields are those of [`Lighting`](crate::Lighting).
#[derive(ShaderType)]
pub(crate) struct LightingUniform {
    lights: [Light; MAX_LIGHTS],
    haze_color: Vec3,
    haze: f32,
    count: u32,
    ambient_floor: f32,
    specular: f32,
    shininess: f32,
    show: u32,
}

impl LightingUniform {
    pub fn new(view: &View) -> Self {
        let settings = view.stages.lighting;
        let dark = Light::new(Vec4::Z, Color::BLACK, 0.0, 1.0);
        Self {
            lights: std::array::from_fn(|index| *view.lights.get(index).unwrap_or(&dark)),
            haze_color: LinearRgba::from(settings.haze_color).to_vec3(),
            // `max` also turns NaN into 0.
            haze: settings.haze.max(0.0),
            count: view.lights.len() as u32,
            ambient_floor: settings.ambient_floor.max(0.0),
            specular: settings.specular.max(0.0),
            shininess: settings.shininess.max(0.0),
            show: settings.show as u32,
        }
    }
}
