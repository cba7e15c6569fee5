use super::Gpu;
use bevy::render::{
    render_resource::{encase::internal::WriteInto, *},
    renderer::RenderDevice,
};
use std::ops::Deref;

/// A buffer that is made again when it is too small, or much too large. It keeps no contents then.
#[derive(Clone)]
pub struct ResizingBuffer {
    label: &'static str,
    buffer: Buffer,
}

/// Room for any one record that a shader binds, as a binding may not be empty.
const LEAST_SIZE: u64 = 64;

impl ResizingBuffer {
    /// A small buffer that can be copied to and from, besides `usage`.
    pub fn new(device: &RenderDevice, label: &'static str, usage: BufferUsages) -> Self {
        let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        Self {
            label,
            buffer: create(device, label, LEAST_SIZE, usage),
        }
    }

    /// Makes room for `bytes`.
    pub fn fit(&mut self, device: &RenderDevice, bytes: u64) {
        let bytes = bytes.max(LEAST_SIZE);
        if !(bytes..=bytes * 2).contains(&self.buffer.size()) {
            self.buffer = create(device, self.label, bytes, self.buffer.usage());
        }
    }

    /// Replaces the contents.
    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        self.fit(&gpu.device, bytes.len() as u64);
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    /// Replaces the contents with `value`, laid out as WGSL lays it out.
    pub fn write_struct<T: ShaderType + WriteInto>(&mut self, gpu: &Gpu, value: &T) {
        let mut bytes = encase::StorageBuffer::new(Vec::new());
        bytes.write(value).expect("a Vec grows to fit");
        self.write(gpu, bytes.as_ref());
    }

    /// A new uniform buffer that holds `value`.
    pub fn uniform<T: ShaderType + WriteInto>(gpu: &Gpu, label: &'static str, value: &T) -> Self {
        let mut buffer = Self::new(&gpu.device, label, BufferUsages::UNIFORM);
        buffer.write_struct(gpu, value);
        buffer
    }

    /// The whole buffer.
    pub fn binding(&self) -> BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

impl Deref for ResizingBuffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

fn create(device: &RenderDevice, label: &str, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}
