mod toolbar;

use super::{
    Comparing, Content, Slot, Tab,
    harness::{Harness, entity},
    selected_vertex::NOTHING_SELECTED,
};
use crate::{Selection, Stage, comparison::Comparison};
use bevy::prelude::{PerspectiveProjection, Projection, UVec2};
use bevy_egui::egui::{Event, Pos2, Visuals, pos2, vec2};
use glassbox_probe::Look;
use glassbox_render::LeftToBevy;
use image::{Rgba, RgbaImage};
use std::sync::Arc;

const CLICK_HINT: &str = "Click the picture to follow a pixel and its triangle.";

impl Harness {
    fn large_look(&self) -> Look {
        match self.pictures.wanted[&Slot::Camera].content {
            Content::Look(look, _) => look,
            Content::Outside(_) => panic!("the Camera panel shows the outside view"),
        }
    }

    fn picture_centre(&self) -> Pos2 {
        let (looks, hint) = (self.find("Finished"), self.find(CLICK_HINT));
        let width = self.pictures.wanted[&Slot::Camera].size.x as f32;
        pos2(
            hint.left() + width / 2.0,
            (looks.bottom() + hint.top()) / 2.0,
        )
    }

    fn choose_in_menu(&mut self, item: &str) {
        self.click("Settings");
        self.click(item);
    }
}

#[test]
fn the_strip_shows_counts_with_units() {
    let harness = Harness::new();
    for text in ["123,456,789", "9.1"] {
        assert!(harness.shows(text), "{text}");
    }
}

#[test]
fn the_large_picture_stays_finished_until_a_stages_own_is_asked_for() {
    let mut harness = Harness::new();
    harness.click("Depth");
    assert_eq!(harness.large_look(), Look::Presented);
    harness.click("Depth");
    assert_eq!(harness.large_look(), Look::Depth);
    harness.click("Cull");
    assert_eq!(harness.large_look(), Look::Facing);
    harness.click("Finished");
    assert_eq!(harness.large_look(), Look::Presented);
}

#[test]
fn pictures_keep_the_cameras_shape_in_physical_pixels() {
    let mut harness = Harness::new();
    harness.readings.size = UVec2::new(600, 800);
    harness.settle();
    let plain = std::mem::take(&mut harness.pictures.wanted);
    harness.pixels_per_point = 2.0;
    harness.settle();

    let thumbnails = Stage::ALL.map(Slot::Thumbnail);
    for slot in thumbnails.iter().chain([&Slot::Camera]) {
        let size = plain[slot].size.as_vec2();
        assert!((size.x - 0.75 * size.y).abs() <= 2.0, "{slot:?}: {size}");
        let dense = harness.pictures.wanted[slot].size.as_vec2();
        assert!(dense.abs_diff_eq(2.0 * size, 6.0), "{slot:?}: {dense}");
    }
}

#[test]
fn no_text_runs_off_the_side_of_its_panel_at_1280_by_720() {
    let mut harness = Harness::new();
    harness.inspector.selection = Some(Selection::of(harness.cube));
    for stage in Stage::ALL {
        harness.inspector.stage = stage;
        harness.settle();
        for painted in harness.painted.iter().filter(|p| !p.text.is_empty()) {
            let (room, rect) = (painted.clip.intersect(harness.window), painted.rect);
            let in_a_picture = harness.pictures.wanted.values().any(|picture| {
                (picture.size.x as f32 - room.width()).abs() <= 1.0
                    && (picture.size.y as f32 - room.height()).abs() <= 1.0
            });
            let across = room.left() <= rect.left() && rect.right() <= room.right();
            assert!(
                across || in_a_picture,
                "{stage:?}: {:?} at {rect}",
                painted.text
            );
        }
    }
}

#[test]
fn the_layout_suits_the_window_and_brings_forward_what_the_stage_needs() {
    let mut harness = Harness::new();
    let shown = |harness: &mut Harness| {
        harness.settle();
        let history = harness.shows("Click the picture to follow a pixel.");
        let bottom = harness.find("Vertex journey").bottom();
        let mut texts = harness.painted.iter();
        let journey = texts.any(|it| it.text == NOTHING_SELECTED && it.rect.top() > bottom);
        (journey, history)
    };
    assert_eq!(shown(&mut harness), (true, false));
    harness.click("Depth");
    assert_eq!(shown(&mut harness), (false, true));
    harness.choose_in_menu("Reset layout");
    assert_eq!(shown(&mut harness), (false, true));
    harness.window.max = pos2(1920.0, 1080.0);
    assert_eq!(shown(&mut harness), (true, true));
}

#[test]
fn a_larger_window_gives_its_room_to_the_pictures() {
    let mut harness = Harness::new();
    let width = |harness: &Harness| harness.pictures.wanted[&Slot::Camera].size.x as f32;
    let small = width(&harness);
    harness.window.max = pos2(1920.0, 1080.0);
    harness.settle();
    assert!(width(&harness) > 1.65 * small);
}

