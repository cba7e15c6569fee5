use bevy::{math::DVec3, prelude::*};

use super::{CORNERS, Folder, assert_refused, face_corners};

pub(super) fn text(name: &str, corners: [DVec3; 4]) -> String {
    let facets: String = (face_corners(corners).chunks(3))
        .map(|facet| {
            let vertex = |DVec3 { x, y, z }: &DVec3| format!("vertex {x} {y} {z}\n");
            let vertices: String = facet.iter().map(vertex).collect();
            format!("facet normal 0 0 1\nouter loop\n{vertices}endloop\nendfacet\n")
        })
        .collect();
    format!("solid {name}\n{facets}endsolid {name}\n")
}

/// Its header starts as a text file does.
pub(super) fn binary(count: u32, corners: [DVec3; 4]) -> Vec<u8> {
    let mut file = format!("{:79}\n", "solid block").into_bytes();
    file.extend(count.to_le_bytes());
    for facet in face_corners(corners).chunks(3) {
        let vectors = [DVec3::NAN].iter().chain(facet);
        let numbers = vectors.flat_map(|vector| vector.as_vec3().to_array());
        file.extend(numbers.flat_map(f32::to_le_bytes).chain([0, 0]));
    }
    file
}

#[test]
fn each_solid_is_a_named_part() {
    let moved = CORNERS.map(|corner| corner + 2.0);
    let file = text("lid #1", CORNERS) + "solid nothing\nendsolid\n" + &text("", moved);
    let loaded = Folder::new().load("pot.stl", file).unwrap();
    assert_eq!(loaded.parts.len(), 2);
    assert_eq!(loaded.named("lid #1").corners(), face_corners(CORNERS));
    assert_eq!(loaded.named("pot").corners(), face_corners(moved));
}

#[test]
fn capitals_and_normals_that_are_no_numbers_do_not_matter() {
    let file = text("a", CORNERS).replace("normal 0 0 1", "normal -1.#IND nan 0");
    let loaded = Folder::new().load("a.stl", file.to_uppercase()).unwrap();
    assert_eq!(loaded.only().corners(), face_corners(CORNERS));
}

#[test]
fn a_count_of_zero_is_worked_out_and_one_too_small_is_a_warning() {
    let uncounted = Folder::new().load("a.stl", binary(0, CORNERS)).unwrap();
    assert_eq!(uncounted.only().corners(), face_corners(CORNERS));
    let short = Folder::new().load("a.stl", binary(3, CORNERS)).unwrap();
    let expected = ["the 50 bytes after its 3 triangles are left out"];
    assert_eq!(short.warnings, expected);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let whole = text("a", CORNERS);
    let not_finite = CORNERS.map(|corner| corner / 0.0);
    for (file, cause) in [
        (binary(u32::MAX, CORNERS), "promises 4294967295 triangles"),
        (binary(4, CORNERS)[..283].to_vec(), "but 199 bytes follow"),
        (binary(4, CORNERS)[..83].to_vec(), "cut off in its header"),
        (binary(4, not_finite), "NaN"),
        (
            whole.replace("endsolid a", "").into(),
            "cut off in the solid",
        ),
        (
            whole.replacen("vertex 0 0 1", "vertex 0 0", 1).into(),
            "line 9:",
        ),
        ("solid a\nendsolid a".into(), "nothing to draw"),
        ("<html>".into(), "not STL"),
    ] {
        assert_refused("a.stl", file, cause);
    }
}
