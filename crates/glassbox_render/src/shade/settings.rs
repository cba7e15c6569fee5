use bevy::prelude::*;

/// The lighting model of the shade stage.
///
/// All but `Pbr` work in linear colour with no exposure, tone mapping or shadows. Their lights add
/// up, each scaled by its illuminance over that of the strongest, and [`Lighting`] tunes them.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[reflect(Component, Default)]
pub enum Shading {
    /// Bevy's own physically based lighting, with its exposure and tone mapping.
    #[default]
    Pbr,
    /// The base colour alone.
    Unlit,
    /// Lambert's law once for each triangle, at its centre and with its own normal.
    Flat,
    /// Lambert's law at each vertex, interpolated.
    Gouraud,
    /// `base * max(dot(n, l), floor)` at each pixel.
    Lambert,
    /// Lambert's law and a highlight, `specular * dot(n, h)^shininess`, where `h` lies halfway
    /// between the light and the eye.
    BlinnPhong,
}

/// The numbers of the shade stage's lighting models.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
pub struct Lighting {
    /// The least light that a surface gets, from 0 to 1. [`Shading::Pbr`] has Bevy's ambient light instead.
    pub ambient_floor: f32,
    /// How bright [`Shading::BlinnPhong`]'s highlight is.
    pub specular: f32,
    /// How tight it is.
    pub shininess: f32,
    /// A surface `d` away keeps `exp(-haze * d)` of its colour, in every model. 0 is clear air.
    pub haze: f32,
    /// What it fades to.
    pub haze_color: Srgba,
    /// What the picture shows of the sum.
    pub show: Term,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            ambient_floor: 0.1,
            specular: 0.5,
            shininess: 32.0,
            haze: 0.0,
            haze_color: Srgba::rgb(0.7, 0.75, 0.8),
            show: default(),
        }
    }
}

/// A part of a surface's colour.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term {
    /// The finished colour.
    #[default]
    All,
    /// The material's colour, before any light.
    Base,
    /// What the ambient floor adds; under `Pbr`, ambient light and environment maps.
    Ambient,
    /// The lights' light, scattered evenly.
    Diffuse,
    /// The lights' highlights.
    Specular,
    /// The surface's own glow.
    Emissive,
    /// The share of the colour that is haze, from black to white.
    Haze,
    /// Magenta where the finished colour is NaN or infinite, and grey elsewhere.
    NotFinite,
}
