//! `glassbox render`.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::support::{BOX, FACE_ON, Folder, PINHOLE, SQUARE, assert_near, cells, stderr};

#[test]
fn the_box_lands_where_similar_triangles_put_it() {
    let folder = Folder::new().with("box#1.OBJ", BOX);
    let output = folder.succeed(&format!(
        "render box#1.OBJ {PINHOLE} --size=512x512 --show=depth --rasterizer=compute -o d.npy"
    ));
    assert_eq!(stderr(&output), "");
    // The near face runs from 170.67 to 341.33.
    let face = 171..=340;
    for (x, y, depth) in cells(&folder.npy::<f32>("d.npy", &[512, 512]), 512) {
        let expected = if face.contains(&x) && face.contains(&y) {
            3.0
        } else {
            0.0
        };
        assert!((depth - expected).abs() < 1e-4, "{depth} at {x},{y}");
    }
}

/// One cluster of the largest triangles that a thread draws: the most work for one shader.
#[test]
fn a_grid_of_32_pixel_squares_has_no_sample_missing() {
    let square = |number: i32| {
        let [x, y] = [number % 8, number / 8].map(|place| f64::from(place - 4) * 31.875);
        let (right, top) = (x + 31.875, y + 31.875);
        format!("v {x} {y} 0\nv {right} {y} 0\nv {right} {top} 0\nv {x} {top} 0\nf -4 -3 -2 -1\n")
    };
    let folder = Folder::new().with("grid.obj", String::from_iter((0..64).map(square)));
    folder.succeed(
        "render grid.obj --eye=0,0,5 --target=0,0,0 --ortho=272 --size=272x272 --shading=unlit \
         --background=transparent -o grid.png",
    );
    // The grid runs from 8.5 to 263.5.
    let picture = folder.png("grid.png");
    let opaque = picture.pixels().filter(|pixel| pixel[3] == u8::MAX);
    assert_eq!(opaque.count(), 254 * 254);
}

#[test]
fn triangles_keep_their_numbers_and_row_zero_is_the_top() {
    let folder = Folder::new().with("box.obj", BOX);
    folder.succeed(&format!(
        "render box.obj {PINHOLE} --size=64x48 --show=triangle --rasterizer=hardware -o t.npy"
    ));
    // The near face covers columns 24 to 39 and rows 16 to 31.
    let triangles = folder.npy::<i32>("t.npy", &[48, 64]);
    assert_eq!(triangles[30 * 64 + 38], 0);
    assert_eq!(triangles[17 * 64 + 25], 1);
    assert_eq!(
        triangles.iter().filter(|&&id| id == -1).count(),
        64 * 48 - 16 * 16
    );
}

#[test]
fn overdraw_counts_hidden_fragments_but_not_those_past_the_far_plane() {
    let folder = Folder::new().with("box.obj", BOX);
    folder.succeed(&format!(
        "render box.obj {PINHOLE} --size=48x48 --far=4 --show=overdraw -o o.npy"
    ));
    // The near face reaches 8 pixels from the centre. The sides behind it reach in to 6, where
    // the far plane cuts them off.
    for (x, y, count) in cells(&folder.npy::<i32>("o.npy", &[48, 48]), 48) {
        let within = |reach: usize| {
            [x, y]
                .iter()
                .all(|at| (24 - reach..24 + reach).contains(at))
        };
        let expected = if within(6) {
            1
        } else {
            2 * i32::from(within(8))
        };
        assert_eq!(count, expected, "at {x},{y}");
    }
}

