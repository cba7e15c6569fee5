//! One triangle, from its vertices to its fate.

mod report;

pub use report::*;

use crate::{
    inquiry::{Sheet, dispatch, records, size_in_words},
    outline::MAX_CORNERS,
    probe::{self, CurrentQuestion, WITNESSES},
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{RenderApp, render_resource::ShaderType, renderer::RenderContext},
};
use glassbox_render::internals::{Bindings, FrameSystems, Gpu, Kernel, Slot};

const TRACE: Kernel = Kernel(
    ("triangle/trace.wgsl", "trace_triangle"),
    Bindings::with_scene("glassbox_trace", &[Slot::Written]),
);

/// See [`TracedCorner`].
#[derive(ShaderType, Clone, Copy)]
struct CornerRecord {
    local: Vec3,
    index: u32,
    normal: Vec3,
    world: Vec3,
    clip: Vec4,
}

/// `Trace` in `trace.wgsl`. See [`TracedTriangle`].
#[derive(ShaderType)]
struct Trace {
    /// The question.
    id: u32,
    fate: u32,
    is_let_in: u32,
    is_front: u32,
    is_projectable: u32,
    signed_area: f32,
    polygon_length: u32,
    corners: [CornerRecord; 3],
    polygon: [Vec4; MAX_CORNERS],
    /// One more than the number of a plane, or zero.
    cut_by: [u32; MAX_CORNERS],
}

impl Fate {
    /// From a number of `fate.wgsl`.
    pub(crate) fn numbered(number: u32) -> Self {
        [
            Self::Outside,
            Self::BackFacing,
            Self::TooSmall,
            Self::Rasterized,
        ][number as usize % 4]
    }
}

impl Trace {
    fn to_triangle(&self, clip_from_world: Mat4) -> TracedTriangle {
        let world_from_clip = clip_from_world.as_dmat4().inverse();
        let polygon = self
            .polygon
            .iter()
            .zip(self.cut_by)
            .take(self.polygon_length as usize);
        let mut polygon: Vec<_> = polygon
            .map(|(&clip, plane)| PolygonCorner {
                clip,
                world: match self.corners.iter().find(|corner| corner.clip == clip) {
                    Some(corner) => corner.world,
                    None => (world_from_clip * clip.as_dvec4()).project().as_vec3(),
                },
                cut_by: ClipPlane::ALL
                    .get((plane as usize).wrapping_sub(1))
                    .copied(),
            })
            .collect();
        // A line's or a point's repeated corners.
        polygon.dedup();
        if polygon.len() > 1 && polygon.first() == polygon.last() {
            polygon.pop();
        }
        TracedTriangle {
            corners: self.corners.map(|corner| TracedCorner {
                index: corner.index,
                local: corner.local,
                normal: corner.normal,
                world: corner.world,
                clip: corner.clip,
            }),
            fate: if self.is_let_in == 0 {
                Fate::NotSubmitted
            } else {
                Fate::numbered(self.fate)
            },
            is_front: self.is_front != 0,
            signed_area: (self.is_projectable != 0).then_some(self.signed_area),
            polygon,
        }
    }
}

pub(crate) fn register(app: &mut App) {
    probe::register::<TriangleReport>(app, WITNESSES, &[TRACE]);
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, answer.after(FrameSystems::Rasterize));
}

fn answer(question: CurrentQuestion<TriangleReport>, gpu: Gpu, mut context: RenderContext) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (inbox, id) = (asked.inbox.clone(), asked.question);
    let Some(number) = frame.list.id_of(id.entity, id.triangle) else {
        inbox.put(TriangleReport { id, triangle: None });
        return;
    };
    if let (Some([band, ..]), [pipeline]) = (frame.bands(), &asked.kernels[..]) {
        let sheet = Sheet::new(&gpu, &[number], size_in_words::<Trace>() as u64);
        dispatch(
            context.command_encoder(),
            pipeline,
            &TRACE.1.bind_band(&gpu, band, [sheet.binding()]),
            UVec2::ONE,
        );
        let clip_from_world = frame.view.clip_from_world();
        sheet.read_back(&mut context, move |words| {
            let triangle = records::<Trace>(&words)
                .next()
                .map(|trace| trace.to_triangle(clip_from_world));
            inbox.put(TriangleReport { id, triangle });
        });
    }
}
