//! Lays out the window, and holds the controls.

use super::{
    picture,
    scene::{CORNERS, Canvas, HOME, PIXELS, TheBox},
    similar_triangles, style,
};
use crate::Choices;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Slider, SliderClamping, TextureId, Ui};
use bevy_glassbox::{
    prelude::*,
    spaces::{Convention, WindowY},
};

pub fn show(
    In(mut room): In<Ui>,
    camera: Single<(&Canvas, &ViewMatrix, &ProjectionMatrix, &ViewportMatrix)>,
    the_box: Single<(&mut Transform, &ModelMatrix), With<TheBox>>,
    mut choices: ResMut<Choices>,
) {
    let (canvas, view, projection, viewport) = *camera;
    let (transform, model) = the_box.into_inner();
    let chain = Chain::new(model, view, projection, viewport, UVec2::splat(PIXELS));
    let page = &mut style::page(&mut room);
    lay_out(page, canvas.0, &chain, &mut choices);

    let mut center = transform.translation;
    style::part(page, "sliders", [24.0, 632.0, 1232.0, 30.0])
        .horizontal(|ui| sliders(ui, &mut center));
    transform
        .map_unchanged(|transform| &mut transform.translation)
        .set_if_neq(center);
}

fn lay_out(page: &mut Ui, canvas: TextureId, chain: &Chain, choices: &mut Choices) {
    let ui = &mut style::part(page, "title", [24.0, 10.0, 1232.0, 56.0]);
    ui.heading("Where does a corner land?");
    ui.weak("Divide by its distance, then scale to pixels. Click a corner to follow it.");

    let y_down = choices.edit("y down", false, |y_down| {
        style::part(page, "origin", [24.0, 72.0, 512.0, 28.0]).horizontal(|ui| {
            ui.label(format!("{PIXELS} × {PIXELS} pixels, with"));
            ui.selectable_value(y_down, false, "y up")
                .on_hover_text("From the bottom left, as in OpenGL.");
            ui.selectable_value(y_down, true, "y down")
                .on_hover_text("From the top left, as in Bevy and in image files.");
        });
    });
    let from_above = choices.edit("from above", false, |from_above| {
        style::part(page, "side", [568.0, 72.0, 688.0, 28.0]).horizontal(|ui| {
            ui.label("Similar triangles, seen");
            ui.selectable_value(from_above, false, "from the side")
                .on_hover_text("Shows how y is worked out.");
            ui.selectable_value(from_above, true, "from above")
                .on_hover_text("Shows how x is worked out.");
        });
    });
    let window_y = if y_down { WindowY::Down } else { WindowY::Up };
    let axis = if from_above { 0 } else { 1 };

    let chain = chain.in_convention(Convention::Bevy, window_y);
    let traces = CORNERS.map(|corner| chain.trace(corner));
    let corner = choices.edit("corner", 2, |corner| {
        *corner %= CORNERS.len();
        let ui = &mut style::part(page, "picture", [24.0, 106.0, 512.0, 512.0]);
        picture::show(ui, canvas, &traces, window_y, corner);
    });
    let ui = &style::part(page, "diagram", [568.0, 106.0, 688.0, 384.0]);
    similar_triangles::diagram(ui, &traces, corner, axis);
    let ui = &mut style::part(page, "formula", [568.0, 502.0, 688.0, 120.0]);
    similar_triangles::formula(ui, &traces[corner], axis, window_y);
}

fn sliders(ui: &mut Ui, center: &mut Vec3) {
    ui.label("Move the box");
    ui.spacing_mut().slider_width = 200.0 * style::scale(ui);
    let ranges = [-1.0..=1.0, -1.0..=1.0, -6.0..=-2.5];
    for ((value, range), (name, color)) in center.as_mut().iter_mut().zip(ranges).zip(style::AXES) {
        ui.add_space(16.0);
        ui.colored_label(color, name);
        let slider = Slider::new(value, range).clamping(SliderClamping::Edits);
        ui.add(slider.fixed_decimals(2));
    }
    ui.add_space(16.0);
    if ui
        .add_enabled(*center != HOME, Button::new("Reset"))
        .clicked()
    {
        *center = HOME;
    }
}
