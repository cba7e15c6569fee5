//! What the viewer and the subcommands build a scene from.

mod checker;
pub mod description;
mod knot;
mod model;
pub mod showcase;

pub use bevy_glassbox::batch::scene::{SceneMesh, View};
pub use description::SceneDescription;
pub use model::ModelFile;

use bevy::prelude::*;

/// Empty if it has none, or has given them up to the GPU.
pub fn positions(mesh: &Mesh) -> &[[f32; 3]] {
    let attribute = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok();
    attribute.and_then(|it| it.as_float3()).unwrap_or_default()
}
