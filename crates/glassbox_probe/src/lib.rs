//! Questions to a Glassbox frame, answered as plain data.
//!
//! Put a [`Probe`] on a camera that has `Glassbox`, and read its answer. Spawn a [`Picture`] to
//! have a stage painted into an image. Both measure the frame that is on the screen, with the
//! shader functions that drew it, and neither waits for the GPU.

mod counts;
mod distances;
mod drawn;
mod history;
mod inquiry;
mod neighborhood;
mod outline;
mod outside;
mod palette;
mod picture;
mod pixels;
mod probe;
mod readback;
mod samples;
mod summary;
mod surfaces;
mod tally;
mod times;
mod triangle;

pub use counts::{Counts, Fates};
pub use distances::Distances;
pub use drawn::Drawn;
pub use history::{
    Coverage, Fragment, FragmentFate, Picked, PickedSurface, PixelHistory, Reason, Terms,
};
pub use neighborhood::{Neighborhood, Outline, Shape};
pub use outside::{OutsideLook, OutsideScene, OutsideView};
pub use picture::{Look, PaintPresented, Picture};
pub use pixels::{Hit, Pixels, Sample};
pub use probe::{Answer, Probe};
pub use surfaces::Surfaces;
pub use tally::{Drawer, Extent, MeshTally, PipelineFault, Tally};
pub use times::{Pass, PassTimes};
pub use triangle::{
    ClipPlane, Fate, PolygonCorner, TracedCorner, TracedTriangle, TriangleId, TriangleReport,
};

use bevy::prelude::*;
use glassbox_render::internals::{add_shaders, can_draw};

/// Answers [`Probe`]s and paints [`Picture`]s. Add it after `glassbox_render::PipelinePlugin`.
#[derive(Default)]
pub struct ProbePlugin;

impl Plugin for ProbePlugin {
    fn build(&self, _app: &mut App) {}

    fn finish(&self, app: &mut App) {
        if !can_draw(app) {
            return;
        }
        add_shaders!(
            app,
            [
                "history/ledger.wgsl",
                "history/material.wgsl",
                "history/scan.wgsl",
                "history/texel.wgsl",
                "neighborhood/gather.wgsl",
                "outline.wgsl",
                "outside/paint.wgsl",
                "picture/canvas.wgsl",
                "picture/color.wgsl",
                "picture/stage.wgsl",
                "summary.wgsl",
                "surfaces.wgsl",
                "tally/meet.wgsl",
                "tally/sift.wgsl",
                "tally/tallies.wgsl",
                "triangle/trace.wgsl",
            ]
        );
        summary::register(app);
        counts::register(app);
        distances::register(app);
        drawn::register(app);
        pixels::register(app);
        surfaces::register(app);
        triangle::register(app);
        history::register(app);
        neighborhood::register(app);
        tally::register(app);
        times::register(app);
        picture::register(app);
        outside::register(app);
    }
}
