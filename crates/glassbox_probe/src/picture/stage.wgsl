// A false-colour picture of the visibility buffer. What it says of a triangle, it asks the
// functions that drew the frame.

#import glassbox::{
    assembly::link_of,
    canvases::{Canvas, edge_distance, relief, tap_position, taps_across},
    depth_key::stored_depth,
    draws::load_draw,
    grid::PIXEL,
    interpolate::{affine_weights, front_normal, mip_level, surface_at, weights_at, window_corners},
    setup::{TO_HARDWARE, set_up},
    vertex::{clip_corners, triangle_by_id},
    view::{SAMPLES, first_sample, holds, pixel_at, view},
    visibility::{FIGHTS, Winner, visibility},
}

@group(0) @binding(3) var<uniform> canvas: Canvas;
// The words of `Summary`.
@group(0) @binding(4) var<storage> summary: array<u32>;
@group(0) @binding(5) var<storage> overdraw: array<u32>;

// Places in `summary`.
const NEAREST: u32 = 4u;
const FARTHEST_INVERTED: u32 = 5u;

// The colour at a place from 0 to 3 along the first four of the legend.
fn ramp(place: f32) -> vec3<f32> {
    var color = mix(canvas.legend[0].rgb, canvas.legend[1].rgb, saturate(place));
    color = mix(color, canvas.legend[2].rgb, saturate(place - 1.0));
    return mix(color, canvas.legend[3].rgb, saturate(place - 2.0));
}

// Makes equal steps of a number look roughly equal.
fn as_seen(value: vec3<f32>) -> vec3<f32> {
    return pow(saturate(value), vec3(2.2));
}

fn view_position(point: vec2<f32>, depth: f32) -> vec3<f32> {
    let position = canvas.view_from_window * vec4(point, depth, 1.0);
    return position.xyz / position.w;
}

#ifdef LOOK_DEPTH
fn paint(winner: Winner, point: vec2<f32>, fragments: u32) -> vec3<f32> {
    let nearest = -view_position(point, bitcast<f32>(summary[NEAREST])).z;
    let farthest = -view_position(point, bitcast<f32>(~summary[FARTHEST_INVERTED])).z;
    // Logarithmic, as far as the range calls for it: a distant floor must not wash out all else.
    let range = max(farthest - nearest, 1e-20);
    let knee = select(range * 100.0, min(nearest, range * 100.0), nearest > 0.0);
    let beyond = max(-view_position(point, winner.depth).z - nearest, 0.0);
    let far = saturate(log2(1.0 + beyond / knee) / log2(1.0 + range / knee));
    // Mixed in roughly sRGB, so that equal steps look equal.
    let mixed = mix(sqrt(canvas.legend[0].rgb), sqrt(canvas.legend[1].rgb), far);
    return mixed * mixed;
}
#else ifdef LOOK_RAW_DEPTH
fn paint(winner: Winner, point: vec2<f32>, fragments: u32) -> vec3<f32> {
    return as_seen(vec3(stored_depth(winner.depth)));
}
#else ifdef LOOK_OVERDRAW
fn paint(winner: Winner, point: vec2<f32>, fragments: u32) -> vec3<f32> {
    return ramp(log2(f32(fragments & ~FIGHTS)));
}
#else
fn color_of(id: u32) -> vec3<f32> {
    let hash = (id * 0x9e3779b1u) ^ ((id * 0x85ebca6bu) >> 15u);
    let hue = f32(hash >> 16u) / 65536.0;
    let color = 0.55 + 0.4 * cos(6.2832 * (hue + vec3(0.0, 0.33, 0.67)));
    return color * color * (0.6 + 0.4 * f32(hash & 255u) / 255.0);
}

// 1 within `radius` pixels of the picture, fading to 0 over one more.
fn within(distance: f32, radius: f32) -> f32 {
    return saturate(radius + 0.5 - distance / max(canvas.scale.x, 1.0));
}

