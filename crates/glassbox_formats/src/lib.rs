//! Bevy asset loaders for model files as people really have them: glTF, GLB, OBJ, STL and PLY.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use glassbox_formats::FormatsPlugin;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, FormatsPlugin))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.spawn(WorldAssetRoot(assets.load("part.stl")));
//!     })
//!     .run();
//! ```
//!
//! An OBJ, STL or PLY file loads as a [`WorldAsset`] with one named `Mesh3d` for each part. Any of
//! the formats loads as a [`Model`]. Bevy's own ways of loading glTF are left as they are.
//!
//! | In any format | Becomes |
//! | --- | --- |
//! | no normals | smooth ones, with edges kept where faces meet at more than 40° |
//! | a missing or unreadable MTL or texture (PNG and JPEG are read) | a warning that names it |
//! | a cut-off or corrupt file, an index out of range, a mesh too large for the GPU | a one-line error |
//!
//! # OBJ, STL and PLY
//!
//! Triangles keep the file's order; a convex face is a fan from its first corner. Colours are read
//! as sRGB. Every material is two-sided, since these formats promise nothing about winding. Points
//! and lines without normals are unlit. A model far from the origin keeps its precision: its
//! vertices are measured from its centre, and each entity's `Transform` puts them back.
//!
//! | Format | Read | Not read |
//! | --- | --- | --- |
//! | OBJ | faces, `l`, `p`, bare vertices, `v x y z r g b`; a part for each object, group or material | smoothing groups, curves |
//! | MTL | `Kd`, `map_Kd` (with `-s` and `-o`), `Ns`, `Ks`, `d` | other maps |
//! | STL | text and binary; a part for each solid | the facets' normals and colours |
//! | PLY | text and binary; faces, strips, edges, bare vertices; normals, colours and texture coordinates; `TextureFile` | alpha |
//!
//! # glTF
//!
//! A [`Model`] is checked and mended, and then read by Bevy's loader. Triangle fans and line loops
//! become lists and strips, and a mirrored two-sided mesh is lit from its front. A file that needs
//! an extension which Bevy cannot read, such as Draco, is refused by name; one that only uses it
//! gives a warning.

mod appearance;
mod error;
mod gltf;
mod limits;
mod loader;
mod normals;
mod obj;
mod origin;
mod parts;
mod ply;
mod side_files;
mod side_limits;
mod stl;
mod surface;
#[cfg(test)]
mod tests;
mod text;
mod texture;
mod triangulate;

use std::path::Path;

use bevy::prelude::*;

use limits::Limits;
use loader::{ModelLoader, SceneLoader};
use side_limits::AssetFolder;

/// Registers the loaders of [`Model`], and of [`WorldAsset`] for OBJ, STL and PLY.
#[derive(Default)]
pub struct FormatsPlugin;

impl Plugin for FormatsPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Uncolored>()
            .register_type::<FileCamera>()
            .init_asset::<Model>()
            .preregister_asset_loader::<ModelLoader>(&[])
            .preregister_asset_loader::<SceneLoader>(SceneLoader::EXTENSIONS);
    }

    // Only now are the GPU's limits known.
    fn finish(&self, app: &mut App) {
        let limits = Limits::of(app.world());
        let gltf = gltf::BevyLoader::of(app);
        let folder = AssetFolder::of(app);
        app.register_asset_loader(ModelLoader {
            limits,
            folder: folder.clone(),
            gltf,
        })
        .register_asset_loader(SceneLoader { limits, folder });
    }
}

/// A file of any [`Format`]: `asset_server.load::<Model>("helmet.glb")`.
///
/// Its loader takes Bevy's `GltfLoaderSettings`, which only glTF files heed.
#[derive(Asset, TypePath, Debug)]
pub struct Model {
    /// What to spawn. Of a glTF file's scenes, the default one or else the first.
    #[dependency]
    pub scene: Handle<WorldAsset>,
    /// All of a glTF file: its animations and other scenes too.
    pub gltf: Option<Gltf>,
    /// What the file names but the scene lacks, a line for each. They are also logged.
    pub warnings: Vec<String>,
}

/// A kind of model file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// glTF 2.0, as JSON or GLB.
    Gltf,
    /// Wavefront OBJ, with its MTL libraries.
    Obj,
    /// STL, as text or binary.
    Stl,
    /// Stanford PLY, as text or binary.
    Ply,
}

impl Format {
    /// Each extension, in lower case, with its format.
    pub const EXTENSIONS: [(&str, Self); 5] = [
        ("gltf", Self::Gltf),
        ("glb", Self::Gltf),
        ("obj", Self::Obj),
        ("stl", Self::Stl),
        ("ply", Self::Ply),
    ];

    /// Goes by the extension, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        (Self::EXTENSIONS.into_iter())
            .find_map(|(known, format)| extension.eq_ignore_ascii_case(known).then_some(format))
    }
}

/// On each OBJ, STL or PLY mesh entity whose file gave it no colour (no material, texture or vertex
/// colours). Such meshes are light grey.
#[derive(Component, Reflect, Default, Clone, Copy, Debug)]
#[reflect(Component, Default, Clone, Debug)]
pub struct Uncolored;

/// On each node of a glTF [`Model`] that has a camera, even if cameras are not loaded: its lens.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
pub struct FileCamera(pub Projection);
