#define_import_path glassbox::setup

// Triangle setup: decides each triangle's fate, and which rasterizer gets the survivors.

#import glassbox::{
    clip::clip_test,
    draws::{CULLS_ANTICLOCKWISE, CULLS_CLOCKWISE, Draw, FRONT_IS_CLOCKWISE, LINES, MASKED, POINTS, has},
    fade::is_out_of_range,
    fate::{BACK_FACING, OUTSIDE, RASTERIZED, TOO_SMALL},
    grid::{Corner, PIXEL, pixel_bounds, snap, wide_edge},
    strokes::{is_stroked, stroke_radius, widened},
    vertex::{Triangle, clip_corners, transform_point},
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
    // As the culling camera sees it.
    is_front: bool,
    // Twice the signed area, in square sub-pixels: positive where the corners run clockwise. For a
    // triangle that is not projectable, only the sign means anything, and the corners nothing.
    area: f32,
    is_projectable: bool,
    a: Corner,
    b: Corner,
    c: Corner,
    bounds: PixelRect,
}

// Has the sign of the area on the screen, even for corners behind the eye.
fn winding(corners: mat3x4<f32>) -> f32 {
    return determinant(mat3x3(
        homogeneous_window(corners[0]), homogeneous_window(corners[1]), homogeneous_window(corners[2]),
    ));
}

// The corners in the clip space of the judge: the camera that culls. It is a second eye, apart from
// the one that draws, while culling is frozen and in the outside view.
fn judged_corners(triangle: Triangle) -> mat3x4<f32> {
    return mat3x4(
        transform_point(view.judge_from_world, triangle.a.world),
        transform_point(view.judge_from_world, triangle.b.world),
        transform_point(view.judge_from_world, triangle.c.world),
    );
}

// Who draws a triangle whose box is `size` sub-pixels across.
fn route_of(setup: Setup, size: vec2<i32>, draw: Draw) -> u32 {
    let is_small = !setup.needs_clipping & all(size <= vec2(SMALL * PIXEL));
    if is_stroked(draw) {
        return select(TO_TILES, TO_THREAD, is_small & (stroke_radius(draw) <= 4.0));
    }
    // Hardware may cut a triangle at the side of the screen, which moves the cut edges a little.
    // Both triangles along such an edge must go there, or a crack would open between them.
    let in_compute = (view.rasterizer == COMPUTE) | ((view.rasterizer == AUTO) & is_small & !setup.is_cut);
    // A mask is in a texture, which only a fragment shader can be sure to read.
    return select(TO_HARDWARE, select(TO_TILES, TO_THREAD, is_small), in_compute & !has(draw, MASKED));
}

// `turn` has the sign of the triangle's area as the judge sees it. Of several reasons to drop a
// triangle, that of the earliest stage stands.
fn fate_of(setup: Setup, is_outside: bool, turn: f32, draw: Draw) -> u32 {
    let is_culled = (has(draw, CULLS_CLOCKWISE) & (turn > 0.0)) | (has(draw, CULLS_ANTICLOCKWISE) & (turn < 0.0));
    let has_samples = is_stroked(draw) | ((abs(setup.area) > 0.0) & !is_empty(setup.bounds));
    var verdict = select(TOO_SMALL, RASTERIZED, has_samples);
    verdict = select(verdict, BACK_FACING, is_culled & !has(draw, POINTS | LINES));
    return select(verdict, OUTSIDE, is_outside);
}

fn set_up(triangle: Triangle, draw: Draw) -> Setup {
    let corners = clip_corners(triangle);
    let clip = clip_test(corners, widened(view.sides, draw));
    var setup: Setup;
    setup.is_cut = clip.crosses_depth | clip.crosses_side;
    setup.needs_clipping = clip.crosses_depth | !clip.projectable;
    setup.is_projectable = clip.projectable;
    setup.a = snap(corners[0]);
    setup.b = snap(corners[1]);
    setup.c = snap(corners[2]);

    let a = setup.a.position;
    let b = setup.b.position;
    let c = setup.c.position;
    setup.area = wide_edge(a, b, c);
    setup.bounds = intersect(pixel_bounds(a, b, c), view.scissor);
    if !clip.projectable {
        setup.area = winding(corners);
        setup.bounds = view.scissor;
    }

    var turn = setup.area;
    var is_outside = clip.outside | is_out_of_range(draw);
#ifdef SECOND_EYE
    turn = winding(judged_corners(triangle));
    is_outside |= clip_test(judged_corners(triangle), widened(view.judge_sides, draw)).outside;
#endif
    setup.is_front = has(draw, POINTS | LINES) | ((turn > 0.0) == has(draw, FRONT_IS_CLOCKWISE));
    setup.fate = fate_of(setup, is_outside, turn, draw);
    setup.route = route_of(setup, max(a, max(b, c)) - min(a, min(b, c)), draw);
    return setup;
}
