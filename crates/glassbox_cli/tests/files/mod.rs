//! Each format, from a file on disk to the picture.

use serde_json::json;

use crate::support::{FACE_ON, Folder, SQUARE, assert_fails_saying, assert_near, cells, stderr};

const XYZ: &str = "property double x\nproperty double y\nproperty double z\n";
const ONE_FACE: &str = "element face 1\nproperty list uchar int vertex_indices\n";

fn ply(elements: &str, rows: &str) -> String {
    format!("ply\nformat ascii 1.0\n{elements}end_header\n{rows}")
}

/// Two units wide and facing +z, in OBJ, STL and PLY.
fn squares([x, y, z]: [f64; 3]) -> Folder {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(right, up)| format!("{} {} {z}\n", x + right, y + up));
    let facets = [[0, 1, 2], [0, 2, 3]].map(|facet| {
        let vertices = facet.map(|at| format!("vertex {}", corners[at])).concat();
        format!("facet normal 0 0 1\nouter loop\n{vertices}endloop\nendfacet\n")
    });
    let elements = format!("element vertex 4\n{XYZ}{ONE_FACE}");
    Folder::new()
        .with("面#1.Obj", format!("v {}f 1 2 3 4", corners.join("v ")))
        .with("面#1.STL", format!("solid\n{}endsolid", facets.concat()))
        .with(
            "面#1.ply",
            ply(&elements, &(corners.concat() + "4 0 1 2 3")),
        )
}

const SQUARES: [&str; 3] = ["面#1.Obj", "面#1.STL", "面#1.ply"];

/// The columns and rows that `--show=triangle` finds something in.
fn covered(folder: &Folder, arguments: &str) -> Vec<(usize, usize)> {
    folder.succeed(&format!("render {arguments} --show=triangle -o t.npy"));
    cells(&folder.npy::<i32>("t.npy", &[32, 32]), 32)
        .filter_map(|(x, y, triangle)| (triangle >= 0).then_some((x, y)))
        .collect()
}

fn block(columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> Vec<(usize, usize)> {
    rows.flat_map(|y| columns.clone().map(move |x| (x, y)))
        .collect()
}

#[test]
fn a_square_covers_the_same_pixels_in_every_format() {
    let folder = squares([0.0; 3]);
    for model in SQUARES {
        let pixels = covered(&folder, &format!("{model} {FACE_ON}"));
        assert_eq!(pixels, block(8..24, 8..24), "{model}");
    }
}

/// Floats here are 4 pixels apart upwards, and this square is one pixel off their grid.
#[test]
fn a_model_in_map_coordinates_is_drawn_to_the_pixel() {
    let folder = squares([500_000.0, 5_000_000.125, 0.0]);
    let camera = "--eye=500000,5000000,5 --target=500000,5000000,0 --ortho=4 --size=32x32";
    for model in SQUARES {
        let pixels = covered(&folder, &format!("{model} {camera}"));
        assert_eq!(pixels, block(8..24, 7..23), "{model}");
    }
}

#[test]
fn a_batch_writes_its_camera_in_the_models_own_map_coordinates() {
    let folder =
        squares([500_000.0, 5_000_000.125, 7.0]).with("v.json", r#"{"azimuth":0,"elevation":0}"#);
    folder.succeed("batch 面#1.ply --views=v.json --show=depth --size=32x32 -o out");
    let pose = &folder.read_json("out/面#1/000.json")["world_from_camera"];
    let depth = folder.npy::<f32>("out/面#1/000.depth.npy", &[32, 32])[16 * 32 + 16];
    let expected = [500_000.0, 5_000_000.125, 7.0 + f64::from(depth)];
    for (row, expected) in expected.into_iter().enumerate() {
        assert!(
            (pose[row][3].as_f64().unwrap() - expected).abs() < 1e-4,
            "{pose}"
        );
    }
}

#[test]
fn a_point_cloud_shows_its_colours_as_they_are() {
    let rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    let cloud = ply(
        &format!("element vertex 2\n{XYZ}{rgb}"),
        "-1 1 0 200 100 50\n1 -1 0 0 64 255\n",
    );
    let folder = Folder::new().with("cloud.ply", cloud);
    folder.succeed(&format!(
        "render cloud.ply {FACE_ON} --shading=unlit --background=000000 -o c.png"
    ));
    let picture = folder.png("c.png");
    assert_near(&picture[(8, 8)].0, [200, 100, 50, 255], 1);
    assert_near(&picture[(24, 24)].0, [0, 64, 255, 255], 1);
    assert_near(&picture[(16, 16)].0, [0, 0, 0, 255], 0);
}

#[test]
fn an_obj_line_is_drawn() {
    let folder = Folder::new().with("wire.obj", "v -1 0.0625 0\nv 1 0.0625 0\nl 1 2");
    let pixels = covered(&folder, &format!("wire.obj {FACE_ON}"));
    assert_eq!(pixels, block(8..24, 15..16));
}

#[test]
fn a_missing_library_is_named_and_the_model_is_drawn() {
    let model = format!("mtllib gone.mtl\nusemtl red\n{SQUARE}");
    let folder = Folder::new().with("a.obj", model);
    let output = folder.succeed(&format!(
        "render a.obj {FACE_ON} --background=000000 -o c.png"
    ));
    assert!(stderr(&output).contains("gone.mtl"), "{}", stderr(&output));
    assert!(folder.png("c.png")[(16, 16)][0] > 50);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let folder = Folder::new()
        .with("huge.stl", [&[0; 80][..], &[0xff; 4]].concat())
        .with(
            "huge.ply",
            ply(&format!("element vertex 9000000000\n{XYZ}"), "0 0 0"),
        )
        .with_gltf("draco.gltf", |gltf| {
            gltf["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
        });
    for words in [
        ["huge.stl", "4294967295 triangles"],
        ["huge.ply", "9000000000 vertex"],
        ["draco.gltf", "KHR_draco_mesh_compression"],
    ] {
        let output = folder.run(&format!("render {} -o c.png", words[0]));
        assert_fails_saying(&output, &words);
    }
}
