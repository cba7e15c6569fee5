use super::samples::FRAGMENT;
use crate::{
    Stage,
    ui::{harness::Harness, widgets::RESET},
};
use bevy_egui::egui::{Event, vec2};
use glassbox_render::{Program, ProgramError, ProgramErrors, Programs};

fn editor() -> Harness {
    let mut harness = Harness::on_stage(Stage::Shade);
    harness.click("Code");
    harness
}

fn programs(harness: &Harness) -> &Programs {
    harness.world.get(harness.camera).unwrap()
}

fn text(text: &str) -> Option<Program> {
    Some(Program::Text(text.to_owned()))
}

fn choose(harness: &mut Harness, entry: &str) {
    harness.click_at(harness.control("Program", 20.0));
    harness.click(entry);
}

/// Types at the end of the plain program, and returns the whole text.
fn append(harness: &mut Harness, typed: &str) -> String {
    let code = harness.find(Programs::PLAIN_FRAGMENT);
    harness.click_at(code.right_bottom() + vec2(0.0, 10.0));
    harness.frame(vec![Event::Text(typed.to_owned())]);
    harness.settle();
    format!("{}{typed}", Programs::PLAIN_FRAGMENT)
}

#[test]
fn a_sample_becomes_the_cameras_program_until_it_is_reset() {
    let mut harness = editor();
    assert_eq!(programs(&harness), &Programs::default());
    choose(&mut harness, FRAGMENT[0].name);
    assert_eq!(programs(&harness).fragment, text(FRAGMENT[0].text));
    assert_eq!(programs(&harness).vertex, None);
    assert!(harness.shows(FRAGMENT[0].text));

    harness.click(RESET);
    assert_eq!(programs(&harness), &Programs::default());
}

#[test]
fn typed_text_runs_and_outlasts_a_look_at_a_sample() {
    let mut harness = editor();
    let typed = append(&mut harness, "// mine");
    assert_eq!(programs(&harness).fragment, text(&typed));
    choose(&mut harness, FRAGMENT[1].name);
    assert!(!harness.shows(&typed));
    choose(&mut harness, "Yours");
    assert_eq!(programs(&harness).fragment, text(&typed));
}

#[test]
fn only_this_programs_mistake_is_shown() {
    let mut harness = editor();
    let mistake = |line| ProgramError {
        line,
        column: 12,
        message: "no such name".to_owned(),
    };
    harness.program_errors = Some(ProgramErrors {
        vertex: Some(mistake(1)),
        fragment: Some(mistake(2)),
    });
    harness.settle();
    assert!(harness.shows("Line 2: no such name"));
    assert!(!harness.shows("Line 1: no such name"));
}

#[test]
fn a_slider_moves_one_parameter() {
    let mut harness = editor();
    harness.click_at(harness.control("Parameters", 20.0));
    let [x, rest @ ..] = programs(&harness).parameters.to_array();
    assert!((-1.0..-0.5).contains(&x), "{x}");
    assert_eq!(rest, [0.0; 3]);
}

#[test]
fn the_enlarged_editor_edits_too() {
    let mut harness = editor();
    let narrow = harness.find(Programs::PLAIN_FRAGMENT);
    harness.click("Enlarge");
    assert!(harness.find(Programs::PLAIN_FRAGMENT).width() > narrow.width());
    let typed = append(&mut harness, "// wide");
    assert_eq!(programs(&harness).fragment, text(&typed));
}

#[test]
fn a_mistake_stays_in_view_in_a_small_window() {
    let mut harness = editor();
    harness.window.max.y = 640.0;
    harness
        .settings
        .programs
        .fragment
        .set(text(&"\n".repeat(50)));
    let mistake = ProgramError {
        line: 1,
        column: 1,
        message: "no function".to_owned(),
    };
    harness.program_errors = Some(ProgramErrors {
        fragment: Some(mistake),
        vertex: None,
    });
    harness.settle();
    let shown = (harness.painted.iter()).find(|it| it.text == "Line 1: no function");
    assert!(shown.is_some_and(|it| it.clip.contains_rect(it.rect)));
}
