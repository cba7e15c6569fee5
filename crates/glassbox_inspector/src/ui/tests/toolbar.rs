use crate::ui::{
    CameraChoice, ClockRequest,
    harness::{Harness, entity},
};
use bevy::prelude::Msaa;
use bevy_egui::egui::{Event, Key, Modifiers, vec2};
use glassbox_probe::Look;
use glassbox_render::{Glassbox, Shading};
use glassbox_settings::{Preset, Settings};
use std::path::Path;

impl Harness {
    fn stages(&self) -> Settings {
        Settings::of(self.world.entity(self.camera))
    }

    fn type_settings_path(&mut self, path: &Path) {
        self.click("glassbox.ron");
        self.press(Key::A, Modifiers::COMMAND);
        self.frame(vec![Event::Text(path.display().to_string())]);
        self.settle();
    }
}

#[test]
fn with_bevys_renderer_the_picture_is_a_labelled_preview() {
    let mut harness = Harness::new();
    harness.click("Bevy");
    assert!(!harness.world.entity(harness.camera).contains::<Glassbox>());
    assert!(harness.shows("Preview only"));
    assert_eq!(harness.large_look(), Look::Shaded);
    harness.click("Bevy's");
    assert!(!harness.shows("Preview only"));
    assert_eq!(harness.large_look(), Look::Presented);
}

#[test]
fn the_clock_buttons_ask_for_what_they_say() {
    let mut harness = Harness::new();
    for (paused, text, request) in [
        (false, "Pause", ClockRequest::Pause),
        (true, "Step", ClockRequest::Step),
        (true, "Resume", ClockRequest::Resume),
    ] {
        harness.readings.paused = paused;
        harness.settle();
        harness.click(text);
        assert_eq!(harness.requests.clock, Some(request));
    }
}

#[test]
fn a_preset_is_one_step_to_undo() {
    let mut harness = Harness::new();
    harness.choose_in_menu("Console");
    assert_eq!(harness.stages(), Preset::Console.settings());
    harness.press(Key::Z, Modifiers::COMMAND);
    assert_eq!(harness.stages(), Settings::default());
    harness.click("Redo");
    assert_eq!(harness.stages(), Preset::Console.settings());
}

#[test]
fn a_preset_leaves_one_sample_to_a_camera_that_needs_it() {
    let mut harness = Harness::new();
    harness.choose_in_menu("Textbook");
    harness.readings.needs_one_sample = Some("Ambient occlusion");
    harness.click("Settings");
    let above_textbook = harness.find("Textbook").center() - vec2(0.0, 24.0);
    harness.click_at(above_textbook);
    assert_eq!(harness.stages().shading, Shading::default());
    assert_eq!(harness.stages().msaa, Msaa::Off);
}

#[test]
fn a_bad_settings_file_is_refused_with_its_line_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("look.ron");
    let text = "(version: 1, shading: Lambert,\nsparkle: 3)";
    std::fs::write(&path, text).unwrap();
    let mut harness = Harness::new();
    harness.choose_in_menu("Load settings…");
    harness.type_settings_path(&path);
    harness.press(Key::Enter, Modifiers::NONE);
    let mut all = harness.painted.iter().map(|painted| &painted.text);
    assert!(all.any(|text| text.starts_with("Not loaded") && text.contains("line 2")));
    assert_eq!(harness.stages(), Settings::default());

    harness.choose_in_menu("Save settings…");
    harness.click("Save");
    harness.click("Keep it");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    harness.click("Save");
    harness.click("Replace");
    assert_eq!(Settings::load(&path), Ok(Settings::default()));
}

#[test]
fn the_rust_dialog_shows_the_current_settings() {
    let mut harness = Harness::new();
    harness.choose_in_menu("Textbook");
    harness.choose_in_menu("Copy as Rust…");
    assert!(harness.shows(Preset::Textbook.settings().to_rust().trim_end()));
}

#[test]
fn the_picker_appears_with_a_second_camera() {
    let mut harness = Harness::new();
    assert!(!harness.shows("Player"));
    harness.cameras.push(CameraChoice {
        entity: entity(99),
        name: "Mirror".to_owned(),
    });
    harness.settle();
    harness.click("Player");
    assert_eq!(harness.click("Mirror").picked_camera, Some(entity(99)));
}

#[test]
fn with_no_camera_it_says_so_and_can_be_closed() {
    let mut harness = Harness::new();
    harness.cameras.clear();
    harness.settle();
    assert!(harness.shows("There is no Camera3d to inspect."));
    assert!(harness.click("Close (F12)").close);
}
