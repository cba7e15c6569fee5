//! A few pixels close up, for the loupe.

mod report;

pub use report::{Neighborhood, Outline, Shape};

use crate::{
    TriangleId,
    inquiry::{Sheet, dispatch, records, size_in_words},
    outline::OutlineRecord,
    probe::{self, CurrentQuestion, VISIBILITY},
    samples::sample_offsets,
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{RenderApp, render_resource::ShaderType, renderer::RenderContext},
};
use glassbox_render::internals::{
    Bindings, DrawList, FrameSystems, GROUP_SIZE, Gpu, Kernel, Slot::*,
};
use std::collections::BTreeMap;

const GATHER: Kernel = Kernel(
    ("neighborhood/gather.wgsl", "gather"),
    Bindings::with_scene("glassbox_neighborhood", &[Read, Written]),
);

/// `Seen` in `gather.wgsl`.
#[derive(ShaderType)]
struct Seen {
    id: u32,
    shape: OutlineRecord,
}

pub(crate) fn register(app: &mut App) {
    probe::register::<Neighborhood>(app, VISIBILITY, &[GATHER]);
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, answer.after(FrameSystems::Rasterize));
}

fn answer(question: CurrentQuestion<Neighborhood>, gpu: Gpu, mut context: RenderContext) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (inbox, view, list) = (asked.inbox.clone(), &frame.view, frame.list.clone());
    let min = asked.question.min.min(view.viewport.size());
    let max = asked
        .question
        .max
        .clamp(min, view.viewport.size().min(min + Neighborhood::MAX_SIDE));
    let samples = (max - min).element_product() * view.samples;
    let mut neighborhood = Neighborhood {
        pixels: URect { min, max },
        sample_offsets: sample_offsets(view.samples),
        winners: vec![None; samples as usize],
        outlines: Vec::new(),
    };
    if samples == 0 || list.submitted.draws == 0 {
        inbox.put(neighborhood);
    } else if let (Some(bands), [pipeline]) = (frame.bands(), &asked.kernels[..]) {
        let origin = view.viewport.min;
        let header = [(origin + min).to_array(), (max - min).to_array()].concat();
        let words = (header.len() + samples as usize * size_in_words::<Seen>()) as u64;
        let sheet = Sheet::new(&gpu, &header, words);
        let groups = uvec2(samples.div_ceil(GROUP_SIZE), 1);
        for band in bands {
            let buffers = [band.visibility.binding(), sheet.binding()];
            let bind_group = GATHER.1.bind_band(&gpu, band, buffers);
            dispatch(context.command_encoder(), pipeline, &bind_group, groups);
        }
        sheet.read_back(&mut context, move |words| {
            let seen = Vec::from_iter(records(&words[header.len()..]));
            neighborhood.fill(&seen, &list, origin);
            inbox.put(neighborhood);
        });
    }
}

impl Neighborhood {
    fn fill(&mut self, seen: &[Seen], list: &DrawList, origin: UVec2) {
        let by_id: BTreeMap<_, _> = seen.iter().map(|seen| (seen.id, &seen.shape)).collect();
        let mut ids = Vec::new();
        for (id, outline) in by_id {
            if let Some((draw, triangle)) = list.find(id) {
                ids.push(id);
                self.outlines.push(Outline {
                    id: TriangleId {
                        entity: draw.entity,
                        triangle,
                    },
                    shapes: outline.shapes(origin),
                });
            }
        }
        self.winners = seen
            .iter()
            .map(|seen| ids.binary_search(&seen.id).ok())
            .collect();
    }
}
