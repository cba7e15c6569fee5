use crate::{Stage, ui::harness::Harness};
use bevy::prelude::*;
use bevy_egui::egui;
use glassbox_spaces::{Lens, Step, TransformSteps};

impl Harness {
    fn lens(&self) -> Lens {
        Lens::of(self.world.get(self.camera).unwrap()).unwrap()
    }
}

#[test]
fn steps_are_added_reordered_and_removed() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Mesh");
    for step in ["Translate", "Reflect"] {
        harness.click_in_stage("Add a step");
        harness.click(step);
    }
    let origin = |harness: &Harness| {
        let steps = harness.world.get::<TransformSteps>(harness.cube).unwrap();
        steps.matrix().unwrap().transform_point3(Vec3::ZERO)
    };
    assert_eq!(origin(&harness), Vec3::NEG_X);
    harness.click_in_stage("⏷");
    assert_eq!(origin(&harness), Vec3::X);

    harness.click_in_stage("🗙");
    let steps = harness.world.get::<TransformSteps>(harness.cube).unwrap();
    assert_eq!(steps.0, [Step::Translate(Vec3::X)]);
}

#[test]
fn a_scale_of_zero_is_refused_with_its_reason() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Mesh");
    harness.type_in_row(harness.in_stage("Scale"), "0");
    assert!(harness.shows("Not applied: the matrix is singular: it flattens space."));
    assert_eq!(
        harness.world.get::<Transform>(harness.cube).unwrap().scale,
        Vec3::ONE
    );
}

#[test]
fn a_drag_goes_on_after_its_setting_is_marked() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Mesh");
    let start = harness.in_stage("1");
    harness.move_to(start);
    harness.button(start, true);
    for along in [20.0, 40.0, 60.0] {
        harness.move_to(start + egui::vec2(along, 0.0));
    }
    harness.settle();
    let scale = harness.world.get::<Transform>(harness.cube).unwrap().scale;
    assert!(scale.abs_diff_eq(vec3(1.6, 1.0, 1.0), 0.02), "{scale}");
}

#[test]
fn a_field_that_is_entered_and_left_keeps_every_figure() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Mesh");
    let exact = Transform::from_xyz(0.0, 0.0, 1.234_567);
    harness.world.entity_mut(harness.cube).insert(exact);
    harness.settle();
    harness.type_in_row(harness.in_stage("Position"), "1.23");
    assert_eq!(harness.world.get(harness.cube), Some(&exact));
}

#[test]
fn a_frustum_starts_as_the_field_of_view_was() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Lens");
    harness.click_in_stage("Frustum");
    let Lens::Frustum(planes) = harness.lens() else {
        panic!("{:?}", harness.lens());
    };
    let top = 0.1 * 22.5_f32.to_radians().tan();
    assert!((planes.top - top).abs() < 1e-6 && (planes.left + top * 16.0 / 9.0).abs() < 1e-6);

    harness.click_in_stage("Field of view");
    assert!(!harness.settings.lens.is_changed());
}

#[test]
fn isometric_looks_down_the_diagonal_at_the_same_spot() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Lens");
    harness.click_in_stage("Isometric");
    assert!(!harness.lens().is_perspective());
    let eye = harness.world.get::<Transform>(harness.camera).unwrap();
    let diagonal = Vec3::ONE.normalize();
    assert!(eye.back().abs_diff_eq(diagonal, 1e-5));
    assert!(eye.translation.abs_diff_eq(5.0 * diagonal, 1e-4));
}

#[test]
fn far_before_near_is_refused_and_the_lens_stays() {
    let mut harness = Harness::on_cube(Stage::Clip, "Planes");
    let before = harness.lens();
    harness.type_in_row(harness.in_stage("Far"), "0.05");
    assert!(harness.shows("Not applied: near must be less than far."));
    assert_eq!(harness.lens(), before);

    harness.type_in_row(harness.in_stage("Far"), "500");
    assert_eq!(harness.lens().planes(1.0).far, 500.0);
}

#[test]
fn a_zero_field_of_view_is_refused_under_its_own_slider() {
    let mut harness = Harness::on_cube(Stage::Vertex, "Lens");
    harness.type_in_row(harness.in_stage("Angle"), "0");
    let refusal = "Not applied: the field of view must lie between 0° and 180°.";
    let tops = ["Angle", refusal, "Near"].map(|text| harness.in_stage(text).y);
    assert!(tops.is_sorted(), "{tops:?}");

    harness.click_in_stage(crate::ui::widgets::RESET);
    assert!(!harness.settings.lens.is_changed());
}

#[test]
fn the_viewport_stays_inside_its_target() {
    let mut harness = Harness::on_cube(Stage::Clip, "Viewport");
    harness.click_in_stage("Part of the window");
    harness.type_in_row(harness.in_stage("Size"), "5000");
    let camera = harness.world.get::<Camera>(harness.camera).unwrap();
    let viewport = camera.viewport.as_ref().unwrap();
    assert_eq!(viewport.physical_position, uvec2(160, 0));
    assert_eq!(viewport.physical_size, uvec2(960, 720));
}
