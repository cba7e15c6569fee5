//! Lays out the window, and holds the camera's controls.

use super::{
    journey,
    land::{Eye, Land, in_space},
    map::{self, Vertex},
    scene::{self, Screen, Walls},
    screen::{self, Sight},
    style,
};
use crate::Choices;
use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Slider, Ui};
use bevy_glassbox::prelude::*;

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

pub fn show(
    In(mut room): In<Ui>,
    pipeline: Pipeline,
    mut land: Single<&mut Land>,
    mut choices: ResMut<Choices>,
    mut commands: Commands,
) {
    let page = &mut style::page(&mut room);
    let mut edited = land.clone();
    let is_there = |it: &Vertex| {
        (land.shapes.get(it.shape)).is_some_and(|shape| it.corner < shape.corners.len())
    };
    let chosen = choices.get("shape").zip(choices.get("corner"));
    let chosen = chosen.map(|(shape, corner)| Vertex { shape, corner });
    let before = chosen.filter(is_there).unwrap_or_default();
    let mut vertex = before;
    if let Some(sight) = pipeline.sight(vertex.shape) {
        choices.edit("depth as distance", false, |as_distance| {
            lay_out(page, &sight, &mut edited, &mut vertex, as_distance);
        });
    }

    if vertex != before {
        choices.set("shape", vertex.shape);
        choices.set("corner", vertex.corner);
    }
    if land.set_if_neq(edited) {
        choices.set("pixels", land.eye.pixels);
        commands.queue(|world: &mut World| -> Result {
            Ok(world.run_system_cached::<(), _, _>(scene::place)?)
        });
    }
}

fn lay_out(
    page: &mut Ui,
    sight: &Sight,
    land: &mut Land,
    vertex: &mut Vertex,
    as_distance: &mut bool,
) {
    style::part(page, "title", [24.0, 8.0, 1232.0, 30.0]).horizontal(|ui| {
        ui.heading("Flatland");
        ui.add_space(8.0);
        ui.weak("Drag the shapes and the eye, and turn them by their rings. Click a corner to follow it.");
    });
    style::part(page, "controls", [24.0, 42.0, 1232.0, 28.0])
        .horizontal(|ui| controls(ui, &mut land.eye));

    let shape = &land.shapes[vertex.shape];
    let trace = sight.chain.trace(in_space(shape.corners[vertex.corner]));
    let ui = &mut style::part(page, "journey", [724.0, 76.0, 532.0, 412.0]);
    journey::show(ui, shape.name, &sight.chain, &trace);

    let ui = &mut style::part(page, "screen", [24.0, 494.0, 1232.0, 168.0]);
    let hovered = screen::show(ui, sight, &trace, as_distance);

    let ui = &mut style::part(page, "map", [24.0, 76.0, 680.0, 412.0]);
    map::show(ui, land, vertex, sight, hovered);
    if let Err(error) = land.eye.projection() {
        let ui = &mut style::part(page, "error", [34.0, 82.0, 660.0, 24.0]);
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
            Slider::new(&mut eye.pixels, Eye::PIXELS).logarithmic(true),
            "How many rays sample the world.",
        ),
    ];
    for (name, slider, tooltip) in sliders {
        ui.label(name);
        ui.add(slider).on_hover_text(tooltip);
        ui.add_space(20.0);
    }
}
