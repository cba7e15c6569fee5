//! What Glassbox does not handle stays with Bevy, and is still drawn.

use crate::support::{scenes::still_life, *};
use bevy::{ecs::entity_disabling::Disabled, prelude::*, render::render_resource::AsBindGroup};
use bevy_glassbox::prelude::*;

/// Bevy draws a material without a shader in magenta.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Magenta {}

impl Material for Magenta {}

#[test]
fn bevys_meshes_and_gizmos_share_our_depth_buffer() {
    let app = test_app((
        GlassboxPlugins,
        MaterialPlugin::<Magenta>::default(),
        |app: &mut App| {
            app.add_systems(Update, |mut gizmos: Gizmos| {
                gizmos.line(vec3(-3.0, 0.6, 0.1), vec3(3.0, 0.6, 0.1), Color::WHITE)
            });
        },
    ));
    let mut rig = Rig::in_app(app, 400, 300);
    let mut ours = still_life(&mut rig);

    // Each passes through one of our meshes.
    let bar = || Cuboid::new(1.6, 0.2, 0.2);
    let at = |y, z| Transform::from_xyz(0.0, y, z);
    let covering = StandardMaterial {
        alpha_mode: AlphaMode::AlphaToCoverage,
        ..default()
    };
    let custom = rig.spawn(bar(), Color::WHITE, at(0.8, 0.3));
    let magenta = MeshMaterial3d::<Magenta>(rig.world_mut().add_asset(Magenta {}));
    (rig.world_mut().entity_mut(custom))
        .remove::<MeshMaterial3d<StandardMaterial>>()
        .insert(magenta);
    let mut theirs = vec![
        (custom, LeftToBevy::CustomMaterial),
        (
            rig.spawn(bar(), Color::srgba(0.0, 0.3, 1.0, 0.5), at(0.3, 0.4)),
            LeftToBevy::SeeThrough,
        ),
        (
            rig.spawn(bar(), covering, at(1.0, 0.0)),
            LeftToBevy::MaterialFeature("alpha to coverage"),
        ),
    ];
    for msaa in SAMPLE_COUNTS {
        rig.set(msaa).assert_like_bevy(&format!("{msaa:?}"));
    }
    assert!(
        rig.picture()
            .pixels()
            .filter(|pixel| pixel.0 == [255, 0, 255, 255])
            .count()
            > 200
    );

    let mut drawn = rig.ask::<Drawn>();
    for list in [&mut ours, &mut drawn.by_glassbox] {
        list.sort();
    }
    for list in [&mut theirs, &mut drawn.by_bevy] {
        list.sort();
    }
    assert_eq!((drawn.by_glassbox, drawn.by_bevy), (ours, theirs));
}

#[test]
fn a_faulty_mesh_or_transform_costs_only_itself() {
    let mut rig = Rig::new(160, 120);
    rig.look(vec3(1.0, 1.0, 2.0), Vec3::ZERO)
        .set(Shading::Unlit);
    rig.spawn(Cuboid::default(), Color::WHITE, ());
    let alone = rig.picture();

    // Out of sight, as what Bevy makes of them is its own affair.
    let behind = Transform::from_xyz(100.0, 100.0, 200.0);
    let corners = vec![Vec3::X, Vec3::Y, Vec3::Z];
    let out_of_range = rig.spawn(
        indexed(corners, vec![0, 1, 2, 0, 1, 3]),
        Color::WHITE,
        behind,
    );
    let not_finite = rig.spawn(
        triangles([Vec3::X, Vec3::Y, Vec3::NAN]),
        Color::WHITE,
        behind,
    );
    rig.spawn(triangles([Vec3::X, Vec3::Y]), Color::BLACK, ());
    for scale in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
        rig.spawn(
            Cuboid::default(),
            Color::BLACK,
            Transform::from_xyz(0.5, 0.5, 1.0).with_scale(scale),
        );
    }
    for rasterizer in RASTERIZERS {
        assert!(
            rig.set(raster_by(rasterizer)).picture() == alone,
            "{rasterizer:?}"
        );
    }
    let left = rig.ask::<Drawn>().by_bevy;
    assert!(left.contains(&(out_of_range, LeftToBevy::BadMesh("an index out of range"))));
    assert!(left.contains(&(
        not_finite,
        LeftToBevy::BadMesh("a position that is not finite")
    )));
}

