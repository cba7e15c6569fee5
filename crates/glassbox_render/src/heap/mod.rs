//! One pool of GPU memory for all that the shaders read about the scene.
//!
//! It is a texture, not a storage buffer, for three reasons. A buffer binding may be as small as
//! 128 MiB, which one dense mesh fills. Bevy's lighting leaves few buffer bindings free. And
//! Debian's lavapipe reads a texel ten times as fast as the same bytes from a buffer.

use bevy::{
    image::ToExtents,
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::Pod;
use range_alloc::RangeAllocator;
use std::{
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

/// The unit of the heap: one texel.
pub(crate) type Cell = [u32; 4];

/// Cells in one row of the texture.
pub(crate) const ROW: u32 = 4096;

/// Rows in 1 GiB. Some drivers address a texture with 31 bits.
const MAX_ROWS: u32 = 16384;

type Allocator = Arc<Mutex<RangeAllocator<u32>>>;

/// The texture that holds meshes, transforms and draw lists.
#[derive(Resource)]
pub struct Heap {
    device: RenderDevice,
    queue: RenderQueue,
    texture: Texture,
    view: TextureView,
    max_rows: u32,
    allocator: Allocator,
}

/// A run of cells, free again when this is dropped.
pub(crate) struct Block {
    cells: Range<u32>,
    allocator: Allocator,
}

impl Block {
    pub fn address(&self) -> u32 {
        self.cells.start
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let mut allocator = self
            .allocator
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        allocator.free_range(self.cells.clone());
    }
}

/// How many cells a `T` takes.
pub(crate) const fn cells_of<T>() -> usize {
    size_of::<T>() / size_of::<Cell>()
}

impl FromWorld for Heap {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>().clone();
        let max_rows = device.limits().max_texture_dimension_2d.min(MAX_ROWS);
        let texture = create_texture(&device, UVec2::ONE);
        Self {
            view: texture.create_view(&default()),
            texture,
            max_rows,
            allocator: Arc::new(Mutex::new(RangeAllocator::new(0..max_rows * ROW))),
            queue: world.resource::<RenderQueue>().clone(),
            device,
        }
    }
}

impl Heap {
    pub(crate) fn view(&self) -> &TextureView {
        &self.view
    }

    /// `None` if there is no room.
    pub(crate) fn allocate(&mut self, cell_count: usize) -> Option<Block> {
        // On such an adapter a texture cannot be a row wide.
        if self.max_rows < ROW {
            return None;
        }
        let length = u32::try_from(cell_count.max(1)).ok()?;
        let cells = (self.allocator.lock())
            .unwrap_or_else(PoisonError::into_inner)
            .allocate_range(length)
            .ok()?;
        self.grow_to(cells.end.div_ceil(ROW));
        Some(Block {
            cells,
            allocator: self.allocator.clone(),
        })
    }

    fn grow_to(&mut self, rows: u32) {
        if self.texture.width() == ROW && rows <= self.texture.height() {
            return;
        }
        let rows = (rows + rows / 8).min(self.max_rows);
        let larger = create_texture(&self.device, UVec2::new(ROW, rows));
        let mut encoder = self
            .device
            .create_command_encoder(&CommandEncoderDescriptor {
                label: Some("glassbox_grow_heap"),
            });
        encoder.copy_texture_to_texture(
            self.texture.as_image_copy(),
            larger.as_image_copy(),
            self.texture.size(),
        );
        // At once, so that the copy follows the writes so far and precedes those to come.
        self.queue.submit([encoder.finish()]);
        self.view = larger.create_view(&default());
        self.texture = larger;
    }

    /// Writes `records` into `block`, from `offset` cells in.
    pub(crate) fn write<T: Pod>(&self, block: &Block, offset: usize, records: &[T]) {
        let mut cells: &[Cell] = bytemuck::cast_slice(records);
        let mut address = block.address() + offset as u32;
        // At most three rectangles: the end of a row, whole rows, and the start of a row.
        while !cells.is_empty() {
            let (x, y, left) = (address % ROW, address / ROW, cells.len() as u32);
            let width = left.min(ROW - x);
            let height = if width == ROW { left / ROW } else { 1 };
            let (now, later) = cells.split_at((width * height) as usize);
            self.queue.write_texture(
                TexelCopyTextureInfo {
                    origin: Origin3d { x, y, z: 0 },
                    ..self.texture.as_image_copy()
                },
                bytemuck::cast_slice(now),
                TexelCopyBufferLayout {
                    bytes_per_row: Some(width * size_of::<Cell>() as u32),
                    ..default()
                },
                Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
            );
            address += width * height;
            cells = later;
        }
    }
}

fn create_texture(device: &RenderDevice, size: UVec2) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: Some("glassbox_heap"),
        size: size.to_extents(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba32Uint,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}
