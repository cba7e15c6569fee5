use super::View;
use crate::{Rasterizer, assembly::draw_list::Tables, shade::bins::TileGrid};
use bevy::{prelude::*, render::render_resource::ShaderType};

/// How far from the viewport's centre, in pixels, a corner may lie before it is clipped. That is
/// under 2²² sub-pixels, which `snap` and `wide_edge` in `raster/grid.wgsl` need.
const GUARD_BAND: f32 = 16000.0;

/// A rectangle of pixels with both corners inside it.
#[derive(ShaderType)]
struct PixelRect {
    first: IVec2,
    last: IVec2,
}

impl From<URect> for PixelRect {
    fn from(rect: URect) -> Self {
        Self {
            first: rect.min.as_ivec2(),
            last: rect.max.as_ivec2() - 1,
        }
    }
}

/// `View` in `view.wgsl`.
#[derive(ShaderType)]
pub(crate) struct ViewUniform {
    clip_from_world: Mat4,
    window_from_ndc: Mat4,
    viewport: PixelRect,
    /// The rows of the viewport that the bound visibility buffer holds.
    band: PixelRect,
    /// The part of the viewport that `window_from_ndc` maps the clip volume to: normally all of it.
    scissor: PixelRect,
    /// [`GUARD_BAND`] in NDC.
    guard_band: Vec2,
    /// Heap address of the model matrices.
    transforms: u32,
    /// Heap address of the view's draw records.
    draws: u32,
    /// Heap address of the view's links.
    links: u32,
    draw_count: u32,
    /// One of the constants in `raster/setup.wgsl`.
    rasterizer: u32,
    cull_instances: u32,
    cull_clusters: u32,
    /// Shading tiles are `1 << tile_shift` pixels wide and high.
    tile_shift: u32,
    /// Shading tiles across and down the band.
    tile_grid: UVec2,
}

impl ViewUniform {
    pub fn new(view: &View, band: URect, tiles: TileGrid, tables: Tables, transforms: u32) -> Self {
        let window = |ndc: Vec2| view.window_from_ndc.transform_point3(ndc.extend(0.0)).xy();
        let picture = Rect::from_corners(window(Vec2::NEG_ONE), window(Vec2::ONE));
        let covered = URect::from_corners(
            picture.min.round().as_uvec2(),
            picture.max.round().as_uvec2(),
        );
        Self {
            clip_from_world: view.clip_from_view * view.view_from_world,
            window_from_ndc: view.window_from_ndc,
            viewport: view.viewport.into(),
            band: band.into(),
            scissor: view.viewport.intersect(covered).into(),
            guard_band: GUARD_BAND / picture.half_size(),
            transforms,
            draws: tables.draws,
            links: tables.links,
            draw_count: tables.draw_count,
            rasterizer: match view.raster.rasterizer {
                Rasterizer::Auto => 0,
                Rasterizer::Compute => 1,
                Rasterizer::Hardware => 2,
            },
            cull_instances: view.cull.instances.into(),
            cull_clusters: view.cull.clusters.into(),
            tile_shift: tiles.shift,
            tile_grid: tiles.count,
        }
    }
}
