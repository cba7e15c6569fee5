//! Records the passes of one tally.

use super::{
    record::Record,
    survey::{RealFrame, Survey},
};
use crate::inquiry::{Sheet, dispatch};
use bevy::{prelude::*, render::render_resource::*};
use glassbox_render::internals::{
    Band, Bindings, CLUSTER_SIZE, Compiler, Drawing, FULL_SCREEN, Features, Frame, GROUP_SIZE, Gpu,
    Kernel, ResizingBuffer,
    Slot::{self, *},
    begin_pass, confine, unused_target,
};

/// The rules, the survey, the tallies and the marks; then the queue and the round.
const SIFT: Bindings = Bindings::with_scene(
    "glassbox_tally",
    &[Read, Uniform, Written, Written, Written, Written],
);

/// The visibility buffer, the survey, the tallies and the marks; then the queue and the real picture.
fn meet_bindings(samples: u32) -> Bindings {
    const fn with(depth: Slot) -> [Slot; 7] {
        [
            Read,
            Uniform,
            Written,
            Written,
            ReadByVertices,
            Texture,
            depth,
        ]
    }
    let slots = match samples {
        1 => &const { with(Depth) },
        _ => &const { with(MultisampledDepth) },
    };
    Bindings::with_scene("glassbox_tally", slots)
}

/// The queue holds the triangles of this many clusters at once.
const LINKS_PER_ROUND: u32 = 1 << 14;
/// A line or a point is two triangles, and a triangle two words.
const QUEUE_WORDS_PER_LINK: u64 = CLUSTER_SIZE as u64 * 2 * 2;

pub(super) struct Pipelines {
    sift: ComputePipeline,
    name_occluders: ComputePipeline,
    meet: RenderPipeline,
    /// If Glassbox draws the picture.
    count_winners: Option<RenderPipeline>,
    samples: u32,
}

/// `Round` in `sift.wgsl`. It starts with the arguments of an indirect draw.
#[derive(ShaderType, Default)]
struct Round {
    vertex_count: u32,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
    first_link: u32,
    link_count: u32,
    is_trial: u32,
}

/// What goes through the rounds.
#[derive(Clone, Copy, PartialEq)]
enum Sifting {
    /// The triangles that were drawn.
    Real,
    /// Those that culling or clipping took from the draws that made no fragment.
    Trial,
}

impl Pipelines {
    /// `None` while they compile. No frame waits for them.
    pub fn new(compiler: &mut Compiler, frame: &Frame, samples: u32) -> Option<Self> {
        let mut variant = frame.view.probe_variant(&frame.list);
        if !frame.view.is_on_camera() {
            // It acts on a preview, and not on Bevy's picture.
            variant.features -= Features::VERTEX_PROGRAM;
        }
        let bindings = meet_bindings(samples);
        let drawing = |vertex, fragment| Drawing {
            vertex,
            definition: (samples > 1).then_some("MULTISAMPLED"),
            samples,
            ..Drawing::full_screen(
                ("tally/meet.wgsl", fragment),
                bindings,
                variant,
                unused_target::state(),
            )
        };
        let [sift, name_occluders] = ["sift_triangles", "name_occluders"]
            .map(|entry| compiler.poll_kernel(Kernel(("tally/sift.wgsl", entry), SIFT), variant));
        let meet = compiler.poll(&drawing(("tally/meet.wgsl", "vertex"), "fragment"));
        let count_winners = match frame.view.is_on_camera() {
            true => Some(compiler.poll(&drawing(FULL_SCREEN, "count_winners"))?),
            false => None,
        };
        Some(Self {
            sift: sift?,
            name_occluders: name_occluders?,
            meet: meet?,
            count_winners,
            samples,
        })
    }

