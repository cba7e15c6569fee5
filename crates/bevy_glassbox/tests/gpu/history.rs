//! Pixel history, picking and the loupe, against the picture and against geometry.

use crate::support::{scenes::jumble, *};
use bevy::prelude::*;
use bevy_glassbox::{
    prelude::*,
    probe::{ClipPlane, FragmentFate, Neighborhood, Reason, Shape, Surfaces, TriangleId},
};

#[test]
fn the_winner_named_is_the_one_in_the_picture() {
    let mut rig = Rig::new(96, 64);
    jumble(&mut rig, 3);
    rig.set(Shading::Unlit);
    let (camera, mut rng) = (rig.camera, fastrand::Rng::with_seed(4));
    let mut losers = 0;
    for (rasterizer, msaa) in RASTERIZERS
        .into_iter()
        .flat_map(|r| SAMPLE_COUNTS.map(|m| (r, m)))
    {
        let pixels = rig.set((msaa, raster_by(rasterizer))).ask::<Pixels>();
        rig.set(Probe::<PixelHistory>::new(UVec2::MAX));
        for _ in 0..350 {
            let pixel = uvec2(rng.u32(..96), rng.u32(..64));
            rig.world_mut()
                .get_mut::<Probe<PixelHistory>>(camera)
                .unwrap()
                .ask(pixel);
            let history = rig
                .frames_until(|world| {
                    world
                        .get_mut::<Probe<PixelHistory>>(camera)?
                        .take()
                        .filter(|history| history.pixel == pixel)
                })
                .unwrap();
            assert!(
                history
                    .fragments
                    .is_sorted_by_key(|fragment| fragment.order)
            );
            for (index, sample) in pixels.at(pixel).unwrap().iter().enumerate() {
                let winner = history
                    .fragments
                    .iter()
                    .find(|fragment| fragment.samples[index].won);
                let named = winner.map(|winner| (winner.id.entity, winner.id.triangle));
                assert_eq!(
                    named,
                    sample.hit.map(|hit| (hit.entity, hit.triangle)),
                    "{rasterizer:?} at {pixel}"
                );
                // The count comes from the rasterizer itself, so it shows that none is missed or made up.
                let made = history.fragments.iter().filter(|fragment| {
                    fragment.samples[index].covered
                        && matches!(fragment.fate, FragmentFate::Visible | FragmentFate::Hidden)
                });
                if rasterizer == Rasterizer::Compute {
                    assert_eq!(made.count() as u32, sample.fragments, "at {pixel}");
                }
            }
            for fragment in history.fragments.iter().filter(|_| msaa == Msaa::Off) {
                if let Reason::LostTo(_) = fragment.reason {
                    assert!(
                        fragment.depth <= history.winner().unwrap().depth * 1.01,
                        "at {pixel}"
                    );
                    losers += 1;
                }
            }
        }
    }
    assert!(losers > 200, "{losers}");
}

#[test]
fn each_fate_comes_with_its_reason() {
    let mut rig = Rig::new(32, 32);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let at = |distance| window_rect(Rect::new(0.0, 0.0, 32.0, 32.0), distance);
    let material = |alpha_mode| StandardMaterial {
        alpha_mode,
        base_color: Color::srgba(1.0, 0.0, 0.0, 0.25),
        ..default()
    };
    let culls_front = StandardMaterial {
        cull_mode: Some(bevy::render::render_resource::Face::Front),
        ..default()
    };
    let far = rig.spawn(at(60.0), Color::WHITE, ());
    let tied = rig.spawn(at(50.0), Color::WHITE, ());
    let winner = rig.spawn(at(50.0), Color::WHITE, ());
    let culled = rig.spawn(at(40.0), culls_front, ());
    let masked = rig.spawn(at(30.0), material(AlphaMode::Mask(0.5)), ());
    let too_near = rig.spawn(at(-1.0), Color::WHITE, ());
    let too_far = rig.spawn(at(101.0), Color::WHITE, ());
    let glass = rig.spawn(at(20.0), material(AlphaMode::Blend), ());
    rig.picture();

    let history = rig.ask_about::<PixelHistory>(uvec2(4, 20));
    let by = TriangleId {
        entity: winner,
        triangle: 0,
    };
    let mut expected = vec![
        (far, FragmentFate::Hidden, Reason::LostTo(by)),
        (tied, FragmentFate::Hidden, Reason::TiedWith(by)),
        (winner, FragmentFate::Visible, Reason::Won),
        (culled, FragmentFate::Culled, Reason::FacesAway),
        (masked, FragmentFate::Discarded, Reason::BelowCutoff),
        (
            too_near,
            FragmentFate::Clipped,
            Reason::Beyond(ClipPlane::Near),
        ),
        (
            too_far,
            FragmentFate::Clipped,
            Reason::Beyond(ClipPlane::Far),
        ),
        (glass, FragmentFate::Blended, Reason::SeeThrough),
    ];
    expected.sort_by_key(|&(entity, ..)| (entity == glass, entity.index_u32()));
    let found = history
        .fragments
        .iter()
        .map(|fragment| (fragment.id.entity, fragment.fate, fragment.reason));
    assert_eq!(Vec::from_iter(found), expected);

    // The corners are (0, 0), (0, 32) and (32, 32), and the centre is at (4.5, 20.5).
    let shown = history.winner().unwrap();
    assert_near(shown.barycentric, vec3(11.5, 16.0, 4.5) / 32.0, 1e-5);
    assert_near(shown.samples[0].edges, vec3(11.5, 16.0, 4.5) * 32.0, 1e-2);
    assert!((shown.distance - 50.0).abs() < 1e-3 && (shown.depth - 0.5).abs() < 1e-6);
    assert_eq!(
        rig.ask_about::<Picked>(uvec2(4, 20))
            .surface
            .unwrap()
            .hit
            .entity,
        glass
    );
    rig.world_mut().despawn(glass);
    let picked = rig.ask_about::<Picked>(uvec2(4, 28)).surface.unwrap();
    assert_eq!((picked.hit.entity, picked.nearest_vertex), (winner, 1));
    assert_eq!(rig.ask_about::<PixelHistory>(uvec2(32, 0)).fragments, []);
}

