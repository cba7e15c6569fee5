//! `glassbox batch`: its cameras, as it writes them and as it reads them.

use std::f32::consts::TAU;

use bevy::math::{Mat3, Mat4, Vec3, Vec3Swizzles, Vec4Swizzles, vec3};
use serde_json::{from_value, json};

use crate::support::{BOX, Folder, assert_fails_saying, assert_numbers, cells};

const BOX_CENTRE: Vec3 = vec3(0.0, 0.0, -4.0);
const WIDTH: usize = 48;
const HEIGHT: usize = 40;
const SIZE: &str = "--size=48x40";

fn world_from_camera(folder: &Folder, view: &str) -> Mat4 {
    let rows = folder.read_json(&format!("{view}.json"))["world_from_camera"].take();
    Mat4::from_cols_array_2d(&from_value(rows).unwrap()).transpose()
}

/// Where the written depth and the written camera put each pixel that was drawn, by its index.
fn unproject(folder: &Folder, view: &str) -> Vec<(usize, Vec3)> {
    let record = folder.read_json(&format!("{view}.json"));
    let rows = from_value(record["intrinsics"].clone()).unwrap();
    let ray_from_pixel = Mat3::from_cols_array_2d(&rows).transpose().inverse();
    let world_from_camera = world_from_camera(folder, view);
    let depths = folder.npy::<f32>(&format!("{view}.depth.npy"), &[HEIGHT as u64, WIDTH as u64]);
    (cells(&depths, WIDTH).filter(|&(_, _, depth)| depth > 0.0))
        .map(|(x, y, depth)| {
            let ray = ray_from_pixel * vec3(x as f32 + 0.5, y as f32 + 0.5, 1.0);
            let point = match record["projection"].as_str().unwrap() {
                "orthographic" => ray.xy().extend(depth),
                _ => ray * depth,
            };
            (y * WIDTH + x, world_from_camera.transform_point3(point))
        })
        .collect()
}

/// A pixel is about 0.08 across, so half a pixel's mistake would miss by 0.04.
#[track_caller]
fn assert_lands_on_the_box(folder: &Folder, view: &str) {
    let points = unproject(folder, view);
    assert!(points.len() > 200, "{view} has {} points", points.len());
    for (_, point) in points {
        let miss = (point - BOX_CENTRE).abs().max_element() - 1.0;
        assert!(miss.abs() < 2e-3, "{point} in {view}");
    }
}

#[test]
fn the_written_depth_and_camera_land_on_the_mesh() {
    let folder = Folder::new().with("box.obj", BOX);
    for options in [
        "--views=3",
        "--views=random:3 --ortho=4",
        "--views=3 --up=0,0,1 --far=50",
    ] {
        folder.succeed(&format!(
            "batch box.obj -o out {SIZE} --show=depth {options}"
        ));
        for view in ["out/box/000", "out/box/001", "out/box/002"] {
            assert_lands_on_the_box(&folder, view);
        }
    }
}

#[test]
fn normals_are_those_of_the_faces_in_the_axes_asked_for() {
    let folder = Folder::new().with("box.obj", BOX);
    for axes in ["world", "view", "opencv"] {
        folder.succeed(&format!(
            "batch box.obj -o out {SIZE} --views=2 --show=depth,normal --normals={axes}"
        ));
        for view in ["out/box/000", "out/box/001"] {
            let camera = Mat3::from_mat4(world_from_camera(&folder, view));
            let world_from_axes = match axes {
                "world" => Mat3::IDENTITY,
                "view" => camera * Mat3::from_diagonal(vec3(1.0, -1.0, -1.0)),
                _ => camera,
            };
            let normals = folder.npy::<f32>(
                &format!("{view}.normal.npy"),
                &[HEIGHT as u64, WIDTH as u64, 3],
            );
            let mut normals: Vec<_> = normals.chunks(3).map(Vec3::from_slice).collect();
            for (index, point) in unproject(&folder, view) {
                // A face of the box is where the distance along its normal is 1.
                let normal = world_from_axes * std::mem::take(&mut normals[index]);
                assert!(
                    (normal.abs().max_element() - 1.0).abs() < 1e-3,
                    "{normal} in {axes}"
                );
                assert!(
                    (normal.dot(point - BOX_CENTRE) - 1.0).abs() < 5e-3,
                    "{normal} at {point}"
                );
            }
            assert!(normals.iter().all(|&unused| unused == Vec3::ZERO));
        }
    }
}

#[test]
fn a_turntable_turns_about_the_up_axis() {
    let folder = Folder::new().with("box.obj", BOX);
    folder.succeed(&format!(
        "batch box.obj -o out {SIZE} --show=depth --views=5 --up=0,0,1 --eye=6,0,-1"
    ));
    for step in 0..5 {
        let camera = world_from_camera(&folder, &format!("out/box/00{step}"));
        let (sin, cos) = (TAU * step as f32 / 5.0).sin_cos();
        assert!(
            camera
                .w_axis
                .xyz()
                .abs_diff_eq(vec3(6.0 * cos, 6.0 * sin, -1.0), 1e-4)
        );
        assert!(camera.x_axis.xyz().abs_diff_eq(vec3(-sin, cos, 0.0), 1e-4));
    }
}

