//! The present stage: rounds the finished picture to a colour format or a palette.

pub(crate) mod app;
pub(crate) mod settings;

use crate::{
    ColorFormat, Present,
    gpu::{Bindings, Drawing, Gpu, ResizingBuffer, Slot::*, Variant, begin_pass},
    view::View,
};
use bevy::{prelude::*, render::render_resource::*};

const PRESENT: Bindings = Bindings::plain("glassbox_present", &[Texture, Uniform]);

/// `Present` in `present.wgsl`.
#[derive(ShaderType)]
struct PresentUniform {
    /// In sRGB.
    palette: [Vec4; Present::MAX_PALETTE],
    /// The greatest number that each channel holds. Zero for a format without alpha.
    levels: Vec4,
    /// Of the viewport.
    origin: IVec2,
    size: IVec2,
    /// Dithering is by the raster grid's pixels.
    grid_size: IVec2,
    palette_length: u32,
    dither: u32,
}

/// `None` where the picture stays as it is.
pub(crate) fn drawing(view: &View) -> Option<Drawing> {
    let present = &view.stages.present;
    let rounds = matches!(present.format, ColorFormat::Rgb24 | ColorFormat::Rgb16)
        || !present.palette.is_empty();
    let format = view.bevy_key.target_format();
    rounds.then(|| {
        Drawing::full_screen(
            ("present/present.wgsl", "fragment"),
            PRESENT,
            Variant::PLAIN,
            format,
        )
    })
}

pub(crate) fn record(
    encoder: &mut CommandEncoder,
    gpu: &Gpu,
    pipeline: &RenderPipeline,
    view: &View,
    [source, destination]: [&TextureView; 2],
) {
    let present = &view.stages.present;
    let uniform = PresentUniform {
        palette: std::array::from_fn(|index| {
            present
                .palette
                .get(index)
                .map_or(Vec4::ZERO, |color| color.to_vec4())
        }),
        levels: match present.format {
            ColorFormat::Rgb16 => vec4(31.0, 31.0, 31.0, 1.0),
            ColorFormat::Rgb24 => vec4(255.0, 255.0, 255.0, 0.0),
            ColorFormat::Rgba32 | ColorFormat::Float => Vec4::splat(255.0),
        },
        origin: view.camera_rect.min.as_ivec2(),
        size: view.camera_rect.size().as_ivec2(),
        grid_size: view.viewport.size().as_ivec2(),
        palette_length: present.palette.len().min(Present::MAX_PALETTE) as u32,
        dither: present.dither as u32,
    };
    let uniform = ResizingBuffer::uniform(gpu, "glassbox_present", &uniform);
    let mut pass = begin_pass(encoder, "glassbox_present", destination, LinearRgba::NONE);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(
        0,
        &*PRESENT.bind(gpu, [source.into_binding(), uniform.binding()]),
        &[],
    );
    pass.draw(0..3, 0..1);
}
