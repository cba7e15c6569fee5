//! The right panel: the tool, and the numbers of what is chosen.

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Label, RichText, ScrollArea, Slider, SliderClamping, Ui};
use glassbox_scenes::style;

use super::{Builder, Tool, change};
use crate::{
    scene::description::{Hex, Object},
    viewer::{
        objects::{self, vertices},
        orbit,
    },
};

pub fn show(ui: &mut Ui, world: &mut World, builder: &mut Builder) {
    ui.horizontal(|ui| {
        ui.colored_label(style::ACCENT, "Move");
        ui.selectable_value(&mut builder.tool, Tool::Things, "Whole things")
            .on_hover_text("Shapes, models and lights.");
        ui.selectable_value(&mut builder.tool, Tool::Vertices, "Vertices")
            .on_hover_text("The corners of a mesh's triangles.");
    });
    ui.separator();
    let label = builder
        .chosen
        .and_then(|it| world.get::<objects::Label>(it));
    let Some((thing, label)) = builder.chosen.zip(label) else {
        ui.weak("Nothing is chosen. Add something on the left, or click it in the picture.");
        return;
    };
    let at_first = label.at_first.clone();
    ui.add(Label::new(RichText::new(&label.name).heading()).truncate());
    ScrollArea::vertical().id_salt("properties").show(ui, |ui| {
        match builder.tool {
            Tool::Things => of_thing(ui, world, thing, &at_first),
            Tool::Vertices => of_vertex(ui, world, builder),
        }
        ui.separator();
        let tooltip = "Takes it out of the scene (the Delete key). Undo brings it back.";
        if ui.button("Delete").on_hover_text(tooltip).clicked() {
            builder.delete(world);
        }
    });
}

fn of_thing(ui: &mut Ui, world: &mut World, thing: Entity, first: &Object) {
    let now = objects::read(world, thing);
    let mut new = now.clone();
    let pace = orbit::distance(world).map_or(0.01, |distance| 0.002 * distance);
    let is_mesh = now.intensity.is_none() || now.roughness.is_some();
    if world.get::<DirectionalLight>(thing).is_none() {
        let words = ("Position", "Where its own origin is.");
        row(ui, words, &mut new.position, first.position, |ui, it| {
            vector(ui, it, pace, "")
        });
    }
    let words = (
        "Rotation",
        "Degrees about each axis. A light shines along its own -z.",
    );
    row(ui, words, &mut new.rotation, first.rotation, |ui, it| {
        vector(ui, it, 0.5, "°")
    });
    if is_mesh {
        let words = (
            "Scale",
            "Along each of its own axes. A negative one mirrors it.",
        );
        row(ui, words, &mut new.scale, first.scale, |ui, scale| {
            vector(ui, scale, 0.01 * scale.abs().max_element(), "");
        });
        if let Some(scale) = &mut new.scale {
            ui.horizontal(|ui| resize(ui, scale));
        }
    }
    let words = (
        "Cells",
        "How finely its surface is cut into triangles, each way.",
    );
    row(ui, words, &mut new.cells, first.cells, |ui, cells| {
        for count in cells.as_mut() {
            ui.add(
                DragValue::new(count)
                    .speed(0.2)
                    .range(1..=256)
                    .clamp_existing_to_range(false),
            );
        }
    });
    let words = ("Colour", "A model takes it only where its file gives none.");
    row(
        ui,
        words,
        &mut new.color,
        first.color,
        |ui, Hex([r, g, b, _])| {
            let mut rgb = [*r, *g, *b];
            ui.color_edit_button_srgb(&mut rgb);
            [*r, *g, *b] = rgb;
        },
    );
    let words = ("Text", "Each letter is one textured square.");
    row(ui, words, &mut new.text, first.text.clone(), |ui, it| {
        _ = ui.text_edit_singleline(it)
    });
    let words = ("Roughness", "From polished to matt.");
    row(ui, words, &mut new.roughness, first.roughness, |ui, it| {
        ui.add(Slider::new(it, 0.0..=1.0).clamping(SliderClamping::Edits));
    });
    let words = (
        "Brightness",
        "Lux for a sun, and lumens for a lamp or a spot.",
    );
    row(ui, words, &mut new.intensity, first.intensity, |ui, it| {
        let speed = 0.01 * it.max(1.0);
        ui.add(
            DragValue::new(it)
                .speed(speed)
                .range(0.0..=1e12)
                .clamp_existing_to_range(false),
        );
    });
    let words = ("Shadows", "Things that it cannot reach stay dark.");
    row(ui, words, &mut new.shadows, first.shadows, |ui, it| {
        _ = ui.checkbox(it, "Casts them")
    });

    if new != now {
        change(world, thing, new.unlike(&now));
    }
}

