#define_import_path glassbox::outlines

// A primitive as the rasterizer gets it: clipped, and snapped to the sub-pixel grid.

#import glassbox::{
    clip::{MAX_CORNERS, Polygon, clip_triangle},
    coverage::{ScreenTriangle, screen_triangle},
    draws::Draw,
    grid::{in_pixels, snap, wide_edge},
    strokes::{is_stroked, stroke_count, stroke_of, stroke_radius},
}

// Mirrors `OutlineRecord` in `outline.rs`, which documents the fields.
struct Outline {
    corners: array<vec2<f32>, MAX_CORNERS>,
    length: u32,
    owns_ties: u32,
    radius: f32,
}

// One triangle of the fan that fills a clipped polygon.
struct Blade {
    on_screen: ScreenTriangle,
    area: f32,
}

fn blade_of(polygon: ptr<function, Polygon>, number: u32) -> Blade {
    let a = snap((*polygon).corners[0]);
    let b = snap((*polygon).corners[number + 1u]);
    let c = snap((*polygon).corners[number + 2u]);
    let area = wide_edge(a.position, b.position, c.position);
    return Blade(screen_triangle(a, b, c, area), area);
}

// The rasterizer swaps two corners of an anticlockwise triangle. This swaps their edges back.
fn in_own_order(blade: Blade, by_edge: vec3<f32>) -> vec3<f32> {
    return select(by_edge.xzy, by_edge, blade.area > 0.0);
}

fn outline_of(draw: Draw, corners: mat3x4<f32>) -> Outline {
    var outline: Outline;
    if is_stroked(draw) {
        outline.radius = stroke_radius(draw);
        for (var number = 0u; number < stroke_count(draw); number++) {
            let stroke = stroke_of(draw, corners, number);
            outline.corners[outline.length] = stroke.start;
            outline.corners[outline.length + 1u] = stroke.end;
            outline.length += 2u * u32(stroke.exists);
        }
        return outline;
    }
    var polygon = clip_triangle(corners);
    outline.length = polygon.count;
    for (var corner = 0u; corner < polygon.count; corner++) {
        outline.corners[corner] = in_pixels(snap(polygon.corners[corner]).position);
        if corner >= 2u {
            let blade = blade_of(&polygon, corner - 2u);
            let owned = vec3<u32>(in_own_order(blade, blade.on_screen.least) == vec3(0.0));
            outline.owns_ties |= dot(owned, vec3(1u, 2u, 4u)) << (3u * (corner - 2u));
        }
    }
    return outline;
}
