use crate::{Stage, ui::harness::Harness};
use bevy::prelude::*;
use glassbox_probe::{Fate, TracedCorner, TracedTriangle, TriangleReport};
use glassbox_render::{Cull, CullFaces, Winding};

#[test]
fn the_culling_camera_stays_where_it_was_frozen() {
    let mut harness = Harness::on_cube(Stage::Cull, "Culling");
    for control in ["Front", "Clockwise", "Cull from here", "➡"] {
        harness.click_in_stage(control);
    }
    let cull = harness.world.get::<Cull>(harness.camera).unwrap();
    assert_eq!(
        (cull.faces, cull.front),
        (CullFaces::Front, Winding::Clockwise)
    );
    let frozen = cull.frozen.unwrap().view_from_world.inverse().w_axis;
    assert_eq!(frozen, vec4(0.0, 0.0, 5.0, 1.0));
    let (sin, cos) = 20_f32.to_radians().sin_cos();
    let eye = harness.world.get::<Transform>(harness.camera).unwrap();
    assert!(eye.translation.abs_diff_eq(5.0 * vec3(sin, 0.0, cos), 1e-4));
}

#[test]
fn a_clockwise_triangle_has_a_negative_area_and_a_normal_that_points_away() {
    let mut harness = Harness::on_cube(Stage::Cull, "Winding");
    let corners = [Vec3::ZERO, 2.0 * Vec3::Y, 3.0 * Vec3::X].map(|world| TracedCorner {
        world,
        clip: world.extend(5.0),
        ..default()
    });
    harness.report = Some(TriangleReport {
        id: harness.inspector.selection.unwrap().triangle_id(),
        triangle: Some(TracedTriangle {
            corners,
            fate: Fate::BackFacing,
            is_front: false,
            signed_area: Some(-300.0),
            polygon: Vec::new(),
        }),
    });
    harness.settle();
    assert!(harness.shows("area = ½ (b - a) × (c - a)\n= -300 px²: back"));
    assert!(harness.shows("It runs clockwise. It is dropped: it faces the culled way."));
    assert_eq!(harness.places_in("Stage", "-6").len(), 1);
}
