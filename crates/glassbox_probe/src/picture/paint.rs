use super::{
    FORMAT, Look, Pictures,
    pipeline::{PictureKey, PictureLayouts},
};
use crate::summary::Summaries;
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        sync_world::MainEntity,
        texture::GpuImage,
        view::{ExtractedView, ViewTarget},
    },
};
use glassbox_render::internals::{Compiler, Frames, Heap, ResizingBuffer};

/// Where a stage's picture has nothing drawn.
const BACKGROUND: LinearRgba = LinearRgba::rgb(0.008, 0.009, 0.012);

/// `Canvas` in `canvas.wgsl`.
#[derive(ShaderType)]
struct Canvas {
    /// From a pixel of the camera's target, with its depth, to view space.
    view_from_window: Mat4,
    /// Linear.
    legend: [Vec4; 3],
    background: Vec4,
    /// The corner of the camera's viewport.
    origin: Vec2,
    /// Pixels of the viewport to one of the picture.
    scale: Vec2,
}

/// A picture that can be painted in this frame.
struct Painting {
    camera: Entity,
    look: Look,
    target: TextureView,
    /// `None` where there is only background to paint.
    pipeline: Option<RenderPipeline>,
    canvas: ResizingBuffer,
}

#[derive(Resource)]
pub(super) struct Paintings {
    paintings: Vec<Painting>,
    bilinear: Sampler,
}

impl FromWorld for Paintings {
    fn from_world(world: &mut World) -> Self {
        Self {
            paintings: Vec::new(),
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

pub(super) fn prepare(
    (pictures, frames, images): (Res<Pictures>, Res<Frames>, Res<RenderAssets<GpuImage>>),
    cameras: Query<(&MainEntity, &ExtractedView), With<ExtractedCamera>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    (layouts, mut pipelines): (
        Res<PictureLayouts>,
        ResMut<SpecializedRenderPipelines<PictureLayouts>>,
    ),
    mut compiler: Compiler,
    mut paintings: ResMut<Paintings>,
) {
    let mut spare = std::mem::take(&mut paintings.paintings)
        .into_iter()
        .map(|painting| painting.canvas);
    for picture in &pictures.0 {
        let view = cameras
            .iter()
            .find(|(camera, _)| camera.id() == picture.camera);
        let (Some((_, view)), Some(image)) = (
            view,
            images.get(&picture.target).filter(|image| can_paint(image)),
        ) else {
            continue;
        };
        let frame = frames
            .get(&picture.camera)
            .filter(|frame| frame.bands().is_some());
        let key = match picture.look.shader_def() {
            None => Some(PictureKey::Color),
            Some(_) => frame.map(|frame| PictureKey::Stage {
                look: picture.look,
                samples: frame.view.samples,
            }),
        };
        let id = key.map(|key| pipelines.specialize(&compiler.cache, &layouts, key));

        let mut legend = picture.look.legend().iter();
        let uniform = Canvas {
            view_from_window: frame.map_or(Mat4::IDENTITY, |frame| {
                frame.view.view_from_window().as_mat4()
            }),
            legend: std::array::from_fn(|_| {
                legend
                    .next()
                    .map_or(Vec4::ZERO, |&(color, _)| LinearRgba::from(color).to_vec4())
            }),
            background: BACKGROUND.to_vec4(),
            origin: view.viewport.xy().as_vec2(),
            scale: view.viewport.zw().as_vec2() / image.size_2d().as_vec2(),
        };
        let mut canvas = (spare.next()).unwrap_or_else(|| {
            ResizingBuffer::new(&device, "glassbox_canvas", BufferUsages::UNIFORM)
        });
        canvas.write_uniform(&device, &queue, &uniform);
        paintings.paintings.push(Painting {
            camera: picture.camera,
            look: picture.look,
            target: image.texture_view.clone(),
            pipeline: id.and_then(|id| compiler.render(id).ok()),
            canvas,
        });
    }
}

/// Painting into any other image would be a validation error, which ends the app.
fn can_paint(image: &GpuImage) -> bool {
    image.texture.format() == FORMAT
        && image
            .texture
            .usage()
            .contains(TextureUsages::RENDER_ATTACHMENT)
}

#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    paintings: Res<'w, Paintings>,
    layouts: Res<'w, PictureLayouts>,
    frames: Res<'w, Frames>,
    summaries: Res<'w, Summaries>,
    device: Res<'w, RenderDevice>,
    cache: Res<'w, PipelineCache>,
    heap: Res<'w, Heap>,
    context: RenderContext<'w, 's>,
}

impl Painter<'_, '_> {
    /// One for each draw of the picture.
    fn bind_groups(&self, painting: &Painting, target: &ViewTarget) -> Option<Vec<BindGroup>> {
        let canvas = painting.canvas.binding();
        if painting.look.shader_def().is_none() {
            let layout = self.cache.get_bind_group_layout(&self.layouts.color);
            let entries = BindGroupEntries::sequential((
                target.main_texture_view(),
                &self.paintings.bilinear,
                canvas,
            ));
            return Some(vec![self.device.create_bind_group(
                "glassbox_color_picture",
                &layout,
                &entries,
            )]);
        }
        let summary = self.summaries.buffer(painting.camera)?.as_entire_binding();
        let gpu = (&*self.device, &*self.cache, &*self.heap);
        let bands = self.frames.get(&painting.camera)?.bands()?;
        let bind = |band| {
            self.layouts.stage.bind(
                gpu,
                band,
                [band.visibility.binding(), canvas.clone(), summary.clone()],
            )
        };
        Some(bands.iter().map(bind).collect())
    }

    fn paint(
        &mut self,
        (camera, target): (&MainEntity, &ViewTarget),
        is_due: impl Fn(Look) -> bool,
    ) {
        for painting in &self.paintings.paintings {
            if painting.camera != camera.id() || !is_due(painting.look) {
                continue;
            }
            let draws = painting
                .pipeline
                .as_ref()
                .zip(self.bind_groups(painting, target));
            let start = if draws.is_some() {
                LinearRgba::NONE
            } else {
                BACKGROUND
            };
            let mut pass =
                self.context
                    .command_encoder()
                    .begin_render_pass(&RenderPassDescriptor {
                        label: Some("glassbox_picture"),
                        color_attachments: &[Some(RenderPassColorAttachment {
                            view: &painting.target,
                            depth_slice: None,
                            resolve_target: None,
                            ops: Operations {
                                load: LoadOp::Clear(start.into()),
                                store: StoreOp::Store,
                            },
                        })],
                        ..default()
                    });
            if let Some((pipeline, bind_groups)) = draws {
                pass.set_pipeline(pipeline);
                for bind_group in bind_groups {
                    pass.set_bind_group(0, &*bind_group, &[]);
                    pass.draw(0..3, 0..1);
                }
            }
        }
    }
}

pub(super) fn paint_stages(view: ViewQuery<(&MainEntity, &ViewTarget)>, mut painter: Painter) {
    painter.paint(view.into_inner(), |look| look != Look::Presented);
}

pub(super) fn paint_presented(view: ViewQuery<(&MainEntity, &ViewTarget)>, mut painter: Painter) {
    painter.paint(view.into_inner(), |look| look == Look::Presented);
}
