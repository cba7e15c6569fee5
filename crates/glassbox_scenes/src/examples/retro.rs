//! The look of a mid-1990s console, which is nothing but the short cuts that its pipeline took.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Corners jump between whole pixels (Raster), textures swim (Interpolate), \
    light is worked out at vertices (Shade) and 15-bit colour is dithered (Present). Change them one \
    by one.";

const DUSK: Srgba = Srgba::rgb(0.2, 0.12, 0.3);

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (setup, spawn_temple))
        .add_systems(Update, (spin, cycle_palettes));
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 50_f32.to_radians(),
        near: 1.0,
        far: 18.0,
    };
    let mut console = Preset::Console.settings();
    console.lighting = Lighting {
        ambient_floor: 0.2,
        haze: 0.05,
        haze_color: DUSK,
        ..default()
    };
    let sky = Camera {
        clear_color: Color::from(DUSK).into(),
        ..default()
    };
    let crane = (Name::new("Crane"), Spin(0.08 * Vec3::Y));
    let crane = (crane, Transform::default(), Visibility::default());
    let crane = props.commands.spawn(crane).id();
    let eye = Transform::from_xyz(0.0, 2.2, 7.0).looking_at(1.5 * Vec3::Y, Vec3::Y);
    props
        .camera_and_sun(lens, eye)?
        .insert((console, sky, ChildOf(crane)));

    props
        .label("PRESS START", 0.55, vec3(0.0, 3.9, 1.0))
        .insert((ChildOf(crane), TextColor(GOLD)));

    *inspector = Inspector {
        open: true,
        stage: Stage::Raster,
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

/// A tube with u around it, so that the bricks lie level. Its open top is level with the eye.
fn shaft(uv: Vec2) -> Vec3 {
    let around = 0.38 * Vec2::from_angle(uv.x * TAU);
    vec3(around.x, 2.2 * (0.5 - uv.y), around.y)
}

fn spawn_temple(mut props: Props, assets: Res<AssetServer>) {
    let sandstone = bricks(&mut props, Color::srgb(0.85, 0.66, 0.42), uvec2(32, 64));
    let paving = bricks(&mut props, Color::srgb(0.42, 0.52, 0.55), uvec2(32, 32));

    // Every tile shows the whole texture on two triangles, large enough to bend it.
    for tile in grid(UVec2::splat(4)) {
        let centre = 3.0 * (tile.as_vec2() - 1.5);
        let name = format!("Floor {}, {}", tile.x, tile.y);
        let size = Vec2::splat(3.0);
        let slab = ParametricSurface::new(SurfaceShape::Plane { size }, UVec2::ONE);
        props
            .textured(&name, slab, &paving)
            .insert(Transform::from_xyz(centre.x, 0.0, centre.y));
    }
    let altar = Mesh3d(assets.add(Cuboid::new(1.6, 0.8, 1.6).into()));
    props
        .textured("Altar", altar, &paving)
        .insert(Transform::from_xyz(0.0, 0.4, 0.0));
    let tall = Transform::from_xyz(0.0, 1.9, 0.0).with_scale(vec3(1.0, 1.5, 1.0));
    let gem = ParametricSurface::new(SurfaceShape::Sphere { radius: 0.6 }, uvec2(2, 5));
    props.lit("Gem", gem, CORAL).insert((tall, Spin(Vec3::Y)));

    for n in 0..6 {
        let turn = Quat::from_rotation_y(TAU * n as f32 / 6.0);
        let place = Transform::from_translation(turn * vec3(3.4, 1.1, 0.0));
        let shaft = ParametricSurface::new(SurfaceShape::Custom(shaft), uvec2(6, 1));
        let column = props
            .textured(&format!("Column {n}"), shaft, &sandstone)
            .insert(place)
            .id();
        // Two crossed sprites look like a flame from any side.
        for angle in [0.0, TAU / 4.0] {
            let on_top = Transform::from_xyz(0.0, 1.5, 0.0);
            props.commands.spawn((
                Name::new(format!("Flame {n}")),
                flame(),
                on_top.with_rotation(Quat::from_rotation_y(angle)),
                ChildOf(column),
            ));
        }
    }
}

fn bricks(props: &mut Props, color: Color, size: UVec2) -> Handle<Image> {
    props.image(size, |UVec2 { x, y }| {
        let x = x + y / 8 % 2 * 8;
        let is_mortar = x.is_multiple_of(16) || y.is_multiple_of(8);
        let weathering = (x / 16 % 2 * 3 + y / 8 * 2) % 5;
        let shade = if is_mortar {
            0.6
        } else {
            0.06 * weathering as f32
        };
        color.mix(&NIGHT, shade)
    })
}

/// It flickers though no texel changes, as its three colours go round the palette.
fn flame() -> impl Bundle {
    let sprite = IndexedSprite::from_rows([
        [0, 0, 0, 3, 0, 0, 0],
        [0, 0, 3, 3, 0, 0, 0],
        [0, 0, 3, 2, 3, 0, 3],
        [3, 0, 2, 2, 3, 3, 3],
        [3, 3, 2, 1, 2, 2, 3],
        [3, 2, 1, 1, 1, 2, 3],
        [3, 2, 1, 1, 1, 2, 3],
        [0, 3, 2, 1, 2, 3, 0],
    ]);
    let palette = SpritePalette(vec![Color::NONE, CREAM, GOLD, CORAL]);
    (sprite, palette, QuadStyle::new(10.0), Cycle::every(0.15))
}
