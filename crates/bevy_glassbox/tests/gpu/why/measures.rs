//! The numbers in a verdict, on either renderer.

use super::{scenes::materials::Glow, *};
use crate::support::{SAMPLE_COUNTS, mesh_of, two_sided};
use bevy::{
    asset::RenderAssetUsages,
    camera::{Hdr, visibility::RenderLayers},
    core_pipeline::prepass::DepthPrepass,
    mesh::PrimitiveTopology,
    render::{camera::TemporalJitter, render_resource::Face},
};

fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

fn unlit(color: Color) -> StandardMaterial {
    StandardMaterial {
        unlit: true,
        ..color.into()
    }
}

#[test]
fn counts_are_the_pictures_own_and_asking_changes_no_pixel() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    cast.on(rig.world_mut()).custom(Glow {});
    let ball = rig.spawn(Sphere::new(1.0), unlit(Color::WHITE), at(1.0, 0.3, -1.0));
    let pane = unlit(Color::srgba(0.0, 1.0, 0.0, 0.6));
    let pane = rig.spawn(Rectangle::new(2.1, 1.0), pane, at(-0.9, -0.4, 0.3));
    let behind = rig.spawn(Sphere::new(0.3), unlit(Color::WHITE), at(0.0, 0.0, -2.5));

    for is_glassbox in [false, true] {
        if is_glassbox {
            rig.set(Glassbox::default());
        }
        for msaa in SAMPLE_COUNTS {
            let before = rig.set(msaa).picture();
            let diagnosis = rig.diagnose(cast.camera);
            assert!(rig.picture() == before);
            assert_eq!(diagnosis.problems().len(), 0, "{diagnosis:#?}");
            for entity in [cast.subject, ball, pane] {
                let (found, expected) = (
                    diagnosis.of(entity).unwrap().pixels,
                    footprint(&mut rig, entity).1.len(),
                );
                assert_eq!(
                    found as usize, expected,
                    "{entity}, {msaa:?}, Glassbox: {is_glassbox}"
                );
            }
            let hidden = diagnosis.of(behind).unwrap();
            assert_eq!(causes_of(hidden), [Cause::Occluded]);
            assert!(
                hidden.to_string().contains("'Subject' is in front"),
                "{hidden}"
            );
        }
    }
}

#[test]
fn counts_hold_under_camera_features_and_on_the_least_adapter() {
    let mut rig = Rig::on_least_adapter(64, 48);
    let cast = sound_scene(rig.unset::<Glassbox>());
    // The main world gives up such a mesh's data long before anyone asks.
    let mut ball = Mesh::from(Sphere::new(1.0));
    ball.asset_usage = RenderAssetUsages::RENDER_WORLD;
    cast.on(rig.world_mut())
        .mesh(ball)
        .material(unlit(Color::WHITE));
    let changes: [fn(&mut Rig) -> &mut Rig; 5] = [
        |rig| rig.set((Hdr, DepthPrepass)),
        |rig| {
            rig.set(TemporalJitter {
                offset: vec2(0.4, -0.3),
            })
        },
        |rig| {
            rig.unset::<(TemporalJitter, Hdr)>()
                .set(Glassbox::default())
        },
        |rig| {
            rig.set(Raster {
                rows: Some(12),
                ..default()
            })
        },
        |rig| rig.unset::<Glassbox>().set(Preview),
    ];
    for (step, change) in changes.into_iter().enumerate() {
        change(&mut rig).complete_frame().unwrap();
        let verdict = rig.verdict(cast.subject);
        assert_eq!(verdict.findings, [], "step {step}");
        let pixels = footprint(&mut rig, cast.subject).1.len();
        assert_eq!(verdict.pixels as usize, pixels, "step {step}");
    }
}

#[test]
fn a_fix_that_is_tried_reveals_what_the_fix_then_does() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    let wrong = Mesh::from(Circle::new(1.2))
        .with_inverted_winding()
        .unwrap();
    cast.on(rig.world_mut()).mesh(wrong);
    rig.spawn(Sphere::new(0.5), Color::WHITE, at(0.7, 0.0, 1.0));
    let culled = rig.verdict(cast.subject);

    cast.on(rig.world_mut()).material(StandardMaterial {
        unlit: true,
        ..two_sided(Color::srgb(1.0, 0.0, 0.0))
    });
    let pixels = footprint(&mut rig, cast.subject).1.len();
    let promise = format!("Without culling it would cover {pixels} pixels.");
    assert!(culled.to_string().contains(&promise), "{culled}\n{promise}");

    let two_sided = rig.verdict(cast.subject);
    assert!(two_sided.is_visible());
    assert!(
        two_sided.to_string().contains("a game would cull"),
        "{two_sided}"
    );
}

#[test]
fn a_mesh_that_is_left_out_is_tried_where_it_would_be() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    let ball = rig.spawn(Sphere::new(0.9), unlit(Color::WHITE), at(1.0, 0.0, -1.0));
    let pixels = footprint(&mut rig, ball).1.len();
    let promise = format!("If it were drawn it would cover {pixels} pixels.");
    for is_glassbox in [false, true] {
        if is_glassbox {
            rig.set(Glassbox::default());
        }
        for (cause, visibility, layer) in [
            (Cause::Hidden, Visibility::Hidden, 0),
            (Cause::Layers, Visibility::Inherited, 1),
        ] {
            rig.put(ball, (visibility, RenderLayers::layer(layer)));
            let before = rig.picture();
            let verdict = rig.verdict(ball);
            assert_eq!((causes_of(&verdict), verdict.pixels), (vec![cause], 0));
            assert!(
                verdict.to_string().contains(&promise),
                "{verdict}\n{promise}"
            );
            assert!(rig.picture() == before);
        }
    }
    // Other probes know nothing of it.
    rig.assert_drew(&[cast.subject]);
    let history = rig.ask_about::<PixelHistory>(uvec2(41, 24));
    assert!(history.fragments.iter().all(|it| it.id.entity != ball));

    // Its layer is not all that keeps it from being seen.
    rig.put(ball, at(0.0, 0.0, -3.0));
    assert_eq!(
        causes_of(&rig.verdict(ball)),
        [Cause::Layers, Cause::Occluded]
    );
}

