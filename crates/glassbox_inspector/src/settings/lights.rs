//! Edits to the scene's lights. Only those that a panel shows or has edited cost anything.

use super::{Setting, TransformSettings, Visitor, sync_field};
use bevy::{ecs::entity::EntityHashMap, prelude::*};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightKind {
    Directional,
    Spot,
    Point,
}

#[derive(Default)]
pub struct Lights {
    list: Vec<(LightKind, Entity)>,
    wants_list: bool,
    asked_for: Vec<Entity>,
    settings: EntityHashMap<LightSettings>,
}

/// Every control's value, for one light.
#[derive(Default)]
pub struct LightSettings {
    /// Off is `Visibility::Hidden`.
    pub on: Setting<bool>,
    pub color: Setting<Color>,
    /// In lux for a directional light, and in lumens for the others.
    pub intensity: Setting<f32>,
    /// A light shines along its own -z.
    pub transform: TransformSettings,
    /// Of a point or spot light.
    pub range: Setting<f32>,
    /// Of a spot light: radians from its axis to where it starts to fade.
    pub inner_angle: Setting<f32>,
    /// Likewise, to where it ends.
    pub outer_angle: Setting<f32>,
    /// What switching it on goes back to.
    shown: Visibility,
}

impl Lights {
    /// Every light, by kind. It is up to date from the frame after the first call.
    pub fn list(&mut self) -> &[(LightKind, Entity)] {
        self.wants_list = true;
        &self.list
    }

    /// Call it in each frame that shows `light`. It is `None` in the first of them.
    pub fn settings(&mut self, light: Entity) -> Option<&mut LightSettings> {
        self.asked_for.push(light);
        self.settings.get_mut(&light)
    }

    pub fn visit(&mut self, visit: Visitor) {
        (self.settings.values_mut()).for_each(|light| light.visit(visit));
    }

    /// Writes the user's edits to the lights, then follows them.
    pub fn sync(&mut self, world: &mut World) {
        if std::mem::take(&mut self.wants_list) {
            self.list = world.run_system_cached(list).unwrap_or_default();
        }
        for &light in &self.asked_for {
            self.settings.entry(light).or_default();
        }
        self.settings.retain(|light, settings| {
            let mut keep = self.asked_for.contains(light);
            settings.visit(&mut |setting| keep |= setting.was_edited());
            let light = world.get_entity_mut(*light);
            keep && light.map(|mut light| settings.sync(&mut light)).is_ok()
        });
        self.asked_for.clear();
    }
}

fn list(
    directional: Query<Entity, With<DirectionalLight>>,
    spot: Query<Entity, With<SpotLight>>,
    point: Query<Entity, With<PointLight>>,
) -> Vec<(LightKind, Entity)> {
    let mut all = Vec::new();
    all.extend(directional.iter().map(|it| (LightKind::Directional, it)));
    all.extend(spot.iter().map(|it| (LightKind::Spot, it)));
    all.extend(point.iter().map(|it| (LightKind::Point, it)));
    all.sort_by_key(|(kind, light)| (*kind, light.index_u32()));
    all
}

impl LightSettings {
    pub fn visit(&mut self, visit: Visitor) {
        visit(&mut self.on);
        visit(&mut self.color);
        visit(&mut self.intensity);
        visit(&mut self.range);
        visit(&mut self.inner_angle);
        visit(&mut self.outer_angle);
        self.transform.visit(visit);
    }

    fn sync(&mut self, entity: &mut EntityWorldMut) {
        if let Some(mut visibility) = entity.get_mut::<Visibility>() {
            let mut on = *visibility != Visibility::Hidden;
            if on {
                self.shown = *visibility;
            }
            self.on.sync(&mut on);
            visibility.set_if_neq(if on { self.shown } else { Visibility::Hidden });
        }
        self.transform.sync(entity);
        if let Some(mut light) = entity.get_mut::<DirectionalLight>() {
            sync_field(&mut self.color, &mut light, |it| &mut it.color);
            sync_field(&mut self.intensity, &mut light, |it| &mut it.illuminance);
        } else if let Some(mut light) = entity.get_mut::<SpotLight>() {
            sync_field(&mut self.color, &mut light, |it| &mut it.color);
            sync_field(&mut self.intensity, &mut light, |it| &mut it.intensity);
            sync_field(&mut self.range, &mut light, |it| &mut it.range);
            sync_field(&mut self.inner_angle, &mut light, |it| &mut it.inner_angle);
            sync_field(&mut self.outer_angle, &mut light, |it| &mut it.outer_angle);
        } else if let Some(mut light) = entity.get_mut::<PointLight>() {
            sync_field(&mut self.color, &mut light, |it| &mut it.color);
            sync_field(&mut self.intensity, &mut light, |it| &mut it.intensity);
            sync_field(&mut self.range, &mut light, |it| &mut it.range);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lights_that_are_shown_or_edited_are_followed() {
        let (mut world, mut lights) = (World::new(), Lights::default());
        let lamps = world.spawn_batch((0..1000).map(|_| PointLight::default()));
        let lamp = lamps.last().unwrap();
        let sun = (DirectionalLight::default(), Visibility::Visible);
        let sun = world.spawn(sun).id();
        lights.list();
        assert!(lights.settings(sun).is_none() && lights.settings(lamp).is_none());
        lights.sync(&mut world);
        assert_eq!(lights.list().len(), 1001);
        assert_eq!(lights.list()[0], (LightKind::Directional, sun));

        let settings = lights.settings(sun).unwrap();
        settings.on.set(false);
        settings.intensity.set(5.0);
        lights.sync(&mut world);
        lights.sync(&mut world);
        assert_eq!(lights.settings.len(), 1);
        assert_eq!(world.get::<DirectionalLight>(sun).unwrap().illuminance, 5.0);
        assert_eq!(world.get(sun), Some(&Visibility::Hidden));

        lights.visit(&mut |setting| setting.reset());
        lights.sync(&mut world);
        assert_eq!(world.get(sun), Some(&Visibility::Visible));
    }
}
