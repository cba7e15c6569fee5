//! Images, sprites and text go through the pipeline, texel for texel.

use crate::support::{compare::assert_color, *};
use bevy::{
    color::palettes::basic::*,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
    ui::{IsDefaultUiCamera, Node, widget::Text},
};
use bevy_glassbox::prelude::*;
use image::RgbaImage;

/// Colours reach the picture as they are.
fn flat_rig(width: u32, height: u32) -> Rig {
    let mut rig = Rig::new(width, height);
    rig.use_pixel_coordinates()
        .set((Tonemapping::None, DebandDither::Disabled));
    rig
}

/// With its top left corner on that of `pixel`, and `zoom` pixels to a texel.
fn placed(pixel: UVec2, zoom: u32) -> (QuadStyle, Transform) {
    let style = QuadStyle {
        anchor: vec2(-0.5, 0.5),
        ..QuadStyle::new(1.0 / zoom as f32)
    };
    let corner = at_pixel(pixel.x as f32, pixel.y as f32);
    (style, Transform::from_translation(corner))
}

/// Asserts every pixel: `texel`'s colour where it gives one, and `behind` elsewhere.
#[track_caller]
fn assert_shows(
    picture: &RgbaImage,
    (corner, zoom): (UVec2, u32),
    behind: Srgba,
    texel: impl Fn(UVec2) -> Option<Srgba>,
) {
    for (x, y, _) in picture.enumerate_pixels() {
        let offset = uvec2(x, y).checked_sub(corner);
        let shown = offset.and_then(|offset| texel(offset / zoom));
        assert_color(picture, x, y, shown.unwrap_or(behind));
    }
}

#[test]
fn an_image_and_a_region_of_it_with_every_rasterizer() {
    const SIZE: UVec2 = uvec2(8, 6);
    // Alpha falls below a half in the last column.
    let texel = |at: UVec2| [at.x * 30, at.y * 40, 200, 255 - at.x * 20].map(|it| it as u8);
    let shown = |at: UVec2| {
        let [r, g, b, alpha] = texel(at);
        (alpha >= 128).then(|| Srgba::rgb_u8(r, g, b))
    };

    let mut rig = flat_rig(48, 40);
    let texels = (0..SIZE.y).flat_map(|y| (0..SIZE.x).flat_map(move |x| texel(uvec2(x, y))));
    let mut image = Image::new(
        SIZE.to_extents(),
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    );
    image.sampler = ImageSampler::nearest();
    let image = rig.world_mut().add_asset(image);
    let place = (uvec2(5, 7), 4);
    let quad = rig.world_mut().spawn(placed(place.0, place.1)).id();

    for region in [None, Some(URect::new(3, 1, 8, 4))] {
        let image = image.clone();
        (rig.world_mut().entity_mut(quad)).insert(ImageQuad { image, region });
        let region = region.unwrap_or(URect::from_corners(UVec2::ZERO, SIZE));
        for rasterizer in RASTERIZERS {
            rig.set(raster_by(rasterizer));
            assert_shows(&rig.picture(), place, Srgba::NONE, |at| {
                shown(Some(at).filter(|at| at.cmplt(region.size()).all())? + region.min)
            });
            rig.assert_drew(&[quad]);
        }
    }
}

#[test]
fn a_sprite_has_holes_and_takes_a_new_palette_in_the_next_frame() {
    const ROWS: [[u8; 4]; 3] = [[0, 1, 1, 2], [3, 0, 2, 2], [3, 3, 0, 1]];
    let mut rig = flat_rig(40, 32);
    let wall = StandardMaterial {
        unlit: true,
        ..Color::from(GRAY).into()
    };
    let behind = Transform::from_xyz(0.0, 0.0, -60.0);
    let wall = rig.spawn(Rectangle::from_length(200.0), wall, behind);

    let place = (uvec2(4, 2), 8);
    let mut colors = [Srgba::NONE, RED, LIME, BLUE];
    let palette = |colors: [Srgba; 4]| SpritePalette(colors.map(Color::from).into());
    let sprite = (IndexedSprite::from_rows(ROWS), placed(place.0, place.1));
    let sprite = rig.world_mut().spawn((sprite, palette(colors))).id();
    rig.picture();

    for _ in 0..3 {
        colors.rotate_left(1);
        rig.world_mut().entity_mut(sprite).insert(palette(colors));
        assert_shows(&rig.next_picture(), place, GRAY, |at| {
            let index = ROWS.get(at.y as usize)?.get(at.x as usize)?;
            Some(colors[usize::from(*index)]).filter(|color| color.alpha > 0.0)
        });
    }
    rig.assert_drew(&[wall, sprite]);

    // The hole is now index 1, and is no part of the visibility buffer.
    let pixels = rig.ask::<Pixels>();
    let entity_at = |x, y| pixels.at(uvec2(x, y)).unwrap()[0].hit.unwrap().entity;
    assert_eq!((entity_at(8, 6), entity_at(16, 6)), (sprite, wall));
}

#[test]
fn text_is_what_bevys_ui_draws() {
    // Unsmoothed glyphs are wholly opaque or clear, so masking and blending agree.
    let font = |size: f32| TextFont::from_font_size(size).with_font_smoothing(FontSmoothing::None);
    let rest = || {
        let span = (TextSpan::new("ox,\nglyph"), font(40.0));
        children![(span, TextColor(YELLOW.into()))]
    };
    let style = || (font(25.0), TextColor(AQUA.into()), FontHinting::Disabled);

    let mut rig = flat_rig(192, 112);
    rig.set(IsDefaultUiCamera);
    let ui = (Text::new("Glass b"), Node::default(), style(), rest());
    let ui = rig.world_mut().spawn(ui).id();
    let expected = rig.bevy_picture();
    rig.world_mut().despawn(ui);
    for color in [AQUA, YELLOW] {
        let inked = expected.pixels().filter(|it| it.0 == color.to_u8_array());
        assert!(inked.count() > 200);
    }

    let text = (TextQuads::new("to be replaced"), placed(UVec2::ZERO, 1));
    let text = rig.world_mut().spawn((text, style(), rest())).id();
    assert!(rig.picture() != expected);
    (rig.world_mut().entity_mut(text)).insert(TextQuads::new("Glass b"));
    assert_shows(&rig.picture(), (UVec2::ZERO, 1), Srgba::NONE, |at| {
        Some(Srgba::from_u8_array(expected[(at.x, at.y)].0))
    });
    rig.assert_drew(&[text]);
}

#[test]
fn lit_and_slanted_quads_are_like_bevys() {
    let mut rig = Rig::new(200, 150);
    rig.look(vec3(1.5, 0.8, 3.0), Vec3::ZERO)
        .light_from(Vec3::ONE);
    let style = |texels_per_unit| QuadStyle {
        lit: true,
        ..QuadStyle::new(texels_per_unit)
    };
    let text = (TextQuads::new("Quad"), TextFont::from_font_size(64.0));
    let sprite = (
        IndexedSprite::from_rows([[1, 0, 2], [0, 2, 0], [2, 1, 1]]),
        SpritePalette(vec![Color::NONE, RED.into(), BLUE.into()]),
        Transform::from_xyz(0.0, 0.0, -0.5).with_rotation(Quat::from_rotation_y(3.0)),
    );
    let entities = [
        rig.world_mut().spawn((text, style(64.0))).id(),
        rig.world_mut().spawn((sprite, style(1.5))).id(),
    ];
    for msaa in SAMPLE_COUNTS {
        rig.set(msaa).assert_like_bevy(&format!("{msaa:?}"));
    }
    rig.assert_drew(&entities);
}
