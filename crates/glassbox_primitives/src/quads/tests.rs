//! Steps an app with no renderer, and looks at the meshes and textures that it makes.

use bevy::{
    camera::primitives::Aabb,
    image::ToExtents,
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
    text::{LineHeight, TextBounds, TextPlugin},
};

use super::*;
use crate::{
    InvalidPrimitive, PrimitiveError,
    testing::{self, area_vectors, mesh_of},
};

const BLACK_AND_WHITE: [Color; 2] = [Color::BLACK, Color::WHITE];

fn app() -> App {
    let mut app = testing::app();
    app.add_plugins(TextPlugin).init_asset::<Image>();
    app
}

fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    let entity = app.world_mut().spawn(bundle).id();
    app.update();
    entity
}

fn edit(app: &mut App, entity: Entity, bundle: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(bundle);
    app.update();
}

fn bounds(app: &App, entity: Entity) -> Rect {
    let aabb = app.world().get::<Aabb>(entity).unwrap();
    Rect::from_corners(aabb.min().xy(), aabb.max().xy())
}

fn error(app: &App, entity: Entity) -> Option<PrimitiveError> {
    Some(app.world().get::<InvalidPrimitive>(entity)?.0.clone())
}

fn texture(app: &App, entity: Entity) -> &Image {
    let world = app.world();
    let material = world.get::<MeshMaterial3d<StandardMaterial>>(entity);
    let materials = world.resource::<Assets<StandardMaterial>>();
    let texture = &materials.get(material.unwrap()).unwrap().base_color_texture;
    let images = world.resource::<Assets<Image>>();
    images.get(texture.as_ref().unwrap()).unwrap()
}

fn quad_count(app: &App, entity: Entity) -> usize {
    mesh_of(app, entity).map_or(0, |mesh| mesh.count_vertices() / 4)
}

fn blank(width: u32, height: u32) -> Image {
    let (size, format) = (uvec2(width, height), TextureFormat::Rgba8UnormSrgb);
    let dimension = TextureDimension::D2;
    Image::new_fill(size.to_extents(), dimension, &[255; 4], format, default())
}

fn put_image(app: &mut App, handle: &Handle<Image>, image: Image) {
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    images.insert(handle, image).unwrap();
    app.update();
}

#[test]
fn an_image_quad_waits_for_its_image_and_follows_its_size() {
    let mut app = app();
    let image = app.world().resource::<Assets<Image>>().reserve_handle();
    let style = QuadStyle {
        anchor: vec2(-0.5, 0.5),
        ..QuadStyle::new(4.0)
    };
    let quad = spawn(&mut app, (ImageQuad::new(image.clone()), style));
    assert_eq!((quad_count(&app, quad), error(&app, quad)), (0, None));

    put_image(&mut app, &image, blank(8, 4));
    assert_eq!(bounds(&app, quad), Rect::new(0.0, -1.0, 2.0, 0.0));
    let facing_z = bevy::math::DVec3::Z;
    assert_eq!(area_vectors(mesh_of(&app, quad).unwrap()), [facing_z; 2]);

    put_image(&mut app, &image, blank(4, 12));
    assert_eq!(bounds(&app, quad), Rect::new(0.0, -3.0, 1.0, 0.0));
}

#[test]
fn an_image_that_cannot_be_shown_is_an_error() {
    let mut app = app();
    let image = app.world_mut().add_asset(blank(4, 8));
    let quad = spawn(&mut app, ImageQuad::new(image.clone()));

    for region in [URect::new(0, 0, 5, 8), URect::new(2, 2, 2, 4), URect::EMPTY] {
        let (image, region, size) = (image.clone(), Some(region), uvec2(4, 8));
        edit(&mut app, quad, ImageQuad { image, region });
        let expected = PrimitiveError::RegionOutsideImage { size };
        assert_eq!(error(&app, quad), Some(expected));
    }
    let mut layers = blank(4, 8);
    layers.reinterpret_stacked_2d_as_array(2).unwrap();
    let layers = app.world_mut().add_asset(layers);
    edit(&mut app, quad, ImageQuad::new(layers));
    assert_eq!(error(&app, quad), Some(PrimitiveError::NotFlatImage));
    assert_eq!(texture(&app, quad), &blank(4, 8));

    edit(&mut app, quad, (ImageQuad::new(image), QuadStyle::new(0.0)));
    assert_eq!(error(&app, quad), Some(PrimitiveError::NoScale));
    edit(&mut app, quad, QuadStyle::new(f32::NAN));
    assert_eq!(error(&app, quad), Some(PrimitiveError::NotFinite));
    edit(&mut app, quad, QuadStyle::default());
    assert_eq!(error(&app, quad), None);
}

