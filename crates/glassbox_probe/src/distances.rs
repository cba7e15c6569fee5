use crate::{
    Answer,
    probe::{self, CurrentQuestion, VISIBILITY},
    readback::{Source, read_back},
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{RenderApp, renderer::RenderContext},
};
use glassbox_render::internals::{FrameSystems, SampleOrder, View, distance_by};

/// A depth map: the distances of [`Pixels`](crate::Pixels) alone, for a fraction of the work.
#[derive(Debug, Default, Clone)]
pub struct Distances {
    /// Of the raster grid: the viewport, unless `Raster::rows` is set.
    pub size: UVec2,
    /// From the camera along the view axis to each pixel's first sample, row by row from the top.
    /// Zero where Glassbox drew nothing.
    pub distances: Vec<f32>,
}

impl Answer for Distances {
    type Question = ();
}

pub(crate) fn register(app: &mut App) {
    probe::register::<Distances>(app, VISIBILITY, &[]);
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, answer.after(FrameSystems::Rasterize));
}

fn answer(question: CurrentQuestion<Distances>, mut context: RenderContext) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (inbox, view) = (asked.inbox.clone(), frame.view.clone());
    if frame.list.submitted.draws == 0 {
        inbox.put(decode(&[], &[], &view));
    } else if let Some(bands) = frame.bands() {
        let sources = Vec::from_iter(bands.iter().map(|band| Source::visibility(band, &view)));
        let orders = Vec::from_iter(bands.iter().map(|band| band.order(&view)));
        read_back(&mut context, &sources, move |bands| {
            inbox.put(decode(&bands, &orders, &view));
        });
    }
}

/// `bands` holds the visibility buffer: an id and a depth for each sample.
fn decode(bands: &[Vec<u32>], orders: &[SampleOrder], view: &View) -> Distances {
    let (size, view_from_window) = (view.viewport.size(), view.view_from_window());
    let mut distances = vec![0.0; size.element_product() as usize];
    for (band, order) in bands.iter().zip(orders) {
        order.pixels().for_each(|(pixel, place)| {
            let [id, depth] = band.as_chunks().0[place];
            if id != 0 {
                let within = pixel - view.viewport.min;
                distances[(within.y * size.x + within.x) as usize] =
                    distance_by(&view_from_window, pixel, f32::from_bits(depth));
            }
        });
    }
    Distances { size, distances }
}