#[test]
fn a_fix_to_a_light_says_whether_it_would_be_enough() {
    let mut rig = rig();
    rig.look(Vec3::Z * 5.0, Vec3::ZERO);
    let ball = rig.spawn(Sphere::new(1.0), Color::WHITE, ());
    let bulb = rig.world_mut().spawn(at(0.0, 0.0, 12.0)).id();
    for (intensity, is_enough) in [(4e6, true), (4e3, false)] {
        rig.put(
            bulb,
            PointLight {
                intensity,
                range: 2.0,
                ..default()
            },
        );
        let verdict = rig.verdict(ball).to_string();
        let (dark, pixels) = footprint(&mut rig, ball);
        let promise = match is_enough {
            true => format!("enough to light its {} pixels", pixels.len()),
            false => "still under".into(),
        };
        assert!(verdict.contains(&promise), "{verdict}\n{promise}");

        rig.edit(bulb, |it: &mut PointLight| it.range = 100.0);
        let lit = differing(&dark, &rig.picture()).len();
        assert_eq!(lit > pixels.len() / 2, is_enough, "{lit}");
    }
}

#[test]
fn sizes_and_angles_are_those_of_the_geometry() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    rig.set(Projection::from(PerspectiveProjection {
        fov: 90_f32.to_radians(),
        far: 10.0,
        ..default()
    }));
    let mut verdict_on = |side: f32, place: Transform| {
        cast.on(rig.world_mut())
            .mesh(Rectangle::from_length(side))
            .subject(place);
        rig.verdict(cast.subject)
    };
    // 48 pixels span 10 units at a distance of 5.
    let speck = verdict_on(0.01, at(0.0, 0.0, 0.0)).to_string();
    assert!(speck.contains("0.048 pixels wide"), "{speck}");
    // Its lower edge is 60 degrees up, and the picture ends at 45.
    let above = verdict_on(2.0, at(0.0, 1.0 + 5.0 * 3_f32.sqrt(), 0.0)).to_string();
    assert!(
        above.contains("it is 15 degrees above the picture"),
        "{above}"
    );
    // A perspective camera's `far` clips nothing.
    assert!(verdict_on(50.0, at(0.0, 0.0, -100.0)).is_visible());
}

#[test]
fn several_causes_are_listed_in_the_order_of_the_pipeline() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    let mesh = Mesh::from(Rectangle::default())
        .with_inverted_winding()
        .unwrap();
    (cast.on(rig.world_mut()))
        .mesh(mesh.with_removed_attribute(Mesh::ATTRIBUTE_NORMAL))
        .subject(at(-9.0, 0.0, 0.0));
    let verdict = rig.verdict(cast.subject);
    assert_eq!(
        causes_of(&verdict),
        [Cause::OffScreen, Cause::BackFacing, Cause::NoNormals]
    );
    assert!(verdict.to_string().contains("to the left"), "{verdict}");
}

#[test]
fn a_sound_scene_has_states_and_no_problem() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    let line = mesh_of(
        PrimitiveTopology::LineList,
        [vec3(-2.0, 1.5, 0.0), vec3(2.0, 1.6, 0.0)],
    );
    let dome = StandardMaterial {
        cull_mode: Some(Face::Front),
        ..unlit(Color::srgb(0.2, 0.4, 0.9))
    };
    let expected = [
        (
            rig.spawn(
                Plane3d::new(Vec3::Y, Vec2::splat(9.0)),
                Color::WHITE,
                at(0.0, -0.75, 0.0),
            ),
            None,
        ),
        (
            rig.spawn(Cuboid::default(), Color::BLACK, at(-1.9, -0.25, 0.0)),
            None,
        ),
        (rig.spawn(line, unlit(Color::WHITE), ()), None),
        (rig.spawn(Sphere::new(40.0), dome, ()), None),
        (
            rig.spawn(Cuboid::default(), Color::WHITE, at(0.0, 0.0, 9.0)),
            Some(Cause::BehindCamera),
        ),
        (
            rig.spawn(Cuboid::default(), Color::WHITE, at(20.0, 0.0, 0.0)),
            Some(Cause::OffScreen),
        ),
        (
            rig.spawn(Sphere::new(0.2), Color::WHITE, ()),
            Some(Cause::Occluded),
        ),
        (
            rig.spawn(Sphere::new(0.01), Color::WHITE, at(0.0, 9.1, -30.0)),
            Some(Cause::TooSmall),
        ),
        (
            rig.spawn(Cuboid::default(), Color::WHITE, Visibility::Hidden),
            Some(Cause::Hidden),
        ),
    ];
    let diagnosis = rig.diagnose(cast.camera);
    assert_eq!(Vec::from_iter(diagnosis.problems()), Vec::<&Verdict>::new());
    for (entity, cause) in expected {
        let verdict = diagnosis.of(entity).unwrap();
        assert_eq!(
            (verdict.cause(), verdict.is_visible()),
            (cause, cause.is_none()),
            "{verdict}"
        );
    }
}
