//! A scene's lights, and how much of each falls on a mesh's bounding sphere.

use bevy::{
    camera::{Exposure, primitives::Sphere, visibility::RenderLayers},
    light::{GeneratedEnvironmentMapLight, IrradianceVolume, RectLight},
    prelude::*,
};
use std::f32::consts::PI;

/// A light that shows white as less than this, before tone mapping, is as good as none.
const FAINT: f32 = 0.01;

/// The lights of a scene, for one camera.
pub(super) struct Lights {
    /// Those that are not hidden, and share a layer with the camera.
    pub seen: Vec<Light>,
    /// One that is on other layers.
    pub elsewhere: Option<Light>,
    pub exposure: Exposure,
    /// In candela to the square metre.
    pub ambient: f32,
    /// An environment map or a light probe gives light from all around.
    has_environment: bool,
}

pub(super) struct Light {
    pub entity: Entity,
    pub layers: RenderLayers,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Sun { lux: f32 },
    Bulb(Bulb),
}

#[derive(Clone, Copy)]
pub(super) struct Bulb {
    pub lumens: f32,
    pub place: Vec3,
    pub range: f32,
    pub cone: Option<SpotCone>,
}

#[derive(Clone, Copy)]
pub(super) struct SpotCone {
    axis: Dir3,
    outer_angle: f32,
}

/// The greatest of its linear channels.
pub(super) fn brightest(color: impl Into<LinearRgba>) -> f32 {
    color.into().to_vec3().max_element()
}

impl Source {
    /// From the nearest point of `mesh`.
    pub fn distance(self, mesh: &Sphere) -> f32 {
        match self {
            Self::Sun { .. } => 0.0,
            Self::Bulb(bulb) => (bulb.way_to(mesh).length() - mesh.radius).max(0.0),
        }
    }

    /// The most that falls on `mesh`.
    pub fn lux(self, mesh: &Sphere) -> f32 {
        let distance = self.distance(mesh);
        match self {
            Self::Sun { lux } => lux,
            Self::Bulb(bulb) if distance >= bulb.range || !bulb.is_aimed_at(mesh) => 0.0,
            Self::Bulb(bulb) => {
                // A light within the bounds need not touch the surface.
                let distance = distance.max(0.5 * bulb.way_to(mesh).length()).max(0.01);
                bulb.lumens / (4.0 * PI * distance * distance)
            }
        }
    }

    /// With so many lux if it is a sun, or lumens if it is a bulb.
    pub fn with_strength(self, strength: f32) -> Self {
        match self {
            Self::Sun { .. } => Self::Sun { lux: strength },
            Self::Bulb(bulb) => Self::Bulb(Bulb {
                lumens: strength,
                ..bulb
            }),
        }
    }
}

impl Bulb {
    fn new(color: Color, lumens: f32, range: f32, transform: &GlobalTransform) -> Self {
        Self {
            lumens: lumens * brightest(color),
            place: transform.translation(),
            range,
            cone: None,
        }
    }

    fn way_to(self, mesh: &Sphere) -> Vec3 {
        Vec3::from(mesh.center) - self.place
    }

    pub fn is_aimed_at(self, mesh: &Sphere) -> bool {
        self.cone.is_none_or(|SpotCone { axis, outer_angle }| {
            let way = self.way_to(mesh);
            way.length() <= mesh.radius
                || axis.angle_between(way) - (mesh.radius / way.length()).asin() < outer_angle
        })
    }
}

/// The lights of one kind that are not hidden.
fn gather<L: Component>(
    world: &mut World,
    source: impl Fn(&L, &GlobalTransform) -> Source,
) -> Vec<Light> {
    let mut lights = world.query::<(
        Entity,
        &L,
        &GlobalTransform,
        Option<&RenderLayers>,
        &InheritedVisibility,
    )>();
    (lights.iter(world).filter(|(.., visible)| visible.get()))
        .map(|(entity, light, transform, layers, _)| Light {
            entity,
            layers: layers.cloned().unwrap_or_default(),
            source: source(light, transform),
        })
        .collect()
}

impl Lights {
    pub fn new(world: &mut World, camera: Entity, layers: &RenderLayers) -> Self {
        let mut all = gather(world, |it: &DirectionalLight, _| Source::Sun {
            lux: it.illuminance * brightest(it.color),
        });
        all.extend(gather(world, |it: &PointLight, transform| {
            Source::Bulb(Bulb::new(it.color, it.intensity, it.range, transform))
        }));
        all.extend(gather(world, |it: &RectLight, transform| {
            Source::Bulb(Bulb::new(it.color, it.intensity, it.range, transform))
        }));
        all.extend(gather(world, |it: &SpotLight, transform| {
            Source::Bulb(Bulb {
                cone: Some(SpotCone {
                    axis: transform.forward(),
                    outer_angle: it.outer_angle,
                }),
                ..Bulb::new(it.color, it.intensity, it.range, transform)
            })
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

    /// Under this, a surface is black.
    pub fn least_lux(&self) -> f32 {
        // A white matt surface sends back 1/π of the lux that fall on it.
        FAINT * PI / self.exposure.exposure()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bulb_lights_by_the_inverse_square_within_its_range_and_cone() {
        // Its nearest point is 2 away, and its rim 0.34 radians from -z.
        let mesh = Sphere {
            center: 3.0 * Vec3A::NEG_Z,
            radius: 1.0,
        };
        let lux = |range, axis| {
            let cone = SpotCone {
                axis,
                outer_angle: 1.0,
            };
            let bulb = Bulb {
                lumens: 16.0 * PI,
                place: Vec3::ZERO,
                range,
                cone: Some(cone),
            };
            Source::Bulb(bulb).lux(&mesh)
        };
        assert_eq!(lux(2.5, Dir3::NEG_Z), 1.0);
        assert_eq!(lux(1.5, Dir3::NEG_Z), 0.0);
        assert_eq!(lux(2.5, Dir3::X), 0.0);
    }
}
