#define_import_path glassbox::strokes

// Points and lines, and triangles that are drawn as their corners or edges. Each is a stroke: the
// samples within some distance of a segment.

#import glassbox::{
    clip::clip_segment,
    draws::{Draw, LINES, POINTS, has},
    grid::{in_pixels, snap},
    view::view,
}

// `view.raster_mode`
const POINT: u32 = 2u;

fn is_stroked(draw: Draw) -> bool {
#ifdef STROKED_TRIANGLES
    return true;
#else
    return has(draw, POINTS | LINES);
#endif
}

fn is_dotted(draw: Draw) -> bool {
    return has(draw, POINTS) | (!has(draw, LINES) & (view.raster_mode == POINT));
}

fn stroke_count(draw: Draw) -> u32 {
    return select(3u, 1u, has(draw, POINTS | LINES));
}

// In pixels. Half a pixel is as thin as a stroke gets.
fn stroke_radius(draw: Draw) -> f32 {
    return max(select(draw.line_radius, draw.point_radius, is_dotted(draw)) * view.stroke_scale, 0.5);
}

// A stroke can show although its segment lies just beyond a side of the clip volume.
fn widened(sides: vec4<f32>, draw: Draw) -> vec4<f32> {
    if !is_stroked(draw) {
        return sides;
    }
    let margin = stroke_radius(draw) / abs(vec2(view.window_from_ndc[0].x, view.window_from_ndc[1].y));
    return sides + vec4(-margin, margin);
}

struct Stroke {
    // In pixels.
    start: vec2<f32>,
    end: vec2<f32>,
    depths: vec2<f32>,
    radius: f32,
    // False if clipping left nothing.
    exists: bool,
}

fn stroke_of(draw: Draw, corners: mat3x4<f32>, number: u32) -> Stroke {
    let here = select(select(corners[0], corners[1], number == 1u), corners[2], number == 2u);
    let next = select(select(corners[1], corners[2], number == 1u), corners[0], number == 2u);
    let segment = clip_segment(here, select(next, here, is_dotted(draw)));
    let start = snap(segment.start);
    let end = snap(segment.end);
    return Stroke(
        in_pixels(start.position), in_pixels(end.position),
        vec2(start.depth, end.depth), stroke_radius(draw), segment.exists,
    );
}

struct StrokeSample {
    covered: bool,
    depth: f32,
}

fn sample_stroke(stroke: Stroke, point: vec2<f32>) -> StrokeSample {
    let along = stroke.end - stroke.start;
    let offset = point - stroke.start;
    let is_point = all(along == vec2(0.0));
    let is_thin = stroke.radius <= 0.5;
    let t = select(dot(offset, along) / dot(along, along), 0.0, is_point);
    let aside = offset - along * saturate(t);

    let in_disc = dot(aside, aside) <= stroke.radius * stroke.radius;
    let in_square = all(aside >= vec2(-0.5)) & all(aside < vec2(0.5));
    // Thin ones are Vulkan's: a square, and a rectangle.
    let on_thin_line = (t >= 0.0) & (t < 1.0) & in_square & in_disc;
    return StrokeSample(
        select(in_disc, select(on_thin_line, in_square, is_point), is_thin),
        mix(stroke.depths.x, stroke.depths.y, saturate(t)),
    );
}
