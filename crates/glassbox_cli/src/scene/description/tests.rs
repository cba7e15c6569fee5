use std::fs;

use bevy_glassbox::settings::storage::parse;
use tempfile::TempDir;

use super::*;

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (mistake, cause) in [
        ("example: \"spades\"", "no example \"spades\""),
        ("background: \"blue\"", "expected a colour"),
        ("lighting: Single((0, 0, 0))", "not zero"),
        ("camera: (eye: (0, 0, 0))", "different points"),
        ("camera: (eye: (0, 5, 0))", "up must not lie along"),
        (
            "camera: (lens: FieldOfView(degrees: 0, near: 1, far: 2))",
            "lens is impossible",
        ),
        ("objects: [(add: Cube, colour: \"ffffff\")]", "colour"),
        ("objects: [(position: (0, 0, 0))]", "needs `add`"),
        (
            "objects: [(add: Cube, position: (NaN, 0, 0))]",
            "Cube: its coordinates",
        ),
        (
            "objects: [(name: \"Ball\", cells: (0, 4))]",
            "Ball: cells must be",
        ),
        (
            "objects: [(add: Cube, steps: [Scale((0, 1, 1))])]",
            "Cube: steps",
        ),
        (
            "objects: [(add: Sun, shadow_distance: -1)]",
            "shadow_distance",
        ),
    ] {
        let text = format!("(\n\n    {mistake},\n)");
        let error = parse::<SceneDescription>(&text, 1).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(error.line, Some(3), "{error}");
    }
}

#[test]
fn a_relative_path_follows_its_folder() {
    let root = TempDir::new().unwrap();
    let at = |path: &str| real(root.path()).join(path);
    for folder in ["old/tours", "old/models", "new/tours", "new/models"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    let with_model = |path: PathBuf| SceneDescription {
        objects: vec![Object {
            add: Some(Kind::Model(path)),
            ..default()
        }],
        ..default()
    };

    let mut scene = with_model(at("old/models/cow.obj"));
    scene.make_relative_to(&at("old/tours"));
    assert_eq!(scene, with_model("../models/cow.obj".into()));
    scene.resolve_from(&at("new/tours"));
    assert_eq!(scene, with_model(at("new/models/cow.obj")));
}
