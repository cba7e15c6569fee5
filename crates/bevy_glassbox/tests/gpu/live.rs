//! Changes show in the very next frame.

use crate::support::{compare::assert_color, *};
use bevy::{asset::RenderAssetUsages, color::palettes::basic::*, math::Affine3A, prelude::*};
use bevy_glassbox::{prelude::*, spaces::SpacesSystems};
use image::RgbaImage;

/// The first and last drawn pixel.
fn drawn_box(picture: &RgbaImage) -> Option<[u32; 4]> {
    let mut drawn = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[3] != 0);
    let (first, last) = (drawn.next()?, drawn.last()?);
    Some([first.0, first.1, last.0, last.1])
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_translation(at_pixel(x, y))
}

#[test]
fn spawning_moving_editing_hiding_and_despawning() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    assert_eq!(drawn_box(&rig.picture()), None);

    let square = rig.spawn(
        Rectangle::from_length(8.0),
        Color::from(RED),
        at(10.0, 20.0),
    );
    let picture = rig.next_picture();
    assert_eq!(drawn_box(&picture), Some([6, 16, 13, 23]));
    assert_color(&picture, 10, 20, RED);

    rig.world_mut().entity_mut(square).insert(at(40.0, 30.0));
    assert_eq!(drawn_box(&rig.next_picture()), Some([36, 26, 43, 33]));

    rig.edit_mesh(square, |mesh| mesh.scale_by(Vec3::splat(2.0)));
    assert_eq!(drawn_box(&rig.next_picture()), Some([32, 22, 47, 37]));

    rig.edit_material(square, |it| it.base_color = BLUE.into());
    assert_color(&rig.next_picture(), 40, 30, BLUE);

    rig.world_mut()
        .entity_mut(square)
        .insert(Visibility::Hidden);
    assert_eq!(drawn_box(&rig.next_picture()), None);
    rig.world_mut()
        .entity_mut(square)
        .insert((Visibility::Visible, at(20.0, 20.0)));
    assert_eq!(drawn_box(&rig.next_picture()), Some([12, 12, 27, 27]));

    rig.world_mut().despawn(square);
    assert_eq!(drawn_box(&rig.next_picture()), None);
}

#[test]
fn adding_and_removing_the_component_switches_renderer() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates()
        .set(Shading::Unlit)
        .unset::<Glassbox>();
    // Bevy lights these, and Glassbox is told not to. One is gone from the main world before Glassbox comes.
    let mut render_world_only = Mesh::from(Rectangle::from_length(16.0));
    render_world_only.asset_usage = RenderAssetUsages::RENDER_WORLD;
    rig.spawn(render_world_only, Color::from(RED), at(16.0, 32.0));
    let moving = rig.spawn(
        Rectangle::from_length(16.0),
        Color::from(LIME),
        at(48.0, 32.0),
    );
    let bevys = rig.picture();
    assert!(bevys[(16, 32)][0] < 200 && bevys[(16, 32)][3] == 255);

    for y in [10.0, 50.0] {
        rig.world_mut().entity_mut(moving).insert(at(48.0, y));
        rig.frame().unwrap();
        let ours = rig.set(Glassbox::default()).next_picture();
        assert_color(&ours, 16, 32, RED);
        assert_color(&ours, 48, y as u32, LIME);

        rig.world_mut().entity_mut(moving).insert(at(48.0, 32.0));
        assert!(rig.unset::<Glassbox>().next_picture() == bevys);
    }
}

#[test]
fn settings_act_on_the_next_frame() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    rig.spawn(Rectangle::from_length(16.0), Color::WHITE, at(32.0, 32.0));
    assert_color(&rig.picture(), 32, 32, WHITE);
    assert_color(
        &rig.set(Shading::Lambert).next_picture(),
        32,
        32,
        LinearRgba::gray(0.1),
    );
    let faces = CullFaces::Front;
    assert_eq!(
        drawn_box(&rig.set(Cull { faces, ..default() }).next_picture()),
        None
    );
    let compute = raster_by(Rasterizer::Compute);
    assert_eq!(
        drawn_box(
            &rig.set((Cull::default(), compute, Msaa::Sample4))
                .next_picture()
        ),
        Some([24, 24, 39, 39])
    );
}

#[test]
fn the_gpu_is_given_the_matrix_components() {
    /// Each shifts the picture to the right by another power of two.
    fn meddle(
        mut model: Single<&mut ModelMatrix>,
        camera: Single<(&mut ViewMatrix, &mut ProjectionMatrix, &mut ViewportMatrix)>,
    ) {
        let right = |distance| Mat4::from_translation(Vec3::X * distance);
        let (mut view, mut projection, mut viewport) = camera.into_inner();
        model.world_from_local = Affine3A::from_translation(at_pixel(10.0 + 1.0, 20.0));
        view.view_from_world = right(2.0) * view.view_from_world;
        projection.clip_from_view = right(4.0 / 32.0) * projection.clip_from_view;
        viewport.window_from_ndc = right(8.0) * viewport.window_from_ndc;
    }
    let app = test_app((GlassboxPlugins, |app: &mut App| {
        app.add_systems(PostUpdate, meddle.after(SpacesSystems));
    }));
    let mut rig = Rig::in_app(app, 64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    rig.spawn(Rectangle::from_length(8.0), Color::WHITE, at(10.0, 20.0));
    for rasterizer in RASTERIZERS {
        assert_eq!(
            drawn_box(&rig.set(raster_by(rasterizer)).picture()),
            Some([6 + 15, 16, 13 + 15, 23])
        );
    }
}
