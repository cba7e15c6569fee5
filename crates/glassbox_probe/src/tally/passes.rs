//! Records the passes of one tally.

use super::report::Record;
use crate::{
    inquiry::{dispatch, sheet},
    samples::sample_offsets,
};
use bevy::{prelude::*, render::render_resource::*};
use glassbox_render::internals::{
    Band, Bindings, Compiler, Drawing, FULL_SCREEN, Features, Frame, GROUP_SIZE, Gpu, Kernel,
    ResizingBuffer, Slot::*, begin_pass, confine, unused_target,
};

/// The rules, the survey, the tallies and the marks; then the queue and the round.
const SIFT: Bindings = Bindings::with_scene(
    "glassbox_tally",
    &[Read, Uniform, Written, Written, Written, Written],
);
/// The visibility buffer, the survey, the tallies and the marks; then the queue and the real picture.
const MEET: [Bindings; 2] = [
    Bindings::with_scene(
        "glassbox_tally",
        &[
            Read,
            Uniform,
            Written,
            Written,
            ReadByVertices,
            Texture,
            Depth,
        ],
    ),
    Bindings::with_scene(
        "glassbox_tally",
        &[
            Read,
            Uniform,
            Written,
            Written,
            ReadByVertices,
            Texture,
            MultisampledDepth,
        ],
    ),
];

/// The queue holds the triangles of this many clusters at once.
const LINKS_PER_ROUND: u32 = 1 << 14;
/// Eight bytes to a triangle, and two triangles to a line or a point.
const QUEUE_BYTES_PER_LINK: u64 = 128 * 2 * 8;
/// `PIXEL_BITS` in `tallies.wgsl` can number this many.
const MOST_PIXELS: u64 = 1 << 25;

/// `Survey` in `tallies.wgsl`.
#[derive(ShaderType)]
struct Survey {
    /// As the real renderer had it.
    clip_from_world: Mat4,
    view_from_world: Mat4,
    /// The left, bottom, right and top planes, in NDC.
    sides: Vec4,
    /// From the pixel's centre.
    sample_offsets: [Vec4; 8],
    /// The corners of the rectangles that later cameras clear.
    covers: [IVec4; 4],
    sample_count: u32,
    /// Those past this have no room for a record, and are not measured.
    draw_count: u32,
    marks_per_pixel: u32,
    is_orthographic: u32,
}

pub(super) struct Pipelines {
    sift: ComputePipeline,
    name_occluders: ComputePipeline,
    meet: RenderPipeline,
    /// If Glassbox draws the picture.
    count_winners: Option<RenderPipeline>,
    samples: u32,
}

/// What the real renderer has left, and how it was seen.
pub(super) struct RealFrame<'a> {
    pub clip_from_view: Mat4,
    pub picture: &'a TextureView,
    pub depth: &'a TextureView,
    pub unused: &'a TextureView,
    pub rules: &'a [u32],
    pub covers: &'a [(Entity, URect)],
}

