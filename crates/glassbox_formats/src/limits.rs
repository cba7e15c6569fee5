//! What the GPU can hold. Bevy quits when it is given more, so the loaders stop short.

use bevy::{prelude::*, render::renderer::RenderDevice};

use crate::error::FormatError;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub buffer_bytes: u64,
    pub texture_side: u32,
}

impl Limits {
    pub(crate) fn of(world: &World) -> Self {
        let gpu = world.get_resource().map(RenderDevice::limits);
        Self {
            buffer_bytes: gpu.as_ref().map_or(u64::MAX, |gpu| gpu.max_buffer_size),
            texture_side: gpu.map_or(1 << 14, |gpu| gpu.max_texture_dimension_2d),
        }
    }

    pub(crate) fn check_mesh(self, mesh: &Mesh) -> Result<(), FormatError> {
        let index_bytes = mesh.get_index_buffer_bytes().map_or(0, <[u8]>::len);
        let bytes = mesh.get_vertex_buffer_size().max(index_bytes) as u64;
        let limit = self.buffer_bytes;
        if bytes > limit {
            return Err(FormatError::MeshTooLarge { bytes, limit });
        }
        Ok(())
    }

    pub(crate) fn check_texture(self, (width, height): (u32, u32)) -> Result<(), String> {
        let side = self.texture_side;
        if width.max(height) > side {
            return Err(format!(
                "it is {width}x{height}, and this GPU takes {side}x{side} at most"
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mesh_may_just_fill_the_largest_buffer() {
        // 24 vertices of 32 bytes.
        let cube = Mesh::from(Cuboid::default());
        let limits = |buffer_bytes| Limits {
            buffer_bytes,
            texture_side: 1,
        };
        assert!(limits(768).check_mesh(&cube).is_ok());
        assert_eq!(
            limits(767).check_mesh(&cube).unwrap_err().to_string(),
            "a mesh needs a buffer of 768 bytes, and this GPU's largest is 767"
        );
    }
}
