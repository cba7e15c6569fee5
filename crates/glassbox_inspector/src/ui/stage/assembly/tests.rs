use super::controls::FIXED_TRIANGLES;
use crate::{Stage, ui::harness::Harness};
use bevy::{mesh::PrimitiveTopology, prelude::*};
use glassbox_primitives::{ParametricSurface, SurfaceShape};
use glassbox_render::Assembly;

fn first_triangles(harness: &Harness) -> Option<u64> {
    harness
        .world
        .get::<Assembly>(harness.camera)
        .unwrap()
        .first_triangles
}

#[test]
fn playing_lets_in_each_triangle_in_turn_and_ends_with_all() {
    let mut harness = Harness::on_cube(Stage::Assembly, "Joining");
    harness.readings.counts.as_mut().unwrap().triangles_in_scene = 3;
    harness.settle();
    harness.click(crate::ui::playback::PLAY);
    let mut seen = Vec::new();
    for _ in 0..60 {
        seen.push(first_triangles(&harness));
        harness.frame(Vec::new());
    }
    seen.dedup();
    assert_eq!(seen, [Some(0), Some(1), Some(2), None]);
    assert!(harness.shows(crate::ui::playback::PLAY));
}

#[test]
fn another_topology_joins_the_same_indices() {
    let mut harness = Harness::on_cube(Stage::Assembly, "Joining");
    harness.click_in_stage("Triangles");
    harness.click("Lines");
    let mesh = harness.world.get::<Mesh3d>(harness.cube).unwrap();
    let mesh = harness.meshes.get(mesh).unwrap();
    assert_eq!(mesh.primitive_topology(), PrimitiveTopology::LineList);
    assert!(
        harness.shows("line 0\n= indices[0, 1]\n= vertices 0, 1") && harness.shows("Line width")
    );
}

#[test]
fn a_surface_is_cut_anew_and_another_mesh_says_what_it_lacks() {
    let mut harness = Harness::on_cube(Stage::Assembly, "Joining");
    assert!(harness.shows(FIXED_TRIANGLES));
    let ball = ParametricSurface::new(SurfaceShape::Sphere { radius: 1.0 }, uvec2(8, 16));
    harness.world.entity_mut(harness.cube).insert(ball);
    harness.settle();
    harness.type_in_row(harness.in_stage("Cells in v"), "5");
    let ball = harness.world.get::<ParametricSurface>(harness.cube);
    assert_eq!(ball.unwrap().cells, uvec2(8, 5));
    assert!(!harness.shows(FIXED_TRIANGLES));
}

#[test]
fn a_click_on_a_vertex_selects_a_corner_that_uses_it() {
    let mut harness = Harness::on_cube(Stage::Assembly, "Vertices");
    harness.click_in_stage("3");
    // A face is 0-1-2 and 2-3-0.
    let selection = harness.inspector.selection.unwrap();
    assert_eq!((selection.triangle, selection.corner), (1, 1));
}

#[test]
fn a_cube_takes_what_its_24_vertices_and_36_indices_need() {
    let harness = Harness::on_cube(Stage::Assembly, "Memory");
    assert!(harness.shows(&format!("{} bytes", 24 * (12 + 12 + 8) + 36 * 4)));
}
