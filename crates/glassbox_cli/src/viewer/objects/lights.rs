//! The properties of the three kinds of light.

use bevy::{
    light::{CascadeShadowConfig, CascadeShadowConfigBuilder},
    prelude::*,
};

use crate::scene::description::Object;

pub fn read(entity: EntityRef, object: &mut Object) {
    let shared = if let Some(sun) = entity.get::<DirectionalLight>() {
        let cascades = entity.get::<CascadeShadowConfig>();
        let cascades = cascades.filter(|_| sun.shadow_maps_enabled);
        object.shadow_distance = cascades.and_then(|it| it.bounds.last().copied());
        (sun.color, sun.illuminance, sun.shadow_maps_enabled)
    } else if let Some(lamp) = entity.get::<PointLight>() {
        object.range = Some(lamp.range);
        (lamp.color, lamp.intensity, lamp.shadow_maps_enabled)
    } else if let Some(spot) = entity.get::<SpotLight>() {
        object.range = Some(spot.range);
        object.angles = Some(vec2(spot.inner_angle, spot.outer_angle).map(f32::to_degrees));
        (spot.color, spot.intensity, spot.shadow_maps_enabled)
    } else {
        return;
    };
    let (color, intensity, shadows) = shared;
    object.color = Some(color.into());
    (object.intensity, object.shadows) = (Some(intensity), Some(shadows));
}

pub fn apply(entity: &mut EntityWorldMut, edit: &Object) {
    let set_shared = |color: &mut Color, intensity: &mut f32, shadows: &mut bool| {
        *color = edit.color.map_or(*color, Color::from);
        *intensity = edit.intensity.unwrap_or(*intensity);
        *shadows = edit.shadows.unwrap_or(*shadows);
    };
    if let Some(sun) = entity.get_mut::<DirectionalLight>().map(Mut::into_inner) {
        set_shared(
            &mut sun.color,
            &mut sun.illuminance,
            &mut sun.shadow_maps_enabled,
        );
        if let Some(maximum_distance) = edit.shadow_distance {
            let cascades = CascadeShadowConfigBuilder {
                num_cascades: 1,
                minimum_distance: 0.0,
                maximum_distance,
                ..default()
            };
            entity.insert(cascades.build());
        }
    } else if let Some(lamp) = entity.get_mut::<PointLight>().map(Mut::into_inner) {
        set_shared(
            &mut lamp.color,
            &mut lamp.intensity,
            &mut lamp.shadow_maps_enabled,
        );
        lamp.range = edit.range.unwrap_or(lamp.range);
    } else if let Some(spot) = entity.get_mut::<SpotLight>().map(Mut::into_inner) {
        set_shared(
            &mut spot.color,
            &mut spot.intensity,
            &mut spot.shadow_maps_enabled,
        );
        spot.range = edit.range.unwrap_or(spot.range);
        if let Some(angles) = edit.angles {
            (spot.inner_angle, spot.outer_angle) = angles.map(f32::to_radians).into();
        }
    }
}
