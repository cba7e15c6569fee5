//! Images for cameras to draw into, and reading them back.

use std::sync::mpsc;

use bevy::{
    asset::RenderAssetUsages,
    image::ToExtents,
    prelude::*,
    render::{render_asset::RenderAssets, renderer::RenderQueue, texture::GpuImage},
};
use image::RgbaImage;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::{Headless, HeadlessError};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const BYTES_PER_PIXEL: u32 = 4;

impl Headless {
    /// An `Rgba8UnormSrgb` image for a camera to draw into: give the camera
    /// `RenderTarget::from(handle)`. Refuses a size that is zero or past the adapter's limits.
    pub fn target(&mut self, size: UVec2) -> Result<Handle<Image>, HeadlessError> {
        check_size(size, &self.device().limits())?;
        let extent = size.to_extents();
        let dimension = wgpu::TextureDimension::D2;
        let mut image = Image::new_uninit(extent, dimension, FORMAT, RenderAssetUsages::default());
        image.texture_descriptor.label = Some("headless target");
        image.texture_descriptor.usage |=
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Ok(self.world_mut().resource_mut::<Assets<Image>>().add(image))
    }

    /// What `target` holds now, row 0 at the top. Draws no frame.
    pub fn read(&mut self, target: &Handle<Image>) -> Result<RgbaImage, HeadlessError> {
        let (reading, commands) = self.prepare_reading(target)?;
        self.world().resource::<RenderQueue>().submit([commands]);
        self.wait_for_gpu()?;
        reading.into_picture()
    }

    /// The picture is there once the GPU has run the commands.
    pub(crate) fn prepare_reading(
        &self,
        target: &Handle<Image>,
    ) -> Result<(Reading, wgpu::CommandBuffer), HeadlessError> {
        let images = self.render_world().resource::<RenderAssets<GpuImage>>();
        let texture = &images.get(target).ok_or(HeadlessError::NotATarget)?.texture;
        if texture.format() != FORMAT || !texture.usage().contains(TextureUsages::COPY_SRC) {
            return Err(HeadlessError::NotATarget);
        }

        let device = self.device().wgpu_device();
        let label = Some("headless read-back");
        let size = UVec2::new(texture.width(), texture.height());
        let bytes_per_row = padded_row_bytes(size.x);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size: u64::from(bytes_per_row) * u64::from(size.y),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(bytes_per_row),
                    ..default()
                },
            },
            texture.size(),
        );
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            // Nobody is listening if the wait for it has failed.
            sender.send(result).ok();
        });
        Ok((
            Reading {
                buffer,
                size,
                mapped,
            },
            encoder.finish(),
        ))
    }
}

/// A target on its way from the GPU.
pub(crate) struct Reading {
    buffer: wgpu::Buffer,
    size: UVec2,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Reading {
    pub fn into_picture(self) -> Result<RgbaImage, HeadlessError> {
        (self.mapped.try_recv())
            .map_err(HeadlessError::gpu)?
            .map_err(HeadlessError::gpu)?;
        Ok(without_padding(
            &self.buffer.get_mapped_range(..),
            self.size,
        ))
    }
}

fn check_size(size: UVec2, limits: &wgpu::Limits) -> Result<(), HeadlessError> {
    let (max_side, max_bytes) = (limits.max_texture_dimension_2d, limits.max_buffer_size);
    let fits = size.min_element() > 0
        && size.max_element() <= max_side
        && u64::from(padded_row_bytes(size.x)) * u64::from(size.y) <= max_bytes;
    fits.then_some(()).ok_or(HeadlessError::TargetSize {
        size,
        max_side,
        max_bytes,
    })
}

fn padded_row_bytes(width: u32) -> u32 {
    (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn without_padding(padded: &[u8], size: UVec2) -> RgbaImage {
    let mut picture = RgbaImage::new(size.x, size.y);
    let rows = picture.chunks_exact_mut((size.x * BYTES_PER_PIXEL) as usize);
    for (row, padded_row) in rows.zip(padded.chunks_exact(padded_row_bytes(size.x) as usize)) {
        row.copy_from_slice(&padded_row[..row.len()]);
    }
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_held_to_the_limits() {
        let limits = wgpu::Limits {
            max_texture_dimension_2d: 1024,
            max_buffer_size: 1024 * 512 * 4,
            ..default()
        };
        let fits = |width, height| check_size(UVec2::new(width, height), &limits).is_ok();
        assert!(fits(1, 1) && fits(1024, 512));
        assert!(!fits(0, 1) && !fits(1, 0));
        assert!(!fits(1025, 1) && !fits(1024, 513) && !fits(u32::MAX, u32::MAX));
    }

    #[test]
    fn row_padding_is_dropped() {
        let mut padded = [0; 512];
        padded[..4].copy_from_slice(&[1, 2, 3, 4]);
        padded[256..260].copy_from_slice(&[5, 6, 7, 8]);
        let picture = without_padding(&padded, UVec2::new(1, 2));
        assert_eq!(picture.into_raw(), [1, 2, 3, 4, 5, 6, 7, 8]);
    }
}
