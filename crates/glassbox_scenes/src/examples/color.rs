//! How few bits a colour can do with: formats, palettes and dithering.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "With 5 bits to a channel, smooth light falls into bands: count the 32 greys. \
    Dithering trades them for grain, and makes do with even a tiny palette. The spiral's texels \
    never change; only the colours that they stand for do.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup)
        .add_systems(Update, cycle_palettes);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 30_f32.to_radians(),
        near: 7.0,
        far: 11.0,
    };
    let fifteen_bits = Present {
        format: ColorFormat::Rgb16,
        ..default()
    };
    props
        .camera_and_sun(lens, Transform::from_xyz(0.0, -0.25, 9.0))?
        .insert((fifteen_bits, Shading::Lambert));

    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    let spectrum = props.image(UVec2::splat(256), |texel| {
        let Vec2 { x, y } = texel.as_vec2() / 255.0;
        Color::hsv(360.0 * x, 0.7, 1.0 - y)
    });
    let spectrum = (ImageQuad::new(spectrum), QuadStyle::new(128.0));
    (props.commands).spawn((Name::new("Image"), spectrum, at(-2.5, 0.3)));

    let ball = ParametricSurface::new(SurfaceShape::Sphere { radius: 1.0 }, uvec2(31, 62));
    let ball = props.lit("Ball", ball, CORAL).insert(at(0.0, 0.3)).id();

    let hues = (0..12).map(|n| Color::hsl(30.0 * n as f32, 0.75, 0.55));
    props.commands.spawn((
        Name::new("Indexed sprite"),
        spiral(),
        SpritePalette([Color::NONE].into_iter().chain(hues).collect()),
        QuadStyle::new(24.0),
        Cycle::every(0.15),
        at(2.5, 0.3),
    ));

    let greys = props.image(uvec2(256, 20), |texel| {
        let level = texel.x as u8;
        Color::srgb_u8(level, level, level)
    });
    let greys = (ImageQuad::new(greys), QuadStyle::new(256.0 / 7.0));
    (props.commands).spawn((Name::new("256 greys"), greys, at(0.0, -1.6)));

    for (text, x) in [("image", -2.5), ("lit mesh", 0.0), ("sprite", 2.5)] {
        props.label(text, 0.26, vec3(x, 1.6, 0.0));
    }

    *inspector = Inspector {
        open: true,
        stage: Stage::Present,
        selection: Some(Selection {
            // The one at the middle pixel.
            triangle: 2769,
            ..Selection::of(ball)
        }),
        pixel: props.middle_pixel(),
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

/// Indices 1 to 12 wind around a disc, and 0 is outside it.
fn spiral() -> IndexedSprite {
    const SIDE: u32 = 48;
    let index = |texel: UVec2| {
        let at = (texel.as_vec2() + 0.5) / SIDE as f32 * 2.0 - 1.0;
        let turns = at.to_angle() / std::f32::consts::TAU + at.length();
        match at.length() < 1.0 {
            true => 1 + (12.0 * (turns + 1.0)) as u8 % 12,
            false => 0,
        }
    };
    IndexedSprite {
        width: SIDE,
        indices: grid(UVec2::splat(SIDE)).map(index).collect(),
    }
}
