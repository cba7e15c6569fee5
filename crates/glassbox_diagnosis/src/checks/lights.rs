//! Whether any light reaches a place.

use super::visibility::layer_list;
use crate::words::{self, count, number};
use bevy::{
    camera::{Exposure, visibility::RenderLayers},
    light::{GeneratedEnvironmentMapLight, IrradianceVolume, RectLight},
    prelude::*,
};
use std::f32::consts::PI;

/// A light that shows white as less than this, before tone mapping, is as good as none.
const FAINT: f32 = 0.01;

#[derive(Clone)]
struct Light {
    entity: Entity,
    layers: RenderLayers,
    /// Lux for a light without a `bulb`, and lumens for one with.
    strength: f32,
    /// Its place and its range.
    bulb: Option<(Vec3, f32)>,
    /// A spot light's direction and outer angle.
    cone: Option<(Dir3, f32)>,
}

/// The lights of a scene, for one camera.
pub(super) struct Lights {
    /// Those that are not hidden, and share a layer with the camera.
    seen: Vec<Light>,
    /// One that is on other layers.
    elsewhere: Option<Light>,
    camera_layers: RenderLayers,
    exposure: Exposure,
    /// In candela to the square metre.
    ambient: f32,
    /// An environment map or a light probe gives light from all around.
    pub has_environment: bool,
}

/// Why a place is dark.
pub(super) struct Darkness {
    /// With what the fix would give.
    pub detail: String,
    pub fix: &'static str,
}

fn gather<L: Component>(
    world: &mut World,
    describe: impl Fn(&L) -> (Color, f32, Option<f32>, Option<f32>),
) -> Vec<Light> {
    let mut lights = world.query::<(
        Entity,
        &L,
        &GlobalTransform,
        &InheritedVisibility,
        Option<&RenderLayers>,
    )>();
    (lights.iter(world).filter(|it| it.3.get()))
        .map(|(entity, light, transform, _, layers)| {
            let (color, strength, range, angle) = describe(light);
            Light {
                entity,
                layers: layers.cloned().unwrap_or_default(),
                strength: strength * brightest(color),
                bulb: range.map(|range| (transform.translation(), range)),
                cone: angle.map(|angle| (transform.forward(), angle)),
            }
        })
        .collect()
}

/// The greatest of its linear channels.
pub(super) fn brightest(color: impl Into<LinearRgba>) -> f32 {
    color.into().to_vec3().max_element()
}

impl Light {
    /// From the nearest point of a sphere.
    fn distance(&self, center: Vec3, radius: f32) -> f32 {
        self.bulb
            .map_or(0.0, |(place, _)| (place.distance(center) - radius).max(0.0))
    }

    fn is_aimed_at(&self, center: Vec3, radius: f32) -> bool {
        self.cone
            .zip(self.bulb)
            .is_none_or(|((direction, angle), (place, _))| {
                let distance = place.distance(center);
                distance <= radius
                    || direction.angle_between(center - place) - (radius / distance).asin() < angle
            })
    }

    /// The most that falls on a sphere.
    fn lux(&self, center: Vec3, radius: f32) -> f32 {
        let Some((place, range)) = self.bulb else {
            return self.strength;
        };
        let distance = self.distance(center, radius);
        if distance >= range || !self.is_aimed_at(center, radius) {
            return 0.0;
        }
        // A light within the bounds need not touch the surface.
        let distance = distance.max(0.5 * place.distance(center)).max(0.01);
        self.strength / (4.0 * PI * distance * distance)
    }
}

