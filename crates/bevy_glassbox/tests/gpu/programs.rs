//! Users' vertex and fragment programs.

use crate::support::{
    compare::{assert_color, assert_same_picture},
    *,
};
use bevy::{camera::RenderTarget, prelude::*};
use bevy_glassbox::prelude::*;

fn fragment_text(body: &str) -> String {
    format!("fn fragment(in: Fragment, inputs: Inputs) -> vec3f {{\n{body}\n}}")
}

fn fragment(body: &str) -> Programs {
    Programs {
        fragment: Some(Program::Text(fragment_text(body))),
        ..default()
    }
}

fn filled() -> Rig {
    let mut rig = Rig::new(32, 32);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    rig.spawn(
        window_rect(Rect::new(0.0, 0.0, 32.0, 32.0), 50.0),
        Color::WHITE,
        (),
    );
    rig
}

#[test]
fn a_displaced_mesh_is_drawn_and_traced_where_it_went() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    // Its bounds are far off the screen.
    let square = rig.spawn(
        window_rect(Rect::new(1000.0, 0.0, 1040.0, 40.0), 50.0),
        Color::WHITE,
        (),
    );
    let text = "const STEP2 = 2.0;
        fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
            var out = in;
            out.position.x += STEP2 * inputs.parameters.x;
            out.color = vec4f(0.0, 1.0, 0.0, 1.0);
            return out;
        }";
    rig.set(Programs {
        vertex: Some(Program::Text(text.into())),
        parameters: vec4(-495.0, 0.0, 0.0, 0.0),
        ..default()
    });
    for rasterizer in RASTERIZERS {
        let picture = rig.set(raster_by(rasterizer)).picture();
        for (x, color) in [
            (9, Srgba::NONE),
            (10, Srgba::GREEN),
            (49, Srgba::GREEN),
            (50, Srgba::NONE),
        ] {
            assert_color(&picture, x, 20, color);
        }
    }
    let traced = rig.trace(square, 0);
    assert_eq!(traced.corners[0].local, vec3(10.0, 0.0, -50.0));
}

#[test]
fn a_mistake_keeps_the_last_good_program() {
    let mut rig = filled();
    let errors = |rig: &Rig| rig.world().get::<ProgramErrors>(rig.camera).cloned();
    assert_color(
        &rig.set(fragment("return vec3f(in.pixel / 32.0, 0.0);"))
            .picture(),
        7,
        15,
        LinearRgba::rgb(7.5 / 32.0, 15.5 / 32.0, 0.0),
    );
    let good = rig.picture();
    assert!(rig.set(fragment("\nreturn in.colour;")).picture() == good);
    assert_eq!(errors(&rig).unwrap().fragment.unwrap().line, 3);
    assert_color(
        &rig.set(fragment("return in.color * 0.5;")).next_picture(),
        7,
        15,
        LinearRgba::gray(0.5),
    );
    assert_eq!(errors(&rig), None);
    assert_color(
        &rig.set(Programs::default()).picture(),
        7,
        15,
        LinearRgba::WHITE,
    );
}

#[test]
fn an_endless_loop_stops_and_a_nan_can_be_seen() {
    let mut rig = filled();
    let endless =
        fragment("var n = 0.0;\nwhile in.color.x > 0.0 { n += 1.0; }\nreturn vec3f(n / 2048.0);");
    assert_color(&rig.set(endless).picture(), 5, 9, LinearRgba::gray(0.5));
    rig.set((
        fragment("return vec3f(sqrt(in.pixel.x - 16.0));"),
        Lighting {
            show: Term::NotFinite,
            ..default()
        },
    ));
    let picture = rig.picture();
    assert_color(&picture, 5, 9, LinearRgba::rgb(1.0, 0.0, 1.0));
    assert_eq!(picture[(25, 9)][0], picture[(25, 9)][1]);
}

#[test]
fn each_camera_has_its_own_program_and_an_asset_is_reloaded() {
    let mut rig = filled();
    let shader = |body| Shader::from_wgsl(fragment_text(body), "tint.wgsl");
    let asset = rig
        .world_mut()
        .add_asset(shader("return vec3f(1.0, 0.0, 0.0);"));
    rig.set((
        Shading::Pbr,
        Programs {
            fragment: Some(Program::Asset(asset.clone())),
            ..default()
        },
    ));
    let target = rig.target(uvec2(32, 32)).unwrap();
    let projection = rig.world().get::<Projection>(rig.camera).unwrap().clone();
    let other = (
        Camera3d::default(),
        Glassbox::default(),
        Shading::Unlit,
        projection,
        RenderTarget::from(target.clone()),
    );
    rig.world_mut()
        .spawn((other, fragment("return vec3f(0.0, 0.0, 1.0);")));
    assert_color(&rig.picture(), 5, 9, Srgba::RED);
    assert_color(&rig.read(&target).unwrap(), 5, 9, Srgba::BLUE);
    let mut shaders = rig.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(&asset, shader("return vec3f(0.0, 1.0, 0.0);"))
        .unwrap();
    assert_color(&rig.picture(), 5, 9, Srgba::GREEN);
}

#[test]
fn a_displaced_mesh_casts_its_shadow_from_where_it_went() {
    let mut rig = Rig::new(128, 96);
    rig.look(vec3(0.0, 3.0, 4.0), Vec3::ZERO);
    let sun = rig.light_from(vec3(1.0, 2.0, 0.5));
    rig.edit(sun, |it: &mut DirectionalLight| {
        it.shadow_maps_enabled = true
    });
    rig.spawn(Plane3d::new(Vec3::Y, Vec2::splat(2.5)), Color::WHITE, ());
    let block = |x| Mesh::from(Cuboid::default()).translated_by(vec3(x, 1.0, 0.0));
    let caster = rig.spawn(block(1.2), Color::WHITE, ());
    let moved = rig.bevy_picture();

    rig.edit_mesh(caster, |mesh| *mesh = block(-0.8));
    let text = "fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
        var out = in;
        out.position.x += select(0.0, inputs.parameters.x, in.position.y > 0.1);
        return out;
    }";
    rig.set(Programs {
        vertex: Some(Program::Text(text.into())),
        parameters: vec4(2.0, 0.0, 0.0, 0.0),
        ..default()
    });
    assert_same_picture(&rig.picture(), &moved, None, "displaced");
}