#[test]
fn uvs_run_across_the_square_and_its_back_has_a_normal_towards_the_eye() {
    let mapped = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n\
                  f 1/1 2/2 3/3 4/4\n";
    let folder = Folder::new().with("square.obj", mapped);
    folder.succeed(&format!("render square.obj {FACE_ON} --show=uv -o uv.npy"));
    let uvs = folder.npy::<f32>("uv.npy", &[32, 32, 2]);
    // The square covers pixels 8 to 23. As in glTF, v runs down.
    for (x, y, [u, v]) in cells(uvs.as_chunks().0, 32) {
        let is_covered = (8..24).contains(&x) && (8..24).contains(&y);
        let expected = |at: usize| f32::from(is_covered) * (at as f32 - 7.5) / 16.0;
        assert!(
            (u - expected(x)).abs() + (v - expected(y)).abs() < 1e-4,
            "{u},{v} at {x},{y}"
        );
    }
    folder.succeed(&format!(
        "render square.obj {FACE_ON} --rotate=0,180,0 --show=normal -o n.png"
    ));
    assert_near(&folder.png("n.png")[(16, 16)].0, [128, 128, 255, 255], 1);
}

#[test]
fn transforms_apply_in_the_order_given_and_a_mirror_keeps_the_front() {
    let folder = Folder::new().with("square.obj", SQUARE);
    folder.succeed(&format!(
        "render square.obj {FACE_ON} --scale=0.5 --translate 1,0,0 --rotate=0,0,90 \
         --translate -0.5,0,1 --scale -2,1,1 --cull=back --show=depth -o d.npy"
    ));
    // The centre goes to (1, 0, 0), (0, 1, 0), (-0.5, 1, 1) and (1, 1, 1); the sides are 2 and 1.
    for (x, y, depth) in cells(&folder.npy::<f32>("d.npy", &[32, 32]), 32) {
        let expected = if x >= 16 && (4..12).contains(&y) {
            4.0
        } else {
            0.0
        };
        assert!((depth - expected).abs() < 1e-4, "{depth} at {x},{y}");
    }
}

#[test]
fn a_mirror_keeps_the_front_of_a_mesh_that_bevy_draws() {
    let folder = Folder::new().with_gltf("glass.gltf", |gltf| {
        gltf["materials"] = json!([{ "alphaMode": "BLEND" }]);
        gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
    });
    folder.succeed(&format!(
        "render glass.gltf {FACE_ON} --scale=-1,1,1 --background=transparent -o c.png"
    ));
    assert_eq!(folder.png("c.png")[(18, 12)][3], 255);
}

#[test]
fn lambert_is_the_base_colour_times_the_cosine() {
    let folder = Folder::new().with("square.obj", SQUARE);
    folder.succeed(&format!(
        "render square.obj {FACE_ON} --shading=lambert --light 0,-1.7320508,1 --color=ff0080 \
         --background=102030 -o c.npy"
    ));
    // At 60 degrees the linear values 1 and 0.2159 are halved, which in sRGB is 188 and 92.
    let colors = folder.npy::<u8>("c.npy", &[32, 32, 4]);
    assert_near(&colors[(16 * 32 + 16) * 4..][..4], [188, 0, 92, 255], 1);
    assert_near(&colors[..4], [0x10, 0x20, 0x30, 255], 0);
}

#[test]
fn a_gltf_file_brings_neither_its_camera_nor_a_light_that_was_replaced() {
    let folder = Folder::new().with_gltf("square.gltf", |gltf| {
        let lens = json!({ "yfov": 1, "znear": 1 });
        let sun = json!({ "type": "directional", "intensity": 1e4 });
        gltf["cameras"] = json!([{ "type": "perspective", "perspective": lens }]);
        gltf["extensionsUsed"] = json!(["KHR_lights_punctual"]);
        gltf["extensions"] = json!({ "KHR_lights_punctual": { "lights": [sun] } });
        gltf["nodes"][0]["camera"] = json!(0);
        gltf["nodes"][0]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    });
    let output = folder.succeed(&format!(
        "render square.gltf {FACE_ON} --shading=lambert --light=0,0,1 --color=4080c0 \
         --translate=0.0625,0,0 --background=transparent -o c.png"
    ));
    assert_eq!(stderr(&output), "");
    let picture = folder.png("c.png");
    assert_near(&picture[(16, 16)].0, [0x40, 0x80, 0xc0, 255], 0);
    // The left edge halves this pixel. Straight alpha leaves its colour whole.
    assert_near(&picture[(8, 16)].0, [0x40, 0x80, 0xc0, 128], 2);
    assert_eq!(picture[(0, 0)][3], 0);
}