#[test]
fn a_bad_sprite_keeps_its_last_good_picture() {
    use PrimitiveError::*;
    let mut app = app();
    let palette = SpritePalette(BLACK_AND_WHITE.into());
    let entity = spawn(&mut app, (IndexedSprite::from_rows([[1, 0]]), palette));

    let ragged = |indices, width| RaggedSprite { indices, width };
    let (index, colors) = (2, 2);
    for (width, indices, expected) in [
        (2, vec![0; 3], ragged(3, 2)),
        (0, vec![0; 3], ragged(3, 0)),
        (0, vec![], ragged(0, 0)),
        (1, vec![0; 2049], TextureTooLarge { limit: 2048 }),
        (2, vec![1, 2], NotInPalette { index, colors }),
    ] {
        edit(&mut app, entity, IndexedSprite { width, indices });
        assert_eq!(error(&app, entity), Some(expected));
        let texels = texture(&app, entity).data.as_deref().unwrap();
        assert_eq!(texels, [255, 255, 255, 255, 0, 0, 0, 255]);
    }
}

#[test]
fn recolouring_a_clone_leaves_the_original() {
    let mut app = app();
    let palette = SpritePalette(BLACK_AND_WHITE.into());
    let sprite = spawn(&mut app, (IndexedSprite::from_rows([[0]]), palette));
    let clone = app.world_mut().entity_mut(sprite).clone_and_spawn();
    edit(&mut app, clone, SpritePalette(vec![Color::WHITE]));
    let red = |entity| texture(&app, entity).data.as_ref().unwrap()[0];
    assert_eq!((red(sprite), red(clone)), (0, 255));
}

#[test]
fn text_has_a_quad_for_each_inked_glyph_of_every_span() {
    let mut app = app();
    let text = spawn(&mut app, TextQuads::new("a b\nab"));
    assert_eq!(quad_count(&app, text), 4);

    // Another size is in another of Bevy's atlases.
    let large = TextFont::from_font_size(200.0);
    let span = spawn(&mut app, (TextSpan::new("cd"), large, ChildOf(text)));
    assert_eq!(quad_count(&app, text), 6);

    app.world_mut().despawn(span);
    edit(&mut app, text, TextQuads::new(" "));
    assert_eq!((quad_count(&app, text), error(&app, text)), (0, None));
}

#[test]
fn text_wraps_within_its_bounds() {
    let mut app = app();
    let style = (QuadStyle::new(1.0), LineHeight::Px(30.0));
    let text = spawn(&mut app, (TextQuads::new("HH HH"), style));
    let one_line = bounds(&app, text).size();
    edit(&mut app, text, TextBounds::new_horizontal(40.0));
    // Fira Mono advances 0.6 of its size, here 20, for each character.
    let change = bounds(&app, text).size() - one_line;
    assert!(change.abs_diff_eq(vec2(-36.0, 30.0), 1e-3), "{change}");
}

#[test]
fn text_that_cannot_be_set_is_an_error() {
    let mut app = app();
    let text = spawn(&mut app, TextQuads::new("ok"));
    for size in [0.0, f32::NAN, 1e9] {
        edit(&mut app, text, TextFont::from_font_size(size));
        let expected = PrimitiveError::FontSize { limit: 512.0 };
        assert_eq!(error(&app, text), Some(expected));
    }
    edit(
        &mut app,
        text,
        (TextFont::default(), LineHeight::Px(f32::NAN)),
    );
    assert_eq!(error(&app, text), Some(PrimitiveError::NotFinite));

    let missing = app.world().resource::<Assets<Font>>().reserve_handle();
    let font = TextFont::default().with_font(missing);
    edit(&mut app, text, (font, LineHeight::default()));
    assert!(matches!(error(&app, text), Some(PrimitiveError::Layout(_))));
    assert_eq!(quad_count(&app, text), 2);
}
