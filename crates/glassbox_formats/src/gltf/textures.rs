//! Moves each texture's image into the buffer. One that cannot be used is a warning.

use std::{collections::BTreeSet, io::Cursor};

use gltf::json::{Image, Index, Root, Texture, image::MimeType};
use image::{ImageDecoder, ImageFormat, Rgba, RgbaImage};

use super::{document::Document, uri};
use crate::{
    error::FormatError,
    limits::Limits,
    loader::Load,
    side_limits::Role,
    texture::{decode_texture, open_texture},
};

pub(super) async fn embed(load: &mut Load<'_, '_>, document: &mut Document) {
    let mut lost = BTreeSet::new();
    for number in used_images(&document.root) {
        let image = &document.root.images[number];
        let name = name(image, number);
        let format = match embed_one(load, document, number).await {
            Ok(format) => format,
            Err(cause) => {
                load.warn(format!("texture {name}: {cause}"));
                lost.insert(number);
                // White leaves the factors that it multiplies as they are.
                let white = RgbaImage::from_pixel(1, 1, Rgba([255; 4]));
                replace_with_png(document, number, &white)
            }
        };
        let image = &mut document.root.images[number];
        image.mime_type = Some(MimeType(format.to_mime_type().into()));
        (image.uri, image.name) = (None, Some(name));
    }

    let root = &mut document.root;
    let is_lost =
        |texture: Index<Texture>| lost.contains(&root.textures[texture.value()].source.value());
    for material in &mut root.materials {
        material.normal_texture.take_if(|map| is_lost(map.index));
        // With no map to say where, all of the surface would glow.
        if (material.emissive_texture.take_if(|map| is_lost(map.index))).is_some() {
            material.emissive_factor.0 = [0.0; 3];
        }
    }
}

async fn embed_one(
    load: &mut Load<'_, '_>,
    document: &mut Document,
    number: usize,
) -> Result<ImageFormat, String> {
    let image = &document.root.images[number];
    let view = match (image.buffer_view, &image.uri) {
        (Some(view), _) => view,
        (None, Some(uri)) => {
            let bytes = uri::read(load, uri, Role::Texture).await?;
            document.push_view(&bytes)
        }
        (None, None) => return Err("it has no data".into()),
    };
    document.root.images[number].buffer_view = Some(view);

    let bytes = document.view(view);
    let (format, decoder) = open_texture(bytes, load.limits)?;
    let color = decoder.color_type();
    drop(decoder);
    // Only the doubtful are decoded twice: those that seem cut off, and those of 16 bits.
    let is_whole = format != ImageFormat::Png || bytes.ends_with(b"IEND\xae\x42\x60\x82");
    if is_whole && color.bytes_per_pixel() == color.channel_count() {
        return Ok(format);
    }
    let pixels = decode_texture(bytes, load.limits)?;
    Ok(replace_with_png(document, number, &pixels))
}

fn replace_with_png(document: &mut Document, number: usize, pixels: &RgbaImage) -> ImageFormat {
    let mut png = Cursor::new(Vec::new());
    // Should it fail, Bevy's loader refuses what was written.
    _ = pixels.write_to(&mut png, ImageFormat::Png);
    document.root.images[number].buffer_view = Some(document.push_view(png.get_ref()));
    ImageFormat::Png
}

/// Names the image that Bevy's loader has failed to decode.
pub(super) fn first_corrupt(document: &Document, limits: Limits) -> Option<FormatError> {
    used_images(&document.root).into_iter().find_map(|number| {
        let image = &document.root.images[number];
        let cause = decode_texture(document.view(image.buffer_view?), limits).err()?;
        let file = format!("texture {}", name(image, number));
        Some(FormatError::SideFile { file, cause })
    })
}

fn used_images(root: &Root) -> BTreeSet<usize> {
    (root.textures.iter().map(|texture| texture.source.value())).collect()
}

fn name(image: &Image, number: usize) -> String {
    (image.uri.as_deref().and_then(uri::file_name))
        .or_else(|| image.name.clone())
        .unwrap_or_else(|| number.to_string())
}
