//! `glassbox trace`.

use serde_json::{Value, json};

use crate::support::{BOX, FACE_ON, Folder, PINHOLE, assert_fails_saying, assert_numbers};

#[test]
fn a_corner_of_the_box_in_each_convention() {
    // Depth from 0 to 1 is f (d - n) / (d (f - n)): 8/9 at d = 5.
    for (convention, ndc_z, window_y, depth) in [
        ("bevy", 1.0 / 9.0, 307.2, 1.0 / 9.0),
        ("opengl", 7.0 / 9.0, 204.8, 8.0 / 9.0),
        ("direct3d", 8.0 / 9.0, 307.2, 8.0 / 9.0),
    ] {
        let trace = Folder::new().json(&format!(
            "trace --point 1,-1,-5 {PINHOLE} --size=512x512 --near=1 --far=10 \
             --convention={convention}"
        ));
        for space in ["model", "world", "view"] {
            assert_numbers(&trace[space], &[1.0, -1.0, -5.0, 1.0]);
        }
        assert_numbers(&trace["clip"], &[1.0, -1.0, 5.0 * ndc_z, 5.0]);
        assert_numbers(&trace["ndc"], &[0.2, -0.2, ndc_z]);
        assert_numbers(&trace["screen"], &[0.6, 0.6]);
        assert_numbers(&trace["window"], &[307.2, window_y, depth]);
        assert_eq!(trace["inside"], true);
    }
}

#[test]
fn a_lone_point_is_moved_in_order_and_framed_without_a_gpu() {
    let folder = Folder::new();
    let output = folder
        .command("trace --point -1,0,0 --translate=3,0,0 --rotate=0,90,90 --scale=1,1,2 --json")
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", folder.path("absent.json"))
        .env("VK_DRIVER_FILES", folder.path("absent.json"))
        .output();
    let trace: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    // (2, 0, 0) turns about y to (0, 0, -2), which the turn about z leaves alone.
    assert_numbers(&trace["world"], &[0.0, 0.0, -4.0, 1.0]);
    assert_numbers(&trace["screen"], &[0.5, 0.5]);
    assert_eq!(trace["inside"], true);
}

#[test]
fn the_table_is_aligned() {
    let table = Folder::new().stdout(&format!(
        "trace --point=1,-1,-5 {PINHOLE} --size=512x512 --near=1"
    ));
    let expected = "\
Space           x          y         z        w
Model      1.0000    -1.0000   -5.0000   1.0000   as given
World      1.0000    -1.0000   -5.0000   1.0000   after the model matrix
View       1.0000    -1.0000   -5.0000   1.0000   from the eye, which looks down -z
Clip       1.0000    -1.0000    1.0000   5.0000   after the projection, as Bevy writes it
NDC        0.2000    -0.2000    0.2000            divided by w; z is 1 at near and 0 at far
Screen     0.6000     0.6000                      0 to 1, from the top left
Window   307.2000   307.2000    0.2000            pixels from the top left, and depth

Inside the clip volume.
";
    assert_eq!(table, expected);
}

#[test]
fn a_point_outside_says_why() {
    let folder = Folder::new();
    for convention in ["bevy", "opengl"] {
        for (point, cause) in [
            ("0,0,2", "behind the eye"),
            ("0,0,0", "by the near plane"),
            ("0,30,-20", "by the top plane and the far plane"),
        ] {
            let table = folder.stdout(&format!(
                "trace --point={point} {PINHOLE} --near=1 --far=10 --convention={convention}"
            ));
            assert!(table.contains(cause), "{table}");
        }
    }
    let trace = folder.json(&format!("trace --point=1,0,0 {PINHOLE}"));
    assert_eq!(
        [&trace["window"], &trace["inside"]],
        [&Value::Null, &json!(false)]
    );
}

#[test]
fn an_obj_vertex_is_numbered_by_its_line() {
    let unused = "vn 0 0 1\n# v 9 9 9\nv\t2 4 \\\n 6 2 # weighted\n";
    let folder = Folder::new().with("box.obj", format!("{BOX}{unused}"));
    let trace = folder.json(&format!(
        "trace box.obj --vertex=5 {PINHOLE} --size=512x512 --near=1"
    ));
    assert_numbers(&trace["model"], &[1.0, -1.0, -5.0, 1.0]);
    assert_numbers(&trace["window"], &[307.2, 307.2, 0.2]);
    assert_numbers(
        &folder.json("trace box.obj --vertex=8")["model"],
        &[1.0, 2.0, 3.0, 1.0],
    );
    assert_fails_saying(
        &folder.run("trace box.obj --vertex=9"),
        &["box.obj", "it has 9"],
    );
}

#[test]
fn gltf_vertices_run_on_through_the_meshes_with_their_nodes_transforms() {
    let folder = Folder::new().with_gltf("two.gltf", |gltf| {
        gltf["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "translation": [0, 2, 0] }]);
        gltf["scenes"][0]["nodes"] = json!([0, 1]);
    });
    let trace = folder.json(&format!("trace two.gltf --vertex=7 {FACE_ON} --scale=0.5"));
    assert_numbers(&trace["model"], &[1.0, -1.0, 0.0, 1.0]);
    assert_numbers(&trace["world"], &[0.5, 0.5, 0.0, 1.0]);
    assert_numbers(&trace["screen"], &[0.625, 0.375]);
}

#[test]
fn a_point_with_a_model_has_the_camera_that_frames_the_model() {
    let folder = Folder::new().with("box.obj", BOX);
    let corner = folder.json("trace box.obj --point=1,-1,-5");
    assert_eq!(corner, folder.json("trace box.obj --vertex=5"));
    assert!(corner["screen"][0].as_f64().unwrap() > 0.55);
}
