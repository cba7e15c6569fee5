//! The camera's image, with each corner's pixel coordinates written beside it.

use super::{scene::PIXELS, style};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, TextureId, Ui,
    Vec2, pos2, vec2,
};
use bevy_glassbox::spaces::{Trace, WindowY};

const LABEL_SIZE: Vec2 = vec2(44.0, 30.0);

pub fn show(
    ui: &mut Ui,
    canvas: TextureId,
    traces: &[Trace; 8],
    window_y: WindowY,
    chosen: &mut usize,
) {
    let (rect, scale) = (ui.max_rect(), style::scale(ui));
    let label_size = scale * LABEL_SIZE;
    let painter = ui.painter_at(rect.expand(1.0));
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(canvas, rect, whole, Color32::WHITE);
    painter.rect_stroke(
        rect,
        0.0,
        Stroke::new(1.0, style::LINE),
        StrokeKind::Outside,
    );
    let (origin, opposite) = match window_y {
        WindowY::Up => (Align2::LEFT_BOTTOM, Align2::RIGHT_TOP),
        WindowY::Down => (Align2::LEFT_TOP, Align2::RIGHT_BOTTOM),
    };
    for (corner, pixel) in [(origin, 0), (opposite, PIXELS)] {
        let text = format!("({pixel}, {pixel})");
        painter.text(
            corner.pos_in_rect(&rect.shrink(6.0)),
            corner,
            text,
            style::label_font(ui),
            style::MUTED,
        );
    }

    let place = |trace: &Trace| {
        let divided = trace.divided.filter(|_| trace.inside)?;
        Some(rect.lerp_inside(vec2(divided.screen.x, divided.screen.y)))
    };
    let [front, back] = [&traces[..4], &traces[4..]]
        .map(|face| Rect::from_points(&face.iter().filter_map(place).collect::<Vec<_>>()));

    for (index, trace) in traces.iter().enumerate() {
        let (Some(at), Some(divided)) = (place(trace), trace.divided) else {
            continue;
        };
        let label = if index < 4 {
            outside(front, at, label_size)
        } else {
            inside(back, at, label_size)
        };
        let room = rect.shrink2(0.5 * label_size);
        let label = Rect::from_center_size(room.clamp(label), label_size);
        painter.rect_filled(label, 3.0, style::BACKDROP.gamma_multiply(0.85));
        for (axis, anchor) in [Align2::CENTER_BOTTOM, Align2::CENTER_TOP]
            .into_iter()
            .enumerate()
        {
            let text = format!("{:.2}", divided.window[axis]);
            painter.text(
                label.center(),
                anchor,
                text,
                FontId::proportional(12.5 * scale),
                style::AXES[axis].1,
            );
        }

        let target = Rect::from_center_size(at, Vec2::splat(20.0)).union(label);
        let response = ui.interact(target, ui.id().with(index), Sense::click());
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            *chosen = index;
        }
        if *chosen == index {
            painter.circle_stroke(at, 8.0, Stroke::new(2.0, style::CHOSEN));
        }
    }
}

fn outwards(face: Rect, corner: Pos2) -> Vec2 {
    let offset = corner - face.center();
    vec2(offset.x.signum(), offset.y.signum())
}

fn outside(face: Rect, corner: Pos2, label_size: Vec2) -> Pos2 {
    corner + outwards(face, corner) * (0.5 * label_size + Vec2::splat(7.0))
}

/// On a face too small for its four labels, they stick out rather than overlap.
fn inside(face: Rect, corner: Pos2, label_size: Vec2) -> Pos2 {
    let offset = 0.5 * (face.size() - label_size) - Vec2::splat(5.0);
    face.center() + outwards(face, corner) * offset.max(0.5 * label_size)
}
