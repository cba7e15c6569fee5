use bevy::{math::DVec3, mesh::PrimitiveTopology, prelude::*};

use super::{CORNERS, FACES, Folder, Loaded, assert_refused, png};

const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";
const INDICES: &str = "property list uchar int vertex_indices\n";
const SQUARE: &str = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

fn header(format: &str) -> String {
    let xyz = XYZ.replace("float", "double");
    format!(
        "ply\nformat {format} 1.0\nelement vertex 4\n{xyz}element face 4\n{INDICES}end_header\n"
    )
}

pub(super) fn text(corners: [DVec3; 4]) -> String {
    let vertices = corners.map(|DVec3 { x, y, z }| format!("{x} {y} {z}\n"));
    let faces = FACES.map(|[a, b, c]| format!("3 {a} {b} {c}\n"));
    header("ascii") + &vertices.concat() + &faces.concat()
}

pub(super) fn binary(is_big_endian: bool, corners: [DVec3; 4]) -> Vec<u8> {
    let order = if is_big_endian { "big" } else { "little" };
    let mut file = header(&format!("binary_{order}_endian")).into_bytes();
    let mut push = |little_endian: &[u8]| match is_big_endian {
        true => file.extend(little_endian.iter().rev()),
        false => file.extend(little_endian),
    };
    for number in corners.iter().flat_map(DVec3::to_array) {
        push(&number.to_le_bytes());
    }
    for face in FACES {
        push(&[3]);
        for index in face {
            push(&i32::from(index).to_le_bytes());
        }
    }
    file
}

fn ascii(elements: &str, rows: &str) -> String {
    format!("ply\nformat ascii 1.0\n{elements}end_header\n{rows}")
}

/// [`SQUARE`]'s vertices, then these elements.
fn on_a_square(elements: &str, rows: &str) -> String {
    let elements = format!("element vertex 4\n{XYZ}{elements}");
    ascii(&elements, &format!("{SQUARE}{rows}"))
}

fn load(file: String) -> Loaded {
    Folder::new().load("a.ply", file).unwrap()
}

#[test]
fn colours_are_srgb_in_any_type() {
    let fifth = ((0.2_f32 + 0.055) / 1.055).powf(2.4);
    for (kind, color) in [
        ("uchar", "255 51 0"),
        ("ushort", "65535 13107 0"),
        ("float", "1. .2 0"),
        ("float", "255 51 0"),
    ] {
        let rgb = ["red", "green", "blue", "alpha"].map(|name| format!("property {kind} {name}\n"));
        let elements = format!("element vertex 1\n{XYZ}{}", rgb.concat());
        let loaded = load(ascii(&elements, &format!("0 0 0 {color} 0\n")));
        let found = Vec4::from(loaded.only().colors()[0]);
        assert!(found.abs_diff_eq(Vec4::new(1.0, fifth, 0.0, 1.0), 1e-6));
        assert!(!loaded.only().is_uncolored);
    }
}

#[test]
fn a_scanners_cloud_keeps_the_points_that_it_saw() {
    let elements = format!(
        "element vertex 3\n{XYZ}property float scalar_Range_(m)\nelement face 0\n{INDICES}\
         element camera 1\nproperty float focal\n"
    );
    let loaded = load(ascii(&elements, "1 2 3 9\nnan nan nan 0\n4 5 6 9\n35\n"));
    let cloud = loaded.only();
    assert_eq!(
        cloud.mesh.primitive_topology(),
        PrimitiveTopology::PointList
    );
    let expected = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]].map(DVec3::from);
    assert_eq!(cloud.corners(), expected);
    assert!(cloud.material.unlit && loaded.warnings[0].ends_with("left out: 1"));
}

