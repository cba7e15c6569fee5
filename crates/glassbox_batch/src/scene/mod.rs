//! Makes loaded models fit to be seen: colours them, frames them and lights them.
//!
//! All of it works in any world, with a window or without.

mod framing;
pub mod lights;
mod materials;
mod model;
mod origin;
mod outline;
mod placement;
mod points;
mod view;

pub use framing::Framing;
pub use materials::{keep_only_coverage, paint_uncolored};
pub use model::OpenedModel;
pub use origin::bring_to_origin;
pub use outline::{Backdrop, corners, outline};
pub use placement::keep_sheared_meshes_in_view;
pub use points::show_points_and_lines;
pub use view::View;
pub(crate) use {materials::replace_materials, placement::keep_outside_in_front};

use bevy::prelude::*;

/// One mesh entity, and what the user knows it by.
#[derive(Debug, Clone)]
pub struct SceneMesh {
    /// It has a [`Mesh3d`].
    pub entity: Entity,
    /// The file that it came from.
    pub model: String,
    /// Its name in that file.
    pub name: String,
}

impl SceneMesh {
    /// The mesh entities of a `model`, depth first from its `root`.
    pub fn all_under(world: &mut World, root: Entity, model: &str) -> Vec<Self> {
        let mut children = world.query::<&Children>();
        (children.query(world).iter_descendants_depth_first(root))
            .map(|entity| world.entity(entity))
            .filter(|entity| entity.contains::<Mesh3d>())
            .map(|entity| Self {
                entity: entity.id(),
                model: model.into(),
                name: entity.get::<Name>().map_or("unnamed", Name::as_str).into(),
            })
            .collect()
    }

    /// Its vertices and indices.
    pub fn asset<'w>(&self, world: &'w World) -> Option<&'w Mesh> {
        let mesh = world.get::<Mesh3d>(self.entity)?;
        world.resource::<Assets<Mesh>>().get(mesh)
    }
}
