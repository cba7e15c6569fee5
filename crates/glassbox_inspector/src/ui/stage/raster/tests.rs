use crate::{
    Selection, Stage,
    ui::{harness::Harness, history::fixture::*},
};
use bevy::prelude::Msaa;
use bevy_egui::egui::vec2;
use glassbox_render::{BeyondHardware, FillRule, Raster, RasterMode, Rasterizer};

fn raster(harness: &Harness) -> Raster {
    *harness.world.get(harness.camera).unwrap()
}

#[test]
fn every_switch_reaches_the_camera() {
    let mut harness = Harness::on_stage(Stage::Raster);
    for label in ["Compute", "Neither", "Point", "1 per pixel"] {
        harness.click(label);
    }
    harness.click_at(harness.control("Subpixel bits", 2.0));
    harness.click_at(harness.control("Rows", 2.0));
    let expected = Raster {
        rasterizer: Rasterizer::Compute,
        fill_rule: FillRule::Neither,
        subpixel_bits: 0,
        rows: Some(4),
        mode: RasterMode::Point,
    };
    assert_eq!(raster(&harness), expected);
    assert_eq!(harness.world.get(harness.camera), Some(&Msaa::Off));
}

#[test]
fn the_most_rows_are_the_viewports_own() {
    let mut harness = Harness::on_stage(Stage::Raster);
    let from = harness.control("Rows", 10.0);
    let to = from + vec2(170.0, 0.0);
    harness.move_to(from);
    harness.button(from, true);
    harness.settle();
    assert!(raster(&harness).rows.is_some());
    harness.move_to(to);
    harness.button(to, false);
    harness.settle();
    assert_eq!(raster(&harness).rows, None);
}

#[test]
fn hardware_says_why_it_cannot_honour_a_switch() {
    let mut harness = Harness::on_stage(Stage::Raster);
    let why = format!("instead, because {}", BeyondHardware::FillRule);
    harness.click("Hardware");
    assert!(!harness.mentions(&why));
    harness.click("Both");
    assert!(harness.mentions(&why));
}

#[test]
fn a_camera_that_needs_one_sample_keeps_it() {
    let mut harness = Harness::on_stage(Stage::Raster);
    harness.world.entity_mut(harness.camera).insert(Msaa::Off);
    harness.readings.needs_one_sample = Some("Ambient occlusion");
    harness.click("4 per pixel");
    assert_eq!(harness.settings.msaa.get(), Msaa::Off);
    assert!(harness.shows("Ambient occlusion needs one sample per pixel."));
}

#[test]
fn the_formula_runs_along_the_edge_so_that_inside_is_positive() {
    let mut harness = harness(Stage::Raster);
    assert!(harness.shows("ca = (a - c) × (p - c) = 0\n(-8.0, -8.0) × (-5.5, -5.5)"));
    harness.inspector.selection = Some(Selection {
        triangle: 1,
        ..Selection::of(square(1).entity)
    });
    harness.settle();
    assert!(harness.shows("ca = (c - a) × (p - a) = 0\n(8.0, 8.0) × (2.5, 2.5)"));
}
