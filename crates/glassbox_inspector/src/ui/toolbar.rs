//! The top row: settings, undo, the clock, the camera and its renderer, and the way out.

use super::{
    ClockRequest, Inspected, Outcome, Scene, app_menus,
    menu::Menu,
    presenter::{self, Focus},
    theme, widgets,
};
use crate::settings::UndoRequest;
use bevy::prelude::Entity;
use bevy_egui::egui::{
    Align, Button, ComboBox, Key, KeyboardShortcut, Label, Layout, Modifiers, RichText, Ui,
};

/// With less, the row is set closer.
const ROOM_FOR_NAME: f32 = 1000.0;
const ROOM_FOR_PICKER: f32 = 200.0;

const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);

pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    inspected: Option<&mut Inspected>,
    menu: &mut Menu,
    focus: &mut Focus,
    outcome: &mut Outcome,
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            outcome.close = !scene.pages.iter().any(|(_, page)| page.is_home) && close(ui, scene);
            outcome.picked_page = pages(ui, scene);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.shrink_clip_rect(ui.max_rect().expand(2.0));
                let picker = f32::from(scene.cameras.len() > 1) * ROOM_FOR_PICKER;
                if ui.available_width() > ROOM_FOR_NAME + picker {
                    ui.label(RichText::new("Glassbox").size(16.0).strong());
                    ui.add_space(6.0);
                } else {
                    ui.skip_ahead_auto_ids(1);
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.spacing_mut().button_padding.x = 5.0;
                }
                app_menus::menus(ui, scene.app_menus, outcome);
                let Some(inspected) = inspected else {
                    return;
                };
                menu.show(ui, inspected, outcome);
                presenter::menu(ui, inspected.inspector, focus);
                undo_and_redo(ui, inspected);
                ui.separator();
                clock(ui, inspected);
                ui.separator();
                if scene.cameras.len() > 1 {
                    outcome.picked_camera = camera_picker(ui, scene, inspected.camera);
                    ui.separator();
                }
                // Large text leaves no room for it.
                if !inspected.inspector.presenting || inspected.is_preview() {
                    renderer(ui, inspected);
                }
            });
        });
    });
}

fn close(ui: &mut Ui, scene: &Scene) -> bool {
    let text = match scene.toggle_key {
        Some(key) => format!("Close ({key:?})"),
        None => "Close".to_owned(),
    };
    let tooltip = "Back to the app. Your changes stay.";
    ui.button(text).on_hover_text(tooltip).clicked()
}

/// From right to left, as the row runs.
fn pages(ui: &mut Ui, scene: &Scene) -> Option<Option<Entity>> {
    if scene.pages.is_empty() {
        return None;
    }
    let of_app = scene.pages.iter().rev();
    let mut all: Vec<_> =
        (of_app.map(|(at, page)| (Some(*at), page.title, page.tooltip))).collect();
    all.push((None, "Stages", "Every stage of the pipeline."));
    let picked = widgets::segments(ui, scene.page, &all);
    ui.separator();
    picked
}

/// They work also while a panel fills the screen and hides the buttons.
pub fn undo_keys(ui: &Ui, inspected: &mut Inspected) {
    for (request, shortcut) in [(UndoRequest::Undo, UNDO), (UndoRequest::Redo, REDO)] {
        // A text field has its own undo.
        if !ui.ctx().text_edit_focused() && ui.input_mut(|it| it.consume_shortcut(&shortcut)) {
            inspected.requests.undo = Some(request);
        }
    }
}

fn undo_and_redo(ui: &mut Ui, inspected: &mut Inspected) {
    let undo = inspected.readings.undo;
    for (request, text, possible, shortcut) in [
        (UndoRequest::Undo, "Undo", undo.can_undo(), UNDO),
        (UndoRequest::Redo, "Redo", undo.can_redo(), REDO),
    ] {
        let keys = ui.ctx().format_shortcut(&shortcut);
        let button = ui.add_enabled(possible, Button::new(text));
        let button = button.on_hover_text(format!("{text} one change, in any panel ({keys})."));
        if button.clicked() {
            inspected.requests.undo = Some(request);
        }
    }
}

fn clock(ui: &mut Ui, inspected: &mut Inspected) {
    let paused = inspected.readings.paused;
    let (text, request) = match paused {
        true => ("Resume", ClockRequest::Resume),
        false => ("Pause", ClockRequest::Pause),
    };
    let button = Button::new(text).selected(paused);
    let button = ui.add(button.min_size([66.0, 0.0].into()));
    let tooltip = "Stops or starts the app's virtual time. Frames are still drawn while it stands, \
        so every change shows.";
    if button.on_hover_text(tooltip).clicked() {
        inspected.requests.clock = Some(request);
    }
    let tooltip = "Moves the scene on by 1/60 of a second, and pauses it.";
    if ui.button("Step").on_hover_text(tooltip).clicked() {
        inspected.requests.clock = Some(ClockRequest::Step);
    }
}

fn camera_picker(ui: &mut Ui, scene: &Scene, current: Entity) -> Option<Entity> {
    let shown = scene.cameras.iter().find(|camera| camera.entity == current);
    let mut picked = current;
    ui.scope(|ui| {
        ui.set_max_width(150.0);
        ComboBox::from_id_salt("camera")
            .selected_text(shown.map_or("", |camera| &camera.name))
            .truncate()
            .show_ui(ui, |ui| {
                for camera in scene.cameras {
                    ui.selectable_value(&mut picked, camera.entity, &camera.name);
                }
            })
            .response
            .on_hover_text("The camera that every panel shows and edits.");
    });
    (picked != current).then_some(picked)
}

fn renderer(ui: &mut Ui, inspected: &mut Inspected) {
    let glassbox = &mut inspected.settings.glassbox;
    let tooltip = "Who draws this camera's meshes. With default settings, both give one picture.";
    widgets::label(ui, "Drawn by", tooltip, glassbox);
    let alternatives = [
        (true, "Glassbox", "Your changes show in the app's window."),
        (false, "Bevy", "Your changes show only in a preview, here."),
    ];
    if let Some(on) = widgets::segments(ui, glassbox.get(), &alternatives) {
        glassbox.set(on);
    }
    widgets::reset(ui, glassbox);
    if inspected.is_preview() {
        let text = "Stages act on a preview.";
        let tooltip = "Bevy's picture stays as it is. But transforms, meshes, lights, the lens and \
            the number of samples are the scene's own, so changing them changes both.";
        let label = Label::new(RichText::new(text).color(theme::NOTICE)).truncate();
        ui.add(label).on_hover_text(tooltip);
    }
}
