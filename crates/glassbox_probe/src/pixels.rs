use crate::{
    probe::{self, COUNTS, CurrentQuestion},
    readback::{Source, read_back},
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{RenderApp, renderer::RenderContext},
};
use glassbox_render::internals::{Band, DrawList, FrameSystems, SampleOrder, View, distance_by};

/// The visibility buffer of one frame: what won each sample. It holds only meshes that Glassbox drew.
#[derive(Debug, Default, Clone)]
pub struct Pixels {
    /// Of the raster grid: the viewport, unless `Raster::rows` is set.
    pub size: UVec2,
    /// The camera's `Msaa`.
    pub samples_per_pixel: u32,
    /// Row by row from the top. A pixel's samples stand together.
    pub samples: Vec<Sample>,
}

impl Pixels {
    /// The samples of one pixel, counted from the viewport's top left corner.
    pub fn at(&self, pixel: UVec2) -> Option<&[Sample]> {
        let index = pixel.y as usize * self.size.x as usize + pixel.x as usize;
        let mut pixels = self
            .samples
            .chunks_exact(self.samples_per_pixel.max(1) as usize);
        pixels.nth(index).filter(|_| pixel.x < self.size.x)
    }
}

/// One sample of a pixel.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Sample {
    /// The fragment that won the depth test.
    pub hit: Option<Hit>,
    /// How many fragments were made here, before that test.
    pub fragments: u32,
}

/// The fragment that a sample shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The mesh entity.
    pub entity: Entity,
    /// The triangle's place in its mesh as given.
    pub triangle: u32,
    /// The depth buffer's value: 1 at the near plane, falling towards 0.
    pub depth: f32,
    /// From the camera along the view axis, in scene units.
    pub distance: f32,
}

impl crate::Answer for Pixels {
    type Question = ();
}

pub(crate) fn register(app: &mut App) {
    probe::register::<Pixels>(app, COUNTS, &[]);
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, answer.after(FrameSystems::Rasterize));
}

fn answer(question: CurrentQuestion<Pixels>, mut context: RenderContext) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let inbox = asked.inbox.clone();
    let (view, list) = (frame.view.clone(), frame.list.clone());
    let mut pixels = Pixels {
        size: view.viewport.size(),
        samples_per_pixel: view.samples,
        samples: Vec::new(),
    };
    if list.submitted.draws == 0 {
        pixels.samples = vec![default(); (pixels.size.element_product() * view.samples) as usize];
        inbox.put(pixels);
    } else if let Some(bands) = frame.bands() {
        let sources = bands.iter().flat_map(|band| {
            let overdraw = Source {
                buffer: &band.overdraw,
                words: band.order(&view).capacity(),
            };
            [Source::visibility(band, &view), overdraw]
        });
        let orders = Vec::from_iter(bands.iter().map(|band| band.order(&view)));
        read_back(&mut context, &sources.collect::<Vec<_>>(), move |parts| {
            pixels.samples = decode(&parts, &orders, &view, &list);
            inbox.put(pixels);
        });
    }
}

/// `parts` holds each band's visibility buffer, then its overdraw.
fn decode(parts: &[Vec<u32>], orders: &[SampleOrder], view: &View, list: &DrawList) -> Vec<Sample> {
    let view_from_window = view.view_from_window();
    let mut samples =
        Vec::with_capacity((view.viewport.size().element_product() * view.samples) as usize);
    for ([visibility, overdraw], order) in parts.as_chunks().0.iter().zip(orders) {
        for (pixel, first) in order.pixels() {
            samples.extend((first..first + view.samples as usize).map(|place| {
                let [id, depth] = visibility.as_chunks().0[place];
                let depth = f32::from_bits(depth);
                Sample {
                    hit: list.find(id).map(|(draw, triangle)| Hit {
                        entity: draw.entity,
                        triangle,
                        depth,
                        distance: distance_by(&view_from_window, pixel, depth),
                    }),
                    fragments: overdraw[place] & !Band::FIGHTS,
                }
            }));
        }
    }
    samples
}
