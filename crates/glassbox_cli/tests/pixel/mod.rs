//! `glassbox pixel`.

use serde_json::{Value, json};

use crate::support::{BOX, FACE_ON, Folder, PINHOLE, SQUARE, assert_numbers};

fn fates(history: &Value) -> Value {
    (history["fragments"].as_array().unwrap().iter())
        .map(|fragment| json!([fragment["triangle"], fragment["fate"]]))
        .collect()
}

#[test]
fn a_ray_goes_in_at_the_front_of_the_box_and_out_at_the_back() {
    let folder = Folder::new().with("box.obj", BOX);
    // The pixel's centre is at (0.1, -0.06) on the canvas, and so at (0.5, -0.3) on the far face,
    // above its falling diagonal.
    let pixel = format!("pixel box.obj {PINHOLE} --size=50x50 --at=27,26");
    let history = folder.json(&pixel);
    assert_eq!(fates(&history), json!([[0, "visible"], [3, "hidden"]]));
    let [front, back] = [0, 1].map(|number| &history["fragments"][number]);
    assert_numbers(&json!([front["distance"], back["distance"]]), &[3.0, 5.0]);
    // (0.3, -0.18) among (-1, -1), (1, -1) and (1, 1).
    assert_numbers(&front["barycentric"], &[0.35, 0.24, 0.41]);
    assert_numbers(&front["position"], &[0.3, -0.18, -3.0]);

    for (option, expected) in [
        ("--cull=back", json!([[0, "visible"], [3, "culled"]])),
        ("--near=4", json!([[0, "clipped"], [3, "visible"]])),
    ] {
        assert_eq!(fates(&folder.json(&format!("{pixel} {option}"))), expected);
    }
}

#[test]
fn the_later_of_two_models_wins_a_tie_and_the_table_says_so() {
    let folder = (Folder::new().with("square.obj", SQUARE)).with_gltf("pane.gltf", |_| {});
    let pixel =
        format!("pixel square.obj pane.gltf {FACE_ON} --at=20,18 --shading=unlit --color=4080c0");
    let history = folder.json(&pixel);
    assert_eq!(fates(&history), json!([[0, "hidden"], [0, "visible"]]));
    assert_eq!(history["fragments"][1]["entity"], 1);
    let table = folder.stdout(&pixel);
    for expected in ["is #4080C0", "1 Pane", "triangle 0 of 'Pane' came later"] {
        assert!(table.contains(expected), "{table}");
    }
}

#[test]
fn an_empty_pixel_has_the_background() {
    let folder = Folder::new().with("square.obj", SQUARE);
    let table = folder.stdout(&format!(
        "pixel square.obj {FACE_ON} --at=0,0 --background=102030 --shading=unlit"
    ));
    assert_eq!(table, "Pixel 0,0 is #102030.\n\nNo triangle covers it.\n");
}
