use crate::{
    Stage,
    ui::{harness::Harness, history::fixture, widgets::RESET},
};
use bevy::prelude::*;
use glassbox_probe::Terms;
use glassbox_render::{Lighting, Program, Shading, Term};

/// A red surface at the origin that faces the camera, with a white light 60° off its normal.
fn at_sixty_degrees() -> Terms {
    let base = Vec3::new(0.8, 0.2, 0.0);
    Terms {
        base,
        diffuse: 0.5 * base,
        color: 0.5 * base,
        normal: Vec3::Z,
        to_light: Vec3::new(0.75_f32.sqrt(), 0.0, 0.5),
        to_eye: Vec3::Z,
        ..default()
    }
}

fn selecting(terms: Terms) -> Harness {
    let mut harness = fixture::harness(Stage::Shade);
    let fragments = &mut harness.history.as_mut().unwrap().fragments;
    fragments.last_mut().unwrap().terms = Some(terms);
    harness.settle();
    harness
}

fn lighting(harness: &Harness) -> Lighting {
    *harness.world.get(harness.camera).unwrap()
}

#[test]
fn a_model_offers_only_the_numbers_that_it_uses() {
    let mut harness = Harness::on_stage(Stage::Shade);
    for (name, model, floor, highlight) in [
        ("Unlit", Shading::Unlit, false, false),
        ("Flat", Shading::Flat, true, false),
        ("Gouraud", Shading::Gouraud, true, false),
        ("Lambert", Shading::Lambert, true, false),
        ("PBR", Shading::Pbr, false, false),
        ("Blinn-Phong", Shading::BlinnPhong, true, true),
    ] {
        harness.click(name);
        assert_eq!(harness.world.get(harness.camera), Some(&model));
        assert_eq!(harness.shows("Light floor"), floor, "{name}");
        assert_eq!(harness.shows("Shininess"), highlight, "{name}");
    }
    harness.click_at(harness.control("Light floor", 60.0));
    assert!(lighting(&harness).ambient_floor > 0.3);
}

#[test]
fn lamberts_law_is_filled_in_and_owns_up_to_a_second_light() {
    let mut harness = selecting(at_sixty_degrees());
    harness.click("Lambert");
    assert!(harness.mentions("red = 0.80 × max(0.50, 0.10)\n       = 0.400"));
    assert!(harness.mentions("cos 60°") && !harness.mentions("other lights"));

    let mut harness = selecting(Terms {
        diffuse: Vec3::splat(0.7),
        ..at_sixty_degrees()
    });
    harness.click("Lambert");
    assert!(harness.mentions("It comes to 0.700: other lights"));
}

#[test]
fn the_highlight_takes_half_the_angle() {
    // h is 30° from n, and 0.4 + 0.5 cos(30°)^2 = 0.775.
    let mut harness = selecting(at_sixty_degrees());
    harness.settings.lighting.shininess.set(2.0);
    harness.click("Blinn-Phong");
    assert!(harness.mentions("0.50 × 0.866^2\n       = 0.775"));
}

#[test]
fn the_angle_is_over_the_picture_only_where_there_is_a_light() {
    assert!(selecting(at_sixty_degrees()).shows("60°"));
    let dark = selecting(Terms {
        to_light: Vec3::ZERO,
        ..at_sixty_degrees()
    });
    assert!(!dark.mentions("°") && dark.mentions("No light reaches"));
}

#[test]
fn a_term_is_shown_alone_and_a_nan_is_named() {
    let mut harness = selecting(Terms {
        color: Vec3::NAN,
        ..at_sixty_degrees()
    });
    harness.click("Terms");
    assert!(harness.mentions("not a finite number"));
    harness.click("diffuse");
    assert_eq!(lighting(&harness).show, Term::Diffuse);
    harness.click("Not finite");
    assert_eq!(lighting(&harness).show, Term::NotFinite);
    assert!(harness.shows("NaN or infinite"));
    harness.click(RESET);
    assert_eq!(lighting(&harness).show, Term::All);
}

#[test]
fn haze_is_filled_in_with_the_distance_from_the_eye() {
    let mut harness = selecting(Terms {
        haze: 1.0 - (-1.0_f32).exp(),
        ..at_sixty_degrees()
    });
    harness.settings.lighting.haze.set(0.2);
    harness.click("Haze");
    assert!(harness.mentions("exp(−0.200 × 5.00)\n     = 0.368"));
}

#[test]
fn only_the_chosen_light_is_edited_and_only_those_in_view_are_listed() {
    let mut harness = Harness::on_stage(Stage::Shade);
    let sun = harness.world.spawn(DirectionalLight::default()).id();
    let spot = SpotLight {
        inner_angle: 0.7,
        ..default()
    };
    let spot = harness.world.spawn(spot).id();
    (harness.world).spawn_batch((0..1000).map(|_| PointLight::default()));
    harness.click("Lights");
    assert!(harness.shows("Lux") && !harness.shows("Range"));
    let listed = harness.painted.iter().filter(|it| it.text == "point");
    assert!((1..5).contains(&listed.count()));

    harness.click("spot");
    harness.click("On");
    assert_eq!(harness.world.get(spot), Some(&Visibility::Hidden));
    assert_eq!(harness.world.get(sun), Some(&Visibility::Inherited));

    harness.click_at(harness.control("Outer angle", 20.0));
    let spot = harness.world.get::<SpotLight>(spot).unwrap();
    assert!(spot.outer_angle < 0.7 && spot.inner_angle == spot.outer_angle);
}

#[test]
fn a_camera_with_a_program_opens_on_it() {
    let mut harness = Harness::new();
    let program = Program::Text("// the app's".to_owned());
    harness.settings.programs.fragment.set(Some(program));
    harness.inspector.stage = Stage::Shade;
    harness.settle();
    assert!(harness.shows("// the app's"));
}