impl Lights {
    pub fn new(world: &mut World, camera: Entity, layers: &RenderLayers) -> Self {
        let mut all = gather(world, |it: &DirectionalLight| {
            (it.color, it.illuminance, None, None)
        });
        all.extend(gather(world, |it: &PointLight| {
            (it.color, it.intensity, Some(it.range), None)
        }));
        all.extend(gather(world, |it: &RectLight| {
            (it.color, it.intensity, Some(it.range), None)
        }));
        all.extend(gather(world, |it: &SpotLight| {
            (it.color, it.intensity, Some(it.range), Some(it.outer_angle))
        }));
        let (seen, mut others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.layers.intersects(layers));
        let mut environments = world.query_filtered::<(), Or<(
            With<EnvironmentMapLight>,
            With<GeneratedEnvironmentMapLight>,
            With<IrradianceVolume>,
        )>>();
        let own = world
            .get::<AmbientLight>(camera)
            .map(|it| it.brightness * brightest(it.color));
        let global = world
            .get_resource::<GlobalAmbientLight>()
            .map(|it| it.brightness * brightest(it.color));
        Self {
            seen,
            elsewhere: others.pop(),
            camera_layers: layers.clone(),
            exposure: world.get::<Exposure>(camera).copied().unwrap_or_default(),
            ambient: own.or(global).unwrap_or(0.0),
            has_environment: environments.iter(world).next().is_some(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.seen.is_empty()
    }

    /// Whether the app has chosen to light the scene from all around.
    pub fn fills_the_scene(&self) -> bool {
        let is_raised = self.ambient > GlobalAmbientLight::default().brightness;
        self.has_environment || (is_raised && self.ambient * self.exposure.exposure() > FAINT)
    }

    /// `None` if a light reaches the sphere, which holds a mesh that shows in so many `pixels`.
    pub fn darkness(
        &self,
        world: &World,
        center: Vec3,
        radius: f32,
        pixels: u32,
    ) -> Option<Darkness> {
        // A white matt surface sends back 1/π of the lux that fall on it.
        let least_lux = FAINT * PI / self.exposure.exposure();
        if self
            .seen
            .iter()
            .any(|it| it.lux(center, radius) >= least_lux)
        {
            return None;
        }
        let merit = |it: &Light| (it.lux(center, radius), -it.distance(center, radius));
        let best = self.seen.iter().max_by(|a, b| {
            merit(a)
                .partial_cmp(&merit(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let name = |light: &Light| words::name(world, light.entity);
        let gives = |condition: &str, mended: Light| {
            let lux = mended.lux(center, radius);
            let verdict = match (lux >= least_lux, pixels) {
                (true, 0) => "enough to see it by".into(),
                (true, _) => format!("enough to light its {}", count(pixels, "pixel")),
                (false, _) => format!("still under the {} that it needs", number(least_lux)),
            };
            format!(
                "{condition} it would get up to {} lux, {verdict}.",
                number(lux)
            )
        };
        let (detail, trial, fix) = match (best, &self.elsewhere) {
            (None, None) => (
                "the scene has no light".into(),
                gives(
                    "From a default `DirectionalLight`",
                    Light {
                        entity: Entity::PLACEHOLDER,
                        layers: default(),
                        strength: DirectionalLight::default().illuminance,
                        bulb: None,
                        cone: None,
                    },
                ),
                "Spawn a `DirectionalLight` or a `PointLight`.",
            ),
            (None, Some(light)) => (
                format!(
                    "the light {} is on {}, and the camera sees {}",
                    name(light),
                    layer_list(&light.layers),
                    layer_list(&self.camera_layers)
                ),
                gives("With that light", light.clone()),
                "Give the light the camera's `RenderLayers`.",
            ),
            (Some(light), _) => match (light.bulb, light.distance(center, radius)) {
                (Some((place, range)), distance) if distance >= range => (
                    format!(
                        "the nearest light, {}, is {} away and its range is {}",
                        name(light),
                        number(distance),
                        number(range)
                    ),
                    gives(
                        "Within range",
                        Light {
                            bulb: Some((place, f32::INFINITY)),
                            ..light.clone()
                        },
                    ),
                    "Raise the light's `range`, or move it nearer.",
                ),
                _ if !light.is_aimed_at(center, radius) => (
                    format!("the spot light {} points elsewhere", name(light)),
                    gives(
                        "Within the cone",
                        Light {
                            cone: None,
                            ..light.clone()
                        },
                    ),
                    "Aim the light with `Transform::looking_at`, or widen its `outer_angle`.",
                ),
                _ => (
                    format!(
                        "the light {} gives it {} lux at most, and at EV100 {} anything under {} \
                         is black",
                        name(light),
                        number(light.lux(center, radius)),
                        number(self.exposure.ev100),
                        number(least_lux),
                    ),
                    {
                        let unit = Light {
                            strength: 1.0,
                            ..light.clone()
                        };
                        // Ten times the least is a clear mid grey.
                        let strength = 10.0 * least_lux / unit.lux(center, radius);
                        let units = if light.bulb.is_some() {
                            "lumens"
                        } else {
                            "lux"
                        };
                        gives(
                            &format!("From a white light of {} {units} there", number(strength)),
                            Light { strength, ..unit },
                        )
                    },
                    "Raise the light's `intensity` or `illuminance` (a point light's default is \
                     1,000,000), or lower `Exposure::ev100`.",
                ),
            },
        };
        let ambient = if self.ambient > 0.0 {
            "so only the dim ambient light shows it"
        } else {
            "and there is no ambient light"
        };
        Some(Darkness {
            detail: format!("{detail}, {ambient}. {trial}"),
            fix,
        })
    }
}
