use bevy::prelude::*;

/// The lighting model of the shade stage.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[reflect(Component, Default)]
pub enum Shading {
    /// Bevy's own physically based lighting, with its exposure and tone mapping.
    #[default]
    Pbr,
    /// `base * max(dot(n, l), floor)` in linear colour, with no exposure or tone mapping.
    ///
    /// Several lights add up, each scaled by its illuminance over that of the strongest.
    /// The floor is the camera's [`AmbientFloor`].
    Lambert,
    /// The base colour alone, with no exposure or tone mapping.
    Unlit,
}

/// The least light that a surface gets under [`Shading::Lambert`], from 0 to 1.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
pub struct AmbientFloor(pub f32);

impl Default for AmbientFloor {
    fn default() -> Self {
        Self(0.1)
    }
}