fn resize(ui: &mut Ui, scale: &mut Vec3) {
    for (text, tooltip, factor) in [
        ("Smaller", "By a fifth.", 0.8),
        ("Larger", "By a quarter.", 1.25),
    ] {
        if ui.button(text).on_hover_text(tooltip).clicked() {
            *scale *= factor;
        }
    }
}

fn of_vertex(ui: &mut Ui, world: &mut World, builder: &mut Builder) {
    let Some(mesh) = builder.mesh else {
        ui.weak("A light has no vertices.");
        return;
    };
    let positions = vertices::positions(world, mesh);
    if let Some((vertex, now)) = builder.vertex.and_then(|it| Some((it, positions.get(it)?))) {
        let label = world.get::<objects::Label>(mesh);
        let first = label.and_then(|it| it.first_positions.get(vertex as usize).copied());
        let words = (
            &*format!("Vertex {vertex}"),
            "Its place in the mesh's own space.",
        );
        let mut new = Some(now);
        row(ui, words, &mut new, first, |ui, it| {
            vector(ui, it, 0.01, "")
        });
        if let Some(to) = new.filter(|&to| to != now) {
            let moving = builder.moving_with(positions, vertex).into_iter();
            let vertices = moving.map(|number| (number, to)).collect();
            change(
                world,
                mesh,
                Object {
                    vertices,
                    ..default()
                },
            );
        }
    } else {
        ui.weak(format!(
            "It has {} vertices. Choose one in the picture.",
            positions.count()
        ));
    }
    ui.checkbox(&mut builder.tears, "Tear it from its neighbours")
        .on_hover_text(
            "A corner is often several vertices in one place, one for each side that meets there. \
         They move together unless this is on.",
        );
}

/// Shows `value` if there is one, with a mark and a reset while it is not what it was at `first`.
fn row<T: PartialEq>(
    ui: &mut Ui,
    (title, tooltip): (&str, &str),
    value: &mut Option<T>,
    first: Option<T>,
    control: impl FnOnce(&mut Ui, &mut T),
) {
    let Some(value) = value else {
        return;
    };
    ui.horizontal(|ui| {
        let first = first.filter(|first| first != value);
        let color = if first.is_some() {
            style::CHOSEN
        } else {
            style::TEXT
        };
        ui.colored_label(color, title).on_hover_text(tooltip);
        if let Some(first) = first
            && ui.small_button("⟲").on_hover_text("Reset it.").clicked()
        {
            *value = first;
        }
    });
    let row = ui.push_id(title, |ui| ui.horizontal(|ui| control(ui, value)));
    row.response.on_hover_text(tooltip);
}

fn vector(ui: &mut Ui, vector: &mut Vec3, speed: f32, suffix: &str) {
    for (value, (axis, color)) in vector.as_mut().iter_mut().zip(style::AXES) {
        ui.colored_label(color, axis);
        // One step of a drag shows in the last place.
        let places = (-speed.log10()).round().clamp(1.0, 6.0) as usize;
        ui.add(
            DragValue::new(value)
                .speed(speed)
                .suffix(suffix)
                .max_decimals(places),
        );
    }
}
