//! `glassbox stats`.

use serde_json::{Value, json};

use crate::support::{BOX, FACE_ON, Folder, PINHOLE, SQUARE};

/// The fates that some triangle met, once they are seen to add up.
#[track_caller]
fn fates(stats: &Value) -> Value {
    let mut fates = stats["fates"].as_object().unwrap().clone();
    let sum: u64 = fates.values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(stats["submitted"], sum);
    fates.retain(|_, count| *count != 0);
    fates.into()
}

#[test]
fn one_face_of_the_box_looks_at_the_eye_mirrored_or_not() {
    let folder = Folder::new().with("box.obj", BOX);
    for scale in ["1", "-1,1,1"] {
        let stats = folder.json(&format!(
            "stats box.obj {PINHOLE} --size=48x48 --cull=back --scale={scale}"
        ));
        assert_eq!(fates(&stats), json!({ "back_facing": 10, "rasterized": 2 }));
        // The near face is a third of the picture across.
        assert_eq!(stats["fragments"], 16 * 16);
    }
}

#[test]
fn the_far_plane_drops_the_back_of_the_box_and_cuts_its_sides() {
    let folder = Folder::new().with("box.obj", BOX);
    let stats = folder.json(&format!("stats box.obj {PINHOLE} --size=480x480 --far=4"));
    assert_eq!(fates(&stats), json!({ "outside": 2, "rasterized": 10 }));
    assert_eq!(stats["cut"], 8);
}

#[test]
fn the_table_counts_every_sample_when_asked() {
    let folder = Folder::new().with("square.obj", SQUARE);
    let table = folder.stdout(&format!("stats square.obj {FACE_ON} --samples=4"));
    let words = table.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "4 samples",
        "Triangles 2 ",
        "rasterized 2 100.0%",
        "Fragments 1,024 ",
    ] {
        assert!(words.contains(expected), "{table}");
    }
}

#[test]
fn glass_lines_and_a_morphed_mesh_all_go_through_the_pipeline() {
    let folder = Folder::new().with_gltf("mixed.gltf", |gltf| {
        let attributes = json!({ "POSITION": 0 });
        gltf["materials"] = json!([{ "alphaMode": "BLEND" }]);
        gltf["meshes"] = json!([
            { "primitives": [{ "attributes": attributes, "material": 0 }] },
            { "primitives": [{ "attributes": attributes, "mode": 1 }] },
            { "primitives": [{ "attributes": attributes, "targets": [attributes] }], "weights": [0] },
        ]);
        gltf["nodes"] = json!([{ "mesh": 0 }, { "mesh": 1 }, { "mesh": 2 }]);
        gltf["scenes"][0]["nodes"] = json!([0, 1, 2]);
    });
    let stats = folder.json(&format!("stats mixed.gltf {FACE_ON}"));
    // Two squares, and three lines.
    assert_eq!(fates(&stats), json!({ "rasterized": 2 * 2 + 3 }));
}
