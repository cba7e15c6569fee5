use super::{FORMAT, Look, Pictures, can_paint, canvas::Canvas, look::Moment};
use crate::{inquiry::Sheet, palette::BACKGROUND, summary::Summaries};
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
    fn paint(mut self, moment: Moment) {
        let (camera, view, target) = self.view.into_inner();
        let (gpu, frame) = (&self.gpu, self.frames.get(&camera.id()));
        let viewport =
            URect::from_corners(view.viewport.xy(), view.viewport.xy() + view.viewport.zw());
        for (picture, pipeline) in self.pictures.0.iter().zip(&self.paintings.pipelines) {
            let is_due = picture.camera == camera.id() && picture.look.moment() == moment;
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
                    let summary = self.summaries.of(picture.camera);
                    let summary = summary.map_or(band.overdraw.binding(), Sheet::binding);
                    let buffers = [
                        band.visibility.binding(),
                        canvas.binding(),
                        summary,
                        band.overdraw.binding(),
                    ];
                    STAGE.bind_band(gpu, band, buffers)
                })),
                None => {
                    let preview = frame
                        .and_then(Frame::preview)
                        .filter(|_| moment == Moment::Shaded);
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
    painter.paint(Moment::Shaded);
}

pub(super) fn paint_presented(painter: Painter) {
    painter.paint(Moment::Presented);
}
