use crate::{Stage, ui::harness::Harness};
use bevy::prelude::*;
use glassbox_primitives::{Primitive, Topology};
use glassbox_spaces::{Chain, ProjectionMatrix, Space, ViewportMatrix};
use std::f32::consts::FRAC_PI_2;

/// The corner (1, -1, -5) of the classic box, under a 90° lens of 512 x 512 pixels with near at 1.
fn the_box() -> Harness {
    let mut harness = Harness::on_cube(Stage::Assembly, "Memory");
    let corners = [
        vec3(1.0, -1.0, -5.0),
        vec3(1.0, 1.0, -5.0),
        vec3(-1.0, 1.0, -5.0),
    ];
    let face = Primitive::new(Topology::Triangles, corners).mesh().unwrap();
    let face = Mesh3d(harness.meshes.add(face));
    harness.world.entity_mut(harness.cube).insert(face);
    let clip_from_view = Mat4::perspective_infinite_reverse_rh(FRAC_PI_2, 1.0, 1.0);
    let viewport = ViewportMatrix::new(URect::new(0, 0, 512, 512));
    let projection = ProjectionMatrix { clip_from_view };
    harness.chain = Chain::new(
        &default(),
        &default(),
        &projection,
        &viewport,
        uvec2(512, 512),
    );
    harness.settle();
    harness
}

fn click(harness: &mut Harness, text: &str) {
    harness.click_at(harness.places_in("Vertex journey", text)[0]);
}

/// The cells of the `nth` row that has this name.
fn row(harness: &Harness, name: &str, nth: usize) -> Vec<String> {
    let name = harness.places_in("Vertex journey", name)[nth];
    let last_column = harness.places_in("Vertex journey", "w")[0].x - name.x;
    let beside = harness.painted.iter().filter(|painted| {
        let offset = painted.rect.center() - name;
        offset.y.abs() < 5.0 && (10.0..last_column + 8.0).contains(&offset.x)
    });
    beside.map(|painted| painted.text.clone()).collect()
}

#[test]
fn the_worked_example_reads_right_in_each_convention() {
    let mut harness = the_box();
    assert_eq!(
        row(&harness, "Clip", 0),
        ["1.000", "-1.000", "1.000", "5.000"]
    );
    assert_eq!(row(&harness, "Window", 0), ["307.20", "307.20", "0.200"]);
    click(&mut harness, "OpenGL");
    assert_eq!(row(&harness, "NDC", 0), ["0.200", "-0.200", "0.600"]);
    assert_eq!(row(&harness, "Window", 0), ["307.20", "204.80", "0.800"]);
    click(&mut harness, "Direct3D");
    assert_eq!(row(&harness, "Window", 0), ["307.20", "307.20", "0.800"]);
}

#[test]
fn a_translation_moves_the_point_and_not_its_normal() {
    let mut harness = the_box();
    harness.chain.world_from_local = Mat4::from_translation(2.0 * Vec3::X);
    harness.settle();
    assert_eq!(
        row(&harness, "World", 0),
        ["3.000", "-1.000", "-5.000", "1.000"]
    );
    assert_eq!(row(&harness, "World", 1), ["0", "0", "1.000", "0"]);
    // Unreal's: forward, right, up.
    assert_eq!(row(&harness, "World", 2), ["5.000", "3.000", "-1.000"]);
}

#[test]
fn a_row_takes_the_outside_view_there_and_shows_its_step() {
    let mut harness = the_box();
    click(&mut harness, "NDC");
    assert_eq!(harness.inspector.space, Space::Ndc);
    assert!(harness.shows("x / w = 1 / 5 = 0.2\ny / w = -1 / 5 = -0.2\nz / w = 1 / 5 = 0.2"));
}

#[test]
fn a_vertex_moved_level_with_the_eye_has_no_image() {
    let mut harness = the_box();
    click(&mut harness, "Model");
    harness.type_in_row(harness.find("As stored").center(), "0");
    click(&mut harness, "Window");
    assert!(row(&harness, "Window", 0).is_empty());
    assert!(harness.shows("w is 0: the vertex is level with the eye, and has no image."));
}