impl Pipelines {
    /// `None` while they compile. No frame waits for them.
    pub fn new(compiler: &mut Compiler, frame: &Frame, samples: u32) -> Option<Self> {
        let mut variant = frame.view.probe_variant(&frame.list);
        if !frame.view.is_on_camera() {
            // It acts on a preview, and not on Bevy's picture.
            variant.features -= Features::VERTEX_PROGRAM;
        }
        let bindings = MEET[usize::from(samples > 1)];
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

    /// Gives a buffer of [`Record`]s and its length in words, unless the picture is too large.
    pub fn record(
        &self,
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        frame: &Frame,
        real: &RealFrame,
    ) -> Option<(ResizingBuffer, u64)> {
        let (view, first_band) = (&frame.view, frame.first_band()?);
        let limits = gpu.device.limits();
        let most = limits
            .max_buffer_size
            .min(limits.max_storage_buffer_binding_size);
        let pixels = view.output.size().as_u64vec2().element_product();
        let marks_per_pixel = (most / 4 / pixels).min(4);
        if marks_per_pixel == 0 || pixels > MOST_PIXELS {
            return None;
        }
        let record_size = size_of::<Record>() as u64;
        let draw_count = (real.rules.len() as u64).min(most / record_size);
        let sides = match view.is_on_camera() {
            true => view
                .stages
                .clip
                .sides
                .intersect(Rect::new(-1.0, -1.0, 1.0, 1.0)),
            false => Rect::new(-1.0, -1.0, 1.0, 1.0),
        };
        let offsets = sample_offsets(self.samples);
        let survey = Survey {
            clip_from_world: real.clip_from_view * view.view_from_world,
            view_from_world: view.view_from_world,
            sides: (sides.min, sides.max).into(),
            sample_offsets: std::array::from_fn(|index| {
                (offsets.get(index)).map_or(Vec4::ZERO, |&offset| (offset - 0.5, Vec2::ZERO).into())
            }),
            covers: std::array::from_fn(|index| {
                let rect = real
                    .covers
                    .get(index)
                    .map_or(default(), |it| it.1.as_irect());
                (rect.min, rect.max).into()
            }),
            sample_count: self.samples,
            draw_count: draw_count as u32,
            marks_per_pixel: marks_per_pixel as u32,
            is_orthographic: (view.clip_from_view.w_axis.w == 1.0).into(),
        };
        let links = frame.list.measured.clusters;
        let survey = ResizingBuffer::uniform(gpu, "glassbox_tally", &survey);
        let rules = sheet(gpu, real.rules, size_of_val(real.rules) as u64);
        let records = sheet(gpu, &[], draw_count * record_size);
        let marks = sheet(gpu, &[], 4 * pixels * marks_per_pixel);
        let per_round = LINKS_PER_ROUND
            .min((most / QUEUE_BYTES_PER_LINK) as u32)
            .max(1);
        let queue = sheet(
            gpu,
            &[],
            QUEUE_BYTES_PER_LINK * u64::from(links.min(per_round)),
        );

        let shared = || [&survey, &records, &marks, &queue].map(ResizingBuffer::binding);
        let to_sift = |round: &ResizingBuffer| {
            let own = [rules.binding()].into_iter().chain(shared());
            SIFT.bind_band(gpu, first_band, own.chain([round.binding()]))
        };
        let meet = |encoder: &mut CommandEncoder,
                    band: &Band,
                    pipeline: &RenderPipeline,
                    round: Option<&ResizingBuffer>| {
            let textures = [real.picture, real.depth].map(|it| it.into_binding());
            let own = [band.visibility.binding()].into_iter().chain(shared());
            let bind_group =
                MEET[usize::from(self.samples > 1)].bind_band(gpu, band, own.chain(textures));
            let mut pass = begin_pass(encoder, "glassbox_tally", real.unused, LinearRgba::NONE);
            confine(&mut pass, view.output, view.output);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &*bind_group, &[]);
            match round {
                Some(round) => pass.draw_indirect(round, 0),
                None => pass.draw(0..3, 0..1),
            }
        };
        let round_of = |words: [u32; 3]| {
            let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
            let mut round = ResizingBuffer::new(&gpu.device, "glassbox_tally", usage);
            round.write(
                gpu,
                bytemuck::cast_slice(&[&[0, 1, 0, 0], &words[..]].concat()),
            );
            round
        };
        let groups = |threads: u32| uvec2(threads.div_ceil(GROUP_SIZE), 1);
        let go_round = |encoder: &mut CommandEncoder, is_trial: bool| {
            for first in (0..links).step_by(per_round as usize) {
                let count = per_round.min(links - first);
                let round = round_of([first, count, is_trial.into()]);
                dispatch(encoder, &self.sift, &to_sift(&round), groups(count));
                meet(encoder, first_band, &self.meet, Some(&round));
            }
        };

        go_round(encoder, false);
        if let Some(pipeline) = &self.count_winners {
            for band in frame.bands().unwrap_or_default() {
                meet(encoder, band, pipeline, None);
            }
        }
        let bind_group = to_sift(&round_of([0; 3]));
        dispatch(
            encoder,
            &self.name_occluders,
            &bind_group,
            groups(draw_count as u32),
        );
        go_round(encoder, true);
        Some((records, draw_count * record_size / 4))
    }
}
