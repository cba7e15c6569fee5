use crate::{
    probe::{self, COUNTS, CurrentQuestion},
    readback::{Source, read_back},
    summary::{Summaries, Summary, summarize},
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{RenderApp, renderer::RenderContext},
};
use glassbox_render::internals::{Counter, View};

/// What each stage did in one frame, for the meshes that Glassbox drew.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Counts {
    /// Mesh entities submitted.
    pub instances: u64,
    /// Their vertices.
    pub vertices: u64,
    /// Their triangles, points and lines, as far as `Assembly::first_triangles` lets them in. The
    /// `fates` add up to this.
    pub triangles: u64,
    /// The same, whatever `Assembly::first_triangles` is.
    pub triangles_in_scene: u64,
    /// Their clusters, of up to 128 triangles.
    pub clusters: u64,
    /// Instances dropped whole, before any of their clusters was looked at.
    pub instances_culled: u64,
    /// Clusters of the other instances dropped whole, before any of their triangles was looked at.
    pub clusters_culled: u64,
    /// Clusters that are hidden behind others. Occlusion culling drops them in a large scene, but
    /// not while it is counted, so their triangles have the fates that they would meet if drawn.
    /// Zero where the picture is drawn in several bands.
    pub clusters_occluded: u64,
    /// What became of the triangles.
    pub fates: Fates,
    /// Rasterized triangles that cross a plane of the clip volume.
    pub cut: u64,
    /// Rasterized triangles that compute shaders drew.
    pub by_compute: u64,
    /// Rasterized triangles that the fixed-function rasterizer drew.
    pub by_hardware: u64,
    /// Covered samples, before the depth test.
    pub fragments: u64,
    /// Samples that hold a triangle after the depth test.
    pub visible_samples: u64,
    /// Runs of the lighting model: one for each pixel and each triangle seen in it.
    pub shaded: u64,
    /// From the camera along the view axis, to the nearest and the farthest sample that was drawn.
    pub distances: Option<(f32, f32)>,
    /// Of the grid that was drawn on, in pixels: the viewport, unless `Raster::rows` is set.
    pub size: UVec2,
    /// In each pixel.
    pub samples: u32,
}

/// How many triangles met each end.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Fates {
    /// All three corners are beyond one plane of the clip volume.
    pub outside: u64,
    /// It faces the culled way.
    pub back_facing: u64,
    /// It has no area, or there is no sample within its bounding box.
    pub too_small: u64,
    /// It went to a rasterizer.
    pub rasterized: u64,
}

impl crate::Answer for Counts {
    type Question = ();
}

pub(crate) fn register(app: &mut App) {
    probe::register::<Counts>(app, COUNTS, &[]);
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, answer.after(summarize));
}

fn answer(
    question: CurrentQuestion<Counts>,
    summaries: Res<Summaries>,
    mut context: RenderContext,
) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (inbox, view) = (asked.inbox.clone(), frame.view.clone());
    let totals = frame.list.submitted;
    let submitted = Counts {
        instances: totals.draws.into(),
        vertices: totals.vertices,
        triangles: totals
            .triangles
            .min(view.stages.assembly.first_triangles.unwrap_or(u64::MAX)),
        triangles_in_scene: totals.triangles,
        clusters: totals.clusters.into(),
        size: view.viewport.size(),
        samples: view.samples,
        ..default()
    };
    if totals.draws == 0 {
        inbox.put(submitted);
    } else if let (Some(counters), Some(summary)) = (frame.counters(), summaries.of(asked.camera)) {
        let counters = Source {
            buffer: counters,
            words: Counter::COUNT as u64,
        };
        read_back(&mut context, &[counters, summary.source()], move |parts| {
            let summary = bytemuck::cast_slice(&parts[1])[0];
            inbox.put(submitted.with_measurements(&parts[0], summary, &view));
        });
    }
}

impl Counts {
    fn with_measurements(self, counters: &[u32], summary: Summary, view: &View) -> Self {
        let distance = |depth| view.distance(view.viewport.center(), depth);
        let count = |counter: Counter| u64::from(counters[counter as usize]);
        Self {
            instances_culled: count(Counter::InstancesCulled),
            clusters_culled: count(Counter::ClustersCulled),
            clusters_occluded: count(Counter::ClustersOccluded),
            fates: Fates {
                outside: count(Counter::Outside),
                back_facing: count(Counter::BackFacing),
                too_small: count(Counter::TooSmall),
                rasterized: count(Counter::Rasterized),
            },
            cut: count(Counter::Cut),
            by_compute: count(Counter::Rasterized) - count(Counter::ByHardware),
            by_hardware: count(Counter::ByHardware),
            fragments: summary.fragments(),
            visible_samples: summary.visible_samples.into(),
            shaded: summary.shaded.into(),
            distances: summary
                .depths()
                .map(|(nearest, farthest)| (distance(nearest), distance(farthest))),
            ..self
        }
    }
}
