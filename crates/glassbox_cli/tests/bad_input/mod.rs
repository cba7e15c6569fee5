//! Files and options that must be refused.

use std::fs;

use fastrand::Rng;
use serde_json::json;

use crate::support::{BOX, FACE_ON, Folder, assert_fails_saying, stderr};

#[test]
fn a_bad_file_gets_one_line_and_leaves_the_old_output() {
    let folder = Folder::new()
        .with("old.png", "old")
        .with("cut.glb", b"glTF\x02\0\0")
        .with_gltf("overrun.gltf", |gltf| {
            gltf["bufferViews"][0]["byteOffset"] = json!(4096);
            gltf["images"] = json!([{ "bufferView": 0, "mimeType": "image/png" }]);
            gltf["textures"] = json!([{ "source": 0 }]);
        });
    let file_count = folder.file_count();
    for model in ["absent.obj", "cut.glb", "overrun.gltf"] {
        assert_fails_saying(&folder.run(&format!("render {model} -o old.png")), &[model]);
    }
    assert_fails_saying(&folder.run("absent.obj"), &["absent.obj"]);
    assert_fails_saying(&folder.run("render -o absent/new.png"), &["absent/new.png"]);
    assert_eq!(fs::read(folder.path("old.png")).unwrap(), b"old");
    assert_eq!(folder.file_count(), file_count);
}

#[test]
fn bad_usage_exits_with_2_and_names_the_fault() {
    let folder = Folder::new();
    for (arguments, fault) in [
        ("render", "--output"),
        ("render -o a.jpg", ".png or .npy"),
        ("render a.fbx -o a.png", ".obj, .stl or .ply"),
        ("render -o a.png --size=0x10", "at least one pixel"),
        ("render -o a.png --eye=1,2", "three numbers"),
        ("render -o a.png --eye=1,nan,3", "finite"),
        (
            "render -o a.png --eye -1,2,3 --target -1,2,3",
            "different points",
        ),
        ("render -o a.png --eye=0,5,0 --target=0,0,0", "another --up"),
        ("render -o a.png --near=2 --far=2", "less than --far"),
        ("render -o a.png --near=0", "more than 0"),
        ("render -o a.png --fov=180", "between 0 and 180"),
        ("render -o a.png --fov=30 --ortho=2", "cannot be used with"),
        ("render -o a.png --scale=1,0,1", "factor of 0"),
        ("render -o a.png --light=0,0,0", "needs a length"),
        ("render -o a.png --color=red", "hexadecimal"),
        ("render -o a.png --samples=2", "1, 4"),
        ("stats --scale=1e30 --scale=1e30", "too large"),
        (
            "render -o a.png --eye=1,2,3 --azimuth=0",
            "cannot be used with",
        ),
        ("render -o a.png --shading=phong", "blinn-phong"),
        (
            "render -o a.png --preset=console --settings=a.ron",
            "cannot be used with",
        ),
        (
            "render -o a.png --preset=console --rasterizer=hardware",
            "sub-pixel grid",
        ),
        ("batch -o out", "PATH"),
        ("batch . -o out --views=0", "1 to 100000"),
        ("batch . -o out --views=some", "random:12"),
        ("batch . -o out --show=color,dept", "'dept' is not one of"),
        ("batch . -o out --show=depth.exr", "png, npy"),
        ("batch . -o out --shard=5/4", "3/8"),
        ("pixel", "--at"),
        ("pixel --at=-1,0", "counted from 0"),
        ("pixel --at=32,0 --size=32x32", "31,31"),
        ("trace", "--point"),
        ("trace --vertex=0", "MODEL"),
        ("trace a.obj b.obj --vertex=0", "one MODEL"),
        (
            "trace a.obj --vertex=0 --point=0,0,0",
            "cannot be used with",
        ),
        ("trace --point=0,0,0 --convention=metal", "opengl"),
        ("trace --point=0,0,0 --near=3 --far=2", "less than --far"),
        ("--near=3 --far=2", "less than --far"),
    ] {
        let output = folder.run(arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(
            stderr(&output).contains(fault),
            "{arguments}: {}",
            stderr(&output)
        );
    }
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn a_picture_beyond_the_adapter_is_refused() {
    let folder = Folder::new().with("box.obj", BOX);
    for command in ["render box.obj -o big.png", "batch box.obj -o big"] {
        let output = folder.run(&format!("{command} --size=100000x100000"));
        assert_fails_saying(&output, &["100000x100000", "this adapter allows"]);
    }
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn each_cut_or_mutated_model_is_drawn_or_named() {
    let mut random = Rng::with_seed(1);
    let mut folder = Folder::new().with_gltf("whole.gltf", |_| {});
    let gltf = fs::read(folder.path("whole.gltf")).unwrap();
    let mut names = Vec::new();
    for number in 0..120 {
        let (extension, whole) = [("obj", BOX.as_bytes()), ("gltf", &gltf)][number % 2];
        let (mut bytes, at) = (whole.to_vec(), random.usize(..whole.len()));
        match number % 3 {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            _ => (bytes.iter_mut().filter(|byte| byte.is_ascii_digit()))
                .filter(|_| random.u8(..8) == 0)
                .for_each(|digit| *digit = b'9'),
        }
        names.push((format!("m{number}"), format!("m{number}.{extension}:")));
        folder = folder.with(&format!("m{number}.{extension}"), bytes);
    }
    let output = folder.run("batch . -o out --views=1 --size=16x16 --show=depth");
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(folder.path("out/whole/000.json").exists(), "{message}");
    for (stem, file) in names {
        let is_drawn = folder.path(&format!("out/{stem}/000.json")).exists();
        let is_named =
            (message.lines()).any(|line| line.starts_with("error") && line.contains(&file));
        assert_ne!(is_drawn, is_named, "{file} {message}");
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let folder = Folder::new().with_gltf("a.gltf", |gltf| {
        gltf["meshes"][0]["name"] = "a\tb\n\u{1b}[2J".into();
    });
    for command in ["why", "pixel --at=20,14", "render --show=entity -o e.npy"] {
        let said = folder.stdout(&format!("{command} a.gltf {FACE_ON}"));
        assert!(said.contains(r"a\tb\n\u{1b}[2J"), "{command}: {said}");
        assert!(!said.contains('\u{1b}'), "{command}: {said}");
    }
}