#[test]
fn the_plugins_do_nothing_in_an_app_without_a_renderer() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        GlassboxPlugins,
    ));
    app.finish();
    let mesh = app
        .world_mut()
        .spawn((Mesh3d::default(), Transform::from_xyz(1.0, 2.0, 3.0)))
        .id();
    app.world_mut()
        .spawn((Camera3d::default(), Glassbox::default()));
    app.update();
    let model = app.world().get::<ModelMatrix>(mesh).unwrap();
    assert_eq!(model.world_from_local.translation, vec3a(1.0, 2.0, 3.0));
}

#[test]
fn a_disabled_mesh_goes_and_a_marked_one_is_bevys() {
    let mut rig = Rig::new(64, 64);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO).set(Shading::Unlit);
    let cube = rig.spawn(Cuboid::default(), Color::WHITE, ());
    rig.assert_drew(&[cube]);
    rig.world_mut().entity_mut(cube).insert(Disabled);
    assert_eq!(rig.next_picture()[(32, 32)][3], 0);
    rig.world_mut().entity_mut(cube).remove::<Disabled>();
    rig.assert_drew(&[cube]);
    rig.world_mut().entity_mut(cube).insert(DrawnByBevy);
    assert_eq!(
        rig.ask::<Drawn>().by_bevy,
        [(cube, LeftToBevy::Component("DrawnByBevy"))]
    );
    assert_eq!(rig.picture()[(32, 32)][3], 255);
}

#[test]
fn an_apps_own_disabling_component_is_obeyed() {
    #[derive(Component)]
    struct Pooled;

    let mut rig = Rig::new(64, 64);
    rig.world_mut().register_disabling_component::<Pooled>();
    rig.look(Vec3::Z * 3.0, Vec3::ZERO).set(Shading::Unlit);
    let cube = rig.spawn(Cuboid::default(), Color::WHITE, ());
    rig.assert_drew(&[cube]);
    rig.put(cube, Pooled);
    assert_eq!(rig.next_picture()[(32, 32)][3], 0);
    rig.world_mut().entity_mut(cube).remove::<Pooled>();
    rig.assert_drew(&[cube]);
}

#[test]
fn a_custom_material_added_over_a_standard_one_is_drawn() {
    let app = test_app((GlassboxPlugins, MaterialPlugin::<Magenta>::default()));
    let mut rig = Rig::in_app(app, 64, 64);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO);
    let cube = rig.spawn(Cuboid::default(), Color::WHITE, ());
    rig.assert_drew(&[cube]);
    let magenta = MeshMaterial3d::<Magenta>(rig.world_mut().add_asset(Magenta {}));
    rig.put(cube, magenta);
    assert_eq!(rig.picture()[(32, 32)].0, [255, 0, 255, 255]);
    assert_eq!(
        rig.ask::<Drawn>().by_bevy,
        [(cube, LeftToBevy::CustomMaterial)]
    );
}

#[test]
fn an_adapter_with_small_textures_leaves_all_to_bevy() {
    let limits = wgpu::Limits {
        max_texture_dimension_2d: 2048,
        ..default()
    };
    let settings = glassbox_headless::HeadlessSettings {
        disabled_features: wgpu::Features::all(),
        limits: Some(limits),
    };
    let mut rig = Rig::with_settings(settings, 64, 64);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO)
        .set(Probe::<PixelHistory>::new(uvec2(32, 32)));
    let cube = rig.spawn(Cuboid::default(), Color::WHITE, ());
    assert_eq!(rig.picture()[(32, 32)][3], 255);
    assert_eq!(
        rig.ask::<Drawn>().by_bevy,
        [(cube, LeftToBevy::Adapter("textures 4,096 wide"))]
    );
}
