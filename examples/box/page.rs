//! Lays out the window, and holds the controls.

use crate::{
    picture,
    scene::{CORNERS, Canvas, HOME, PIXELS, TheBox},
    similar_triangles, style,
};
use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContexts, PrimaryEguiContext,
    egui::{Button, Slider, SliderClamping, TextureId, Ui},
};
use bevy_glassbox::{
    prelude::*,
    spaces::{Convention, WindowY},
};

pub struct Choices {
    corner: usize,
    window_y: WindowY,
    /// 0 for x, seen from above, or 1 for y, seen from the side.
    axis: usize,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            corner: 2,
            window_y: WindowY::Up,
            axis: 1,
        }
    }
}

pub fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, PrimaryEguiContext));
}

pub fn show(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    inspector: Res<Inspector>,
    camera: Single<(&Canvas, &ViewMatrix, &ProjectionMatrix, &ViewportMatrix)>,
    the_box: Single<(&mut Transform, &ModelMatrix), With<TheBox>>,
    mut choices: Local<Choices>,
) -> Result {
    // The inspector shares this context, and has the window to itself while it is open.
    let ctx = contexts.ctx_mut()?;
    if inspector.open {
        ctx.set_zoom_factor(1.0);
        return Ok(());
    }
    ctx.set_zoom_factor(style::zoom_to_fit(&window));

    let (canvas, view, projection, viewport) = *camera;
    let (transform, model) = the_box.into_inner();
    let chain = Chain::new(model, view, projection, viewport, UVec2::splat(PIXELS));
    let mut center = transform.translation;
    lay_out(
        &mut style::page(ctx),
        canvas.0,
        &chain,
        &mut choices,
        &mut center,
    );
    transform
        .map_unchanged(|transform| &mut transform.translation)
        .set_if_neq(center);
    Ok(())
}

fn lay_out(
    page: &mut Ui,
    canvas: TextureId,
    chain: &Chain,
    choices: &mut Choices,
    center: &mut Vec3,
) {
    let ui = &mut style::part(page, "title", [24.0, 16.0, 1232.0, 60.0]);
    ui.heading("Where does a corner land?");
    ui.weak("Divide by its distance, then scale to pixels. Click a corner to follow it, or press F12 for the inspector.");

    style::part(page, "origin", [24.0, 88.0, 512.0, 28.0]).horizontal(|ui| {
        ui.label(format!("{PIXELS} × {PIXELS} pixels, with"));
        ui.selectable_value(&mut choices.window_y, WindowY::Up, "y up")
            .on_hover_text("From the bottom left, as in OpenGL.");
        ui.selectable_value(&mut choices.window_y, WindowY::Down, "y down")
            .on_hover_text("From the top left, as in Bevy and in image files.");
    });
    style::part(page, "side", [568.0, 88.0, 688.0, 28.0]).horizontal(|ui| {
        ui.label("Similar triangles, seen");
        ui.selectable_value(&mut choices.axis, 1, "from the side");
        ui.selectable_value(&mut choices.axis, 0, "from above");
    });

    let chain = chain.in_convention(Convention::Bevy, choices.window_y);
    let traces = CORNERS.map(|corner| chain.trace(corner));
    let ui = &mut style::part(page, "picture", [24.0, 122.0, 512.0, 512.0]);
    picture::show(ui, canvas, &traces, choices.window_y, &mut choices.corner);
    let ui = &style::part(page, "diagram", [568.0, 122.0, 688.0, 384.0]);
    similar_triangles::diagram(ui, &traces, choices.corner, choices.axis);
    let ui = &mut style::part(page, "formula", [568.0, 520.0, 688.0, 120.0]);
    similar_triangles::formula(ui, &traces[choices.corner], choices.axis, choices.window_y);

    style::part(page, "sliders", [24.0, 664.0, 1232.0, 30.0]).horizontal(|ui| sliders(ui, center));
}

fn sliders(ui: &mut Ui, center: &mut Vec3) {
    ui.label("Move the box");
    ui.spacing_mut().slider_width = 200.0;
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
