//! The pipeline's own copy of the scene. Unlike Bevy's, it keeps what no view sees.

use super::packed_mesh::PackedMesh;
use crate::{LeftToBevy, vertex::TransformSlot};
use bevy::{
    camera::visibility::RenderLayers,
    ecs::entity::EntityHashMap,
    pbr::{MaterialBindingId, StandardMaterialKey},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::render_resource::Face,
};

/// A mesh entity that is not hidden.
#[derive(Clone, PartialEq)]
pub(crate) struct Instance {
    pub mesh: AssetId<Mesh>,
    pub material: Result<AssetId<StandardMaterial>, LeftToBevy>,
    pub transform: TransformSlot,
    pub layers: RenderLayers,
    pub receives_shadows: bool,
}

/// What the pipeline needs of a `StandardMaterial`. Bevy's bind group holds the rest.
#[derive(Clone)]
pub(crate) struct Material {
    pub cull_mode: Option<Face>,
    pub double_sided: bool,
    pub base_color: LinearRgba,
    pub has_base_color_texture: bool,
    pub uv_scale: Mat2,
    /// What Bevy's shader is specialised for.
    pub features: StandardMaterialKey,
    pub refusal: Option<LeftToBevy>,
    /// `None` until Bevy has all its textures.
    pub binding: Option<MaterialBindingId>,
}

/// Followed only while there is a view to draw, apart from meshes that will not be seen again.
#[derive(Resource, Default)]
pub(crate) struct Scene {
    pub instances: EntityHashMap<Instance>,
    pub materials: HashMap<AssetId<StandardMaterial>, Material>,
    pub meshes: HashMap<AssetId<Mesh>, Result<PackedMesh, LeftToBevy>>,
    /// The meshes that an instance has asked for. Others are not worth packing.
    pub wanted_meshes: HashSet<AssetId<Mesh>>,
    /// Copies of wanted meshes that Bevy extracted before they were wanted.
    pub late_meshes: Vec<(AssetId<Mesh>, Mesh)>,
    /// Whether the last frame had a view. If not, changes were missed and all is read afresh.
    pub is_followed: bool,
    revision: u64,
}

impl Scene {
    /// Changes whenever draw lists must be made again. Moving an instance does not change it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn revise(&mut self) {
        self.revision += 1;
    }
}
