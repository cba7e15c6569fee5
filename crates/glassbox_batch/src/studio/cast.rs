//! Each camera draws copies of the scene's meshes, on a layer of its own.
//!
//! So colour and data can have different materials in one frame. And meshes are submitted in the
//! order of their entities' numbers, which Bevy reuses: copies can be numbered in the scene's
//! order, so that a tie in depth falls the same way whatever was drawn before.

use std::sync::Arc;

use bevy::{
    camera::visibility::{DynamicSkinnedMeshBounds, NoFrustumCulling, RenderLayers},
    ecs::entity::EntityHashMap,
    mesh::{morph::MeshMorphWeights, skinning::SkinnedMesh},
    prelude::*,
    render::view::NoIndirectDrawing,
};
use glassbox_probe::Drawn;
use glassbox_render::{LeftToBevy, PointRadius};

use crate::scene::SceneMesh;

/// What a copy takes from its mesh. It has no transform of its own.
type Drawable = (
    Mesh3d,
    MeshMaterial3d<StandardMaterial>,
    SkinnedMesh,
    MeshMorphWeights,
    DynamicSkinnedMeshBounds,
    NoFrustumCulling,
    PointRadius,
);

/// A camera, and the copies that it sees.
pub(super) struct Cast {
    pub camera: Entity,
    layers: RenderLayers,
    /// For each copy, the place of its mesh in the scene.
    pub numbers: Arc<EntityHashMap<usize>>,
}

impl Cast {
    /// Its camera starts switched off.
    pub fn new(world: &mut World, camera: impl Bundle, layer: usize) -> Self {
        let layers = RenderLayers::layer(layer);
        let cast = Self {
            // Bevy draws too few of the meshes to gain by culling them on the GPU.
            camera: world
                .spawn((camera, layers.clone(), NoIndirectDrawing))
                .id(),
            layers,
            numbers: default(),
        };
        cast.switch(world, false);
        cast
    }

    pub fn switch(&self, world: &mut World, is_active: bool) {
        if let Some(mut camera) = world.get_mut::<Camera>(self.camera) {
            camera.is_active = is_active;
        }
    }

    /// Each copy is a child of its mesh, which is itself drawn no more.
    pub fn copy(&mut self, world: &mut World, meshes: &[SceneMesh]) {
        let mut copies: Vec<_> = meshes.iter().map(|_| world.spawn_empty().id()).collect();
        copies.sort_by_key(|copy| copy.index_u32());
        for (mesh, &copy) in meshes.iter().zip(&copies) {
            (world.entity_mut(mesh.entity).insert(RenderLayers::none())).clone_with_opt_in(
                copy,
                |parts| {
                    parts.without_required_components(|parts| {
                        parts.allow::<Drawable>();
                    });
                },
            );
            let place = (
                ChildOf(mesh.entity),
                Transform::IDENTITY,
                Visibility::Inherited,
            );
            world.entity_mut(copy).insert((place, self.layers.clone()));
        }
        self.numbers = Arc::new(copies.into_iter().zip(0..).collect());
    }

    pub fn copies(&self) -> impl Iterator<Item = Entity> {
        self.numbers.keys().copied()
    }

    /// The numbers of the meshes that Bevy drew, in order, and why.
    pub fn left_to_bevy(&self, drawn: Drawn) -> Vec<(usize, LeftToBevy)> {
        let mut left: Vec<_> = (drawn.by_bevy.into_iter())
            .filter_map(|(copy, reason)| Some((*self.numbers.get(&copy)?, reason)))
            .collect();
        left.sort();
        left
    }
}
