//! Decodes PNG and JPEG textures, and words why one cannot be used.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat, ImageReader};

use crate::limits::Limits;

const CORRUPT: &str = "it is cut off or corrupt";

/// Reads only the header of a texture, and checks that the GPU can hold what it promises.
pub(crate) fn open_texture(
    bytes: &[u8],
    limits: Limits,
) -> Result<(ImageFormat, impl ImageDecoder), String> {
    let format = (image::guess_format(bytes).ok())
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
        .ok_or("it is neither PNG nor JPEG")?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(|_| CORRUPT)?;
    limits.check_texture(decoder.dimensions())?;
    Ok((format, decoder))
}

/// To 8-bit RGBA: Bevy makes a 16-bit grey PNG an integer texture, which cannot be filtered.
pub(crate) fn decode_texture(bytes: &[u8], limits: Limits) -> Result<image::RgbaImage, String> {
    let (_, decoder) = open_texture(bytes, limits)?;
    let pixels = image::DynamicImage::from_decoder(decoder).map_err(|_| CORRUPT)?;
    Ok(pixels.into_rgba8())
}
