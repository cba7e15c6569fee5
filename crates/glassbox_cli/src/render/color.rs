//! Draws the shaded picture.

use anyhow::Result;
use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use crate::{offscreen::Offscreen, options::LookOptions};

/// The picture in sRGB, with straight alpha.
pub fn draw(offscreen: &mut Offscreen, look: &LookOptions) -> Result<RgbaImage> {
    offscreen.app.complete_frame()?;
    let mut picture = offscreen.app.read(&offscreen.target)?;
    picture.pixels_mut().for_each(straighten_alpha);

    if look.differ_from_bevy() {
        for (mesh, reason) in offscreen.left_to_bevy()? {
            warn!(
                "{}: --shading and --cull do not reach the mesh '{}', because {reason}",
                mesh.model, mesh.name
            );
        }
    }
    Ok(picture)
}

/// Averaging or blending with a transparent background multiplies linear colour by alpha.
fn straighten_alpha(Rgba(pixel): &mut Rgba<u8>) {
    if !matches!(pixel[3], 0 | u8::MAX) {
        let color = LinearRgba::from(Srgba::from_u8_array(*pixel));
        *pixel = Srgba::from((color / color.alpha).with_alpha(color.alpha)).to_u8_array();
    }
}