#[test]
fn a_picture_that_fills_a_4k_window_has_a_texel_to_each_pixel() {
    let mut harness = Harness::new();
    (harness.window.max, harness.pixels_per_point) = (pos2(1920.0, 1080.0), 2.0);
    harness.panels.presenter.focus.alone = Some(Tab::Camera);
    harness.settle();
    let size = harness.pictures.wanted[&Slot::Camera].size.as_vec2();
    assert!(size.x > 3000.0, "{size}");
    assert!((size.x - size.y * 16.0 / 9.0).abs() <= 4.0, "{size}");
}

#[test]
fn a_tiny_window_asks_for_no_empty_picture() {
    let mut harness = Harness::new();
    harness.inspector.selection = Some(Selection::of(harness.cube));
    harness.inspector.pixel = Some(UVec2::ZERO);
    for side in [1.0, 40.0, 200.0] {
        harness.window.max = pos2(side, side);
        for stage in Stage::ALL {
            harness.inspector.stage = stage;
            harness.settle();
            let mut wanted = harness.pictures.wanted.values();
            assert!(wanted.all(|request| request.size.min_element() > 0));
        }
    }
}

#[test]
fn looking_edits_nothing_even_out_of_range() {
    let mut harness = Harness::on_stage(Stage::Assembly);
    let extreme = Projection::from(PerspectiveProjection {
        fov: 3.1,
        near: 1e-6,
        ..Default::default()
    });
    harness.world.entity_mut(harness.camera).insert(extreme);
    harness.inspector.selection = Some(Selection::of(harness.cube));
    for stage in Stage::ALL {
        harness.inspector.stage = stage;
        harness.settle();
        let undo = harness.readings.undo;
        assert!(undo.changed == 0 && !undo.can_undo(), "{stage:?}");
    }
}

#[test]
fn a_click_on_the_picture_asks_what_is_at_that_pixel_and_a_drag_does_not() {
    let mut harness = Harness::new();
    let centre = harness.picture_centre();
    harness.move_to(centre);
    harness.button(centre, true);
    harness.move_to(centre + vec2(40.0, 0.0));
    harness.button(centre + vec2(40.0, 0.0), false);
    assert_eq!(harness.requests.pick, None);

    harness.click_at(centre);
    let pixel = harness.requests.pick.unwrap();
    assert!(
        pixel.as_vec2().abs_diff_eq([640.0, 360.0].into(), 25.0),
        "{pixel}"
    );
    assert_eq!(harness.inspector.pixel, Some(pixel));
}

#[test]
fn compare_asks_for_both_pictures_and_reports_on_them() {
    let mut harness = Harness::new();
    harness.click("Compare");
    harness.click("Pause and compare");
    assert!(harness.requests.compare);

    let bevy = RgbaImage::from_pixel(20, 10, Rgba([9, 9, 9, 255]));
    let mut glassbox = bevy.clone();
    glassbox[(3, 3)] = Rgba([99, 9, 9, 255]);
    let comparison = Comparison::new(glassbox, bevy).unwrap();
    harness.readings.comparing = Comparing::Done(Arc::new(comparison));
    harness.settle();
    assert!(harness.shows("Off by more than 4 of 255: 1 of the pixels (0.50%)."));
    harness.click("Difference");
    assert!(harness.shows("32 to 255"));
}

#[test]
fn a_large_entity_list_is_virtual_searchable_and_selects() {
    let mut harness = Harness::new();
    harness.drawn.by_glassbox = (0..100_000).map(entity).collect();
    harness.drawn.by_bevy = vec![(entity(100_000), LeftToBevy::CustomMaterial)];
    harness.names.insert(entity(77_777), "Teapot".to_owned());
    harness.panels.forget_camera();
    harness.settle();
    let reason = format!("Because {}:", LeftToBevy::CustomMaterial);
    assert!(harness.shows("Through Glassbox: 100,000") && harness.shows(&reason));
    assert!(harness.painted.len() < 400);
    assert!(!harness.requests.drawn, "a fresh list needs no probe");

    harness.click("Search");
    harness.frame(vec![Event::Text("TEAP".to_owned())]);
    harness.settle();
    assert!(!harness.shows(&reason));
    harness.click("Teapot");
    assert_eq!(
        harness.inspector.selection,
        Some(Selection::of(entity(77_777)))
    );
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let mut harness = Harness::new();
    let (card, picture) = (harness.find("Clip").center(), harness.picture_centre());
    for (from, to, ours) in [(picture, card, false), (card, picture, true)] {
        harness.move_to(from);
        assert_eq!(harness.outcome.has_pointer, ours);
        harness.button(from, true);
        harness.move_to(to);
        assert_eq!(harness.outcome.has_pointer, ours);
        harness.button(to, false);
        harness.settle();
        assert_eq!(harness.outcome.has_pointer, !ours);
    }
}

#[test]
fn the_apps_caption_is_shown_and_its_style_left_as_it_was() {
    let mut harness = Harness::new();
    harness.ctx.set_visuals(Visuals::light());
    harness.inspector.caption = Some("Drag the near plane.".to_owned());
    harness.settle();
    assert!(harness.shows("Drag the near plane."));
    assert_eq!(harness.ctx.global_style().visuals, Visuals::light());
}
