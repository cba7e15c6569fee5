//! Scenes and pictures that are too large for one pass.

use crate::support::{scenes::jumble, *};
use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_headless::HeadlessSettings;

/// An entity for each pixel of a square picture must win that pixel.
fn assert_each_wins_its_pixel(side: u32, rasterizers: &[Rasterizer]) {
    let mut rig = Rig::new(side, side);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let world = rig.world_mut();
    let mesh = Mesh3d(world.add_asset(Rectangle::from_length(0.8)));
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
    let squares = (0..side * side).map(|n| {
        let center = at_pixel((n % side) as f32 + 0.5, (n / side) as f32 + 0.6);
        (
            mesh.clone(),
            material.clone(),
            Transform::from_translation(center),
        )
    });
    let entities = Vec::from_iter(world.spawn_batch(squares));
    for &rasterizer in rasterizers {
        let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
        let found = pixels
            .samples
            .iter()
            .map(|sample| sample.hit.map(|hit| hit.entity));
        assert!(
            found.eq(entities.iter().copied().map(Some)),
            "{rasterizer:?}"
        );
    }
    assert!(rig.picture().pixels().all(|pixel| pixel.0 == [255; 4]));
    assert_eq!(
        rig.ask::<Counts>().fates.rasterized,
        u64::from(2 * side * side)
    );
}

#[test]
fn more_clusters_than_one_dispatch_holds() {
    assert_each_wins_its_pixel(270, &RASTERIZERS);
}

#[test]
fn a_million_entities() {
    assert_each_wins_its_pixel(1000, &[Rasterizer::Auto]);
}

#[test]
fn more_large_triangles_than_one_side_of_a_dispatch_holds() {
    const COPIES: u32 = 70_000;
    let mut rig = Rig::new(64, 8);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let sliver = [at_pixel(1.0, 2.0), at_pixel(1.0, 3.0), at_pixel(60.0, 2.5)];
    rig.spawn(
        triangles((0..COPIES).flat_map(|_| sliver)),
        Color::WHITE,
        (),
    );
    for rasterizer in RASTERIZERS {
        let sample = rig
            .set(raster_by(rasterizer))
            .ask::<Pixels>()
            .at(uvec2(10, 2))
            .unwrap()[0];
        assert_eq!(
            (sample.fragments, sample.hit.unwrap().triangle),
            (COPIES, COPIES - 1)
        );
    }
}

#[test]
fn a_visibility_buffer_in_bands_gives_the_same_frame() {
    // 600 x 400 pixels of four samples take 7.3 MiB: three bands.
    let cramped = wgpu::Limits {
        max_storage_buffer_binding_size: 3 << 20,
        ..default()
    };
    let [whole, banded] = [wgpu::Limits::default(), cramped].map(|limits| {
        let settings = HeadlessSettings {
            limits: Some(limits),
            disabled_features: wgpu::Features::all(),
        };
        let mut rig = Rig::with_settings(settings, 600, 400);
        jumble(&mut rig, 4);
        rig.light_from(Vec3::ONE);
        rig.set((Msaa::Sample4, Shading::Lambert));
        RASTERIZERS.map(|rasterizer| {
            (
                rig.set(raster_by(rasterizer)).picture(),
                rig.ask::<Counts>(),
            )
        })
    });
    for (whole, banded) in whole.iter().zip(&banded) {
        assert!(whole.1.visible_samples > 400_000);
        // Occlusion is counted only in a picture of one band.
        assert_eq!(
            Counts {
                clusters_occluded: 0,
                ..whole.1
            },
            banded.1
        );
        assert!(whole.0 == banded.0);
    }
}
