//! Finds out what lies at the centre of each pixel.

use anyhow::{Result, bail};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_glassbox::{prelude::*, probe::Sample};

use super::layer::{Grid, NO_ID};
use crate::{
    offscreen::Offscreen,
    scene::{Scene, keep_only_culling},
};

/// The visibility buffer of a frame with one sample to a pixel and every mesh in it.
pub struct Data(Pixels);

impl Data {
    pub fn draw(offscreen: &mut Offscreen) -> Result<Self> {
        let world = offscreen.app.world_mut();
        world
            .entity_mut(offscreen.camera)
            .insert((Msaa::Off, Shading::Unlit));
        for (_, material) in world.resource_mut::<Assets<StandardMaterial>>().iter_mut() {
            keep_only_coverage(material);
        }
        offscreen.app.complete_frame()?;

        if let Some((mesh, reason)) = offscreen.left_to_bevy()?.first() {
            bail!(
                "{}: only --show=color can draw the mesh '{}', because {reason}",
                mesh.model,
                mesh.name
            );
        }
        Ok(Self(offscreen.ask()?))
    }

    pub fn depth(&self) -> Grid<f32> {
        self.map(|sample| sample.hit.map_or(0.0, |hit| hit.distance))
    }

    pub fn entities(&self, scene: &Scene) -> Grid<i32> {
        let numbers: EntityHashMap<i32> = scene
            .meshes
            .iter()
            .map(|mesh| mesh.entity)
            .zip(0..)
            .collect();
        self.map(|sample| sample.hit.map_or(NO_ID, |hit| numbers[&hit.entity]))
    }

    pub fn triangles(&self) -> Grid<i32> {
        self.map(|sample| sample.hit.map_or(NO_ID, |hit| hit.triangle as i32))
    }

    pub fn overdraw(&self) -> Grid<i32> {
        self.map(|sample| sample.fragments as i32)
    }

    fn map<T>(&self, value: impl Fn(&Sample) -> T) -> Grid<T> {
        Grid {
            size: self.0.size,
            values: self.0.samples.iter().map(value).collect(),
        }
    }
}

/// Drops all that only colours a surface, so that glass too is recorded where it is nearest.
/// A texture that cuts holes changes the shape, and stays.
fn keep_only_coverage(material: &mut StandardMaterial) {
    let is_masked = matches!(
        material.alpha_mode,
        AlphaMode::Mask(_) | AlphaMode::AlphaToCoverage
    );
    if !is_masked || material.base_color_texture.is_none() {
        keep_only_culling(material);
    }
}
