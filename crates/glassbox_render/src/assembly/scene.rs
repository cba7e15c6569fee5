//! The pipeline's own copy of the scene. Unlike Bevy's, it keeps what no view sees.

use super::{packed_mesh::PackedMesh, records::DrawFlags};
use crate::{LeftToBevy, vertex::transforms::TransformSlot};
use bevy::{
    camera::visibility::RenderLayers,
    ecs::entity::EntityHashMap,
    math::Affine2,
    pbr::{MaterialBindGroupIndex, StandardMaterialKey},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::render_resource::Face,
};

/// A mesh entity. One that is hidden is on no layer, or is not followed at all.
#[derive(Clone, PartialEq)]
pub(crate) struct Instance {
    pub transform: TransformSlot,
    pub layers: RenderLayers,
    pub appearance: Appearance,
    pub casts_shadows: bool,
    /// Bevy keeps such an entity in another list.
    pub skips_cpu_culling: bool,
}

/// What instances often share. Those that do are described once.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Appearance {
    pub mesh: AssetId<Mesh>,
    /// `None` for a custom material, or none.
    pub material: Option<AssetId<StandardMaterial>>,
    /// For one of the entity's components.
    pub refusal: Option<LeftToBevy>,
    pub flags: DrawFlags,
    /// In pixels; zero for the thinnest.
    pub line_radius: f32,
    pub point_radius: f32,
    /// The four distances of a `VisibilityRange`.
    pub range: [f32; 4],
}

/// What the pipeline needs of a `StandardMaterial`. Bevy's bind group holds the rest.
#[derive(Clone, PartialEq)]
pub(crate) struct Material {
    pub cull_mode: Option<Face>,
    pub flags: DrawFlags,
    pub base_color: LinearRgba,
    pub base_color_texture: Option<AssetId<Image>>,
    /// With a depth map, all its textures. Otherwise none.
    pub displaced_textures: Vec<AssetId<Image>>,
    /// Whether Bevy's shader makes any use of UVs and tangents.
    pub reads_uvs: bool,
    pub uv_transform: Affine2,
    pub depth_bias: i32,
    /// What Bevy's shader is specialised for.
    pub features: StandardMaterialKey,
    pub refusal: Option<LeftToBevy>,
    /// `None` until Bevy has all its textures.
    pub prepared: Option<PreparedMaterial>,
}

impl Material {
    pub fn draw_flags(&self) -> DrawFlags {
        let is_mipped = self.prepared.is_some_and(|it| it.has_displaced_mips);
        self.flags | DrawFlags::MIPPED_PARALLAX.when(is_mipped)
    }
}

/// What Bevy's renderer has made of a material.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PreparedMaterial {
    pub group: MaterialBindGroupIndex,
    pub slot: u32,
    /// Of the base colour texture; zero without one.
    pub texture_size: UVec2,
    /// Whether any of [`Material::displaced_textures`] has mip levels.
    pub has_displaced_mips: bool,
    pub is_deferred: bool,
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
    /// Whether a view lists what it does not see.
    pub follows_hidden: bool,
    /// The mesh entities that have yet to be read for the first time.
    pub backlog: Vec<Entity>,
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
