// What is too large for one thread, in compute. A workgroup clips one triangle or stroke, and draws
// its part of one tile.

#import glassbox::{
    assembly::link_of,
    clip::clip_triangle,
    coverage::{ScreenTriangle, screen_triangle},
    depth_key::stamp_of,
    draws::load_draw,
    fragments::{draw_pixel, draw_stroke},
    grid::{PIXEL, pixel_bounds, snap, wide_edge},
    rounds::{from_back, stroke_slot},
    strokes::{stroke_count, stroke_of},
    vertex::{clip_corners, triangle_by_id},
    view::{PixelRect, intersect, is_empty, view},
    work::{DISPATCH_WIDTH, TILE, band_tiles, lengths, queued},
}

const SIDE: i32 = 8;

// Whether even the corner of `rect` that lies farthest inside an edge is outside it.
fn is_outside_edge(start: vec2<i32>, end: vec2<i32>, rect: PixelRect) -> bool {
    let corner = select(rect.first, rect.last + 1, vec2((end.y < start.y), (end.x > start.x)));
    return wide_edge(start, end, corner * PIXEL) < 0.0;
}

fn misses(t: ScreenTriangle, rect: PixelRect) -> bool {
    return is_outside_edge(t.a, t.b, rect) | is_outside_edge(t.b, t.c, rect) | is_outside_edge(t.c, t.a, rect);
}

fn draw_within(id: u32, region: PixelRect, thread: vec2<i32>) {
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let corners = clip_corners(triangle_by_id(link, draw, id));
    let stamp = stamp_of(draw, id, corners);
    var polygon = clip_triangle(corners);

    // The clipped polygon is convex, so a fan of triangles fills it.
    let a = snap(polygon.corners[0]);
    for (var i = 2u; i < polygon.count; i++) {
        let b = snap(polygon.corners[i - 1u]);
        let c = snap(polygon.corners[i]);
        let area = wide_edge(a.position, b.position, c.position);
        let bounds = intersect(pixel_bounds(a.position, b.position, c.position), intersect(region, view.scissor));
        let triangle = screen_triangle(a, b, c, area);
        if area == 0.0 || is_empty(bounds) || misses(triangle, bounds) {
            continue;
        }
        for (var y = bounds.first.y + thread.y; y <= bounds.last.y; y += SIDE) {
            for (var x = bounds.first.x + thread.x; x <= bounds.last.x; x += SIDE) {
                draw_pixel(triangle, stamp, vec2(x, y), false);
            }
        }
    }
}

@compute @workgroup_size(SIDE, SIDE)
fn draw_medium(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) thread: vec3<u32>) {
    let slot = group.y * DISPATCH_WIDTH + group.x;
    if slot < atomicLoad(&lengths.medium.length) {
        draw_within(queued[slot], view.band, vec2<i32>(thread.xy));
    }
}

@compute @workgroup_size(SIDE, SIDE)
fn draw_huge(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) thread: vec3<u32>) {
    let slot = group.y * DISPATCH_WIDTH + group.x;
    if slot < atomicLoad(&lengths.huge.length) {
        let across = band_tiles().x;
        let first = view.band.first + vec2<i32>(vec2(group.z % across, group.z / across)) * TILE;
        let tile = intersect(PixelRect(first, first + TILE - 1), view.band);
        draw_within(queued[from_back(slot)], tile, vec2<i32>(thread.xy));
    }
}

@compute @workgroup_size(SIDE * SIDE)
fn draw_strokes(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let slot = group.y * DISPATCH_WIDTH + group.x;
    if slot < atomicLoad(&lengths.strokes.length) {
        let id = queued[stroke_slot(slot)];
        let link = link_of(id);
        let draw = load_draw(link.draw);
        let corners = clip_corners(triangle_by_id(link, draw, id));
        let first = i32(group.z) * TILE;
        for (var number = 0u; number < stroke_count(draw); number++) {
            let stroke = stroke_of(draw, corners, number);
            draw_stroke(stroke, stamp_of(draw, id, corners), first + i32(thread), first + TILE - 1, SIDE * SIDE);
        }
    }
}
