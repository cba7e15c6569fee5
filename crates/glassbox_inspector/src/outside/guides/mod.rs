//! The lines and labels painted over the picture.

mod axes;
mod camera;
mod homogeneous;
mod labels;
mod mesh;
mod pen;
mod triangle;

pub use pen::Pen;

use super::{OutsideInput, morph::Morph, progress::Progress};
use crate::Stage;
use bevy::math::DMat4;
use glassbox_spaces::Space;

pub fn paint(mut pen: Pen, morph: &Morph, progress: Progress, input: &OutsideInput) {
    // The axes stand still while the scene moves into them.
    pen.draw_in(DMat4::IDENTITY, progress.closeness());
    axes::paint(&mut pen, progress.nearest(), morph, input);

    let display_from_world = morph.display_from_world(progress);
    // A mesh in its own space knows of no camera.
    let placed = match input.selected {
        Some(_) => progress.towards(Space::World),
        None => 1.0,
    };
    pen.draw_in(display_from_world, placed.powi(4) as f32);
    camera::paint(&mut pen, morph, progress, input);
    if let Some(traced) = input.triangle {
        match input.stage {
            Stage::Clip => triangle::cut(&mut pen, morph, progress, traced, input.clip_sides),
            Stage::Assembly | Stage::Cull => {}
            _ => triangle::rays(&mut pen, morph, progress, traced, input.corner),
        }
    }

    pen.draw_in(display_from_world, 1.0);
    mesh::mark_if_lost(&mut pen, morph, input);
    if input.stage == Stage::Assembly {
        mesh::paint(&mut pen, morph, placed, input);
    }
    if let Some(traced) = input.triangle {
        if input.stage == Stage::Cull {
            triangle::cross_product(&mut pen, morph, progress, traced, input.focus.radius);
        }
        triangle::selected(&mut pen, morph, progress.nearest(), traced, input);
    }
    pen.finish();
}
