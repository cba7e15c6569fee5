//! Bevy's wireframes, over surfaces that Glassbox draws.

use super::trial::*;
use crate::support::{compare::assert_same_picture, *};
use bevy::{
    camera::visibility::NoCpuCulling,
    core_pipeline::prepass::{DepthPrepass, NormalPrepass},
    pbr::wireframe::{Wireframe, WireframeConfig, WireframeLineWidth, WireframePlugin},
    prelude::*,
};
use bevy_glassbox::prelude::*;

fn trial() -> Trial {
    let app = wireframe_app((GlassboxPlugins, WireframePlugin::default()));
    let mut trial = Trial::on(Rig::in_app(app, 128, 96));
    trial
        .world_mut()
        .resource_mut::<WireframeConfig>()
        .default_color = Color::srgb(0.0, 1.0, 0.0);
    trial.light_from(vec3(1.0, 2.0, 1.5));
    trial
}

#[test]
fn wireframes_come_and_go() {
    let mut trial = trial();
    let [_, ball, block] = trial.set_table();
    trial.put(block, NoCpuCulling);
    trial.check("a wireframe", |trial| trial.put(ball, Wireframe));
    trial.check("a wide one", |trial| {
        trial.put(block, (Wireframe, WireframeLineWidth { width: 3.0 }));
    });
    trial.check("four samples and a prepass", |trial| {
        trial.set((Msaa::Sample4, DepthPrepass, NormalPrepass));
    });
    trial.check("wireframes on everything", |trial| {
        trial.world_mut().resource_mut::<WireframeConfig>().global = true;
    });

    // With `Glassbox` on throughout.
    trial.world_mut().resource_mut::<WireframeConfig>().global = false;
    for entity in [ball, block] {
        trial.world_mut().entity_mut(entity).remove::<Wireframe>();
    }
    let ours = trial.picture();
    assert_same_picture(&ours, &trial.bevy_picture(), None, "none again");
}

#[test]
fn bevy_draws_no_surface_under_a_wireframe() {
    let mut trial = trial();
    let [_, ball, block] = trial.set_table();
    trial.put(block, NoCpuCulling);
    trial.world_mut().resource_mut::<WireframeConfig>().global = true;
    trial.edit_material(ball, |it| it.alpha_mode = AlphaMode::Mask(0.5));
    let nothing = Assembly {
        first_triangles: Some(0),
    };
    let picture = trial.set(nothing).picture();
    let drawn = Vec::from_iter(picture.pixels().filter(|it| it[3] != 0));
    assert!(drawn.len() > 500);
    assert!(drawn.iter().all(|it| it.0 == [0, 255, 0, 255]));
}

/// With no slope, Bevy gives the lines no depth bias.
#[test]
fn a_wireframe_shows_on_a_surface_that_faces_the_camera() {
    let mut trial = trial();
    trial.look(Vec3::Z * 3.0, Vec3::ZERO);
    trial.check("wireframes face on", |trial| {
        for n in 0..12 {
            let place = at(
                (n % 4) as f32 * 0.7 - 1.03,
                (n / 4) as f32 * 0.7 - 0.71,
                n as f32 * -0.037,
            );
            trial.add(
                Rectangle::from_length(0.55),
                Color::WHITE,
                (place, Wireframe),
            );
        }
    });
}
