use super::{
    coverage::is_on_outline,
    overlay::{border, on_canvas},
    view::Placement,
};
use crate::{
    Selection, Stage,
    ui::{Content, Slot, harness::Harness, history::fixture::*, playback},
};
use bevy::math::{Rect, UVec2, Vec2, vec2};
use bevy_egui::egui;
use glassbox_probe::Shape;
use glassbox_render::FillRule;

/// Long enough for any glide.
fn wait(harness: &mut Harness) {
    (0..40).for_each(|_| harness.settle());
}

/// The part of the viewport in the loupe.
fn region(harness: &Harness) -> Rect {
    match harness.pictures.wanted[&Slot::Loupe].content {
        Content::Look(_, Some(region)) => region,
        other => panic!("{other:?}"),
    }
}

#[test]
fn it_closes_in_on_the_selected_pixel_and_only_then_asks_for_samples() {
    let whole = Harness::on_stage(Stage::Raster);
    assert!(region(&whole).width() > 1279.0);
    assert_eq!(whole.requests.neighborhood, None);

    let mut harness = harness(Stage::Raster);
    wait(&mut harness);
    let region = region(&harness);
    assert!(region.center().distance(vec2(102.5, 102.5)) < 0.01);
    assert!(region.width() < 10.0);
    assert!(harness.requests.neighborhood.unwrap().contains(PIXEL));
}

#[test]
fn it_stays_on_the_selected_pixel_when_the_viewport_is_resized() {
    let mut harness = harness(Stage::Raster);
    wait(&mut harness);
    harness.readings.size *= 2;
    harness.settle();
    assert!(region(&harness).center().distance(vec2(102.5, 102.5)) < 0.01);
}

#[test]
fn a_click_selects_the_middle_of_an_enlarged_pixel() {
    let mut harness = Harness::on_stage(Stage::Raster);
    harness.settings.raster.rows.set(Some(72));
    harness.inspector.pixel = Some(UVec2::new(641, 362));
    wait(&mut harness);
    assert!(region(&harness).center().distance(vec2(645.0, 365.0)) < 0.1);

    let corner = harness.find("Edges").left_bottom();
    harness.click_at(corner + egui::vec2(0.0, 600.0));
    let picked = harness.requests.pick.unwrap();
    assert_eq!(picked % 10, UVec2::splat(5));
    assert!(region(&harness).inflate(5.0).contains(picked.as_vec2()));
}

#[test]
fn the_triangles_can_be_stepped_through_and_played() {
    let mut harness = Harness::on_stage(Stage::Raster);
    harness.readings.counts.as_mut().unwrap().triangles_in_scene = 40;
    let first = |harness: &Harness| harness.settings.assembly.first_triangles.get();
    for (button, expected) in [("−1", Some(39)), ("+1", None), ("+1", Some(1))] {
        harness.click(button);
        assert_eq!(first(&harness), expected);
    }
    harness.click(playback::PLAY);
    wait(&mut harness);
    harness.click(playback::HOLD);
    let held = first(&harness);
    assert!(held > Some(1), "{held:?}");
    wait(&mut harness);
    assert_eq!(first(&harness), held);
}

#[test]
fn a_tie_is_explained_from_both_sides_and_under_each_rule() {
    let mut harness = harness(Stage::Depth);
    assert!(harness.shows("bc 44.000  ca 0  ab 20.000"));
    assert!(harness.shows("A tie on ca, a left edge: this triangle owns it."));

    harness.inspector.selection = Some(Selection {
        triangle: 1,
        ..Selection::of(square(1).entity)
    });
    harness.settle();
    assert!(harness.shows("A tie on ca, a right edge: Square #0 owns it."));

    harness.settings.raster.fill_rule.set(FillRule::Neither);
    harness.settle();
    assert!(harness.mentions("leaves a crack"));
}

#[test]
fn a_line_is_explained_by_its_distance() {
    let mut harness = harness(Stage::Depth);
    harness.history.as_mut().unwrap().fragments[1].shape = Some(Shape::Stroke {
        start: vec2(90.0, 101.0),
        end: vec2(110.0, 101.0),
        radius: 2.0,
        is_round: true,
    });
    harness.settle();
    assert!(harness.shows("Inside: 1.500 px from a line of radius 2."));
}

#[test]
fn a_tie_lies_on_an_edge_and_not_on_its_extension() {
    let corners = [vec2(0.0, 0.0), vec2(4.0, 4.0), vec2(0.0, 4.0)];
    let points = [vec2(1.5, 1.5), vec2(5.5, 5.5), vec2(1.5, 1.5 + 1.0 / 256.0)];
    assert_eq!(
        points.map(|at| is_on_outline(corners, at)),
        [true, false, false]
    );
}

#[test]
fn strokes_have_the_area_of_their_shape() {
    let area = |end: Vec2, radius, is_round| {
        let border = border(Shape::Stroke {
            start: Vec2::ZERO,
            end,
            radius,
            is_round,
        });
        let sides = border.iter().zip(border.iter().cycle().skip(1));
        sides.map(|(a, b)| a.perp_dot(*b)).sum::<f32>().abs() / 2.0
    };
    let pi = std::f32::consts::PI;
    for (area, expected) in [
        (area(Vec2::ZERO, 0.5, false), 1.0),
        (area(vec2(3.0, 4.0), 0.5, false), 5.0),
        (area(Vec2::ZERO, 1.0, true), pi),
        (area(vec2(3.0, 4.0), 1.0, true), 10.0 + pi),
    ] {
        assert!((area - expected).abs() < 0.01, "{area} for {expected}");
    }
}

#[test]
fn a_huge_edge_still_passes_through_its_sample_at_full_zoom() {
    let placement = Placement {
        canvas: egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(400.0, 300.0)),
        grid: UVec2::new(1280, 720),
        centre: vec2(100.5, 100.5),
        scale: 240.0,
    };
    let [from, to] = [-30_000.0, 30_000.0].map(Vec2::splat);
    for end in on_canvas(placement, from, to).unwrap() {
        let offset = end - placement.canvas.center();
        assert!((offset.x - offset.y).abs() < 0.01);
        assert!((offset.length() - 250.0).abs() < 0.1);
    }
    assert_eq!(on_canvas(placement, from, Vec2::ZERO), None);
}
