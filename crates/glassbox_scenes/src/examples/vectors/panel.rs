//! The numbers of the two vectors, with their working.

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, RichText, ScrollArea, Ui};

use super::{CROSS, Pair, VECTORS, arrows::REACH};
use crate::kit::style;

pub fn show(ui: &mut Ui, pair: &mut Pair, is_left_handed: &mut bool) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.weak("Drag a ring to move a tip; with Shift, along z. Drag elsewhere to turn the view.");
        for (vector, (name, color)) in pair.0.iter_mut().zip(VECTORS) {
            ui.horizontal(|ui| edit(ui, name, color, vector));
        }
        lengths(ui, *pair);
        dot_product(ui, *pair);
        cross_product(ui, *pair);
        handedness(ui, is_left_handed);

        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let tooltip = "Normalises both, and turns b square to a. With a × b they are then \
                three unit vectors at right angles, as a camera's axes are.";
            let button = ui.add_enabled(
                pair.basis().is_some(),
                Button::new("Make an orthonormal basis"),
            );
            if let Some([u, v, _]) = pair
                .basis()
                .filter(|_| button.on_hover_text(tooltip).clicked())
            {
                *pair = Pair([u, v]);
            }
            let tooltip = "The dot product stays, and the cross product turns round.";
            if ui.button("Swap").on_hover_text(tooltip).clicked() {
                pair.0.reverse();
            }
            let reset = ui.add_enabled(*pair != Pair::START, Button::new("Reset"));
            if reset.on_hover_text("Puts both back.").clicked() {
                *pair = Pair::START;
            }
        });
    });
}

fn edit(ui: &mut Ui, name: &str, color: Color, vector: &mut Vec3) {
    ui.label(
        RichText::new(format!("{name} ="))
            .monospace()
            .color(style::color32(color)),
    );
    for (value, (axis, color)) in vector.as_mut().iter_mut().zip(style::AXES) {
        ui.colored_label(color, axis);
        let field = DragValue::new(value).speed(0.02).range(-REACH..=REACH);
        ui.add(
            field
                .clamp_existing_to_range(false)
                .custom_formatter(|value, _| number(value as f32)),
        );
    }
    let button = ui.add_enabled(*vector != Vec3::ZERO, Button::new("Normalise"));
    let tooltip = "Divides it by its length. It keeps its direction, and its length becomes 1.";
    if button.on_hover_text(tooltip).clicked() {
        *vector = vector.normalize_or_zero();
    }
}

fn lengths(ui: &mut Ui, pair: Pair) {
    title(ui, "Length", "The root of x² + y² + z².");
    for (vector, (name, _)) in pair.0.into_iter().zip(VECTORS) {
        let squares = vector.to_array().map(|it| format!("{}²", factor(it)));
        let length = number(vector.length());
        working(
            ui,
            format!("|{name}| = √({}) = {length}", squares.join(" + ")),
        );
    }
}

fn dot_product(ui: &mut Ui, pair: Pair) {
    let [a, b] = pair.0;
    let meaning = match (pair.angle(), (100.0 * pair.dot()).round()) {
        (None, _) => "A vector of length 0 has no direction.",
        (_, 0.0) => "Zero: they are at right angles.",
        (_, 0.0..) => "Positive: less than 90° apart.",
        _ => "Negative: more than 90° apart.",
    };
    title(ui, "Dot product", meaning);
    let terms = [0, 1, 2].map(|axis| format!("{}×{}", factor(a[axis]), factor(b[axis])));
    working(
        ui,
        format!("a·b = {} = {}", terms.join(" + "), number(pair.dot())),
    );
    if let Some(angle) = pair.angle() {
        working(
            ui,
            format!("cos(angle) = a·b / (|a| |b|) = {}", number(angle.cos())),
        );
        working(ui, format!("angle = {:.1}°", angle.to_degrees()));
        let shadow = number(pair.dot() / a.length());
        ui.weak(format!(
            "The white dot is b's shadow on a, at a·b / |a| = {shadow}."
        ));
    }
}

fn cross_product(ui: &mut Ui, pair: Pair) {
    let meaning = match pair.basis() {
        Some(_) => "At right angles to both.",
        None => "Zero: they span no plane.",
    };
    title(ui, "Cross product", meaning);
    let parts = pair.cross().to_array().map(number).join(", ");
    let text = RichText::new(format!("a×b = ({parts})")).monospace();
    ui.label(text.color(style::color32(CROSS)))
        .on_hover_text("(ay bz - az by, az bx - ax bz, ax by - ay bx)");
    let area = number(pair.cross().length());
    ui.weak(format!(
        "Its length, {area}, is the area of their parallelogram."
    ));
}

fn handedness(ui: &mut Ui, is_left_handed: &mut bool) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label("Axes");
        ui.selectable_value(is_left_handed, false, "Right-handed")
            .on_hover_text("With x right and y up, z comes towards you, as in OpenGL and Bevy.");
        ui.selectable_value(is_left_handed, true, "Left-handed")
            .on_hover_text("With x right and y up, z goes away from you, as in Direct3D.");
    });
    let hand = if *is_left_handed { "left" } else { "right" };
    ui.weak(format!(
        "Curl your {hand} hand from a to b: the thumb points along a×b. The numbers are the \
         same for both hands."
    ));
}

fn title(ui: &mut Ui, title: &str, meaning: &str) {
    ui.separator();
    ui.horizontal(|ui| {
        ui.colored_label(style::ACCENT, title);
        ui.weak(meaning);
    });
}

fn working(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).monospace());
}

/// To two places, with no trailing zeros.
fn number(value: f32) -> String {
    // Adding zero turns -0 into 0.
    ((100.0 * value).round() / 100.0 + 0.0).to_string()
}

fn factor(value: f32) -> String {
    match number(value) {
        negative if negative.starts_with('-') => format!("({negative})"),
        other => other,
    }
}
