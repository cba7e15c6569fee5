use std::fs;

use bevy::prelude::*;
use bevy_glassbox::{inspector::Notice, prelude::*};
use tempfile::TempDir;

use crate::{
    testing::{TETRAHEDRON, Target, User},
    tour::{Session, file::Tour, watches::WATCHES},
    viewer::shown,
};

const VERSION_1: &str = include_str!("version-1.ron");

#[test]
fn a_file_of_version_1_opens() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sample.ron");
    fs::create_dir(folder.path().join("models")).unwrap();
    fs::write(folder.path().join("models/part.obj"), TETRAHEDRON).unwrap();
    fs::write(&path, VERSION_1).unwrap();
    let mut user = User::new();
    // The sample's viewport is a share of the window, to which this camera does not draw.
    let target = user.target(uvec2(1280, 720)).unwrap();
    user.world_mut().insert_resource(Target(target));
    user.drop_file(&path);

    assert_eq!(user.notice(), None);
    assert!(user.shows("Two\nlines, with \"quotes\".") && user.shows("Choose Gouraud."));
    assert!(user.shows("All panels (Esc)") && user.shows("Culled by"));
    let ball = shown::find(user.world_mut(), "Ball").unwrap();
    assert!(shown::find(user.world_mut(), "Part").is_some());
    let inspector = user.inspector();
    assert_eq!(
        (inspector.stage, inspector.space),
        (Stage::Depth, Space::Clip)
    );
    let selected = inspector.selection.unwrap();
    assert_eq!(
        (selected.entity, selected.triangle, selected.corner),
        (ball, 40, 2)
    );
    // A quarter of its height right of and above the middle of 640 x 360.
    assert_eq!(inspector.pixel, Some(uvec2(410, 90)));
    let camera = user.camera();
    let settings = Settings::of(camera);
    assert_eq!(
        (settings.shading, settings.raster.rows),
        (Shading::Flat, Some(90))
    );
    assert_eq!(
        camera.get::<Transform>().unwrap().translation,
        vec3(0.0, 1.0, 6.0)
    );
    assert!(!camera.contains::<Glassbox>() && user.world().resource::<Time<Virtual>>().is_paused());

    user.click("All panels (Esc)");
    assert!(user.find("Entities").min.cmpgt(Vec2::splat(400.0)).all());
}

#[test]
fn version_1s_names_can_all_be_waited_for() {
    let names = "mesh.transform mesh.vertices mesh.cells_u mesh.cells_v mesh.topology camera lens \
        lens.angle lens.near lens.far viewport lights assembly.first_triangles programs clip.sides \
        cull.faces cull.front cull.frozen raster.rasterizer raster.fill_rule raster.subpixel_bits \
        raster.rows raster.mode samples interpolate.mode interpolate.filter depth.test \
        depth.direction depth.bits shading lighting present.format present.dither present.palette \
        stage tab look space outside.turn pixel selection";
    for name in names.split(' ') {
        assert!(WATCHES.iter().any(|watch| watch.name == name), "{name}");
    }
}

#[test]
fn a_tour_is_the_same_after_saving() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("tour.ron");
    fs::write(&path, VERSION_1).unwrap();
    let with_odd_title = Tour::new("Not \"code\": )],\n\\");
    for tour in [
        Tour::load(&path).unwrap(),
        Session::built_in().tour,
        with_odd_title,
    ] {
        tour.save(&path).unwrap();
        assert_eq!(Tour::load(&path).unwrap(), tour);
    }
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (step, cause) in [
        ("titel: \"\"", "titel"),
        ("view: (stage: Vertex(Lense))", "Lense"),
        ("view: (pixel: (NaN, 0))", "finite"),
        (
            "view: (layout: (docked: Beside(0.5, Panel(Stage), Panel(Stage))))",
            "twice",
        ),
        ("settings: (raster: (subpixel_bits: 9))", "from 0 to 8"),
        (
            "settings: (programs: (vertex: Text(\"nonsense\")))",
            "vertex program",
        ),
        ("scene: (example: \"teapot\")", "teapot"),
        ("done_when: Changed(\"weather\")", "weather"),
        ("done_when: Is(\"shading\", \"Lambret\")", "only Pbr"),
        ("done_when: AtLeast(\"shading\", 1)", "not a number"),
    ] {
        let error = Tour::from_ron(&format!("(version: 1, steps: [\n(),\n({step}),\n(),\n])"));
        let error = error.unwrap_err();
        assert!(
            error.line == Some(3) && error.message.contains(cause),
            "{step}: {error}"
        );
    }
    for (ron, cause) in [
        ("", "empty"),
        ("(steps: [])", "no version"),
        ("(version: 1)", "steps"),
    ] {
        let error = Tour::from_ron(ron).unwrap_err();
        assert!(error.message.contains(cause), "{ron}: {error}");
    }
}

#[test]
fn a_newer_file_is_refused_and_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let [ours, newer] = ["ours.ron", "newer.ron"].map(|name| folder.path().join(name));
    let text = "(\n    music: [1, 2],\n    version: 2,\n    steps: [],\n)";
    fs::write(&ours, "(version: 1, steps: [(title: \"Ours\")])").unwrap();
    fs::write(&newer, text).unwrap();
    let mut user = User::new();
    user.drop_file(&ours);
    user.drop_file(&newer);

    let cause = "line 3: version 2 needs a newer Glassbox: this one reads version 1";
    let expected = format!("Cannot open {}: {cause}", newer.display());
    assert_eq!(user.notice(), Some(Notice::Error(expected)));
    assert_eq!(user.tour().unwrap().steps, ["Ours"]);
    assert_eq!(fs::read_to_string(&newer).unwrap(), text);
}
