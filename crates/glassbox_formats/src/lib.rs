//! Bevy asset loaders for model files as people really have them.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use glassbox_formats::FormatsPlugin;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, FormatsPlugin))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.spawn(WorldAssetRoot(assets.load("model.obj")));
//!     })
//!     .run();
//! ```
//!
//! # OBJ
//!
//! A file becomes a [`WorldAsset`] with one named `Mesh3d` for each object, group or change of
//! material. Triangles keep the file's order; a convex face is a fan from its first corner.
//!
//! | In the file | Becomes |
//! | --- | --- |
//! | no normals | smooth ones, with edges kept where faces meet at more than 40° |
//! | `v x y z r g b` | vertex colours, read as sRGB from 0 to 1 |
//! | `Kd`, `map_Kd` (PNG or JPEG, with `-s` and `-o`) | the base colour, read as sRGB, and a repeating texture |
//! | `Ns`, `Ks` | roughness; a black `Ks` is matte |
//! | `d` between 0 and 1 | alpha blending |
//! | a missing or broken MTL or texture | a warning that names it; the model still loads |
//! | lines and points | a warning; they are left out |
//!
//! Every material is two-sided, since OBJ promises nothing about winding. Smoothing groups and
//! other texture maps are not read.

mod normals;
mod obj;
mod surface;
mod triangulate;

use bevy::prelude::*;

/// Registers the OBJ loader: `asset_server.load::<WorldAsset>("model.obj")`.
#[derive(Default)]
pub struct FormatsPlugin;

impl Plugin for FormatsPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Uncolored>()
            .register_asset_loader(obj::ObjLoader);
    }
}

/// On each loaded mesh entity whose file gave it no colour (no material, texture or vertex
/// colours). Such meshes are light grey.
#[derive(Component, Reflect, Default, Clone, Copy, Debug)]
#[reflect(Component, Default, Clone, Debug)]
pub struct Uncolored;
