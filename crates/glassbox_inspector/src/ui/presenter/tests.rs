use crate::{
    Card, GuideRequest, GuideTour, Stage,
    ui::{Tab, harness::Harness, playback},
};
use bevy_egui::egui::{Color32, Key, Modifiers, Rgba};

#[test]
fn presenting_doubles_a_full_hd_window_and_gives_the_zoom_back() {
    let mut harness = Harness::new();
    harness.window.max = [1920.0, 1080.0].into();
    harness.inspector.presenting = true;
    harness.frame(Vec::new());
    // As bevy_egui does, once the zoom is known.
    harness.window.max = [960.0, 540.0].into();
    harness.settle();
    assert_eq!(harness.ctx.zoom_factor(), 2.0);

    harness.press(Key::PageDown, Modifiers::NONE);
    harness.press(Key::PageDown, Modifiers::NONE);
    harness.press(Key::PageUp, Modifiers::NONE);
    assert_eq!(harness.inspector.stage, Stage::Vertex);
    harness.press(Key::F5, Modifiers::NONE);
    assert_eq!(harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn every_page_key_of_a_slow_frame_counts() {
    let mut harness = Harness::new();
    harness.inspector.presenting = true;
    harness.press_in_one_frame(&[Key::PageDown; 2], Modifiers::NONE);
    assert_eq!(harness.inspector.stage, Stage::Clip);

    harness.guide.tour = Some(GuideTour {
        steps: vec![String::new(); 5],
        current: Some((1, Card::default())),
        ..GuideTour::default()
    });
    harness.settle();
    for (key, presses, step) in [
        (Key::PageDown, 2, 3),
        (Key::PageDown, 9, 4),
        (Key::PageUp, 2, 0),
    ] {
        harness.press_in_one_frame(&vec![key; presses], Modifiers::NONE);
        assert_eq!(harness.outcome.guide, [GuideRequest::GoTo(step)]);
    }
    assert_eq!(harness.inspector.stage, Stage::Clip);
}

#[test]
fn playing_and_undoing_go_on_while_one_panel_fills_the_screen() {
    let mut harness = Harness::new();
    harness.readings.counts.as_mut().unwrap().triangles_in_scene = 40;
    harness.panels.presenter.focus.alone = Some(Tab::Loupe);
    harness.settle();
    let first = |harness: &Harness| harness.settings.assembly.first_triangles.get();
    harness.click("−1");
    assert_eq!(first(&harness), Some(39));
    harness.press(Key::Z, Modifiers::COMMAND);
    assert_eq!(first(&harness), None);

    harness.click(playback::PLAY);
    (0..20).for_each(|_| harness.settle());
    assert!(first(&harness) > Some(0));
}

#[test]
fn the_panel_under_the_pointer_fills_the_screen_until_escape() {
    let mut harness = Harness::new();
    harness.move_to(harness.find("Guides").center());
    harness.press(Key::F6, Modifiers::NONE);
    assert!(!harness.shows("Undo") && !harness.shows("Finished"));
    assert!(harness.find("Window").center().x > 1100.0);

    harness.press(Key::Escape, Modifiers::NONE);
    assert!(harness.shows("Undo") && harness.shows("Finished"));
}

#[test]
fn a_slide_is_of_its_panel_alone_and_without_the_dialog() {
    let mut harness = Harness::new();
    let (inside, outside) = (harness.find("Guides"), harness.find("Finished"));
    harness.move_to(inside.center());
    harness.press(Key::F7, Modifiers::NONE);
    let button = harness.find("Save as PNG").center();
    harness.move_to(button);
    harness.button(button, true);
    harness.button(button, false);
    let slide = (0..10).find_map(|_| {
        harness.frame(Vec::new());
        harness.outcome.slide.take()
    });

    let region = slide.unwrap().region.as_rect();
    let holds = |at: bevy_egui::egui::Pos2| region.contains([at.x, at.y].into());
    assert!(holds(inside.center()) && !holds(outside.center()));
    assert!(!harness.shows("Save as PNG"));
}

#[test]
fn text_of_the_light_theme_has_a_contrast_of_four_and_a_half() {
    use crate::ui::theme::*;
    let luminance = |dark: Color32| {
        let (_, light) = LIGHT.iter().find(|(other, _)| *other == dark).unwrap();
        let linear = Rgba::from(*light);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
    };
    let inks = [TEXT, STRONG, MUTED, ACCENT, NOTICE, ERROR, CUT];
    for ink in inks.into_iter().chain(AXES.map(|(_, color)| color)) {
        for paper in [PANEL, BACKDROP] {
            let contrast = (luminance(paper) + 0.05) / (luminance(ink) + 0.05);
            assert!(contrast >= 4.5, "{ink:?} on {paper:?}: {contrast}");
        }
    }
}
