//! One tetrahedron, written in every format and in every untidy way.

use bevy::{math::DVec3, prelude::*};
use serde_json::{Value, json};

use super::{CORNERS, FACES, Folder, Loaded, assert_refused, face_corners, gltf, ply, stl};

/// Each has a `?` in a comment or a name.
fn text_samples(corners: [DVec3; 4]) -> [(&'static str, String); 4] {
    let vertices = corners.map(|DVec3 { x, y, z }| format!("v {x} {y} {z}\n"));
    let faces = FACES.map(|face| face.map(|at| i32::from(at) - 4));
    let faces = faces.map(|[a, b, c]| format!("f {a} {b} {c}\n"));
    let mut document = gltf::document();
    document["buffers"][0]["uri"] = json!("a%20%231.bin");
    [
        (
            "obj",
            format!("# caf?\n{}{}", vertices.concat(), faces.concat()),
        ),
        ("stl", stl::text("caf?", corners)),
        (
            "ply",
            ply::text(corners).replace("1.0\nel", "1.0\ncomment caf?\nel"),
        ),
        ("gltf", format!("{document:#}")),
    ]
}

fn samples(corners: [DVec3; 4]) -> Vec<(&'static str, Vec<u8>)> {
    let texts = text_samples(corners).map(|(extension, text)| (extension, text.into_bytes()));
    let binaries = [
        ("stl", stl::binary(4, corners)),
        ("ply", ply::binary(false, corners)),
        ("ply", ply::binary(true, corners)),
        ("glb", gltf::glb(&gltf::document(), corners)),
    ];
    [texts, binaries].concat()
}

fn folder(corners: [DVec3; 4]) -> Folder {
    Folder::new().with("a #1.bin", gltf::buffer(corners))
}

/// Its edges are all creases, so each corner has its face's normal.
#[track_caller]
fn assert_is_tetrahedron(loaded: &Loaded, corners: [DVec3; 4], tolerance: f64) {
    assert_eq!(loaded.warnings, [""; 0]);
    let (found, expected) = (loaded.only().corners(), face_corners(corners));
    assert_eq!(found.len(), expected.len());
    let outwards = [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::NEG_X, Vec3::ONE.normalize()];
    let normals = loaded.only().vectors(Mesh::ATTRIBUTE_NORMAL);
    for (corner, (found, expected)) in found.into_iter().zip(expected).enumerate() {
        assert!(found.abs_diff_eq(expected, tolerance), "{found} {expected}");
        assert!(normals[corner].abs_diff_eq(outwards[corner / 3], 1e-4));
    }
}

#[test]
fn any_scale_and_any_name_will_do() {
    for scale in [1e-6, 1.0, 1e6] {
        let corners = CORNERS.map(|corner| corner * scale);
        for (extension, file) in samples(corners) {
            let name = format!("部品 #1.v2.{}", extension.to_uppercase());
            let loaded = folder(corners).load(&name, file).unwrap();
            assert_is_tetrahedron(&loaded, corners, 1e-7 * scale);
        }
    }
}

#[test]
fn any_editor_will_do() {
    for (extension, text) in text_samples(CORNERS) {
        let latin1 = (text.bytes()).map(|byte| if byte == b'?' { 0xe9 } else { byte });
        for file in [
            latin1.collect(),
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n\t").into(),
            text.replace(' ', "\t").into(),
            text.trim_end().into(),
        ] {
            let loaded = folder(CORNERS).load(&format!("a.{extension}"), file);
            assert_is_tetrahedron(&loaded.unwrap(), CORNERS, 0.0);
        }
    }
}

#[test]
fn map_coordinates_keep_their_millimetres() {
    let place = DVec3::new(512_345.678, 5_412_345.678, 321.0);
    let corners = CORNERS.map(|corner| place + 0.125 * corner);
    let [obj, stl, ply, _] = text_samples(corners).map(|(kind, text)| (kind, text.into_bytes()));
    for (extension, file) in [obj, stl, ply, ("ply", ply::binary(false, corners))] {
        let loaded = Folder::new().load(&format!("a.{extension}"), file);
        assert_is_tetrahedron(&loaded.unwrap(), corners, 1e-6);
    }
}

#[test]
fn a_file_loads_straight_as_a_scene_unless_its_kind_is_unknown() {
    let (mut folder, file) = (Folder::new(), stl::binary(4, CORNERS));
    assert!(folder.open::<WorldAsset>("a.Stl", &file).is_ok());
    let error = folder.open::<WorldAsset>("a.step", &file).unwrap_err();
    assert!(error.contains("this kind of file"), "{error}");
}

#[test]
fn what_only_has_a_models_name_is_told_apart() {
    for (extension, text) in text_samples(CORNERS) {
        let name = format!("a.{extension}");
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_refused(&name, utf16, "UTF-16");
        assert_refused(&name, "", "empty");
        assert_refused(&name, "version https://git-lfs.github.com/spec/v1\n", "LFS");
    }
}

/// Either a refusal of one line, or meshes that a GPU can be given.
fn assert_is_sound(outcome: Result<Loaded, String>) {
    let loaded = match outcome {
        Ok(loaded) => loaded,
        Err(error) => return assert_eq!(error.lines().count(), 1, "{error}"),
    };
    for part in &loaded.parts {
        let vertices = part.mesh.count_vertices();
        assert!((part.mesh.attributes()).all(|(_, values)| values.len() == vertices));
        assert!(part.indices().iter().all(|&index| index < vertices));
        assert!(part.corners().iter().all(|corner| corner.is_finite()));
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_or_sound() {
    let mut folder = folder(CORNERS);
    for (sample, (extension, file)) in samples(CORNERS).into_iter().enumerate() {
        for length in 0..file.len() {
            let outcome = folder.load(&format!("{sample}-{length}.{extension}"), &file[..length]);
            // OBJ states no length. The others can spare only the end of their last line.
            let is_surely_short = extension != "obj" && length + "solid caf?\n".len() < file.len();
            assert!(!is_surely_short || outcome.is_err(), "{extension} {length}");
            assert_is_sound(outcome);
        }
    }
}

#[test]
fn a_file_with_bytes_changed_is_refused_or_sound() {
    let mut folder = folder(CORNERS);
    let mut random = fastrand::Rng::with_seed(7);
    let alphabet = b"0123456789-./\\ \n#eflpvtn\0\x7f\xff";
    for (sample, (extension, file)) in samples(CORNERS).into_iter().enumerate() {
        for round in 0..600 {
            let mut file = file.clone();
            for _ in 0..random.usize(1..4) {
                let (at, byte) = (
                    random.usize(..file.len()),
                    *random.choice(alphabet).unwrap(),
                );
                match random.u8(..4) {
                    0 => file.insert(at, byte),
                    1 => _ = file.remove(at),
                    _ => file[at] = byte,
                }
            }
            assert_is_sound(folder.load(&format!("{sample}-{round}.{extension}"), file));
        }
    }
}

/// Most changed bytes only spoil the JSON, so this changes its numbers instead.
#[test]
fn a_gltf_file_with_numbers_changed_is_refused_or_sound() {
    fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
            Value::Object(items) => items.values_mut().for_each(|item| numbers(item, found)),
            Value::Number(_) => found.push(value),
            _ => {}
        }
    }

    let mut folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(11);
    let choices = [0, 1, 2, 3, 4, 13, 5120, 5123, 5125, 5126, 1 << 31, u64::MAX];
    for round in 0..2000 {
        let mut document = gltf::document();
        document["meshes"][0]["primitives"][0]["mode"] = json!(random.u8(..7));
        let mut found = Vec::new();
        numbers(&mut document, &mut found);
        random.shuffle(&mut found);
        for number in found.into_iter().take(random.usize(1..3)) {
            *number = json!(random.choice(choices));
        }
        assert_is_sound(folder.load(&format!("{round}.glb"), gltf::glb(&document, CORNERS)));
    }
}
