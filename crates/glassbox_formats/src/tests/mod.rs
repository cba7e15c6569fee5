//! The loaders, from files to what a scene holds.

mod any_format;
mod gltf;
mod obj;
mod ply;
mod stl;

use std::{io::Cursor, path::Path};

use bevy::{
    asset::{
        AssetLoadError, AssetPath, LoadState,
        io::{
            AssetSourceBuilder, AssetSourceId,
            memory::{Dir, MemoryAssetReader},
        },
    },
    gltf::{GltfMaterial, GltfPlugin},
    image::{CompressedImageFormatSupport, CompressedImageFormats},
    math::DVec3,
    mesh::{MeshPlugin, VertexAttributeValues},
    prelude::*,
    world_serialization::WorldSerializationPlugin,
};

use crate::{FileCamera, FormatsPlugin, Model, Uncolored, error::FormatError};

/// Files in memory, and an app that loads them.
struct Folder {
    files: Dir,
    app: App,
}

#[derive(Debug)]
struct Loaded {
    parts: Vec<Part>,
    cameras: Vec<Projection>,
    gltf_materials: Vec<(GltfMaterial, Option<Image>)>,
    warnings: Vec<String>,
}

/// One mesh entity. With no renderer, those of a glTF file get no material.
#[derive(Debug)]
struct Part {
    name: String,
    mesh: Mesh,
    translation: Vec3,
    material: StandardMaterial,
    texture: Option<Image>,
    is_uncolored: bool,
}

impl Folder {
    fn new() -> Self {
        let files = Dir::default();
        let root = files.clone();
        let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
        let assets = AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader))
            .add_plugins((TaskPoolPlugin::default(), assets, WorldSerializationPlugin))
            .add_plugins((MeshPlugin, GltfPlugin::default(), FormatsPlugin))
            .insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE))
            .init_asset::<Image>()
            .init_asset::<AnimationClip>()
            .init_asset::<StandardMaterial>()
            .finish();
        Self { files, app }
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        (self.files).insert_asset(Path::new(name), contents.as_ref().to_vec());
        self
    }

    /// Adds a file and waits for it. A loader that panics fails the test.
    fn open<A: Asset>(&mut self, name: &str, contents: &[u8]) -> Result<Handle<A>, String> {
        self.files.insert_asset(Path::new(name), contents.to_vec());
        let server = self.app.world().resource::<AssetServer>().clone();
        let handle = server.load(AssetPath::from_path_buf(name.into()));
        loop {
            self.app.update();
            match server.load_state(&handle) {
                LoadState::Loaded => return Ok(handle),
                LoadState::Failed(error) => match &*error {
                    AssetLoadError::AssetLoaderError(error) => {
                        let error = error.error().downcast_ref::<FormatError>();
                        return Err(error.unwrap().to_string());
                    }
                    other => panic!("{other}\n{}", String::from_utf8_lossy(contents)),
                },
                LoadState::NotLoaded | LoadState::Loading => std::thread::yield_now(),
            }
        }
    }

    /// Each `name` can be used once.
    fn load(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<Loaded, String> {
        let model = self.open::<Model>(name, contents.as_ref())?;
        let world = self.app.world();
        let model = asset(world, &model);
        let scene = &asset(world, &model.scene).world;
        let image = |handle: &Option<_>| Some(asset::<Image>(world, handle.as_ref()?).clone());
        let part = |entity: EntityRef| {
            let material = entity.get::<MeshMaterial3d<StandardMaterial>>();
            let material = material.map_or_else(default, |material| asset(world, material).clone());
            Some(Part {
                mesh: asset(world, entity.get::<Mesh3d>()?).clone(),
                name: entity.get::<Name>()?.to_string(),
                translation: entity.get::<Transform>()?.translation,
                texture: image(&material.base_color_texture),
                material,
                is_uncolored: entity.contains::<Uncolored>(),
            })
        };
        let camera = |entity: EntityRef| Some(entity.get::<FileCamera>()?.0.clone());
        let gltf_materials = (model.gltf.iter().flat_map(|gltf| &gltf.materials))
            .map(|material| asset(world, material))
            .map(|material| (material.clone(), image(&material.base_color_texture)));
        Ok(Loaded {
            parts: scene.iter_entities().filter_map(part).collect(),
            cameras: scene.iter_entities().filter_map(camera).collect(),
            gltf_materials: gltf_materials.collect(),
            warnings: model.warnings.clone(),
        })
    }
}

fn asset<'w, A: Asset>(world: &'w World, handle: &Handle<A>) -> &'w A {
    world.resource::<Assets<A>>().get(handle).unwrap()
}

impl Loaded {
    #[track_caller]
    fn only(&self) -> &Part {
        assert_eq!(self.parts.len(), 1);
        &self.parts[0]
    }

    fn named(&self, name: &str) -> &Part {
        self.parts.iter().find(|part| part.name == name).unwrap()
    }
}

impl Part {
    /// The vertex of each corner of each primitive, in order.
    fn indices(&self) -> Vec<usize> {
        match self.mesh.indices() {
            Some(indices) => indices.iter().collect(),
            None => (0..self.mesh.count_vertices()).collect(),
        }
    }

    fn at_corners<T: Copy>(&self, values: &[T]) -> Vec<T> {
        self.indices().iter().map(|&index| values[index]).collect()
    }

    fn vectors(&self, attribute: bevy::mesh::MeshVertexAttribute) -> Vec<Vec3> {
        let values = self.mesh.attribute(attribute).unwrap().as_float3().unwrap();
        (self.at_corners(values).into_iter().map(Vec3::from)).collect()
    }

    /// In the file's coordinates.
    fn corners(&self) -> Vec<DVec3> {
        let positions = self.vectors(Mesh::ATTRIBUTE_POSITION).into_iter();
        (positions.map(|position| position.as_dvec3() + self.translation.as_dvec3())).collect()
    }

    fn colors(&self) -> Vec<[f32; 4]> {
        match self.mesh.attribute(Mesh::ATTRIBUTE_COLOR) {
            Some(VertexAttributeValues::Float32x4(colors)) => self.at_corners(colors),
            _ => Vec::new(),
        }
    }

    fn uvs(&self) -> Vec<[f32; 2]> {
        match self.mesh.attribute(Mesh::ATTRIBUTE_UV_0) {
            Some(VertexAttributeValues::Float32x2(uvs)) => self.at_corners(uvs),
            _ => Vec::new(),
        }
    }
}

/// One pixel.
fn png(color: [u8; 3]) -> Vec<u8> {
    encode(image::RgbImage::from_pixel(1, 1, image::Rgb(color)))
}

fn encode(pixels: impl Into<image::DynamicImage>) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    (pixels.into().write_to(&mut png, image::ImageFormat::Png)).unwrap();
    png.into_inner()
}

#[track_caller]
fn assert_refused(name: &str, contents: impl AsRef<[u8]>, cause: &str) {
    let error = Folder::new().load(name, contents).unwrap_err();
    assert!(error.contains(cause), "no '{cause}' in: {error}");
}

/// A tetrahedron with a right-angled corner at the origin, wound outwards.
const CORNERS: [DVec3; 4] = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z];
const FACES: [[u8; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

fn face_corners(corners: [DVec3; 4]) -> Vec<DVec3> {
    (FACES.as_flattened().iter().map(|&at| corners[at as usize])).collect()
}
