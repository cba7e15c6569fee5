//! Why the divide works: the eye makes similar triangles with a corner and with its image.

use super::{
    scene::{self, PIXELS},
    style::{self, AXES},
};
use bevy_egui::egui::{Align2, Color32, Grid, RichText, Shape, Stroke, Ui, vec2};
use bevy_glassbox::spaces::{Trace, WindowY};

const POINTS_PER_UNIT: f32 = 84.0;

/// Distance runs to the right, and view space's `axis` upwards, or downwards if it is x.
pub fn diagram(ui: &Ui, traces: &[Trace; 8], chosen: usize, axis: usize) {
    let (rect, scale) = (ui.max_rect(), style::scale(ui));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4.0, style::BACKDROP);
    // Seen from above while it looks to the right, the eye has its right-hand side at the bottom.
    let sign = if axis == 0 { 1.0 } else { -1.0 };
    let eye = rect.left_center() + vec2(44.0 * scale, 0.0);
    let place =
        |distance: f32, offset: f32| eye + vec2(distance, sign * offset) * POINTS_PER_UNIT * scale;
    let corners = traces.map(|trace| place(-trace.view.z, trace.view[axis]));
    let ((name, color), (_, z_color)) = (AXES[axis], AXES[2]);

    painter.hline(eye.x..=rect.right(), eye.y, Stroke::new(1.0, style::LINE));
    for edge in [-3.0, 3.0] {
        painter.line_segment([eye, place(3.0, edge)], Stroke::new(1.0, style::LINE));
    }
    for edge in scene::edges() {
        painter.line_segment(
            edge.map(|end| corners[end]),
            Stroke::new(1.5, style::ACCENT),
        );
    }
    let canvas = [place(1.0, sign), place(1.0, -sign)];
    painter.line_segment(canvas, Stroke::new(2.0, style::TEXT));
    painter.text(
        canvas[1] - vec2(4.0, 2.0),
        Align2::RIGHT_BOTTOM,
        "canvas",
        style::label_font(ui),
        style::TEXT,
    );
    painter.circle_filled(eye, 4.0, style::TEXT);
    painter.text(
        eye - vec2(9.0, 0.0),
        Align2::RIGHT_CENTER,
        "eye",
        style::label_font(ui),
        style::TEXT,
    );

    let view = traces[chosen].view;
    let (distance, offset) = (-view.z, view[axis]);
    if distance <= 0.0 {
        return;
    }
    let image = offset / distance;
    // Each base is measured on the side of the axis that the triangles leave free.
    let free = -(sign * offset).signum();
    let triangles = [
        (
            distance,
            offset,
            format!("{name} = {offset:.2}"),
            format!("-z = {distance:.2}"),
            36.0,
        ),
        (
            1.0,
            image,
            format!("{name}' = {image:.3}"),
            "1".to_owned(),
            14.0,
        ),
    ];
    for (base, height, height_text, base_text, gap) in triangles {
        let (foot, tip) = (place(base, 0.0), place(base, height));
        if foot.distance(tip) > 2.0 {
            let fill = style::CHOSEN.gamma_multiply(0.14);
            painter.add(Shape::convex_polygon(
                vec![eye, foot, tip],
                fill,
                Stroke::NONE,
            ));
        }
        painter.line_segment([eye, tip], Stroke::new(1.5, style::CHOSEN));
        painter.line_segment([foot, tip], Stroke::new(3.0, color));
        painter.circle_filled(tip, 4.0, style::CHOSEN);

        let measure = [eye, foot].map(|end| end + vec2(0.0, free * gap * scale));
        painter.line_segment(measure, Stroke::new(1.0, z_color));
        for end in measure {
            painter.vline(end.x, end.y - 4.0..=end.y + 4.0, Stroke::new(1.0, z_color));
        }
        let label = |at, anchor: Align2, text, color: Color32| {
            let text = painter.layout_no_wrap(text, style::label_font(ui), color);
            let place = anchor.anchor_size(at, text.size());
            painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 3.0, style::BACKDROP);
            painter.galley(place.min, text, color);
        };
        label(
            measure[0].lerp(measure[1], 0.6),
            Align2::CENTER_CENTER,
            base_text,
            z_color,
        );
        label(
            foot.lerp(tip, 0.5) + vec2(10.0, 0.0),
            Align2::LEFT_CENTER,
            height_text,
            color,
        );
    }
}

/// The results are the pipeline's own; only the working is written here.
pub fn formula(ui: &mut Ui, trace: &Trace, shown_axis: usize, window_y: WindowY) {
    let (shown, _) = AXES[shown_axis];
    let [x, y, z, _] = trace.view.to_array();
    let Some(divided) = trace.divided.filter(|_| z < 0.0) else {
        ui.label("This corner is not in front of the eye, so it has no image.");
        return;
    };
    ui.label(format!("The corner is at ({x:.2}, {y:.2}, {z:.2}). Both triangles have the same shape, so {shown}' / 1 = {shown} / -z."));
    ui.add_space(6.0);
    Grid::new("working")
        .spacing(vec2(28.0, 4.0))
        .show(ui, |ui| {
            for (axis, (name, color)) in AXES.into_iter().enumerate().take(2) {
                let (offset, image, pixel) =
                    (trace.view[axis], divided.ndc[axis], divided.window[axis]);
                let sign = if axis == 1 && window_y == WindowY::Down {
                    '-'
                } else {
                    '+'
                };
                for step in [
                    format!("{name}' = {offset:5.2} / {:.2} = {image:6.3}", -z),
                    format!("pixel = (1 {sign} {name}') / 2 × {PIXELS} = {pixel:.2}"),
                ] {
                    ui.label(RichText::new(step).monospace().color(color));
                }
                ui.end_row();
            }
        });
    if !trace.inside {
        ui.colored_label(
            style::CHOSEN,
            "That is outside the view, so the corner is clipped.",
        );
    }
}
