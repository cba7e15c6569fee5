//! One vertex through every space, with the 3 x 3 matrices that take it there.

use super::{land::AXES, style};
use bevy::math::{Mat4, Vec3, Vec4, Vec4Swizzles};
use bevy_egui::egui::{Align2, FontId, Painter, Pos2, Rect, Stroke, Ui, vec2};
use bevy_glassbox::{prelude::Chain, spaces::Trace};

const CELL_WIDTH: f32 = 58.0;
const CELL_HEIGHT: f32 = 16.0;
const ROW_HEIGHT: f32 = 76.0;
/// From the left of a row.
const MATRIX_AT: f32 = 100.0;
const BEFORE_AT: f32 = 330.0;
const AFTER_AT: f32 = 440.0;

pub fn show(ui: &mut Ui, shape: &str, chain: &Chain, trace: &Trace) {
    let verdict = if trace.inside {
        "in view"
    } else {
        "outside the view, and clipped"
    };
    ui.colored_label(
        style::CHOSEN,
        format!(
            "A corner of the {}, as (x, z, w): {verdict}",
            shape.to_lowercase()
        ),
    );

    let row = |index: u8| Row {
        painter: ui.painter(),
        scale: style::scale(ui),
        left: ui.max_rect().min
            + style::scale(ui) * vec2(0.0, 72.0 + ROW_HEIGHT * f32::from(index)),
    };
    row(0).product(
        "Model",
        chain.world_from_local,
        ("model", trace.model),
        ("world", trace.world),
    );
    row(1).product(
        "View",
        chain.view_from_world,
        ("world", trace.world),
        ("view", trace.view),
    );
    row(2).product(
        "Projection",
        chain.clip_from_view,
        ("view", trace.view),
        ("clip", trace.clip),
    );

    let divide = row(3);
    divide.title("Divide by w");
    let Some(divided) = trace.divided.filter(|_| trace.clip.w > 0.0) else {
        divide.note("Not in front of the eye: w is not positive.");
        return;
    };
    let ndc = divided.ndc.extend(1.0);
    divide.note(&format!(
        "On the [0, 1] screen:\n(x + 1) / 2 = {:.3}",
        divided.screen.x
    ));
    divide.vector(BEFORE_AT, ("clip", trace.clip));
    divide.sign(AFTER_AT, "/ w =");
    divide.vector(AFTER_AT, ("NDC", ndc));
    row(4).product(
        "Viewport",
        chain.window_from_ndc,
        ("NDC", ndc),
        ("window", divided.window.extend(1.0)),
    );
}

/// Nothing in Flatland mixes y with the rest, so its row and column can go.
fn without_y(matrix: Mat4) -> [Vec3; 3] {
    [matrix.x_axis, matrix.z_axis, matrix.w_axis].map(Vec4::xzw)
}

struct Row<'a> {
    painter: &'a Painter,
    /// The middle of its left edge.
    left: Pos2,
    scale: f32,
}

impl Row<'_> {
    fn font(&self, size: f32) -> FontId {
        FontId::proportional(size * self.scale)
    }

    fn product(&self, title: &str, matrix: Mat4, before: (&str, Vec4), after: (&str, Vec4)) {
        self.title(title);
        self.columns(MATRIX_AT, &without_y(matrix));
        self.sign(BEFORE_AT, "×");
        self.vector(BEFORE_AT, before);
        self.sign(AFTER_AT, "=");
        self.vector(AFTER_AT, after);
    }

    fn title(&self, title: &str) {
        self.painter.text(
            self.left,
            Align2::LEFT_CENTER,
            title,
            self.font(15.0),
            style::TEXT,
        );
    }

    fn note(&self, text: &str) {
        let at = self.left + self.scale * vec2(MATRIX_AT + 6.0, 0.0);
        self.painter
            .text(at, Align2::LEFT_CENTER, text, self.font(14.0), style::MUTED);
    }

    /// In the gap to the left of `next`.
    fn sign(&self, next: f32, sign: &str) {
        let at = self.left + self.scale * vec2(next - 24.0, 0.0);
        self.painter.text(
            at,
            Align2::CENTER_CENTER,
            sign,
            self.font(14.0),
            style::MUTED,
        );
    }

    fn vector(&self, x: f32, (space, vector): (&str, Vec4)) {
        let top = self.columns(x, &[vector.xzw()]).center_top();
        self.painter.text(
            top,
            Align2::CENTER_BOTTOM,
            space,
            self.font(13.0),
            style::MUTED,
        );
    }

    fn columns(&self, x: f32, columns: &[Vec3]) -> Rect {
        let size = self.scale
            * vec2(
                CELL_WIDTH * columns.len() as f32 + 6.0,
                3.0 * CELL_HEIGHT + 6.0,
            );
        let rect = Align2::LEFT_CENTER.anchor_size(self.left + self.scale * vec2(x, 0.0), size);
        self.painter.rect_filled(rect, 3.0, style::BACKDROP);
        for side in [rect.left(), rect.right()] {
            self.painter
                .vline(side, rect.y_range(), Stroke::new(1.0, style::LINE));
        }
        for (across, column) in (1_u8..).zip(columns) {
            for ((down, value), (_, color)) in (0_u8..).zip(column.to_array()).zip(AXES) {
                let cell = self.scale
                    * vec2(
                        CELL_WIDTH * f32::from(across),
                        CELL_HEIGHT * f32::from(down) + 3.0,
                    );
                // Adding zero turns -0 into 0.
                let text = format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0);
                self.painter.text(
                    rect.min + cell,
                    Align2::RIGHT_TOP,
                    text,
                    FontId::monospace(13.0 * self.scale),
                    color,
                );
            }
        }
        rect
    }
}