#[test]
fn random_views_follow_the_seed_and_show_the_whole_model() {
    let folder = Folder::new().with("box.obj", BOX);
    let cameras = [("a", 1), ("b", 1), ("c", 2)].map(|(out, seed)| {
        folder.succeed(&format!(
            "batch box.obj -o {out} {SIZE} --show=depth --views=random:4 --seed={seed}"
        ));
        [0, 1, 2, 3].map(|number| {
            let view = format!("{out}/box/00{number}");
            for (index, _) in unproject(&folder, &view) {
                assert!((1..WIDTH - 1).contains(&(index % WIDTH)));
                assert!((1..HEIGHT - 1).contains(&(index / WIDTH)));
            }
            world_from_camera(&folder, &view)
        })
    });
    assert_eq!(cameras[0], cameras[1]);
    assert_ne!(cameras[0], cameras[2]);
    assert_ne!(cameras[0][0], cameras[0][1]);
}

#[test]
fn cameras_come_from_a_file_and_from_another_batch() {
    let pose = json!([[1, 0, 0, 0.25], [0, -1, 0, 0], [0, 0, -1, 1], [0, 0, 0, 1]]);
    let cameras = json!([
        { "eye": [0, 0, 0], "target": [0, 0, -1], "fov": 60 },
        { "world_from_camera": pose, "intrinsics": [[50, 0, 20], [0, 40, 17], [0, 0, 1]] },
        { "azimuth": 20, "elevation": 90, "ortho": 4 },
    ]);
    let as_on_windows = format!("\u{feff}{cameras:#}").replace('\n', "\r\n");
    let folder = Folder::new()
        .with("box.obj", BOX)
        .with("cameras.json", as_on_windows);
    let batch = format!("batch box.obj {SIZE} --show=depth");
    folder.succeed(&format!("{batch} -o first --views=cameras.json"));
    let records = folder
        .tree("first")
        .into_iter()
        .filter(|(name, _)| name.ends_with(".json"));
    let folder = folder.with(
        "again.json",
        Vec::from_iter(records.flat_map(|(_, json)| json)),
    );
    folder.succeed(&format!("{batch} -o second --views=again.json"));

    // The focal length of the first is 20 / tan(30 degrees).
    let expected = [
        (
            [34.641, 0.0, 24.0],
            [0.0, 34.641, 20.0],
            vec3(0.0, 0.0, -1.0),
        ),
        ([50.0, 0.0, 20.0], [0.0, 40.0, 17.0], vec3(0.0, 0.0, -1.0)),
        ([10.0, 0.0, 24.0], [0.0, 10.0, 20.0], vec3(0.0, -1.0, 0.0)),
    ];
    for out in ["first", "second"] {
        for (number, (first_row, second_row, forward)) in expected.iter().enumerate() {
            let view = format!("{out}/box/00{number}");
            let intrinsics = &folder.read_json(&format!("{view}.json"))["intrinsics"];
            assert_numbers(&intrinsics[0], first_row);
            assert_numbers(&intrinsics[1], second_row);
            assert!(
                world_from_camera(&folder, &view)
                    .z_axis
                    .xyz()
                    .abs_diff_eq(*forward, 1e-4)
            );
            assert_lands_on_the_box(&folder, &view);
        }
    }
    let output = folder.run("batch box.obj -o third --views=again.json");
    assert_fails_saying(&output, &["48x40", "1280x720"]);
}

#[test]
fn a_camera_in_map_coordinates_keeps_its_digits() {
    let triangle = "v -9 -9 5000000\nv 9 -9 5000000\nv 0 9 5000000\nf 1 2 3\n";
    // 32-bit floats there are half a unit apart.
    let pose = json!([
        [1, 0, 0, 0],
        [0, -1, 0, 0],
        [0, 0, -1, 5_000_002.1],
        [0, 0, 0, 1]
    ]);
    let cameras = json!([{ "eye": [0, 0, 5_000_002.1] }, { "world_from_camera": pose }]);
    let folder =
        (Folder::new().with("far.obj", triangle)).with("cameras.json", cameras.to_string());
    folder.succeed("batch far.obj -o out --size=1x1 --show=depth --views=cameras.json");
    for view in ["000", "001"] {
        let depth = folder.npy::<f32>(&format!("out/far/{view}.depth.npy"), &[1, 1])[0];
        assert!((depth - 2.1).abs() < 1e-4, "{depth}");
    }
}

#[test]
fn a_bad_camera_file_is_refused_before_anything_is_drawn() {
    let by_columns = "[[1,0,0,0], [0,1,0,0], [0,0,1,0], [0,0,5,1]]";
    for (json, cause) in [
        ("", "no camera"),
        ("[{\"fov\": NaN}]", "not valid JSON"),
        ("[{},\n{\"fvo\": 30}]", "line 2"),
        ("[{\"eye\": [1, 2]}]", "length 3"),
        ("[{}, {\"fov\": 180}]", "camera 1: fov"),
        (
            "{\"eye\": [1, 2, 3], \"target\": [1, 2, 3]}",
            "different points",
        ),
        (
            &format!("{{\"world_from_camera\": {by_columns}}}"),
            "by rows",
        ),
        (
            "{\"intrinsics\": [[50,0,0], [0,50,0], [24,20,1]]}",
            "[fx, 0, cx]",
        ),
    ] {
        let folder = Folder::new()
            .with("box.obj", BOX)
            .with("cameras.json", json);
        let output = folder.run("batch box.obj -o out --views=cameras.json");
        assert_fails_saying(&output, &["cameras.json", cause]);
        assert_eq!(folder.file_count(), 2);
    }
}
