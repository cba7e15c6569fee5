//! The one-dimensional picture and its depth buffer, drawn large.

use super::style;
use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use bevy_egui::egui::{
    Color32, Pos2, Rangef, Rect, Sense, Stroke, StrokeKind, TextureId, Ui, pos2, vec2,
};
use bevy_glassbox::{
    prelude::Chain,
    probe::{Hit, Sample},
    spaces::Trace,
};

/// What the eye sees, and the matrices that it sees by.
pub struct Sight<'a> {
    pub chain: Chain,
    pub picture: TextureId,
    /// One to a pixel. They are a frame or two old, so there may be too few.
    pub samples: &'a [Sample],
}

impl Sight<'_> {
    pub fn pixels(&self) -> u32 {
        self.chain.target_size.x
    }

    pub fn hit(&self, pixel: u32) -> Option<Hit> {
        self.samples.get(pixel as usize)?.hit
    }

    /// The view-space point that lands `across` the screen, from 0 to 1, at this depth.
    pub fn unproject(&self, across: f32, depth: f32) -> Vec2 {
        let ndc = Vec3::new(2.0 * across - 1.0, 0.0, depth);
        self.chain.clip_from_view.inverse().project_point3(ndc).xz()
    }
}

/// Returns the pixel under the pointer.
pub fn show(ui: &mut Ui, sight: &Sight, vertex: &Trace, as_distance: &mut bool) -> Option<u32> {
    let (room, scale) = (ui.max_rect(), style::scale(ui));
    let band = |top: f32, bottom: f32| {
        Rect::from_x_y_ranges(
            room.x_range(),
            room.top() + scale * top..=room.top() + scale * bottom,
        )
    };
    let (picture, depths) = (band(26.0, 74.0), band(108.0, room.height() / scale));
    let count = sight.pixels();
    let width = room.width() / count as f32;
    let column = |pixel: u32| {
        let left = room.left() + width * pixel as f32;
        Rangef::new(left, left + width)
    };
    let pointer = [picture, depths]
        .into_iter()
        .enumerate()
        .find_map(|(index, rect)| {
            ui.interact(rect, ui.id().with(index), Sense::hover())
                .hover_pos()
        });
    let hovered = pointer.map(|at| (((at.x - room.left()) / width) as u32).min(count - 1));

    ui.horizontal(|ui| {
        ui.label("The picture");
        ui.weak(describe(sight, hovered));
    });
    style::part(ui, "depth", [0.0, 80.0, room.width() / scale, 24.0]).horizontal(|ui| {
        ui.label("The depth buffer");
        ui.selectable_value(as_distance, false, "as stored")
            .on_hover_text(
                "1 at the near line, falling fast to 0 at the far one. The greatest wins.",
            );
        ui.selectable_value(as_distance, true, "as distance")
            .on_hover_text("Along the view axis, from the eye up to the far line.");
    });

    let painter = ui.painter();
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(sight.picture, picture, whole, Color32::WHITE);
    painter.rect_filled(depths, 0.0, style::BACKDROP);
    let far = -sight.unproject(0.5, 0.0).y;
    for pixel in 0..count {
        if let Some(hit) = sight.hit(pixel) {
            let height = if *as_distance {
                hit.distance / far
            } else {
                hit.depth
            };
            let top = depths.bottom() - depths.height() * height.min(1.0);
            let bar = Rect::from_x_y_ranges(column(pixel), top..=depths.bottom());
            painter.rect_filled(bar, 0.0, style::MUTED);
        }
    }
    for rect in [picture, depths] {
        for pixel in (1..count).filter(|_| width >= 8.0) {
            painter.vline(
                column(pixel).min,
                rect.y_range(),
                Stroke::new(1.0, style::PAGE),
            );
        }
        if let Some(pixel) = hovered {
            let cell = Rect::from_x_y_ranges(column(pixel), rect.y_range());
            painter.rect_stroke(
                cell,
                0.0,
                Stroke::new(2.0, Color32::WHITE),
                StrokeKind::Inside,
            );
        }
    }
    if let Some(divided) = vertex.divided.filter(|_| vertex.inside) {
        let at = picture.lerp_inside(vec2(divided.screen.x, 0.5));
        painter.circle(at, 5.0, style::CHOSEN, Stroke::new(1.5, style::BACKDROP));
    }
    hovered
}

fn describe(sight: &Sight, hovered: Option<u32>) -> String {
    let Some(pixel) = hovered else {
        return "Point at a pixel to see its ray.".to_owned();
    };
    match sight.hit(pixel) {
        Some(Hit {
            depth, distance, ..
        }) => format!("Pixel {pixel}: depth {depth:.4}, at a distance of {distance:.2}."),
        None => format!("Pixel {pixel}: its ray meets nothing, so its depth stays 0."),
    }
}
