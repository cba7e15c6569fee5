//! The colour that one pixel of a camera's picture has at some moment of the frame.

use crate::inquiry::{Sheet, dispatch};
use bevy::{
    prelude::*,
    render::{render_resource::*, view::ViewTarget},
};
use glassbox_render::internals::{Bindings, Compiler, Frame, Gpu, Kernel, Slot, Variant};

const READ_TEXEL: Kernel = Kernel(
    ("history/texel.wgsl", "read_texel"),
    Bindings::plain("glassbox_texel", &[Slot::Texture, Slot::Written]),
);

#[derive(Resource, Default)]
pub(super) struct TexelReader(Option<ComputePipeline>);

impl TexelReader {
    /// Of `Texel` in `texel.wgsl`, whose last four are the colour.
    const WORDS: u64 = 8;

    pub fn prepare(&mut self, compiler: &mut Compiler) {
        self.0 = compiler.kernel(READ_TEXEL, Variant::PLAIN).ok();
    }

    /// `None` until it is prepared.
    pub fn read(
        &self,
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        frame: &Frame,
        target: &ViewTarget,
        pixel: UVec2,
    ) -> Option<Sheet> {
        let output = frame.view.output;
        let pixel = output.min + pixel.min(output.size() - 1);
        let texel = Sheet::new(gpu, &pixel.to_array(), Self::WORDS);
        let picture = frame.preview().unwrap_or(target.main_texture_view());
        let bind_group = (READ_TEXEL.1).bind(gpu, [picture.into_binding(), texel.binding()]);
        dispatch(encoder, self.0.as_ref()?, &bind_group, UVec2::ONE);
        Some(texel)
    }

    /// From the words of a sheet that [`Self::read`] gave.
    pub fn decode(words: &[u32]) -> LinearRgba {
        LinearRgba::from_vec4(Vec4::from_slice(bytemuck::cast_slice(&words[4..])))
    }
}