fn paint(winner: Winner, point: vec2<f32>, fragments: u32) -> vec3<f32> {
    let link = link_of(winner.id);
    let draw = load_draw(link.draw);
    let triangle = triangle_by_id(link, draw, winner.id);
    let corners = clip_corners(triangle);
    let setup = set_up(triangle, draw);
    let surface = surface_at(triangle, draw, pixel_at(point));
    let light = relief(surface.face_normal);

    let weights = weights_at(corners, draw, point);
    let edges = edge_distance(
        weights, weights_at(corners, draw, point + vec2(1.0, 0.0)), weights_at(corners, draw, point + vec2(0.0, 1.0)),
    );
    // Lines and dots thin out on small triangles, which they would otherwise hide.
    let room = saturate(edges.width / max(canvas.scale.x, 1.0) / 10.0);
    let on_edge = within(edges.nearest, 0.5 * room);
    let outlined = light * (1.0 - 0.6 * on_edge * sqrt(room));

#ifdef LOOK_TRIANGLES
    return color_of(winner.id - link.first_id + link.draw * 7919u + 1u) * light;
#else ifdef LOOK_VERTICES
    var window = window_corners(corners);
    var on_vertex = 0.0;
    for (var corner = 0; corner < 3; corner++) {
        let at = window[corner];
        if at.z > 0.0 {
            on_vertex = max(on_vertex, within(distance(at.xy / at.z, point), 2.5 * room));
        }
    }
    let edged = mix(canvas.legend[0].rgb * light * 0.5, canvas.legend[1].rgb, on_edge * 0.7);
    return mix(edged, canvas.legend[2].rgb, on_vertex);
#else ifdef LOOK_CLIPPED
    return select(canvas.legend[0].rgb, canvas.legend[1].rgb, setup.is_cut) * outlined;
#else ifdef LOOK_FACING
    return select(canvas.legend[1].rgb, canvas.legend[0].rgb, setup.is_front) * light;
#else ifdef LOOK_RASTERIZER
    return select(canvas.legend[0].rgb, canvas.legend[1].rgb, setup.route == TO_HARDWARE) * outlined;
#else ifdef LOOK_TRIANGLE_SIZE
    let pixels = select(1e9, 0.5 * abs(setup.area) / f32(PIXEL * PIXEL), setup.is_projectable);
    return ramp(log2(max(pixels, 1.0)) / 4.0);
#else ifdef LOOK_NORMALS
    return as_seen(front_normal(surface) * 0.5 + 0.5);
#else ifdef LOOK_UV
    return as_seen(vec3(fract(surface.uv), 0.0));
#else ifdef LOOK_VERTEX_COLORS
    return surface.color.rgb;
#else ifdef LOOK_MIP_LEVEL
    return select(canvas.legend[4].rgb * light, ramp(mip_level(surface, draw) / 2.0), draw.texture_size.x > 0.0);
#else ifdef LOOK_AFFINE_ERROR
    let errors = 100.0 * abs(affine_weights(corners, weights) - weights);
    let percent = max(errors.x, max(errors.y, errors.z));
    return ramp(select(1.0 + log2(percent) / 2.0, percent, percent < 1.0));
#else ifdef LOOK_Z_FIGHTING
    return select(canvas.legend[0].rgb * light * 0.6, canvas.legend[1].rgb, (fragments & FIGHTS) != 0u);
#else
    // LOOK_BARYCENTRICS
    return mat3x3(canvas.legend[0].rgb, canvas.legend[1].rgb, canvas.legend[2].rgb) * saturate(weights);
#endif
}
#endif

// Each band adds its own taps to the picture, which starts black.
@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let across = taps_across(canvas.scale);
    let taps = across * across;
    var sum = vec3(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let point = tap_position(canvas.origin, canvas.scale, position.xy, tap, across);
        if holds(view.band, pixel_at(point)) {
            let place = first_sample(pixel_at(point)) + tap % SAMPLES;
            if visibility[place].id == 0u {
                sum += canvas.background.rgb;
            } else {
                sum += paint(visibility[place], point, overdraw[min(place, arrayLength(&overdraw) - 1u)]);
            }
        }
    }
    return vec4(sum / f32(taps), 0.0);
}
