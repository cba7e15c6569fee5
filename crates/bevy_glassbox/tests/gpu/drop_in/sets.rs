//! The scenes and lights that several of these files start from.

use super::trial::*;
use bevy::{
    light::{DirectionalLightShadowMap, PointLightShadowMap},
    prelude::*,
};

/// [`Trial::set_table`], under a sun.
pub fn lit_table(mut trial: Trial) -> (Trial, [Entity; 3]) {
    let table = trial.set_table();
    trial.light_from(vec3(1.0, 2.0, 1.5));
    (trial, table)
}

pub fn above(x: f32, z: f32) -> Transform {
    at(x, 2.5, z).looking_at(Vec3::ZERO, Vec3::Y)
}

pub fn sun() -> DirectionalLight {
    DirectionalLight {
        illuminance: 2000.0,
        ..default()
    }
}

/// Small ones, which are quick to clear on a CPU.
pub fn use_small_shadow_maps(trial: &mut Trial) {
    trial
        .insert_resource(DirectionalLightShadowMap { size: 512 })
        .insert_resource(PointLightShadowMap { size: 128 });
}

pub type Edit<'a> = &'a dyn Fn(&mut StandardMaterial);

pub fn lit_ball() -> (Trial, Entity) {
    lit_ball_in(Trial::new())
}

/// One ball with tangents and two UV sets, under a light and a strong ambient one.
pub fn lit_ball_in(mut trial: Trial) -> (Trial, Entity) {
    let ambient = AmbientLight {
        brightness: 600.0,
        ..default()
    };
    trial.look(vec3(0.0, 2.2, 1.6), Vec3::ZERO).set(ambient);
    let sun = trial.light_from(vec3(1.0, 2.0, 1.5));
    trial.edit(sun, |sun: &mut DirectionalLight| sun.illuminance = 3000.0);
    let mesh = with_second_uvs(Sphere::new(1.0).mesh().uv(24, 12));
    let ball = trial.add(mesh.with_generated_tangents().unwrap(), Color::WHITE, ());
    (trial, ball)
}

/// Each feature on top of those before it, starting from a plain material.
pub fn check_in_turn(trial: &mut Trial, entity: Entity, features: &[(&str, Edit)]) {
    let plain = Color::srgb(0.7, 0.5, 0.3).into();
    trial.edit_material(entity, |material| *material = plain);
    for (what, edit) in features {
        trial.check(what, |trial| trial.edit_material(entity, edit));
    }
}
