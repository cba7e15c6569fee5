//! Shading is binned: see `bins.wgsl`.

use crate::{
    Shading,
    assembly::{records::DrawFlags, scene::Material},
    bridge::bevy_material::MaterialUse,
    gpu::{Gpu, ResizingBuffer},
    view::View,
};
use bevy::{
    pbr::{MaterialBindGroupIndex, StandardMaterialKey},
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};

/// Tiles are at least `1 << LEAST_TILE_SHIFT` pixels across.
const LEAST_TILE_SHIFT: u32 = 6;

/// Tiles grow until the lists of all bins hold no more than this.
const MAX_LIST_ENTRIES: u64 = 1 << 22;

const VERTICES_PER_TILE: u32 = 6;

/// What meshes must share to be shaded in one draw call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bin {
    /// Those that its pipelines are specialised for.
    pub(crate) flags: DrawFlags,
    /// `None` where the draw's records say all that shading needs of the material.
    pub(crate) material: Option<(StandardMaterialKey, MaterialBindGroupIndex)>,
    /// The material's place in its bind group, if the bin has no other.
    pub(crate) slot: Option<u32>,
    /// The index of its draw, if it has no other.
    pub(crate) draw: Option<u32>,
    /// Whether the material makes any use of UVs and tangents.
    pub(crate) reads_uvs: bool,
}

/// `Call` in `call.wgsl`: what a bin has only one of, or else zero.
#[derive(ShaderType, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    material_slot: u32,
    draw: u32,
}

impl Bin {
    pub(crate) fn new(flags: DrawFlags, material: &Material, is_pbr: bool, is_alone: bool) -> Self {
        let is_textured = material.base_color_texture.is_some() && flags.contains(DrawFlags::UVS);
        let features = match is_pbr {
            true => Some(material.features),
            false => {
                (is_textured || flags.contains(DrawFlags::MASKED)).then(StandardMaterialKey::empty)
            }
        };
        Self {
            flags: flags
                & (DrawFlags::ATTRIBUTES
                    | DrawFlags::SHAPE
                    | DrawFlags::MASKED
                    | DrawFlags::RELIEF),
            material: features.zip(material.prepared.map(|prepared| prepared.group)),
            slot: (material.prepared.map(|prepared| prepared.slot))
                .filter(|_| is_alone && features.is_some()),
            draw: None,
            reads_uvs: material.reads_uvs && features.is_some(),
        }
    }

    pub(crate) fn call(&self) -> Call {
        Call {
            material_slot: self.slot.unwrap_or(0),
            draw: self.draw.unwrap_or(0),
        }
    }

    /// What reading its textures needs of Bevy.
    pub(crate) fn textures(&self) -> Option<MaterialUse> {
        self.material.map(|(features, _)| MaterialUse {
            features,
            lights: None,
        })
    }

    /// What colouring it needs of Bevy.
    pub fn for_shading(&self, view: &View) -> Option<MaterialUse> {
        let lights = (view.stages.shading == Shading::Pbr).then_some(view.bevy_key);
        self.textures()
            .map(|textures| MaterialUse { lights, ..textures })
    }
}

/// The shading tiles of a band.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TileGrid {
    pub shift: u32,
    pub count: UVec2,
}

impl TileGrid {
    pub fn new(band_size: UVec2, bin_count: usize) -> Self {
        let grid = |shift| Self {
            shift,
            count: band_size.map(|side| side.div_ceil(1 << shift)),
        };
        let mut tiles = grid(LEAST_TILE_SHIFT);
        while tiles.total() > 1 && u64::from(tiles.total()) * bin_count as u64 > MAX_LIST_ENTRIES {
            tiles = grid(tiles.shift + 1);
        }
        tiles
    }

    fn total(self) -> u32 {
        self.count.element_product()
    }
}

/// The buffers of `bins.wgsl`.
pub(crate) struct BinBuffers {
    pub tile_lists: ResizingBuffer,
    pub listed: ResizingBuffer,
    pub draws: ResizingBuffer,
}

impl BinBuffers {
    pub fn new(device: &RenderDevice) -> Self {
        let indirect = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        Self {
            tile_lists: ResizingBuffer::new(device, "glassbox_tile_lists", BufferUsages::STORAGE),
            listed: ResizingBuffer::new(device, "glassbox_listed_tiles", BufferUsages::STORAGE),
            draws: ResizingBuffer::new(device, "glassbox_bin_draws", indirect),
        }
    }

    /// Empties every bin's list. Each tile will be drawn `layers` times.
    pub fn reset(&mut self, gpu: &Gpu, tiles: TileGrid, bin_count: usize, layers: u32) {
        let entries = tiles.total() as usize * bin_count;
        self.tile_lists.fit(&gpu.device, 4 * entries as u64);
        self.listed.write(gpu, &vec![0; 4 * entries.div_ceil(32)]);
        let draws: Vec<_> = (0..bin_count as u32)
            .map(|bin| DrawIndirectArgs {
                vertex_count: 0,
                instance_count: layers,
                first_vertex: bin * tiles.total() * VERTICES_PER_TILE,
                first_instance: 0,
            })
            .collect();
        self.draws.write(gpu, bytemuck::cast_slice(&draws));
    }

    /// Where a bin's arguments are in `draws`.
    pub fn offset(bin: usize) -> u64 {
        (bin * size_of::<DrawIndirectArgs>()) as u64
    }
}
