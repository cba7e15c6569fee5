use crate::shade::{lights::Light, suns::LitBy};
use bevy::{
    camera::visibility::RenderLayers,
    ecs::system::SystemParam,
    light::{ClusteredDecal, RectLight},
    prelude::*,
};

type AnyLight = AnyOf<(
    &'static DirectionalLight,
    &'static PointLight,
    &'static SpotLight,
)>;

/// The main world's lights.
#[derive(SystemParam)]
pub(super) struct SceneLights<'w, 's> {
    lights: Query<
        'w,
        's,
        (
            AnyLight,
            &'static GlobalTransform,
            &'static InheritedVisibility,
            Option<&'static RenderLayers>,
        ),
    >,
    /// What only Bevy's lighting has.
    others: Query<'w, 's, (), Or<(With<RectLight>, With<ClusteredDecal>)>>,
}

impl SceneLights<'_, '_> {
    /// Those that light a camera on `layers`.
    pub fn on(&self, layers: &RenderLayers) -> Vec<Light> {
        let mut lights = Vec::new();
        for ((directional, point, spot), transform, visibility, own_layers) in &self.lights {
            if visibility.get() && own_layers.unwrap_or_default().intersects(layers) {
                lights.extend(directional.map(|light| Light::directional(light, transform)));
                lights.extend(point.map(|light| Light::point(light, transform)));
                lights.extend(spot.map(|light| Light::spot(light, transform)));
            }
        }
        lights
    }

    pub fn kinds(&self) -> LitBy {
        let mut kinds = LitBy::Suns;
        for (light, ..) in &self.lights {
            match light {
                (Some(sun), None, None) if sun.shadow_maps_enabled => {
                    kinds = LitBy::SunsWithShadows
                }
                (Some(_), None, None) => {}
                _ => return LitBy::Anything,
            }
        }
        if self.others.is_empty() {
            kinds
        } else {
            LitBy::Anything
        }
    }
}
