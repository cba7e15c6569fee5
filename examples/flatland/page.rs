//! Lays out the window, and holds the camera's controls.

use crate::{
    journey,
    land::{Eye, Land, in_space},
    map::{self, Vertex},
    scene::{Screen, Walls},
    screen::{self, Sight},
    style,
};
use bevy::{ecs::system::SystemParam, prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContexts, PrimaryEguiContext,
    egui::{Slider, Ui},
};
use bevy_glassbox::prelude::*;

#[derive(Default)]
pub struct Choices {
    vertex: Vertex,
    depth_as_distance: bool,
}

/// What the pipeline made of the scene.
#[derive(SystemParam)]
pub struct Pipeline<'w, 's> {
    camera: Single<
        'w,
        's,
        (
            &'static Screen,
            &'static Probe<Pixels>,
            &'static ViewMatrix,
            &'static ProjectionMatrix,
            &'static ViewportMatrix,
        ),
    >,
    walls: Query<'w, 's, (&'static Walls, &'static ModelMatrix)>,
}

impl Pipeline<'_, '_> {
    /// With the model matrix of this shape.
    fn sight(&self, shape: usize) -> Option<Sight<'_>> {
        let (screen, probe, view, projection, viewport) = *self.camera;
        let (_, model) = self.walls.iter().find(|(walls, _)| walls.0 == shape)?;
        Some(Sight {
            chain: Chain::new(model, view, projection, viewport, uvec2(screen.pixels, 1)),
            picture: screen.texture,
            samples: probe.answer().map_or(&[], |pixels| &pixels.samples),
        })
    }
}

pub fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, PrimaryEguiContext));
}

pub fn show(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    inspector: Res<Inspector>,
    pipeline: Pipeline,
    mut land: ResMut<Land>,
    mut choices: Local<Choices>,
) -> Result {
    // The inspector shares this context, and has the window to itself while it is open.
    let ctx = contexts.ctx_mut()?;
    if inspector.open {
        ctx.set_zoom_factor(1.0);
        return Ok(());
    }
    ctx.set_zoom_factor(style::zoom_to_fit(&window));

    if let Some(sight) = pipeline.sight(choices.vertex.shape) {
        let mut edited = land.clone();
        lay_out(&mut style::page(ctx), &sight, &mut edited, &mut choices);
        land.set_if_neq(edited);
    }
    Ok(())
}

fn lay_out(page: &mut Ui, sight: &Sight, land: &mut Land, choices: &mut Choices) {
    style::part(page, "title", [24.0, 12.0, 1232.0, 30.0]).horizontal(|ui| {
        ui.heading("Flatland");
        ui.add_space(8.0);
        ui.weak("Drag the shapes and the eye, and turn them by their rings. Click a corner to follow it. F12 opens the inspector.");
    });
    style::part(page, "controls", [24.0, 48.0, 1232.0, 28.0])
        .horizontal(|ui| controls(ui, &mut land.eye));

    let shape = &land.shapes[choices.vertex.shape];
    let trace = sight
        .chain
        .trace(in_space(shape.corners[choices.vertex.corner]));
    let ui = &mut style::part(page, "journey", [724.0, 86.0, 532.0, 430.0]);
    journey::show(ui, shape.name, &sight.chain, &trace);

    let ui = &mut style::part(page, "screen", [24.0, 522.0, 1232.0, 186.0]);
    let hovered = screen::show(ui, sight, &trace, &mut choices.depth_as_distance);

    let ui = &mut style::part(page, "map", [24.0, 86.0, 680.0, 428.0]);
    map::show(ui, land, &mut choices.vertex, sight, hovered);
    if let Err(error) = land.eye.projection() {
        let ui = &mut style::part(page, "error", [34.0, 92.0, 660.0, 24.0]);
        ui.colored_label(style::CHOSEN, error.to_string());
    }
}

fn controls(ui: &mut Ui, eye: &mut Eye) {
    let field_of_view = Slider::new(&mut eye.field_of_view, 10.0..=150.0).suffix("°");
    let sliders = [
        (
            "Field of view",
            field_of_view.fixed_decimals(0),
            "The angle that the picture spans.",
        ),
        (
            "Near",
            Slider::new(&mut eye.near, 0.1..=8.0).fixed_decimals(1),
            "Whatever is closer is clipped. The picture lies on this line.",
        ),
        (
            "Far",
            Slider::new(&mut eye.far, 1.0..=16.0).fixed_decimals(1),
            "Whatever is farther is clipped.",
        ),
        (
            "Pixels",
            Slider::new(&mut eye.pixels, 4..=256).logarithmic(true),
            "How many rays sample the world.",
        ),
    ];
    for (name, slider, tooltip) in sliders {
        ui.label(name);
        ui.add(slider).on_hover_text(tooltip);
        ui.add_space(20.0);
    }
}
