use super::{
    CameraChoice, Slot,
    harness::{Harness, entity},
    stage::Stage,
};
use crate::settings::ProjectionKind;
use bevy::prelude::{Msaa, PerspectiveProjection, Projection, UVec2};
use bevy_egui::egui::{Event, Visuals, pos2, vec2};
use glassbox_probe::Look;
use glassbox_render::{CullFaces, LeftToBevy, Rasterizer, Shading};

/// With the legend put away, because its words may be those of a control.
fn on_stage(stage: Stage) -> Harness {
    let mut harness = Harness::new();
    harness.click(stage.name());
    harness.click("Finished");
    harness
}

fn large_look(harness: &Harness) -> Look {
    harness.panels.pictures.wanted[&Slot::Camera].look
}

#[test]
fn the_strip_shows_counts_with_units() {
    let harness = Harness::new();
    for text in [
        "123,456,789",
        "triangles",
        "23,000,000",
        "9.1",
        "ms per frame",
    ] {
        assert!(harness.shows(text), "{text}");
    }
}

#[test]
fn a_card_chooses_the_look_of_the_large_picture() {
    let mut harness = Harness::new();
    assert_eq!(large_look(&harness), Look::Presented);
    harness.click("Depth");
    assert_eq!(large_look(&harness), Look::Depth);
    harness.click("Finished");
    assert_eq!(large_look(&harness), Look::Presented);
    harness.click("Depth stage");
    assert_eq!(large_look(&harness), Look::Depth);
}

#[test]
fn pictures_keep_the_cameras_shape_in_physical_pixels() {
    let mut harness = Harness::new();
    harness.readings.size = UVec2::new(600, 800);
    harness.settle();
    let plain = std::mem::take(&mut harness.panels.pictures.wanted);
    harness.pixels_per_point = 2.0;
    harness.settle();

    assert_eq!(plain.len(), Stage::ALL.len() + 1);
    for (slot, request) in &plain {
        let size = request.size.as_vec2();
        assert!((size.x - 0.75 * size.y).abs() <= 2.0, "{slot:?}: {size}");
        let dense = harness.panels.pictures.wanted[slot].size.as_vec2();
        assert!(dense.abs_diff_eq(2.0 * size, 6.0), "{slot:?}: {dense}");
    }
}

#[test]
fn no_text_is_cut_off_at_1280_by_720() {
    let mut harness = Harness::new();
    for stage in Stage::ALL {
        harness.click(stage.name());
        for painted in harness.painted.iter().filter(|p| !p.text.is_empty()) {
            let (room, rect) = (painted.clip.intersect(harness.window), painted.rect);
            let across = room.left() <= rect.left() && rect.right() <= room.right();
            // The matrices are the one thing to scroll for.
            let down = rect.bottom() <= room.bottom() || stage == Stage::Vertex;
            assert!(across && down, "{stage:?}: {:?} at {rect}", painted.text);
        }
    }
}

#[test]
fn a_tiny_window_asks_for_no_empty_picture() {
    let mut harness = Harness::new();
    for side in [1.0, 40.0, 200.0] {
        harness.window.max = pos2(side, side);
        harness.settle();
        let mut wanted = harness.panels.pictures.wanted.values();
        assert!(wanted.all(|request| request.size.min_element() > 0));
    }
}

#[test]
fn cull_controls_edit_and_reset() {
    let mut harness = on_stage(Stage::Cull);
    assert!(!harness.shows("Reset"));
    harness.click("Front");
    assert_eq!(harness.settings.cull_faces.get(), CullFaces::Front);
    harness.click("Reset");
    assert_eq!(harness.settings.cull_faces.get(), CullFaces::Material);
    assert!(!harness.shows("Reset"));

    harness.click("Cull whole meshes");
    assert!(!harness.settings.cull_instances.get());
    assert!(harness.settings.cull_clusters.get());
    harness.click("Cull groups of triangles");
    assert!(!harness.settings.cull_clusters.get());
}

#[test]
fn raster_controls_edit() {
    let mut harness = on_stage(Stage::Raster);
    harness.click("Compute");
    harness.click("1 per pixel");
    assert_eq!(harness.settings.rasterizer.get(), Rasterizer::Compute);
    assert_eq!(harness.settings.msaa.get(), Msaa::Off);
}

#[test]
fn a_camera_that_needs_one_sample_keeps_it() {
    let mut harness = on_stage(Stage::Raster);
    harness.settings.msaa.follow(Msaa::Off);
    harness.readings.needs_one_sample = Some("Ambient occlusion");
    harness.click("4 per pixel");
    assert_eq!(harness.settings.msaa.get(), Msaa::Off);
    assert!(harness.shows("Ambient occlusion needs one sample per pixel."));
}

