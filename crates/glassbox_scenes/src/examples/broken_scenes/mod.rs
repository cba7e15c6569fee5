//! A gallery of the ways in which a mesh goes missing, each with its verdict and a button for the fix.
//!
//! The camera has no `Glassbox`: every picture here is Bevy's own.

pub mod scenes;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, ScrollArea, Ui};
use bevy_glassbox::{diagnosis::Finding, inspector::Page, prelude::*};

use crate::{
    Choices,
    kit::{pages, props::Eye, style},
    overlay_camera,
};
use scenes::{BrokenScene, Cast, Symptom};

/// On the camera.
#[derive(Component)]
struct Shown {
    scene: &'static BrokenScene,
    cast: Cast,
}

/// Adds the gallery to an app that has `GlassboxPlugins` and [`scenes::plugin`].
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (setup, open_chosen).chain());
}

fn setup(mut commands: Commands) {
    // The window has a camera of its own, as some scenes break the other one.
    commands.spawn(overlay_camera(2));
    // One scene adds a `Camera2d` with the same samples, and all those of a window must agree.
    commands.spawn((Name::new("Camera"), Camera3d::default(), Msaa::Off, Eye));
    let tooltip = "Choose a mistake, read its verdict and fix it.";
    commands.queue(pages::open_on(Page::new("Gallery", tooltip, show_gallery)));
}

fn open_chosen(world: &mut World) {
    let mut cameras = world.query_filtered::<Entity, With<Eye>>();
    let Ok(camera) = cameras.single(world) else {
        return;
    };
    let choices = world.resource::<Choices>();
    let (title, is_fixed) = (choices.get::<String>("scene"), choices.get("fixed"));
    let all = scenes::all();
    let chosen = all.iter().find(|it| Some(it.title) == title.as_deref());
    let scene = *chosen.unwrap_or(&all[0]);

    let cast = Cast::new(world, camera);
    (scene.spoil)(&mut cast.on(world));
    if is_fixed == Some(true) {
        (scene.fix)(&mut cast.on(world));
    }
    world.entity_mut(camera).insert(Shown { scene, cast });
    world.resource_mut::<Inspector>().selection = Some(Selection::of(cast.subject));
}

fn show_gallery(
    In(mut room): In<Ui>,
    shown: Single<&Shown>,
    mut choices: ResMut<Choices>,
    mut diagnoses: ResMut<Diagnoses>,
    mut commands: Commands,
) {
    let &Shown { scene, cast } = *shown;
    let list = &mut style::side_panel(&mut room, Align::Min, 310.0);
    list.heading("Why can't I see it?");
    let mut chosen = choose(list, scene);

    let ui = &mut style::side_panel(&mut room, Align::Max, 330.0);
    ui.heading(scene.title);
    ui.add_space(6.0);
    diagnoses.ask(cast.camera);
    let diagnosis = diagnoses.latest(cast.camera);
    show_verdict(ui, scene, diagnosis.and_then(|it| it.of(cast.subject)));
    ui.add_space(12.0);
    if choices.get("fixed") == Some(true) {
        chosen = chosen.or(ui.button("Break it again").clicked().then_some(scene));
    } else if ui.button(format!("Fix: {}", scene.remedy)).clicked() {
        choices.set("fixed", true);
        commands.queue(move |world: &mut World| (scene.fix)(&mut cast.on(world)));
    }

    if let Some(chosen) = chosen {
        choices.set("scene", chosen.title);
        choices.set("fixed", false);
        commands.queue(open_chosen);
    }
}

fn choose(ui: &mut Ui, shown: &BrokenScene) -> Option<&'static BrokenScene> {
    let (all, mut chosen) = (scenes::all(), None);
    let height = ui.spacing().interact_size.y;
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, height, all.len(), |ui, rows| {
        for &scene in &all[rows] {
            let row = egui::Button::selectable(scene.title == shown.title, scene.title);
            let row = ui.add(row.truncate());
            if row.on_hover_text(scene.cause.to_string()).clicked() {
                chosen = Some(scene);
            }
        }
    });
    chosen
}

fn show_verdict(ui: &mut Ui, scene: &BrokenScene, verdict: Option<&Verdict>) {
    let Some(verdict) = verdict else {
        ui.label("Measuring...");
        return;
    };
    ui.label(match scene.symptom {
        _ if verdict.is_visible() => format!("It is seen, in {} pixels.", verdict.pixels),
        Symptom::Nothing => "Bevy shows nothing of it.".into(),
        Symptom::TooDark => "Bevy shows it too dark.".into(),
        Symptom::Garbled => "Bevy shows it garbled.".into(),
    });
    for Finding {
        cause, detail, fix, ..
    } in verdict.findings.iter().filter(|_| !verdict.is_visible())
    {
        ui.add_space(4.0);
        ui.colored_label(
            egui::Color32::LIGHT_RED,
            format!("{cause}: {detail}").replace('`', ""),
        );
        ui.label(fix.replace('`', ""));
    }
}