    /// Gives a [`Record`] for each draw, unless the picture is too large.
    pub fn record(
        &self,
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        frame: &Frame,
        real: &RealFrame,
    ) -> Option<Sheet> {
        let limits = gpu.device.limits();
        let most_words = (limits.max_buffer_size).min(limits.max_storage_buffer_binding_size) / 4;
        let survey = Survey::new(&frame.view, real, self.samples, most_words)?;
        let pixels = frame.view.output.size().as_u64vec2().element_product();
        let links_per_round =
            ((most_words / QUEUE_WORDS_PER_LINK) as u32).clamp(1, LINKS_PER_ROUND);
        let queued_links = links_per_round.min(frame.list.measured.clusters);
        let passes = Passes {
            pipelines: self,
            gpu,
            frame,
            real,
            first_band: frame.first_band()?,
            links_per_round,
            rules: Sheet::new(gpu, real.rules, real.rules.len() as u64),
            survey: ResizingBuffer::uniform(gpu, "glassbox_tally", &survey),
            records: Sheet::new(gpu, &[], Record::WORDS * u64::from(survey.draw_count)),
            marks: Sheet::new(gpu, &[], pixels * u64::from(survey.marks_per_pixel)),
            queue: Sheet::new(gpu, &[], QUEUE_WORDS_PER_LINK * u64::from(queued_links)),
        };

        passes.go_round(encoder, Sifting::Real);
        if let Some(pipeline) = &self.count_winners {
            for band in frame.bands().unwrap_or_default() {
                passes
                    .begin_meeting(encoder, pipeline, band)
                    .draw(0..3, 0..1);
            }
        }
        let no_round = passes.upload(&default());
        passes.compute(encoder, &self.name_occluders, &no_round, survey.draw_count);
        passes.go_round(encoder, Sifting::Trial);
        Some(passes.records)
    }
}

/// What the passes of one tally share.
struct Passes<'a> {
    pipelines: &'a Pipelines,
    gpu: &'a Gpu<'a>,
    frame: &'a Frame,
    real: &'a RealFrame<'a>,
    first_band: &'a Band,
    links_per_round: u32,
    rules: Sheet,
    survey: ResizingBuffer,
    records: Sheet,
    marks: Sheet,
    queue: Sheet,
}

impl Passes<'_> {
    /// Sifts the triangles into the queue and holds them against the picture, a round at a time.
    fn go_round(&self, encoder: &mut CommandEncoder, sifting: Sifting) {
        let links = self.frame.list.measured.clusters;
        for first_link in (0..links).step_by(self.links_per_round as usize) {
            let link_count = self.links_per_round.min(links - first_link);
            let round = self.upload(&Round {
                instance_count: 1,
                first_link,
                link_count,
                is_trial: (sifting == Sifting::Trial).into(),
                ..default()
            });
            self.compute(encoder, &self.pipelines.sift, &round, link_count);
            self.begin_meeting(encoder, &self.pipelines.meet, self.first_band)
                .draw_indirect(&round, 0);
        }
    }

    fn upload(&self, round: &Round) -> ResizingBuffer {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let mut buffer = ResizingBuffer::new(&self.gpu.device, "glassbox_tally", usage);
        buffer.write_struct(self.gpu, round);
        buffer
    }

    fn shared_bindings(&self) -> [BindingResource<'_>; 4] {
        [
            self.survey.binding(),
            self.records.binding(),
            self.marks.binding(),
            self.queue.binding(),
        ]
    }

    /// Runs a kernel of `sift.wgsl`.
    fn compute(
        &self,
        encoder: &mut CommandEncoder,
        pipeline: &ComputePipeline,
        round: &ResizingBuffer,
        threads: u32,
    ) {
        let own = [self.rules.binding()]
            .into_iter()
            .chain(self.shared_bindings());
        let bind_group = SIFT.bind_band(self.gpu, self.first_band, own.chain([round.binding()]));
        let groups = uvec2(threads.div_ceil(GROUP_SIZE), 1);
        dispatch(encoder, pipeline, &bind_group, groups);
    }

    /// A pass of `meet.wgsl`, ready to draw.
    fn begin_meeting<'pass>(
        &self,
        encoder: &'pass mut CommandEncoder,
        pipeline: &RenderPipeline,
        band: &Band,
    ) -> wgpu::RenderPass<'pass> {
        let (real, output) = (self.real, self.frame.view.output);
        let textures = [real.picture, real.depth].map(|it| it.into_binding());
        let own = [band.visibility.binding()]
            .into_iter()
            .chain(self.shared_bindings());
        let bindings = meet_bindings(self.pipelines.samples);
        let bind_group = bindings.bind_band(self.gpu, band, own.chain(textures));
        let mut pass = begin_pass(encoder, "glassbox_tally", real.unused, LinearRgba::NONE);
        confine(&mut pass, output, output);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*bind_group, &[]);
        pass
    }
}
