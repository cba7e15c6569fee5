//! A render pass must have an attachment, even if its shaders write only to buffers.

use bevy::{
    image::ToExtents,
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};

pub(crate) const FORMAT: TextureFormat = TextureFormat::R8Unorm;

/// For a pipeline: nothing is written.
pub fn state() -> ColorTargetState {
    ColorTargetState {
        write_mask: ColorWrites::empty(),
        ..FORMAT.into()
    }
}

/// For a pass.
pub fn create(device: &RenderDevice, size: UVec2, sample_count: u32) -> TextureView {
    let texture = device.create_texture(&TextureDescriptor {
        label: Some("glassbox_unused_target"),
        size: size.to_extents(),
        mip_level_count: 1,
        sample_count,
        dimension: TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&default())
}
