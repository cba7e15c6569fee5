//! Chooses a view's way through the stages, and gets the pipelines for it.

use super::Frame;
use crate::{
    depth,
    gpu::{Compiler, Drawing, Features, NotReady},
    present,
    raster::pipelines::RasterPipelines,
    shade::{direct, only_bin_drawing, prepass_drawing, shade_drawing},
    view::Role,
};
use bevy::render::render_resource::*;

pub(super) struct FramePipelines {
    pub path: Path,
    pub present: Option<RenderPipeline>,
}

pub(super) enum Path {
    /// No mesh is drawn.
    Empty,
    /// For each draw on screen: its index, its depth and its colour.
    Direct(Vec<(u32, [RenderPipeline; 2])>),
    Visibility(Box<FindWinners>, UseWinners),
}

/// What fills the visibility buffer.
pub(super) struct FindWinners {
    pub raster: RasterPipelines,
    pub restore: Option<ComputePipeline>,
    pub fights: Option<RasterPipelines>,
}

/// What is made of the visibility buffer.
pub(super) enum UseWinners {
    /// Only probes read it.
    Nothing,
    /// One pass writes depth and colour. `None` while it compiles.
    OnlyBin(Option<RenderPipeline>),
    /// Depth, and then a pipeline for each bin that is `None` while it compiles.
    Bins {
        resolve: RenderPipeline,
        prepass: Vec<Option<RenderPipeline>>,
        shade: Vec<Option<RenderPipeline>>,
    },
}

impl FramePipelines {
    /// `direct` has the draws that are on screen, if those can be drawn directly.
    pub fn new(
        compiler: &mut Compiler,
        frame: &Frame,
        direct: Option<Vec<u32>>,
    ) -> Result<Self, NotReady> {
        let Frame { view, list, .. } = frame;
        let is_drawn = view.role != Role::Listing;
        let present = (present::drawing(view).filter(|_| is_drawn))
            .map(|drawing| compiler.drawing(&drawing))
            .transpose()?;
        let path = if !is_drawn || view.totals(list).draws == 0 {
            Path::Empty
        } else if let Some(draws) = direct {
            if view.is_direct(list) {
                direct_path(compiler, frame, &draws, Compiler::drawing)?
            } else {
                // The camera may turn to the rest at any time, and turning must not wait for a shader.
                let for_all = visibility_path(compiler, frame)?;
                let if_ready = |compiler: &mut Compiler, it: &Drawing| {
                    compiler.poll(it).ok_or(NotReady::Pending)
                };
                direct_path(compiler, frame, &draws, if_ready).unwrap_or(for_all)
            }
        } else {
            visibility_path(compiler, frame)?
        };
        Ok(Self { path, present })
    }
}

fn direct_path<'w>(
    compiler: &mut Compiler<'w>,
    Frame { view, list, .. }: &Frame,
    draws: &[u32],
    get: impl Fn(&mut Compiler<'w>, &Drawing) -> Result<RenderPipeline, NotReady>,
) -> Result<Path, NotReady> {
    let drawings = Vec::from_iter(draws.iter().map(|&index| {
        let draw = &list.draws[index as usize];
        direct::drawings(view, &list.bins[draw.bin as usize], draw)
    }));
    for drawing in drawings.as_flattened() {
        compiler.queue(drawing);
    }
    let pipelines = (draws.iter().zip(&drawings)).map(|(&index, [depth, color])| {
        Ok((index, [get(compiler, depth)?, get(compiler, color)?]))
    });
    Ok(Path::Direct(pipelines.collect::<Result<_, _>>()?))
}

fn visibility_path(
    compiler: &mut Compiler,
    Frame { view, list, .. }: &Frame,
) -> Result<Path, NotReady> {
    let is_shaded = matches!(view.role, Role::Camera | Role::Preview);
    let bins = if is_shaded { &list.bins[..] } else { &[] };
    let only_bin = only_bin_drawing(view, bins);
    let shade = match &only_bin {
        Some(drawing) => vec![drawing.clone()],
        None => Vec::from_iter(bins.iter().map(|bin| shade_drawing(view, bin))),
    };
    let prepass = bins.iter().filter(|_| view.role == Role::Camera);
    let prepass = Vec::from_iter(prepass.filter_map(|bin| prepass_drawing(view, bin)));
    for drawing in shade.iter().chain(&prepass) {
        compiler.queue(drawing);
    }

    let variant = view.raster_variant(list);
    let find = FindWinners {
        raster: RasterPipelines::new(compiler, view, list, variant)?,
        restore: (is_shaded && view.stages.depth != Default::default())
            .then(|| compiler.kernel(depth::RESTORE, view.probe_variant(list)))
            .transpose()?,
        fights: (is_shaded && view.probes.fights)
            .then(|| {
                RasterPipelines::new(compiler, view, list, variant.with(Features::MARKS_FIGHTS))
            })
            .transpose()?,
    };
    let uses = if matches!(view.role, Role::Outside(_)) {
        UseWinners::Nothing
    } else if only_bin.is_some() {
        UseWinners::OnlyBin(for_each_bin(compiler, &shade)?.remove(0))
    } else {
        UseWinners::Bins {
            resolve: compiler.drawing(&depth::resolve_drawing(view))?,
            prepass: for_each_bin(compiler, &prepass)?,
            shade: for_each_bin(compiler, &shade)?,
        }
    };
    Ok(Path::Visibility(Box::new(find), uses))
}

/// One bin that is slow to compile does not hold up the others.
fn for_each_bin(
    compiler: &mut Compiler,
    drawings: &[Drawing],
) -> Result<Vec<Option<RenderPipeline>>, NotReady> {
    (drawings.iter())
        .map(|drawing| match compiler.drawing(drawing) {
            Err(NotReady::Failed) => Err(NotReady::Failed),
            ready_or_pending => Ok(ready_or_pending.ok()),
        })
        .collect()
}
