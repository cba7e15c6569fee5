use bevy::{
    image::{ImageAddressMode, ImageSampler},
    prelude::*,
};

use super::{Folder, png};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

#[test]
fn a_texture_is_found_through_awkward_paths() {
    let model = format!("mtllib lib\\old wall.mtl\nusemtl brick\n{TRIANGLE}");
    for texture in [
        "maps #2\\brick 1.PNG",
        "C:\\Users\\me\\moved.png",
        "maps #2/brick 1.png",
        "moved.PNG",
    ] {
        let library = format!("\u{feff}newmtl brick\r\nKd 0 0 0\r\n\tmap_Kd\t{texture}\r\n");
        let loaded = Folder::new()
            .with("模型 #1/lib/old wall.mtl", library)
            .with("模型 #1/lib/maps #2/brick 1.PNG", png([10, 20, 30]))
            .with("模型 #1/lib/moved.png", png([10, 20, 30]))
            .load("模型 #1/wall.Obj", &model)
            .unwrap();

        let wall = loaded.only();
        assert!(wall.name == "wall" && !wall.is_uncolored);
        assert_eq!(wall.material.base_color.to_linear(), LinearRgba::WHITE);
        let image = wall.texture.as_ref().unwrap();
        assert_eq!(image.data, Some(vec![10, 20, 30, 255]));
        assert!(matches!(&image.sampler, ImageSampler::Descriptor(sampler)
            if sampler.address_mode_u == ImageAddressMode::Repeat));
    }
}

#[test]
fn a_missing_library_is_named_and_leaves_a_grey_two_sided_model() {
    let model = format!("mtllib gone.mtl\nusemtl brick\n{TRIANGLE}");
    let loaded = Folder::new().load("wall.obj", model).unwrap();
    assert_eq!(loaded.warnings, ["material library gone.mtl: no such file"]);
    let material = &loaded.only().material;
    assert!(loaded.only().is_uncolored && material.double_sided && material.cull_mode.is_none());
    assert_eq!(material.base_color, Color::srgb(0.8, 0.8, 0.8));
}

#[test]
fn a_material_that_no_library_defines_is_named() {
    let model = format!("mtllib a.mtl\nusemtl red\n{TRIANGLE}usemtl brick\n{TRIANGLE}");
    let mut folder = Folder::new().with("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl spare");
    let loaded = folder.load("a.obj", model).unwrap();
    assert_eq!(loaded.warnings, ["material brick is not defined"]);
}

#[test]
fn a_missing_or_broken_texture_is_named_and_leaves_the_colour() {
    let model =
        format!("mtllib a.mtl\no left\nusemtl red\n{TRIANGLE}o right\nusemtl blue\n{TRIANGLE}");
    let library = "newmtl blue\nKd 0 0 1\nmap_Kd cut.png\nnewmtl red\nKd 1 0 0\nmap_Kd gone.png";
    let loaded = Folder::new()
        .with("a.mtl", library)
        .with("cut.png", &png([0; 3])[..40])
        .load("a.obj", model)
        .unwrap();
    let expected = [
        "texture gone.png: no such file",
        "texture cut.png: it is cut off or corrupt",
    ];
    assert_eq!(loaded.warnings, expected);
    for (name, rgb) in [("left", [1.0, 0.0, 0.0]), ("right", [0.0, 0.0, 1.0])] {
        let part = loaded.named(name);
        assert_eq!(part.material.base_color, Color::srgb_from_array(rgb));
        assert!(part.texture.is_none() && !part.is_uncolored);
    }
}

#[test]
fn what_is_not_drawn_as_a_surface_is_said() {
    let corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    let cloud = Folder::new().load("a.obj", corners).unwrap();
    assert!(cloud.warnings[0].contains("drawn as points") && cloud.only().material.unlit);
    let curved = format!("{TRIANGLE}cstype bezier\ncurv 0 1 1 2 3\nend");
    let curved = Folder::new().load("a.obj", curved).unwrap();
    assert!(curved.warnings[0].contains("free-form"));
}
