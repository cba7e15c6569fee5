//! The inspected camera in the world: its eye, its canvas and its clip volume.

use super::{
    super::{
        OutsideInput,
        morph::Morph,
        progress::Progress,
        volume::{Volume, WHOLE_VIEW},
    },
    labels::Rank,
    pen::Pen,
};
use crate::{
    Stage,
    ui::{Sphere, theme},
};
use bevy_egui::egui::{Color32, Stroke};
use glassbox_spaces::Space;

/// Edges fade out between the reach and this many times the reach.
const FADE_END: f64 = 1.5;
const FADE_STEPS: u8 = 8;

pub fn paint(pen: &mut Pen, morph: &Morph, progress: Progress, input: &OutsideInput) {
    let whole = morph.volume(WHOLE_VIEW);
    let boxed = boxed(morph, progress);
    if input.clip_sides != WHOLE_VIEW {
        edges(
            pen,
            &whole,
            morph.reach,
            boxed,
            theme::MUTED.gamma_multiply(0.4),
        );
    }
    edges(
        pen,
        &morph.volume(input.clip_sides),
        morph.reach,
        boxed,
        theme::TEXT.gamma_multiply(0.8),
    );

    let canvas = whole.near_face();
    let depth_left = progress.depth_left();
    pen.fill(&canvas, theme::ACCENT.gamma_multiply(0.1 * depth_left));
    pen.outline(&canvas, Stroke::new(1.5, theme::ACCENT));
    if progress.nearest() < Space::Screen && input.stage == Stage::Vertex {
        pen.label(canvas[2], "canvas", theme::ACCENT, Rank::Scenery);
    }

    // The divide sends the eye to infinity, and an orthographic one is there from the start.
    if morph.is_perspective() && progress < Space::Ndc.into() {
        let eye = morph.eye().extend(1.0);
        for corner in canvas {
            pen.line(
                eye,
                corner,
                Stroke::new(1.0, theme::MUTED.gamma_multiply(0.5)),
            );
        }
        pen.dot(eye, 3.5, theme::STRONG);
        pen.label(eye, "eye", theme::STRONG, Rank::Detail);
    }

    if let Some(frozen) = input.frozen {
        let view_from_world = frozen.view_from_world.as_dmat4();
        let volume = Volume::new(
            view_from_world,
            frozen.clip_from_view.as_dmat4(),
            input.clip_sides,
        );
        let Sphere { centre, radius } = input.focus;
        let reach = frozen.view_from_world.transform_point3(centre).length() + radius;
        edges(
            pen,
            &volume,
            reach.into(),
            0.0,
            theme::NOTICE.gamma_multiply(depth_left),
        );
        if progress.nearest() < Space::Screen {
            pen.label(volume.near_face()[3], "frozen", theme::NOTICE, Rank::Detail);
        }
    }
}

/// How far the whole volume, however deep, has been brought into the cube.
pub fn boxed(morph: &Morph, progress: Progress) -> f32 {
    let cube = if morph.is_perspective() {
        Space::Ndc
    } else {
        Space::Clip
    };
    progress.towards(cube) as f32
}

/// What lies well past `reach` has the opacity `distant`.
fn edges(pen: &Pen, volume: &Volume, reach: f64, distant: f32, color: Color32) {
    let stroke = |opacity: f32| Stroke::new(1.0, color.gamma_multiply(opacity.max(distant)));
    let opacity_at =
        |depth: f64| ((FADE_END - depth / reach) / (FADE_END - 1.0)).clamp(0.0, 1.0) as f32;
    let fading = (0..=FADE_STEPS)
        .map(|step| reach * (1.0 + (FADE_END - 1.0) * f64::from(step) / f64::from(FADE_STEPS)));

    let mut from = volume.near_face();
    pen.outline(&from, stroke(1.0));
    for depth in fading.chain([f64::INFINITY]) {
        let to = volume.slice(depth);
        for (from, to) in from.into_iter().zip(to).filter(|(from, to)| from != to) {
            pen.line(from, to, stroke(opacity_at(depth)));
        }
        from = to;
    }
    let far = opacity_at(volume.far());
    pen.outline(&from, stroke(far));
    // With no far plane in sight, one faint slice shows the volume's shape.
    let slice = color.gamma_multiply(0.3 * (1.0 - far.max(distant)));
    pen.outline(&volume.slice(reach), Stroke::new(1.0, slice));
}
