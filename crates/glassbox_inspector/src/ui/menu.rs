//! The Settings menu, and the dialogs in which settings come and go.

use super::{Inspected, Outcome, files::PathField, theme, widgets};
use crate::settings::UndoRequest;
use bevy::prelude::Msaa;
use bevy_egui::egui::{Button, Key, Label, Margin, RichText, ScrollArea, Ui};
use glassbox_settings::{Preset, Settings};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dialog {
    Save,
    Load,
    Rust,
    Picture,
}

impl Dialog {
    const ALL: [Self; 4] = [Self::Save, Self::Load, Self::Rust, Self::Picture];

    /// Its title, and what it does.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Save => (
                "Save settings",
                "Writes every stage's settings as RON. Transforms, the lens and lights belong to \
                 the scene, and are left out.",
            ),
            Self::Load => (
                "Load settings",
                "Reads every stage's settings from a RON file. A file with a mistake changes \
                 nothing.",
            ),
            Self::Rust => (
                "Copy as Rust",
                "The code that gives a camera the stages' current settings.",
            ),
            Self::Picture => (
                "Save picture",
                "Writes the camera's finished picture as a PNG, at its full size.",
            ),
        }
    }
}

pub struct Menu {
    dialog: Option<Dialog>,
    settings_file: PathField,
    picture_file: PathField,
    /// How the last action in the dialog went.
    result: Option<Result<String, String>>,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            dialog: None,
            settings_file: PathField::new("glassbox.ron"),
            picture_file: PathField::new("glassbox.png"),
            result: None,
        }
    }
}

impl Menu {
    pub fn show(&mut self, ui: &mut Ui, inspected: &mut Inspected, outcome: &mut Outcome) {
        let menu = ui.menu_button("Settings", |ui| self.items(ui, inspected, outcome));
        (menu.response).on_hover_text("Presets, files, and your changes as Rust.");

        if let Some(dialog) = self.dialog {
            let (title, explanation) = dialog.words();
            let mut open = true;
            widgets::dialog(ui, "glassbox_inspector_dialog", title, 440.0)
                .open(&mut open)
                .show(ui.ctx(), |ui| {
                    widgets::note(ui, explanation);
                    self.contents(ui, inspected, dialog);
                });
            self.dialog
                .take_if(|_| !open || ui.input(|input| input.key_pressed(Key::Escape)));
        }
    }

    fn items(&mut self, ui: &mut Ui, inspected: &mut Inspected, outcome: &mut Outcome) {
        ui.set_min_width(190.0);
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new("PRESETS").small().weak());
        let current = inspected.settings.stages();
        for preset in Preset::ALL {
            let button = Button::selectable(current == preset.settings(), preset.name());
            if ui.add(button).on_hover_text(preset.description()).clicked() {
                apply(inspected, preset.settings());
            }
        }
        ui.separator();
        for dialog in Dialog::ALL {
            let (title, tooltip) = dialog.words();
            let button = ui.button(format!("{title}…"));
            if button.on_hover_text(tooltip).clicked() {
                (self.dialog, self.result) = (Some(dialog), None);
            }
        }
        ui.separator();
        let changed = inspected.readings.undo.changed;
        let button = Button::new("Reset all changes").right_text(changed.to_string());
        let tooltip = "Puts every marked setting back to what the app had.";
        if (ui.add_enabled(changed > 0, button).on_hover_text(tooltip)).clicked() {
            inspected.requests.undo = Some(UndoRequest::ResetAll);
        }
        let tooltip = "Puts the panels back where they began. Drag a tab to move one.";
        outcome.reset_layout = ui.button("Reset layout").on_hover_text(tooltip).clicked();
    }

    fn contents(&mut self, ui: &mut Ui, inspected: &mut Inspected, dialog: Dialog) {
        match dialog {
            Dialog::Save => {
                if let Some(path) = self.settings_file.save(ui, "Save") {
                    let saved = inspected.settings.stages().save(&path);
                    let saved = saved.map(|()| format!("Saved {}.", path.display()));
                    self.result = Some(saved.map_err(|why| why.to_string()));
                }
            }
            Dialog::Load => {
                if let Some(path) = self.settings_file.open(ui, "Load") {
                    let loaded = match inspected.lookup.assets {
                        Some(assets) => Settings::load_with(&path, assets),
                        None => Settings::load(&path),
                    };
                    let applied = loaded.map(|settings| apply(inspected, settings));
                    let applied = applied.map(|()| format!("Loaded {}.", path.display()));
                    self.result = Some(applied.map_err(|why| format!("Not loaded: {why}")));
                }
            }
            Dialog::Rust => {
                let code = inspected.settings.stages().to_rust();
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    widgets::well(Margin::same(8)).show(ui, |ui| {
                        ui.take_available_width();
                        let text = RichText::new(code.trim_end()).monospace();
                        ui.add(Label::new(text).selectable(true));
                    });
                });
                if ui.button("Copy").clicked() {
                    ui.ctx().copy_text(code);
                    self.result = Some(Ok("Copied.".to_owned()));
                }
            }
            Dialog::Picture => self.picture_file.save_picture(ui, inspected),
        }
        match &self.result {
            Some(Ok(done)) => _ = ui.colored_label(theme::ACCENT, done),
            Some(Err(why)) => widgets::error(ui, why),
            None => {}
        }
    }
}

fn apply(inspected: &mut Inspected, mut settings: Settings) {
    if inspected.readings.needs_one_sample.is_some() {
        settings.msaa = Msaa::Off;
    }
    inspected.settings.set_stages(settings);
}