#[test]
fn a_tie_on_an_edge_has_one_owner() {
    let mut rig = Rig::new(16, 16);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    rig.spawn(
        window_rect(Rect::new(0.0, 0.0, 16.0, 16.0), 50.0),
        Color::WHITE,
        (),
    );

    // The diagonal runs through pixel centres. It is the left edge of the upper triangle.
    let history = rig.ask_about::<PixelHistory>(uvec2(5, 5));
    let triangles = |fragments: &[bevy_glassbox::probe::Fragment]| {
        Vec::from_iter(fragments.iter().map(|f| f.id.triangle))
    };
    assert_eq!(
        (triangles(&history.fragments), triangles(&history.ties_lost)),
        (vec![1], vec![0])
    );
    assert_eq!(history.ties_lost[0].samples[0].edges.y, 0.0);

    let close = rig.ask_about::<Neighborhood>(URect::new(4, 5, 7, 6));
    assert_eq!(close.winners, [Some(0), Some(1), Some(1)]);
    let upper = Shape::Triangle {
        corners: [vec2(0.0, 0.0), vec2(16.0, 16.0), vec2(16.0, 0.0)],
        owns_ties: [false, true, true],
    };
    assert_eq!(close.outlines[1].shapes, [upper]);
}

#[test]
fn a_preview_answers_and_leaves_the_picture_alone() {
    let mut rig = Rig::new(64, 64);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO).light_from(Vec3::ONE);
    let square = rig.spawn(Rectangle::new(2.0, 2.0), Color::WHITE, ());
    let before = rig.unset::<Glassbox>().set(Msaa::Sample4).picture();
    rig.set((
        Preview,
        Shading::Unlit,
        Present {
            format: ColorFormat::Rgb16,
            ..default()
        },
    ));
    let history = rig.ask_about::<PixelHistory>(uvec2(30, 30));
    assert_eq!(history.winner().unwrap().id.entity, square);
    assert_eq!(history.presented, LinearRgba::WHITE);
    assert!(rig.picture() == before);
}

#[test]
fn surfaces_hold_the_normals_and_uvs_of_what_is_seen() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates();
    rig.spawn(
        Sphere::new(20.0).mesh().uv(128, 64),
        Color::WHITE,
        Transform::from_translation(at_pixel(32.0, 32.0)),
    );
    let behind = Transform::from_translation(at_pixel(4.0, 4.0))
        .with_rotation(Quat::from_rotation_y(std::f32::consts::PI));
    rig.spawn(Rectangle::new(8.0, 8.0), two_sided(Color::WHITE), behind);
    let surfaces = rig.set(Shading::Unlit).ask::<Surfaces>();
    assert_near(
        surfaces.normals[25 * 64 + 40],
        vec3(8.5, 6.5, 285.5f32.sqrt()) / 20.0,
        2e-3,
    );
    assert_near(surfaces.normals[64 + 2], Vec3::Z, 1e-4);
    assert_near(
        surfaces.uvs[64 + 2].extend(0.0),
        vec3(5.5, 1.5, 0.0) / 8.0,
        1e-4,
    );
    assert_eq!(surfaces.normals[63], Vec3::ZERO);
}