#[test]
fn shade_controls_edit() {
    let mut harness = on_stage(Stage::Shade);
    harness.click("Lambert");
    assert_eq!(harness.settings.shading.get(), Shading::Lambert);
    harness.click_at(harness.control("Ambient floor", 65.0));
    let floor = harness.settings.ambient_floor.get();
    assert!((floor - 0.5).abs() < 0.1, "{floor}");
}

#[test]
fn projection_controls_edit() {
    let mut harness = on_stage(Stage::Vertex);
    assert!(!harness.shows("Custom"));
    harness.click_at(harness.control("Field of view", 65.0));
    let degrees = harness
        .settings
        .projection
        .perspective
        .fov
        .get()
        .to_degrees();
    assert!((degrees - 85.0).abs() < 10.0, "{degrees}");

    harness.click("Orthographic");
    let kind = harness.settings.projection.kind.get();
    assert_eq!(kind, ProjectionKind::Orthographic);
    assert!(harness.shows("Height"));
}

#[test]
fn the_near_plane_cannot_be_dragged_to_zero() {
    let mut harness = on_stage(Stage::Clip);
    let (from, to) = (harness.control("Near plane", 65.0), pos2(0.0, 400.0));
    harness.move_to(from);
    harness.button(from, true);
    harness.move_to(to);
    harness.button(to, false);
    assert_eq!(harness.settings.projection.perspective.near.get(), 1e-4);
}

#[test]
fn looking_edits_nothing_even_out_of_range() {
    let mut harness = Harness::new();
    harness.set_projection(Projection::from(PerspectiveProjection {
        fov: 3.1,
        near: 1e-6,
        ..Default::default()
    }));
    for stage in Stage::ALL {
        harness.click(stage.name());
        assert!(!harness.shows("Reset"), "{stage:?}");
    }
    let perspective = &mut harness.settings.projection.perspective;
    assert_eq!(perspective.fov.take_edit(), None);
    assert_eq!(perspective.near.take_edit(), None);
}

#[test]
fn a_custom_projection_is_named_and_can_be_chosen_again() {
    let mut harness = on_stage(Stage::Vertex);
    harness.set_projection(Projection::custom(PerspectiveProjection::default()));
    assert!(!harness.shows("Field of view"));
    harness.click("Perspective");
    assert!(harness.shows("Field of view"));
    harness.click("Custom");
    assert_eq!(
        harness.settings.projection.kind.get(),
        ProjectionKind::Custom
    );
}

#[test]
fn with_bevys_renderer_only_the_colour_pictures_are_asked_for() {
    let mut harness = Harness::new();
    harness.click("Cull");
    harness.click("Bevy");
    assert!(!harness.settings.glassbox.get());
    assert!(harness.shows("Stage pictures and counts need Glassbox."));
    assert_eq!(large_look(&harness), Look::Presented);
    assert_eq!(harness.panels.pictures.wanted.len(), 3);

    harness.click("Front");
    assert_eq!(harness.settings.cull_faces.get(), CullFaces::Material);
}

#[test]
fn the_picker_appears_with_a_second_camera() {
    let mut harness = Harness::new();
    assert!(!harness.shows("Player"));
    harness.cameras.push(CameraChoice {
        entity: entity(1),
        name: "Mirror".to_owned(),
    });
    harness.settle();
    harness.click("Player");
    assert_eq!(harness.click("Mirror").picked_camera, Some(entity(1)));
}

#[test]
fn with_no_camera_it_says_so_and_can_be_closed() {
    let mut harness = Harness::new();
    harness.cameras.clear();
    harness.settle();
    assert!(harness.shows("There is no Camera3d to inspect."));
    assert!(harness.click("Close (F12)").close);
}

#[test]
fn a_large_mesh_list_is_virtual_and_searchable() {
    let mut harness = Harness::new();
    harness.drawn.by_glassbox = (0..100_000).map(entity).collect();
    harness.drawn.by_bevy = vec![(entity(100_000), LeftToBevy::NotOpaque)];
    harness.names.insert(entity(77_777), "Teapot".to_owned());
    assert!(!harness.panels.shows_meshes());

    harness.click("Meshes");
    let reason = format!("Bevy, because {}", LeftToBevy::NotOpaque);
    assert!(harness.panels.shows_meshes());
    assert!(harness.shows("100,000") && harness.shows(&reason));
    assert!(harness.painted.len() < 100);

    harness.click("Search names and reasons");
    harness.frame(vec![Event::Text("TEAP".to_owned())]);
    harness.settle();
    assert!(harness.shows("Teapot") && !harness.shows(&reason));

    harness.click("Cull");
    assert!(!harness.panels.shows_meshes());
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let mut harness = Harness::new();
    let card = harness.find("Clip").center();
    let picture = harness.find("Finished").center() + vec2(300.0, 250.0);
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
fn the_apps_style_is_left_as_it_was() {
    let mut harness = Harness::new();
    harness.ctx.set_visuals(Visuals::light());
    harness.settle();
    assert_eq!(harness.ctx.global_style().visuals, Visuals::light());
}
