//! The loader from files on disk to spawned entities.

use std::{fs, io::Cursor};

use bevy::{
    asset::{AssetPath, LoadState},
    image::{ImageAddressMode, ImageSampler},
    prelude::*,
    world_serialization::WorldSerializationPlugin,
};

use crate::{FormatsPlugin, Uncolored};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

/// Writes the files, then loads and spawns the first.
fn spawn(files: &[(&str, &[u8])]) -> Result<App, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let assets = AssetPlugin {
        file_path: folder.path().to_str().unwrap().to_owned(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        assets,
        WorldSerializationPlugin,
        FormatsPlugin,
    ))
    .init_asset::<Mesh>()
    .init_asset::<Image>()
    .init_asset::<StandardMaterial>()
    .register_type::<MeshMaterial3d<StandardMaterial>>();

    let server = app.world().resource::<AssetServer>().clone();
    let scene = server.load(AssetPath::from_path_buf(files[0].0.into()));
    app.world_mut().spawn(WorldAssetRoot(scene.clone()));
    loop {
        app.update();
        match server.load_state(&scene) {
            LoadState::Loaded => return Ok(app),
            LoadState::Failed(error) => return Err(error.to_string()),
            LoadState::NotLoaded | LoadState::Loading => std::thread::yield_now(),
        }
    }
}

/// The material of the mesh of this name, and whether the mesh is [`Uncolored`].
fn part(app: &mut App, name: &str) -> (StandardMaterial, bool) {
    let world = app.world_mut();
    let mut parts = world.query::<(&Name, &MeshMaterial3d<StandardMaterial>, Has<Uncolored>)>();
    let (_, material, is_uncolored) = parts
        .iter(world)
        .find(|part| part.0.as_str() == name)
        .unwrap();
    let materials = world.resource::<Assets<StandardMaterial>>();
    (materials.get(material).unwrap().clone(), is_uncolored)
}

#[test]
fn a_texture_is_found_through_awkward_paths() {
    let mut png = Cursor::new(Vec::new());
    let pixel = image::RgbImage::from_pixel(1, 1, image::Rgb([10, 20, 30]));
    pixel.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let model = format!("mtllib lib\\old wall.mtl\nusemtl brick\n{TRIANGLE}");
    for texture in ["maps #2\\brick 1.PNG", "C:\\Users\\me\\moved.png"] {
        let library = format!("\u{feff}newmtl brick\r\nKd 0 0 0\r\n\tmap_Kd\t{texture}\r\n");
        let mut app = spawn(&[
            ("模型 #1/wall.OBJ", model.as_bytes()),
            ("模型 #1/lib/old wall.mtl", library.as_bytes()),
            ("模型 #1/lib/maps #2/brick 1.PNG", png.get_ref()),
            ("模型 #1/lib/moved.png", png.get_ref()),
        ])
        .unwrap();

        let (material, is_uncolored) = part(&mut app, "wall");
        assert!(!is_uncolored);
        assert_eq!(material.base_color.to_linear(), LinearRgba::WHITE);
        let images = app.world().resource::<Assets<Image>>();
        let image = images.get(&material.base_color_texture.unwrap()).unwrap();
        assert_eq!(image.data, Some(vec![10, 20, 30, 255]));
        assert!(matches!(&image.sampler, ImageSampler::Descriptor(sampler)
            if sampler.address_mode_u == ImageAddressMode::Repeat));
    }
}

#[test]
fn a_missing_library_leaves_a_grey_two_sided_model() {
    let model = format!("mtllib gone.mtl\nusemtl brick\n{TRIANGLE}");
    let mut app = spawn(&[("wall.obj", model.as_bytes())]).unwrap();
    let (material, is_uncolored) = part(&mut app, "wall");
    assert!(is_uncolored && material.double_sided && material.cull_mode.is_none());
    assert_eq!(material.base_color, Color::srgb(0.8, 0.8, 0.8));
}

#[test]
fn a_missing_or_broken_texture_leaves_the_colour() {
    let model =
        format!("mtllib a.mtl\no left\nusemtl red\n{TRIANGLE}o right\nusemtl blue\n{TRIANGLE}");
    let library =
        b"newmtl blue\nKd 0 0 1\nmap_Kd broken.png\nnewmtl red\nKd 1 0 0\nmap_Kd gone.png";
    let mut app = spawn(&[
        ("a.obj", model.as_bytes()),
        ("a.mtl", library),
        ("broken.png", b"\x89PNG"),
    ])
    .unwrap();
    for (name, rgb) in [("left", [1.0, 0.0, 0.0]), ("right", [0.0, 0.0, 1.0])] {
        let (material, is_uncolored) = part(&mut app, name);
        assert_eq!(material.base_color, Color::srgb_from_array(rgb));
        assert!(material.base_color_texture.is_none() && !is_uncolored);
    }
}

#[test]
fn another_format_is_not_taken_for_obj() {
    let error = spawn(&[("part.step", TRIANGLE.as_bytes())]).unwrap_err();
    assert!(
        error.contains("part.step") && error.contains("this kind of file"),
        "{error}"
    );
}
