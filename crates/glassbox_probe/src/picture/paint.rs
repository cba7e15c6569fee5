use super::{FORMAT, Look, Picture, Pictures, can_paint};
use crate::{
    palette::{BACKGROUND, shader_colors},
    summary::Summaries,
};
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderContext, RenderDevice, ViewQuery},
        sync_world::MainEntity,
        texture::GpuImage,
        view::{ExtractedView, ViewTarget},
    },
};
use glassbox_render::internals::{
    Bindings, Compiler, Drawing, Frame, Frames, Gpu, ResizingBuffer, Slot, Variant, begin_pass,
};

/// The visibility buffer, the canvas, the summary and the overdraw.
const STAGE: Bindings = Bindings::with_scene(
    "glassbox_stage_picture",
    &[Slot::Read, Slot::Uniform, Slot::Read, Slot::Read],
);
const COLOR: Bindings = Bindings::plain(
    "glassbox_color_picture",
    &[Slot::Texture, Slot::Sampler, Slot::Uniform],
);

/// `Canvas` in `canvas.wgsl`.
#[derive(ShaderType)]
struct Canvas {
    /// From a pixel of the source, with its depth, to view space.
    view_from_window: Mat4,
    /// Linear.
    legend: [Vec4; 5],
    background: Vec4,
    /// The corners of the source's viewport.
    bounds: Vec4,
    /// Where the picture's top left corner is in the source.
    origin: Vec2,
    /// Pixels of the source to one of the picture.
    scale: Vec2,
    /// The one to show in grey; more than 3 for all.
    channel: u32,
}

impl Canvas {
    /// The source is the camera's target, or the raster grid of `frame`.
    fn new(picture: &Picture, size: UVec2, viewport: URect, frame: Option<&Frame>) -> Self {
        let whole = Rect::from_corners(Vec2::ZERO, viewport.size().as_vec2());
        let region = picture
            .region
            .filter(|region| region.size().is_finite())
            .unwrap_or(whole);
        let source = frame
            .map_or(viewport, |frame| frame.view.viewport)
            .as_rect();
        let shrink = source.size() / whole.size();
        Self {
            view_from_window: frame.map_or(Mat4::IDENTITY, |frame| {
                frame.view.view_from_window().as_mat4()
            }),
            legend: shader_colors(picture.look.legend()),
            background: BACKGROUND.to_vec4(),
            bounds: vec4(source.min.x, source.min.y, source.max.x, source.max.y),
            origin: source.min + region.min * shrink,
            scale: region.size() * shrink / size.as_vec2(),
            channel: match picture.look {
                Look::Channel(channel) => channel.min(3).into(),
                _ => u32::MAX,
            },
        }
    }
}

#[derive(Resource)]
pub(super) struct Paintings {
    /// One for each of [`Pictures`]; `None` where there is only background to paint.
    pipelines: Vec<Option<RenderPipeline>>,
    bilinear: Sampler,
}

impl FromWorld for Paintings {
    fn from_world(world: &mut World) -> Self {
        Self {
            pipelines: Vec::new(),
            bilinear: world
                .resource::<RenderDevice>()
                .create_sampler(&SamplerDescriptor {
                    label: Some("glassbox_picture"),
                    mag_filter: FilterMode::Linear,
                    min_filter: FilterMode::Linear,
                    ..default()
                }),
        }
    }
}

fn drawing(look: Look, frame: Option<&Frame>) -> Option<Drawing> {
    let Some(definition) = look.shader_def() else {
        return Some(Drawing::full_screen(
            ("picture/color.wgsl", "fragment"),
            COLOR,
            Variant::PLAIN,
            FORMAT,
        ));
    };
    let frame = frame.filter(|frame| frame.bands().is_some())?;
    // Each band adds its own part.
    let add = BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Add,
    };
    let target = ColorTargetState {
        blend: Some(BlendState {
            color: add,
            alpha: add,
        }),
        ..FORMAT.into()
    };
    let variant = frame.view.probe_variant(&frame.list);
    Some(Drawing {
        definition: Some(definition),
        ..Drawing::full_screen(("picture/stage.wgsl", "fragment"), STAGE, variant, target)
    })
}

pub(super) fn prepare(
    pictures: Res<Pictures>,
    frames: Res<Frames>,
    mut compiler: Compiler,
    mut paintings: ResMut<Paintings>,
) {
    paintings.pipelines = (pictures.0.iter())
        .map(|picture| {
            compiler
                .drawing(&drawing(picture.look, frames.get(&picture.camera))?)
                .ok()
        })
        .collect();
}

#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    view: ViewQuery<
        'w,
        's,
        (
            &'static MainEntity,
            &'static ExtractedView,
            &'static ViewTarget,
        ),
    >,
    pictures: Res<'w, Pictures>,
    paintings: Res<'w, Paintings>,
    images: Res<'w, RenderAssets<GpuImage>>,
    frames: Res<'w, Frames>,
    summaries: Res<'w, Summaries>,
    gpu: Gpu<'w>,
    context: RenderContext<'w, 's>,
}

impl Painter<'_, '_> {
    fn paint(mut self, is_late: bool) {
        let (camera, view, target) = self.view.into_inner();
        let (gpu, frame) = (&self.gpu, self.frames.get(&camera.id()));
        let viewport =
            URect::from_corners(view.viewport.xy(), view.viewport.xy() + view.viewport.zw());
        for (picture, pipeline) in self.pictures.0.iter().zip(&self.paintings.pipelines) {
            let is_due = picture.camera == camera.id() && picture.look.is_late() == is_late;
            let Some(image) = self
                .images
                .get(&picture.target)
                .filter(|image| is_due && can_paint(image))
            else {
                continue;
            };
            let staged = frame.filter(|_| picture.look.shader_def().is_some());
            let canvas = ResizingBuffer::uniform(
                gpu,
                "glassbox_canvas",
                &Canvas::new(picture, image.size_2d(), viewport, staged),
            );
            let bind_groups = match staged.and_then(Frame::bands) {
                Some(bands) => Vec::from_iter(bands.iter().map(|band| {
                    // A look that has no summary does not read one.
                    let summary = self
                        .summaries
                        .buffer(picture.camera)
                        .unwrap_or(&band.overdraw)
                        .as_entire_binding();
                    STAGE.bind_band(
                        gpu,
                        band,
                        [
                            band.visibility.binding(),
                            canvas.binding(),
                            summary,
                            band.overdraw.binding(),
                        ],
                    )
                })),
                None => {
                    let preview = frame.and_then(Frame::preview).filter(|_| !is_late);
                    let source = preview.unwrap_or(target.main_texture_view());
                    vec![COLOR.bind(
                        gpu,
                        [
                            source.into_binding(),
                            (&self.paintings.bilinear).into_binding(),
                            canvas.binding(),
                        ],
                    )]
                }
            };
            let start = if pipeline.is_some() {
                LinearRgba::BLACK
            } else {
                BACKGROUND
            };
            let mut pass = begin_pass(
                self.context.command_encoder(),
                "glassbox_picture",
                &image.texture_view,
                start,
            );
            if let Some(pipeline) = pipeline {
                pass.set_pipeline(pipeline);
                for bind_group in bind_groups {
                    pass.set_bind_group(0, &*bind_group, &[]);
                    pass.draw(0..3, 0..1);
                }
            }
        }
    }
}

pub(super) fn paint_stages(painter: Painter) {
    painter.paint(false);
}

pub(super) fn paint_presented(painter: Painter) {
    painter.paint(true);
}
