use super::{
    grid_pixel,
    ledger::{Entries, Ledger},
    verdict::Contest,
};
use crate::{Answer, Hit, probe::CurrentQuestion};
use bevy::{prelude::*, render::renderer::RenderContext};
use glassbox_render::internals::Gpu;

/// What a click on one pixel selects.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Picked {
    /// The question: a physical pixel of the viewport, from its top left.
    pub pixel: UVec2,
    /// `None` where only the background shows.
    pub surface: Option<PickedSurface>,
}

impl Answer for Picked {
    type Question = UVec2;
}

/// The nearest surface that shows at a pixel, whether Glassbox or Bevy draws it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PickedSurface {
    /// The entity, the triangle and the depth.
    pub hit: Hit,
    /// Perspective-correct, in the triangle's own vertex order.
    pub barycentric: Vec3,
    /// The corner nearest to the pixel on the screen: 0, 1 or 2.
    pub nearest_corner: usize,
    /// The index of that corner's vertex in the mesh.
    pub nearest_vertex: u32,
}

pub(super) fn answer(question: CurrentQuestion<Picked>, gpu: Gpu, mut context: RenderContext) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (inbox, pixel) = (asked.inbox.clone(), asked.question);
    let Some(on_grid) = grid_pixel(&frame.view, pixel).filter(|_| !frame.list.draws.is_empty())
    else {
        inbox.put(Picked {
            pixel,
            surface: None,
        });
        return;
    };
    // Of our own triangles, only the winners matter.
    let first_witness = frame.list.submitted.clusters;
    if let Some(ledger) = Ledger::scan(
        context.command_encoder(),
        &gpu,
        frame,
        &asked.kernels,
        on_grid,
        first_witness,
    ) {
        let (view, list) = (frame.view.clone(), frame.list.clone());
        ledger.sheet.read_back(&mut context, move |words| {
            let entries = Entries::decode(&words);
            let surface = Contest::new(&entries.listed, &view, &list, on_grid).surface();
            inbox.put(Picked { pixel, surface });
        });
    }
}
