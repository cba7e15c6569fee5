use super::*;
use crate::{Stage, ui::harness::Harness};
use glassbox_render::Clip;

#[test]
fn each_convention_has_its_own_near_and_far() {
    let verdict = |z, convention| {
        let (clip, sides) = (Vec4::new(0.0, 0.0, z, 2.0), Clip::default().sides);
        let mut planes = ClipPlane::ALL.into_iter();
        planes.find_map(|plane| beyond(plane, clip, sides, convention))
    };
    assert_eq!(
        verdict(3.0, Convention::Bevy).unwrap(),
        "z = 3 > 2: out, by near"
    );
    assert_eq!(
        verdict(3.0, Convention::OpenGl).unwrap(),
        "z = 3 > 2: out, by far"
    );
    assert_eq!(
        verdict(-1.0, Convention::Direct3d).unwrap(),
        "z = -1 < 0: out, by near"
    );
    assert_eq!(verdict(-1.0, Convention::OpenGl), None);
}

#[test]
fn a_side_plane_stops_short_of_its_opposite_and_resets_alone() {
    let mut harness = Harness::on_cube(Stage::Clip, "Planes");
    let sides = |harness: &Harness| harness.world.get::<Clip>(harness.camera).unwrap().sides;
    harness.type_in_row(harness.in_stage("Right"), "0.25");
    harness.type_in_row(harness.in_stage("Left"), "0.75");
    assert_eq!(
        sides(&harness),
        Rect::new(0.25 - LEAST_GAP, -1.0, 0.25, 1.0)
    );
    harness.click_in_stage(widgets::RESET);
    assert_eq!(sides(&harness), Rect::new(-1.0, -1.0, 0.25, 1.0));
}
