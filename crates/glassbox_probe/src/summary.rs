//! Totals over the visibility buffer of each instrumented frame.

use bevy::{
    core_pipeline::{Core3d, Core3dSystems},
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_resource::{binding_types::*, *},
        renderer::{RenderContext, RenderDevice, ViewQuery},
        sync_world::MainEntity,
    },
    shader::ShaderDefVal,
};
use bytemuck::{Pod, Zeroable};
use glassbox_render::internals::{
    Bindings, Compiler, FrameSystems, Frames, Heap, ResizingBuffer, shader_defs,
};

/// The pixels of one workgroup: a run across for each thread, and a thread for each row.
const BLOCK: UVec2 = UVec2::new(64, 64);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    /// The low word and the high one.
    fragments: [u32; 2],
    pub visible_samples: u32,
    pub shaded: u32,
    /// The bits of the greatest depth.
    nearest: u32,
    /// The bits of the least depth, inverted so that a cleared buffer is the right start.
    farthest_inverted: u32,
}

impl Summary {
    pub const WORDS: u64 = size_of::<Self>() as u64 / 4;

    pub fn fragments(&self) -> u64 {
        u64::from(self.fragments[1]) << 32 | u64::from(self.fragments[0])
    }
}

#[derive(Resource)]
pub(crate) struct SummaryLayout {
    bindings: Bindings,
    shader: Handle<Shader>,
}

impl SpecializedComputePipeline for SummaryLayout {
    /// Samples in a pixel.
    type Key = u32;

    fn specialize(&self, samples: u32) -> ComputePipelineDescriptor {
        let mut defs = shader_defs(0, samples);
        defs.push(ShaderDefVal::UInt("RUN".into(), BLOCK.x));
        defs.push(ShaderDefVal::UInt("ROWS".into(), BLOCK.y));
        ComputePipelineDescriptor {
            label: Some("glassbox_summary".into()),
            layout: vec![self.bindings.0.clone()],
            shader: self.shader.clone(),
            shader_defs: defs,
            ..default()
        }
    }
}

/// By camera, for the frames that are summarized now.
#[derive(Resource, Default)]
pub(crate) struct Summaries(EntityHashMap<(ResizingBuffer, ComputePipeline)>);

impl Summaries {
    /// Holds a [`Summary`] once [`summarize`] has run.
    pub fn buffer(&self, camera: Entity) -> Option<&wgpu::Buffer> {
        self.0.get(&camera).map(|(buffer, _)| &**buffer)
    }
}

pub(crate) fn register(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("summary.wgsl"), "glassbox_probe/summary.wgsl");
    let shader = app.world_mut().resource_mut::<Assets<Shader>>().add(shader);
    let read = storage_buffer_read_only_sized(false, None);
    let entries =
        [read, read, storage_buffer_sized(false, None)].map(|entry| (entry, ShaderStages::COMPUTE));
    app.sub_app_mut(RenderApp)
        .insert_resource(SummaryLayout {
            bindings: Bindings::new("glassbox_summary", &entries),
            shader,
        })
        .init_gpu_resource::<SpecializedComputePipelines<SummaryLayout>>()
        .init_gpu_resource::<Summaries>()
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(
            Core3d,
            summarize
                .after(FrameSystems::Rasterize)
                .before(Core3dSystems::MainPass),
        );
}

fn prepare(
    frames: Res<Frames>,
    layout: Res<SummaryLayout>,
    device: Res<RenderDevice>,
    mut pipelines: ResMut<SpecializedComputePipelines<SummaryLayout>>,
    mut compiler: Compiler,
    mut summaries: ResMut<Summaries>,
) {
    let mut previous = std::mem::take(&mut summaries.0);
    for (&camera, frame) in frames
        .iter()
        .filter(|(_, frame)| frame.counters().is_some())
    {
        let id = pipelines.specialize(&compiler.cache, &layout, frame.view.samples);
        if let Ok(pipeline) = compiler.compute(id) {
            let mut buffer = match previous.remove(&camera) {
                Some((buffer, _)) => buffer,
                None => ResizingBuffer::new(&device, "glassbox_summary", BufferUsages::STORAGE),
            };
            buffer.fit(&device, 4 * Summary::WORDS);
            summaries.0.insert(camera, (buffer, pipeline));
        }
    }
}

pub(crate) fn summarize(
    view: ViewQuery<&MainEntity>,
    (frames, summaries): (Res<Frames>, Res<Summaries>),
    layout: Res<SummaryLayout>,
    (device, cache, heap): (Res<RenderDevice>, Res<PipelineCache>, Res<Heap>),
    mut context: RenderContext,
) {
    let camera = view.into_inner().id();
    let bands = frames.get(&camera).and_then(|frame| frame.bands());
    let (Some(bands), Some((buffer, pipeline))) = (bands, summaries.0.get(&camera)) else {
        return;
    };
    let encoder = context.command_encoder();
    encoder.clear_buffer(buffer, 0, None);
    let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
        label: Some("glassbox_summary"),
        timestamp_writes: None,
    });
    pass.set_pipeline(pipeline);
    for band in bands {
        let buffers = [&band.visibility, &band.overdraw, buffer].map(ResizingBuffer::binding);
        pass.set_bind_group(
            0,
            &*layout
                .bindings
                .bind((&device, &cache, &heap), band, buffers),
            &[],
        );
        let groups = (band.pixels.size() + BLOCK - 1) / BLOCK;
        pass.dispatch_workgroups(groups.x, groups.y, 1);
    }
}