#[test]
fn edges_and_strips_are_read() {
    let ends = "element edge 2\nproperty int vertex1\nproperty int vertex2\n";
    let wire = load(on_a_square(ends, "0 2\n3 1\n"));
    assert_eq!(
        wire.only().mesh.primitive_topology(),
        PrimitiveTopology::LineList
    );
    assert_eq!(wire.only().indices(), [0, 2, 3, 1]);

    let strips = format!("element tristrips 1\n{INDICES}");
    let strips = load(on_a_square(&strips, "8 0 1 3 2 -1 0 1 2\n"));
    assert_eq!(strips.only().indices(), [0, 1, 3, 1, 2, 3, 0, 1, 2]);
}

#[test]
fn a_concave_face_is_covered_once() {
    // An arrowhead of area 1, whose fan from the first corner would cover 3.
    let elements = format!("element vertex 4\n{XYZ}element face 1\n{INDICES}");
    let loaded = load(ascii(&elements, "-1 0 0\n0 1 0\n1 0 0\n0 2 0\n4 0 1 2 3\n"));
    let corners = loaded.only().corners();
    let area = |&[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).z / 2.0;
    let areas: Vec<_> = corners.as_chunks().0.iter().map(area).collect();
    assert_eq!(areas, [0.5, 0.5]);
}

#[test]
fn each_face_may_have_its_own_colour() {
    let rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    let faces = format!("element face 2\n{INDICES}{rgb}");
    let loaded = load(on_a_square(&faces, "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n"));
    let expected = [[[1.0, 0.0, 0.0, 1.0]; 3], [[0.0, 0.0, 1.0, 1.0]; 3]];
    assert_eq!(loaded.only().colors(), expected.concat());
}

#[test]
fn each_face_may_have_its_own_texture_and_coordinates() {
    let faces = format!(
        "comment TextureFile gone.png\ncomment TextureFile maps\\old wall.png\nelement face 2\n\
         {INDICES}property list uchar float texcoord\nproperty int texnumber\n"
    );
    let file = on_a_square(&faces, "3 0 1 2 6 0 0 1 0 1 0.25 1\n3 0 2 3 0 0\n");
    let mut folder = Folder::new().with("maps/old wall.png", png([1, 2, 3]));
    let loaded = folder.load("a.ply", file).unwrap();
    assert_eq!(loaded.warnings, ["texture gone.png: no such file"]);
    assert_eq!(loaded.parts.len(), 2);
    let wall = loaded.parts.iter().find(|part| part.texture.is_some());
    assert_eq!(wall.unwrap().uvs(), [[0.0, 1.0], [1.0, 1.0], [1.0, 0.75]]);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let whole = text(CORNERS);
    let edited = |from, to| whole.replacen(from, to, 1).into_bytes();
    let packed = binary(false, CORNERS);
    let billions = header("binary_big_endian").replace("vertex 4", "vertex 4000000000");
    for (file, cause) in [
        (billions.into_bytes(), "promises 4000000000 vertex rows"),
        (edited("face 4", "face 4000000000"), "4000000000 face rows"),
        (edited("3 1 2 3", "3 1 2 4"), "face 3 has the index 4"),
        (
            edited("3 1 2 3", "3 1 2 -1"),
            "index -1, which is out of range",
        ),
        (
            edited("3 1 2 3", "4000000000 1 2 3"),
            "line 17: a row has fewer",
        ),
        (edited("3 1 2 3\n", ""), "cut off in face 3 of 4"),
        (edited("face 4", "face 3"), "line 17: there are more rows"),
        (edited("1 0 0", "1,5 0 0"), "line 11: a number is malformed"),
        (edited("1 0 0", "nan 0 0"), "NaN"),
        (
            edited("double y", "real y"),
            "line 5: the header is malformed",
        ),
        (edited("double y", "double x"), "one name"),
        (edited("double y", "double w"), "lacks x, y and z"),
        (edited("end_header", ""), "cut off in its header"),
        (edited("ply", "off"), "not PLY"),
        (
            packed[..packed.len() - 1].to_vec(),
            "cut off in face 3 of 4",
        ),
    ] {
        assert_refused("a.ply", file, cause);
    }
}
