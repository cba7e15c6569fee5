use crate::shade::lights::Light;
use bevy::{
    camera::visibility::RenderLayers, ecs::system::SystemParam, light::RectLight, prelude::*,
};

type AnyLight = AnyOf<(
    &'static DirectionalLight,
    &'static PointLight,
    &'static SpotLight,
)>;

/// The main world's lights.
#[derive(SystemParam)]
pub(super) struct SceneLights<'w, 's>(
    Query<
        'w,
        's,
        (
            AnyLight,
            &'static GlobalTransform,
            &'static InheritedVisibility,
            Option<&'static RenderLayers>,
        ),
    >,
    Query<'w, 's, (), With<RectLight>>,
);

impl SceneLights<'_, '_> {
    /// Those that light a camera on `layers`.
    pub fn on(&self, layers: &RenderLayers) -> Vec<Light> {
        let mut lights = Vec::new();
        for ((directional, point, spot), transform, visibility, own_layers) in &self.0 {
            if visibility.get() && own_layers.unwrap_or_default().intersects(layers) {
                lights.extend(directional.map(|light| Light::directional(light, transform)));
                lights.extend(point.map(|light| Light::point(light, transform)));
                lights.extend(spot.map(|light| Light::spot(light, transform)));
            }
        }
        lights
    }

    /// Whether every light is directional, and casts no shadow.
    pub fn are_plain_suns(&self) -> bool {
        self.1.is_empty()
            && self.0.iter().all(
                |(light, ..)| matches!(light, (Some(sun), None, None) if !sun.shadow_maps_enabled),
            )
    }
}
