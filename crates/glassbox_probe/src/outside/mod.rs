//! A camera's scene from another place: rasterized as a frame of its own, then painted.

mod settings;

pub use settings::*;

use crate::{
    PaintPresented,
    palette::{BACKGROUND, ShaderLegend, shader_legend},
    picture::{FORMAT, can_paint},
    probe::WITNESSES,
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{
        Extract, ExtractSchedule, GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
        texture::GpuImage,
    },
};
use glassbox_render::internals::{
    Bindings, Compiler, Drawing, Fence, Frame, FrameSystems, Frames, Gpu, Outside, ResizingBuffer,
    Slot, begin_pass,
};

/// The outside view's visibility buffer, its uniform, and the camera's depth pyramid.
const PAINT: Bindings = Bindings::with_scene(
    "glassbox_outside_view",
    &[Slot::Read, Slot::Uniform, Slot::Written],
);

/// From this flatness on, the outside camera's own depths are too close together to trust.
const FLAT: f32 = 0.9;

/// More triangles than this, or more pixels, get one sample each and not four.
const MOST_SMOOTHED_TRIANGLES: u64 = 200_000;
const MOST_SMOOTHED_PIXELS: u32 = 1 << 20;

/// `Outside` in `paint.wgsl`.
#[derive(ShaderType)]
struct OutsideUniform {
    window_from_world: Mat4,
    legend: ShaderLegend,
    background: Vec4,
    edge_width: f32,
    /// In pixels.
    width: i32,
    samples: u32,
    /// The index of the draw to tint.
    selected: u32,
    look: u32,
    /// Whether the camera's depth pyramid can be read.
    has_pyramid: u32,
}

#[derive(Resource, Default)]
struct OutsideViews(Vec<Extracted>);

struct Extracted {
    entity: Entity,
    source: OutsideView,
    /// Once there is something to paint.
    pipeline: Option<RenderPipeline>,
}

pub(crate) fn register(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<OutsideViews>()
        .add_systems(ExtractSchedule, extract.after(FrameSystems::Extract))
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core3d, paint.in_set(PaintPresented));
}

impl OutsideScene {
    fn to_outside(self, subject: Entity, subject_from_world: Mat4) -> Outside {
        let mut rows = (self.clip_from_display * self.display_from_world).transpose();
        let is_flat = self.flatness > FLAT;
        if is_flat {
            // Along any ray through the flat picture, this orders fragments as the camera does.
            let near = self.clip_from_display.row(2).length();
            let w_scale =
                self.display_from_world.row(3).length() / subject_from_world.row(3).length();
            rows.z_axis = near * w_scale * subject_from_world.row(2);
        }
        Outside {
            subject,
            clip_from_world: rows.transpose(),
            only: self.only,
            survivors_only: self.survivors_only,
            fence: match (self.cut_to_volume, is_flat) {
                (true, _) => Fence::Volume,
                (false, true) => Fence::NearPlane,
                (false, false) => Fence::None,
            },
        }
    }
}

fn extract(
    sources: Extract<Query<(Entity, &OutsideView)>>,
    images: Extract<Res<Assets<Image>>>,
    mut views: ResMut<OutsideViews>,
    mut frames: ResMut<Frames>,
) {
    views.0.clear();
    for (entity, source) in &sources {
        views.0.push(Extracted {
            entity,
            source: source.clone(),
            pipeline: None,
        });
        let (Some(subject), Some(image)) =
            (frames.get_mut(&source.camera), images.get(&source.target))
        else {
            continue;
        };
        subject.view.probes.add(WITNESSES);
        subject.view.probes.counts |= source.scene.look == OutsideLook::CulledBy;
        let outside = source
            .scene
            .to_outside(source.camera, subject.view.clip_from_world());
        let is_smoothed = subject.list.listed.triangles <= MOST_SMOOTHED_TRIANGLES
            && image.size().element_product() <= MOST_SMOOTHED_PIXELS;
        if outside.clip_from_world.is_finite() && image.size().min_element() > 0 {
            let samples = if is_smoothed { 4 } else { 1 };
            let view = subject.view.seen_from(outside, image.size(), samples);
            frames.renew(entity, view);
        }
    }
}

fn prepare(mut views: ResMut<OutsideViews>, frames: Res<Frames>, mut compiler: Compiler) {
    for Extracted {
        source, pipeline, ..
    } in &mut views.0
    {
        if let Some(subject) = frames
            .get(&source.camera)
            .filter(|subject| subject.bands().is_some())
        {
            let variant = subject.view.probe_variant(&subject.list);
            *pipeline = compiler
                .drawing(&Drawing::full_screen(
                    ("outside/paint.wgsl", "fragment"),
                    PAINT,
                    variant,
                    FORMAT,
                ))
                .ok();
        }
    }
}

/// `None` if there is only background to paint.
fn bind(gpu: &Gpu, scene: &OutsideScene, frame: &Frame, subject: &Frame) -> Option<BindGroup> {
    let ([band], [subject_band, ..]) = (frame.bands()?, subject.bands()?) else {
        return None;
    };
    let selected = scene
        .selected
        .and_then(|entity| frame.list.index_of(entity));
    let uniform = OutsideUniform {
        window_from_world: frame.view.window_from_ndc * frame.view.clip_from_world(),
        legend: shader_legend(scene.look.legend()),
        background: scene.background.unwrap_or(BACKGROUND).to_vec4(),
        edge_width: scene.edge_width,
        width: frame.view.viewport.width() as i32,
        samples: frame.view.samples,
        selected: selected.map_or(u32::MAX, |index| index as u32),
        look: scene.look as u32,
        has_pyramid: subject.has_finished_pyramid().into(),
    };
    let uniform = ResizingBuffer::uniform(gpu, "glassbox_outside_view", &uniform);
    Some(PAINT.bind_band(
        gpu,
        subject_band,
        [
            band.visibility.binding(),
            uniform.binding(),
            subject_band.occlusion.binding(),
        ],
    ))
}

fn paint(
    camera: ViewQuery<&MainEntity>,
    (views, frames, images): (Res<OutsideViews>, Res<Frames>, Res<RenderAssets<GpuImage>>),
    gpu: Gpu,
    mut context: RenderContext,
) {
    let camera = camera.into_inner().id();
    let own = views.0.iter().filter(|view| view.source.camera == camera);
    for Extracted {
        entity,
        source,
        pipeline,
    } in own
    {
        let Some(image) = images.get(&source.target).filter(|image| can_paint(image)) else {
            continue;
        };
        let frame = frames
            .get(entity)
            .filter(|frame| frame.view.viewport.size() == image.size_2d());
        let bind_group = frame.zip(frames.get(&camera)).and_then(|(frame, subject)| {
            frame.rasterize(context.command_encoder(), &gpu, None);
            bind(&gpu, &source.scene, frame, subject)
        });
        let mut pass = begin_pass(
            context.command_encoder(),
            "glassbox_outside_view",
            &image.texture_view,
            source.scene.background.unwrap_or(BACKGROUND),
        );
        if let Some((pipeline, bind_group)) = pipeline.as_ref().zip(bind_group) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &*bind_group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
