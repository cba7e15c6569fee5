#define_import_path glassbox::setup

// Triangle setup: decides each triangle's fate, and which rasterizer gets the survivors.

#import glassbox::{
    assembly::{CULLS_BACK, CULLS_FRONT},
    clip::clip_test,
    fate::{BACK_FACING, OUTSIDE, RASTERIZED, TOO_SMALL},
    grid::{Corner, PIXEL, pixel_bounds, snap, wide_edge},
    view::{PixelRect, homogeneous_window, intersect, is_empty, view},
}

// `view.rasterizer`
const AUTO: u32 = 0u;
const COMPUTE: u32 = 1u;
const HARDWARE: u32 = 2u;

// Routes.
const TO_THREAD: u32 = 0u;
const TO_TILES: u32 = 1u;
const TO_HARDWARE: u32 = 2u;

// One thread draws a triangle up to this many pixels across.
const SMALL: i32 = 32;

struct Setup {
    fate: u32,
    route: u32,
    // It crosses a plane of the clip volume.
    is_cut: bool,
    // It cannot be rasterized until `clip_triangle` has cut it.
    needs_clipping: bool,
    // Twice the signed area, in square sub-pixels: positive for a back face. For a triangle that
    // reaches behind the eye, only the sign means anything, and the corners nothing.
    area: f32,
    a: Corner,
    b: Corner,
    c: Corner,
    bounds: PixelRect,
}

fn set_up(corners: mat3x4<f32>, draw_flags: u32) -> Setup {
    let clip = clip_test(corners);
    var setup: Setup;
    setup.is_cut = clip.crosses_depth | clip.crosses_side;
    setup.needs_clipping = clip.crosses_depth | !clip.projectable;
    setup.a = snap(corners[0]);
    setup.b = snap(corners[1]);
    setup.c = snap(corners[2]);

    let a = setup.a.position;
    let b = setup.b.position;
    let c = setup.c.position;
    setup.area = wide_edge(a, b, c);
    setup.bounds = intersect(pixel_bounds(a, b, c), view.scissor);
    if !clip.projectable {
        setup.area = determinant(mat3x3(
            homogeneous_window(corners[0]), homogeneous_window(corners[1]), homogeneous_window(corners[2]),
        ));
        setup.bounds = view.scissor;
    }

    let side = select(CULLS_FRONT, CULLS_BACK, setup.area > 0.0);
    let has_area = abs(setup.area) > 0.0;
    setup.fate = select(TOO_SMALL, RASTERIZED, has_area & !is_empty(setup.bounds));
    setup.fate = select(setup.fate, BACK_FACING, has_area & ((draw_flags & side) != 0u));
    setup.fate = select(setup.fate, OUTSIDE, clip.outside);

    let size = max(a, max(b, c)) - min(a, min(b, c));
    let is_small = !setup.needs_clipping & all(size <= vec2(SMALL * PIXEL));
    // Hardware may cut a triangle at the side of the screen, which moves the cut edges a little.
    // Both triangles along such an edge must go there, or a crack would open between them.
    let in_compute = (view.rasterizer == COMPUTE) | ((view.rasterizer == AUTO) & is_small & !setup.is_cut);
    setup.route = select(TO_HARDWARE, select(TO_TILES, TO_THREAD, is_small), in_compute);
    return setup;
}
