//! A gallery of the ways in which a mesh goes missing, each with its verdict and a button for the fix.
//!
//! The camera has no `Glassbox`: every picture here is Bevy's own.

mod scenes;

use bevy::{camera::CameraOutputMode, prelude::*, render::render_resource::BlendState};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};
use bevy_glassbox::{diagnosis::Finding, prelude::*};
use scenes::{BrokenScene, Cast, Symptom};

const WIDTH: f32 = 360.0;

#[derive(Resource)]
struct Gallery {
    scenes: Vec<&'static BrokenScene>,
    shown: usize,
    cast: Cast,
    is_fixed: bool,
}

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            EguiPlugin::default(),
            GlassboxPlugins,
            scenes::plugin,
        ))
        .add_systems(Startup, setup)
        .add_systems(EguiPrimaryContextPass, show_gallery)
        .run();
}

fn setup(world: &mut World) {
    // The window has a camera of its own, as some scenes break the other one.
    world
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    let on_top = Camera {
        order: 2,
        clear_color: Color::NONE.into(),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::Default,
        },
        ..default()
    };
    world.spawn((Camera2d, on_top, Msaa::Off, PrimaryEguiContext));
    let camera = world.spawn((Name::new("Camera"), Camera3d::default())).id();
    let cast = Cast::new(world, camera);
    world.insert_resource(Gallery {
        scenes: scenes::all(),
        shown: 0,
        cast,
        is_fixed: false,
    });
    open(world, 0);
}

fn open(world: &mut World, shown: usize) {
    world.resource_scope(|world, mut gallery: Mut<Gallery>| {
        let cast = Cast::new(world, gallery.cast.camera);
        (gallery.scenes[shown].spoil)(&mut cast.on(world));
        (gallery.shown, gallery.cast, gallery.is_fixed) = (shown, cast, false);
        world.resource_mut::<Inspector>().selection = Some(Selection::of(cast.subject));
    });
}

fn fix(world: &mut World) {
    world.resource_scope(|world, mut gallery: Mut<Gallery>| {
        (gallery.scenes[gallery.shown].fix)(&mut gallery.cast.on(world));
        gallery.is_fixed = true;
    });
}

fn show_gallery(
    mut contexts: EguiContexts,
    mut commands: Commands,
    gallery: Res<Gallery>,
    (mut diagnoses, mut inspector): (ResMut<Diagnoses>, ResMut<Inspector>),
) -> Result {
    let Cast {
        camera, subject, ..
    } = gallery.cast;
    diagnoses.ask(camera);
    let verdict = diagnoses.latest(camera).and_then(|it| it.of(subject));
    let (scene, count) = (gallery.scenes[gallery.shown], gallery.scenes.len());
    let mut chosen = None;

    // The inspector has the verdict too, and needs the room.
    let (corner, offset) = match inspector.open {
        true => (egui::Align2::RIGHT_BOTTOM, [-8.0, -8.0]),
        false => (egui::Align2::LEFT_TOP, [16.0, 16.0]),
    };
    let window = egui::Window::new("Broken scenes")
        .anchor(corner, offset)
        .resizable(false);
    window.show(contexts.ctx_mut()?, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(14.5));
        ui.visuals_mut().override_text_color = Some(egui::Color32::from_gray(225));
        ui.horizontal(|ui| {
            let before = ui.button("⏴").on_hover_text("The scene before").clicked();
            let after = ui.button("⏵").on_hover_text("The next scene").clicked();
            chosen = (before || after)
                .then(|| (gallery.shown + if after { 1 } else { count - 1 }) % count);
            let list = egui::ComboBox::from_id_salt("scenes")
                .width(ui.available_width())
                .height(480.0);
            list.selected_text(scene.title).show_ui(ui, |ui| {
                for (place, it) in gallery.scenes.iter().enumerate() {
                    let label = format!("{}: {}", it.cause, it.title);
                    if ui.selectable_label(place == gallery.shown, label).clicked() {
                        chosen = Some(place);
                    }
                }
            });
        });
        if gallery.is_fixed {
            chosen = chosen.or(ui
                .button("Break it again")
                .clicked()
                .then_some(gallery.shown));
        } else if ui.button(format!("Fix: {}", scene.remedy)).clicked() {
            commands.queue(fix);
        }
        if !inspector.open {
            ui.separator();
            show_verdict(ui, scene, verdict);
            ui.separator();
            if ui.button("Open the inspector (F12)").clicked() {
                inspector.open = true;
            }
        }
    });
    if let Some(chosen) = chosen {
        commands.queue(move |world: &mut World| open(world, chosen));
    }
    Ok(())
}

fn show_verdict(ui: &mut egui::Ui, scene: &BrokenScene, verdict: Option<&Verdict>) {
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