#[test]
fn entities_are_numbered_in_order_and_glass_counts_as_a_surface() {
    let folder = Folder::new()
        .with("square.obj", SQUARE)
        .with_gltf("glass.gltf", |gltf| {
            gltf["materials"] = json!([{ "alphaMode": "BLEND" }]);
            gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
            gltf["nodes"][0]["translation"] = json!([1, 0, 1]);
        });
    let output = folder.succeed(&format!(
        "render square.obj glass.gltf {FACE_ON} --show=entity -o e.npy"
    ));
    let row = &folder.npy::<i32>("e.npy", &[32, 32])[16 * 32..];
    assert_eq!([row[4], row[12], row[20], row[28]], [-1, 0, 1, 1]);
    let listing = String::from_utf8(output.stdout).unwrap();
    assert!(listing.ends_with("1\tglass.gltf\tPane\n"), "{listing}");
}

#[test]
fn framing_fits_a_huge_and_distant_model_into_a_narrow_picture() {
    let folder = Folder::new().with("box.obj", BOX);
    folder.succeed("render box.obj --scale=5000 --size=40x80 --show=depth -o d.png");
    let picture = folder.png("d.png");
    let drawn: Vec<_> = (picture.enumerate_pixels())
        .filter(|(_, _, pixel)| pixel.0 != [0, 0, 0, 255])
        .map(|(x, y, _)| (x, y))
        .collect();
    assert!(
        drawn
            .iter()
            .all(|(x, y)| (1..39).contains(x) && (1..79).contains(y))
    );
    assert!(drawn.iter().any(|&(x, _)| x < 8) && drawn.iter().any(|&(x, _)| x >= 32));
}

#[test]
fn the_built_in_scene_fills_a_file_with_ordinary_permissions() {
    let folder = Folder::new().with("plain", "");
    let output = folder.succeed("render --size=160x90 --background=transparent -o scene.png");
    assert_eq!(stderr(&output), "");
    let picture = folder.png("scene.png");
    assert!(picture.pixels().all(|pixel| pixel[3] == 255));
    let is_coral = |pixel: &&Rgba<u8>| pixel[0].saturating_sub(pixel[1]) > 50;
    assert!(picture.pixels().filter(is_coral).count() > 100);

    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(permissions("scene.png"), permissions("plain"));
    assert_eq!(folder.file_count(), 2);
}

fn with_masked_texture(folder: Folder) -> Folder {
    folder.with_gltf("leaf.gltf", |gltf| {
        gltf["images"] = json!([{ "uri": "leaf.png" }]);
        gltf["textures"] = json!([{ "source": 0 }]);
        // Any numbers will do for UVs.
        let uvs = json!({ "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC2" });
        gltf["accessors"].as_array_mut().unwrap().push(uvs);
        gltf["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = json!(1);
        gltf["materials"] = json!([{
            "alphaMode": "MASK",
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } },
        }]);
        gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
    })
}

#[test]
fn a_missing_texture_is_a_warning_and_a_metal_is_not_black() {
    let folder = with_masked_texture(Folder::new());
    let output = folder.succeed("render leaf.gltf --size=32x32 --background=000000 -o c.png");
    assert!(stderr(&output).contains("leaf.png"), "{}", stderr(&output));
    assert!(folder.png("c.png")[(16, 16)][0] > 50);
}

#[test]
fn a_mask_cuts_its_holes_in_the_data() {
    for (alpha, depth) in [(100, 0.0), (150, 5.0)] {
        let folder = with_masked_texture(Folder::new());
        let texture = RgbaImage::from_pixel(1, 1, Rgba([0, 0, 0, alpha]));
        texture.save(folder.path("leaf.png")).unwrap();
        folder.succeed(&format!("render leaf.gltf {FACE_ON} --show=depth -o d.npy"));
        assert!((folder.npy::<f32>("d.npy", &[32, 32])[16 * 32 + 16] - depth).abs() < 1e-4);
    }
}
