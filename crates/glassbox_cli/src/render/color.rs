//! Draws the shaded picture.

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::spaces::Mirrored;
use image::{Rgba, RgbaImage};

use crate::{offscreen::Offscreen, options::LookOptions, scene::keep_outside_in_front};

/// The picture in sRGB, with straight alpha.
pub fn draw(offscreen: &mut Offscreen, look: &LookOptions) -> Result<RgbaImage> {
    offscreen.app.complete_frame()?;
    mend_mirrored_meshes(offscreen)?;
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

/// Only a drawn frame tells which meshes are left to Bevy, so any such mesh costs a second one.
fn mend_mirrored_meshes(offscreen: &mut Offscreen) -> Result<()> {
    // The model transform mirrors every mesh or none.
    let world = offscreen.app.world_mut();
    if !(offscreen.scene.meshes.iter()).any(|mesh| world.get::<Mirrored>(mesh.entity).is_some()) {
        return Ok(());
    }
    let left = offscreen.left_to_bevy()?;
    let left: Vec<_> = left.iter().map(|(mesh, _)| mesh.entity).collect();
    for &entity in &left {
        keep_outside_in_front(offscreen.app.world_mut(), entity);
    }
    if !left.is_empty() {
        offscreen.app.complete_frame()?;
    }
    Ok(())
}

/// Averaging or blending with a transparent background multiplies linear colour by alpha.
fn straighten_alpha(Rgba(pixel): &mut Rgba<u8>) {
    if !matches!(pixel[3], 0 | u8::MAX) {
        let color = LinearRgba::from(Srgba::from_u8_array(*pixel));
        *pixel = Srgba::from((color / color.alpha).with_alpha(color.alpha)).to_u8_array();
    }
}
