use bevy::render::{
    render_resource::{encase::internal::WriteInto, *},
    renderer::{RenderDevice, RenderQueue},
};
use std::ops::Deref;

/// A buffer that is made again when it is too small, or much too large. It keeps no contents then.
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
    pub fn write(&mut self, device: &RenderDevice, queue: &RenderQueue, bytes: &[u8]) {
        self.fit(device, bytes.len() as u64);
        queue.write_buffer(&self.buffer, 0, bytes);
    }

    /// Replaces the contents with `value`, laid out as WGSL lays out a uniform.
    pub fn write_uniform<T: ShaderType + WriteInto>(
        &mut self,
        device: &RenderDevice,
        queue: &RenderQueue,
        value: &T,
    ) {
        let mut bytes = encase::UniformBuffer::new(Vec::new());
        bytes.write(value).expect("a Vec grows to fit");
        self.write(device, queue, bytes.as_ref());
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
