//! The left panel: what can be added, and what is in the scene.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, ScrollArea, TextEdit, Ui};
use glassbox_scenes::style;

use super::{Builder, Tool, adding, things};
use crate::{
    scene::description::Kind,
    viewer::{dialog, files, shown},
};

const SHAPES: [(Kind, &str); 7] = [
    (Kind::Cube, "Six sides of two triangles each."),
    (Kind::Sphere, "A grid of cells, wrapped into a ball."),
    (Kind::Torus, "A ring."),
    (Kind::Cylinder, "A tube with open ends."),
    (Kind::Cone, "With an open base."),
    (Kind::Plane, "A level square, seen from above only."),
    (Kind::Triangle, "Just one, seen from its front only."),
];

const LIGHTS: [(Kind, &str); 3] = [
    (
        Kind::Sun,
        "Shines the same way everywhere: a directional light.",
    ),
    (
        Kind::Lamp,
        "Shines all round from one place: a point light.",
    ),
    (Kind::Spot, "Shines in a cone."),
];

pub fn show(ui: &mut Ui, world: &mut World, builder: &mut Builder) {
    for (title, kinds) in [("Add a shape", &SHAPES[..]), ("Add a light", &LIGHTS[..])] {
        ui.colored_label(style::ACCENT, title);
        ui.horizontal_wrapped(|ui| {
            for (kind, tooltip) in kinds {
                if ui.button(kind.name()).on_hover_text(*tooltip).clicked() {
                    let added = adding::add(world, kind);
                    builder.choose(world, added);
                    builder.tool = Tool::Things;
                }
            }
        });
        ui.add_space(6.0);
    }
    ui.colored_label(style::ACCENT, "Add a model");
    ui.horizontal(|ui| add_model(ui, world, &mut builder.typed_path));
    ui.add_space(6.0);
    ui.colored_label(style::ACCENT, "In the scene");
    list(ui, world, builder);
}

fn add_model(ui: &mut Ui, world: &mut World, typed: &mut String) {
    let tooltip = "glTF, GLB, OBJ, STL or PLY. You can also drop files on this page.";
    if ui.button("File…").on_hover_text(tooltip).clicked() {
        dialog::show(world, adding::import);
    }
    let field = TextEdit::singleline(typed).hint_text("or a path, and Enter");
    let field = ui.add(field.desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    field.on_hover_text("From the folder that Glassbox was started in.");
    if is_entered && !typed.is_empty() {
        adding::import(world, vec![files::typed_path(&std::mem::take(typed))]);
    }
}

fn list(ui: &mut Ui, world: &mut World, builder: &mut Builder) {
    // The newest first, where it is seen without scrolling.
    let all = Vec::from_iter(things::all(world).into_iter().rev());
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("things").auto_shrink(false);
    list.show_rows(ui, height, all.len(), |ui, rows| {
        for &thing in &all[rows] {
            let name = shown::name_of(world, thing).unwrap_or_default();
            let row = Button::selectable(builder.chosen == Some(thing), name);
            if ui.add(row.truncate()).clicked() {
                builder.choose(world, Some(thing));
            }
        }
    });
}
