//! A frame of few triangles that nobody is watching is shaded straight from the fixed-function
//! rasterizer: filling and reading a visibility buffer would cost more than it could save.

use super::{bins::Bin, shade_drawing};
use crate::{
    RasterMode, Rasterizer, Shading,
    assembly::{
        draw_list::{Draw, DrawList, Totals},
        records::DrawFlags,
    },
    cull::boxes::Boxes,
    gpu::{DepthUse, Drawing, Features},
    view::{Role, View},
};
use bevy::{pbr::MeshPipelineKey, prelude::*, render::render_resource::Face};

/// Few are this many, or one to so many pixels. Drawing a triangle twice costs about as much as
/// taking that many pixels through the visibility buffer.
const FEW_TRIANGLES: u64 = 4096;
const PIXELS_TO_A_TRIANGLE: u64 = 32;

/// Each is a draw call.
const MOST_DRAWS: u32 = 1024;

/// With more meshes than this, the CPU does not look for those that are off screen.
const MOST_TESTED: u32 = 16 * MOST_DRAWS;

impl View {
    /// Whether it is direct wherever its camera looks.
    pub(crate) fn is_direct(&self, list: &DrawList) -> bool {
        list.submitted.draws > 0 && self.suits_direct(list.submitted)
    }

    /// The indices of the draws that may be on screen, if those are few enough to draw directly.
    pub(crate) fn direct_draws(&self, list: &DrawList, boxes: &Boxes) -> Option<Vec<u32>> {
        let mut totals = Totals::default();
        if list.submitted.draws > MOST_TESTED || !self.suits_direct(totals) {
            return None;
        }
        let mut on_screen = Vec::new();
        for (draw, index) in list.submitted_draws().iter().zip(0..) {
            if self.programs.has_vertex || !boxes.is_off_screen(draw.entity) {
                on_screen.push(index);
                totals.draws += 1;
                totals.triangles += u64::from(draw.triangle_count);
                totals.flags |= draw.flags;
                self.suits_direct(totals).then_some(())?;
            }
        }
        Some(on_screen)
    }

    fn suits_direct(&self, totals: Totals) -> bool {
        let stages = &self.stages;
        let pixels = self.viewport.size().as_u64vec2().element_product();
        // Posing a vertex is dear, and here each is posed twice for every triangle that has it.
        let weight = if totals.flags.intersects(DrawFlags::SHAPE) {
            4
        } else {
            1
        };
        let is_plain = stages.raster.rasterizer == Rasterizer::Auto
            && stages.raster.mode == RasterMode::Fill
            && (stages.clip, stages.cull.frozen) == default()
            && !self.has_raster_switches()
            && !self.has_shade_switches()
            // These need the triangle's corners, and a fragment shader has none.
            && !matches!(stages.shading, Shading::Flat | Shading::Gouraud)
            && !self.programs.has_fragment;
        is_plain
            && self.role == Role::Camera
            && !self.probes.visibility
            && !self.averages_samples
            && totals.draws <= MOST_DRAWS
            && weight * totals.triangles <= FEW_TRIANGLES.max(pixels / PIXELS_TO_A_TRIANGLE)
            && !totals
                .flags
                .intersects(DrawFlags::STROKES | DrawFlags::FRAGMENTS | DrawFlags::MIPPED_PARALLAX)
            && !self.bevy_key.intersects(
                MeshPipelineKey::NORMAL_PREPASS | MeshPipelineKey::MOTION_VECTOR_PREPASS,
            )
    }
}

/// The pipeline that writes a draw's depth, and the one that then colours what is nearest.
pub(crate) fn drawings(view: &View, bin: &Bin, draw: &Draw) -> [Drawing; 2] {
    let mut color = Drawing {
        vertex: ("shade/direct.wgsl", "for_color"),
        fragment: Some(("shade/direct.wgsl", "fragment")),
        depth: Some(DepthUse::Test),
        cull: [
            (DrawFlags::CULLS_CLOCKWISE, Face::Back),
            (DrawFlags::CULLS_ANTICLOCKWISE, Face::Front),
        ]
        .into_iter()
        .find_map(|(flag, face)| draw.flags.contains(flag).then_some(face)),
        ..shade_drawing(view, &Bin { draw: None, ..*bin })
    };
    color.variant.features |= view.adapter & Features::CPU_SUBGROUPS;
    let depth = Drawing {
        vertex: ("shade/direct.wgsl", "for_depth"),
        fragment: None,
        variant: view.bin_variant(bin),
        targets: Vec::new(),
        depth: Some(DepthUse::TestAndWrite),
        material: None,
        ..color.clone()
    };
    [depth, color]
}
