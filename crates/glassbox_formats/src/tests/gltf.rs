use base64::prelude::*;
use bevy::{math::DVec3, mesh::PrimitiveTopology, prelude::*};
use serde_json::{Value, json};

use super::{CORNERS, FACES, Folder, Loaded, assert_refused, encode, png};

/// The positions, the indices, and two keys' times.
pub(super) fn buffer(corners: [DVec3; 4]) -> Vec<u8> {
    let numbers = corners
        .iter()
        .flat_map(|corner| corner.as_vec3().to_array());
    (numbers.flat_map(f32::to_le_bytes))
        .chain(FACES.concat())
        .chain([0.0_f32, 1.0].into_iter().flat_map(f32::to_le_bytes))
        .collect()
}

/// With no normals, bounds or scene, and a morph target and an animation that reuse the positions.
pub(super) fn document() -> Value {
    json!({
        "asset": { "version": "2.0", "copyright": "caf?" },
        "nodes": [{ "children": [1] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [
            { "attributes": { "POSITION": 0 }, "indices": 1, "targets": [{ "POSITION": 0 }] },
        ] }],
        "animations": [{
            "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }],
            "samplers": [{ "input": 2, "output": 3 }],
        }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR" },
            { "bufferView": 2, "componentType": 5126, "count": 2, "type": "SCALAR" },
            { "bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 12 },
            { "buffer": 0, "byteOffset": 60, "byteLength": 8 },
        ],
        "buffers": [{ "byteLength": 68 }],
    })
}

pub(super) fn glb(document: &Value, corners: [DVec3; 4]) -> Vec<u8> {
    let glb = gltf::Glb {
        header: gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: document.to_string().into_bytes().into(),
        bin: Some(buffer(corners).into()),
    };
    glb.to_vec().unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = document();
    edit(&mut document);
    glb(&document, CORNERS)
}

fn load(edit: impl FnOnce(&mut Value)) -> Loaded {
    Folder::new().load("a.glb", edited(edit)).unwrap()
}

fn primitive(document: &mut Value) -> &mut Value {
    &mut document["meshes"][0]["primitives"][0]
}

fn textured(uri: &str) -> Vec<u8> {
    edited(|document| {
        let map = json!({ "index": 0 });
        document["images"] = json!([{ "uri": uri, "mimeType": "image/jpeg" }]);
        document["textures"] = json!([{ "source": 0 }]);
        document["materials"] = json!([{
            "pbrMetallicRoughness": { "baseColorTexture": map },
            "emissiveTexture": map,
            "emissiveFactor": [1, 1, 1],
        }]);
    })
}

#[test]
fn a_vertex_repeated_at_a_crease_keeps_its_morph_target() {
    let loaded = load(|_| {});
    let part = loaded.only();
    assert_eq!(part.mesh.count_vertices(), 12);
    let targets = part.at_corners(part.mesh.get_morph_targets().unwrap());
    let offsets: Vec<_> = targets.iter().map(|target| target.position).collect();
    assert_eq!(offsets, part.vectors(Mesh::ATTRIBUTE_POSITION));
}

#[test]
fn fans_loops_and_strips_keep_their_corners() {
    for (mode, topology, corners) in [
        (2, PrimitiveTopology::LineStrip, vec![0, 1, 2, 3, 0]),
        (5, PrimitiveTopology::TriangleList, vec![0, 1, 2, 1, 3, 2]),
        (6, PrimitiveTopology::TriangleList, vec![0, 1, 2, 0, 2, 3]),
    ] {
        let loaded = load(|document| {
            *primitive(document) = json!({ "attributes": { "POSITION": 0 }, "mode": mode });
        });
        assert_eq!(loaded.only().mesh.primitive_topology(), topology);
        let expected: Vec<_> = corners.into_iter().map(|at| CORNERS[at]).collect();
        assert_eq!(loaded.only().corners(), expected);
    }
}

#[test]
fn the_default_scene_is_shown_though_another_is_empty() {
    let loaded = load(|document| {
        document["scenes"] = json!([{ "name": "Empty" }, { "nodes": [0] }]);
        document["scene"] = json!(1);
    });
    assert_eq!(loaded.only().corners(), super::face_corners(CORNERS));
}

#[test]
fn a_two_sided_mesh_is_wound_outwards_in_the_world_however_it_is_mirrored() {
    for (parent, own) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
        let loaded = load(|document| {
            let matrix = Mat4::from_scale(Vec3::new(parent, 1.0, 1.0));
            document["nodes"][0]["matrix"] = json!(matrix.to_cols_array());
            document["nodes"][1]["scale"] = json!([own, 1, 1]);
            document["materials"] = json!([{ "doubleSided": true }]);
            primitive(document)["material"] = json!(0);
        });
        let mirror = DVec3::new((parent * own).into(), 1.0, 1.0);
        let corners = loaded.only().corners();
        let triangles = corners.as_chunks().0.iter();
        let six_volumes: f64 = (triangles.map(|triangle| triangle.map(|corner| mirror * corner)))
            .map(|[a, b, c]| a.dot(b.cross(c)))
            .sum();
        assert_eq!(six_volumes, 1.0);
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    let loaded = load(|document| document["accessors"][1]["count"] = json!(3.0));
    assert_eq!(loaded.only().corners(), [DVec3::ZERO, DVec3::Y, DVec3::X]);
}

#[test]
fn a_buffer_may_be_in_its_uri() {
    let with_data = |data: &str| {
        let uri = format!("data:application/octet-stream;base64,{data}");
        edited(|document| document["buffers"][0]["uri"] = json!(uri))
    };
    let doubled = CORNERS.map(|corner| 2.0 * corner);
    let file = with_data(&BASE64_STANDARD.encode(buffer(doubled)));
    let loaded = Folder::new().load("a.glb", file).unwrap();
    assert_eq!(loaded.only().corners(), super::face_corners(doubled));
    assert_refused(
        "a.glb",
        with_data("Zm9*"),
        "buffer 0: its data is not base64",
    );
}

#[test]
fn sparse_values_replace_the_dense_ones() {
    // The second of the indices is 2, so vertex 2 takes the fourth position.
    let loaded = load(|document| {
        document["accessors"][0]["sparse"] = json!({
            "count": 1,
            "indices": { "bufferView": 1, "byteOffset": 1, "componentType": 5121 },
            "values": { "bufferView": 0, "byteOffset": 36 },
        });
    });
    assert_eq!(
        loaded.only().corners()[..3],
        [DVec3::ZERO, DVec3::Z, DVec3::X]
    );
}

#[test]
fn a_texture_is_found_through_awkward_paths_whatever_its_label_says() {
    for uri in [
        "maps%20%232/wall.png",
        "maps #2\\wall.png",
        "file:///C:/Users/me/100%25.png",
        "100%.png",
    ] {
        let loaded = Folder::new()
            .with("模型 #1/maps #2/wall.png", png([10, 20, 30]))
            .with("模型 #1/100%.png", png([10, 20, 30]))
            .load("模型 #1/a.GLB", textured(uri))
            .unwrap();
        let image = loaded.gltf_materials[0].1.as_ref().unwrap();
        assert_eq!(image.data, Some(vec![10, 20, 30, 255]), "{uri}");
    }
}

#[test]
fn a_texture_of_sixteen_bits_becomes_one_that_can_be_filtered() {
    let grey = image::ImageBuffer::from_pixel(1, 1, image::Luma([0x8080_u16]));
    let mut folder = Folder::new().with("grey.png", encode(grey));
    let loaded = folder.load("a.glb", textured("grey.png")).unwrap();
    let image = loaded.gltf_materials[0].1.as_ref().unwrap();
    assert_eq!(image.data, Some(vec![0x80, 0x80, 0x80, 255]));
}

#[test]
fn a_texture_that_cannot_be_used_is_named_and_neither_tints_nor_glows() {
    for (name, cause) in [
        ("gone.png", "no such file"),
        ("cut.png", "cut off"),
        ("wide.png", "16385x1"),
        ("web.png", "neither PNG nor JPEG"),
    ] {
        let loaded = Folder::new()
            .with("cut.png", &png([0; 3])[..45])
            .with("wide.png", encode(image::GrayImage::new(16385, 1)))
            .with("web.png", "RIFF\0\0\0\0WEBP")
            .load("a.glb", textured(name))
            .unwrap();
        assert!(loaded.warnings[0].contains(name) && loaded.warnings[0].contains(cause));
        let (material, image) = &loaded.gltf_materials[0];
        assert_eq!(image.as_ref().unwrap().data, Some(vec![255; 4]));
        assert_eq!(material.emissive, LinearRgba::BLACK);
    }
}

#[test]
fn an_orthographic_cameras_magnification_is_half_its_size() {
    let mut loaded = load(|document| {
        let lens = json!({ "xmag": 2, "ymag": 1, "znear": 1, "zfar": 9 });
        document["cameras"] = json!([{ "type": "orthographic", "orthographic": lens }]);
        document["nodes"][0]["camera"] = json!(0);
    });
    let lens = &mut loaded.cameras[0];
    lens.update(200.0, 100.0);
    let corner = Vec3::new(2.0, 1.0, -1.0);
    let ndc = lens.get_clip_from_view().project_point3(corner);
    assert!(ndc.abs_diff_eq(Vec3::ONE, 1e-6), "{ndc}");
}

#[test]
fn an_extension_that_is_not_read_is_named() {
    for name in ["KHR_draco_mesh_compression", "KHR_texture_basisu"] {
        let file = edited(|document| document["extensionsRequired"] = json!([name]));
        assert_refused("a.glb", file, &format!("it needs {name}"));
    }
    let file = edited(|document| document["extensionsUsed"] = json!(["EXT_mesh_gpu_instancing"]));
    assert_refused("a.glb", file, "it needs EXT_mesh_gpu_instancing");

    let loaded = load(|document| {
        document["extensionsUsed"] = json!(["KHR_animation_pointer", "KHR_materials_volume"]);
        document["extensionsRequired"] = json!(["KHR_materials_volume"]);
        document["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer" });
    });
    let expected = ["drawn without KHR_animation_pointer, which Bevy cannot read"];
    assert_eq!(loaded.warnings, expected);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let billions = json!(4_000_000_000_u64);
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "glTF 1.0"),
        ("/accessors/0/count", billions, "promises 4000000000"),
        (
            "/accessors/0/count",
            json!(3),
            "index 3, which is out of range",
        ),
        (
            "/accessors/0/componentType",
            json!(5121),
            "POSITION cannot be",
        ),
        ("/accessors/3/count", json!(1), "too few keys"),
        ("/bufferViews/2/byteLength", json!(9), "has 68 bytes"),
        (
            "/buffers/0",
            json!({ "byteLength": 68, "uri": "a.bin" }),
            "a.bin: no such file",
        ),
        ("/nodes/1/mesh", json!(1), "nodes[1].mesh is out of range"),
        ("/nodes/1", json!({ "children": [0] }), "cycle"),
        ("/nodes/0/children", json!([1, 1]), "two parents"),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "out of range",
        ),
        (
            "/animations/0/channels/0/target/node",
            json!(9),
            "out of range",
        ),
    ] {
        let file = edited(|document| *document.pointer_mut(pointer).unwrap() = value);
        assert_refused("a.glb", file, cause);
    }
    let skinned = edited(|document| {
        document["skins"] = json!([{ "joints": [0] }]);
        document["nodes"][1]["skin"] = json!(0);
    });
    assert_refused("a.glb", &skinned, "has a skin, but no weights");
    assert_refused("a.glb", &skinned[..100], "cut off");
}
