// A false-colour picture of the visibility buffer. What it says of a triangle, it asks the
// functions that drew the frame.

#import glassbox::{
    assembly::{link_of, load_draw, primitive_by_id},
    canvas::{Canvas, tap_position, taps_across},
    interpolate::barycentric,
    setup::{TO_HARDWARE, set_up},
    vertex::{fetch_vertex, load_world_from_local, normalize_or_zero},
    view::{SAMPLES, first_sample, homogeneous_window, pixel_at, view},
    visibility::{Winner, visibility},
}

@group(0) @binding(3) var<uniform> canvas: Canvas;
// The words of `Summary`.
@group(0) @binding(4) var<storage> summary: array<u32>;

fn view_position(point: vec2<f32>, depth: f32) -> vec3<f32> {
    let position = canvas.view_from_window * vec4(point, depth, 1.0);
    return position.xyz / position.w;
}

#ifdef LOOK_DEPTH
fn paint(winner: Winner, point: vec2<f32>) -> vec3<f32> {
    let nearest = -view_position(point, bitcast<f32>(summary[4])).z;
    let farthest = -view_position(point, bitcast<f32>(~summary[5])).z;
    // Logarithmic, as far as the range calls for it: a distant floor must not wash out all else.
    let range = max(farthest - nearest, 1e-20);
    let knee = select(range * 100.0, min(nearest, range * 100.0), nearest > 0.0);
    let beyond = max(-view_position(point, winner.depth).z - nearest, 0.0);
    let far = saturate(log2(1.0 + beyond / knee) / log2(1.0 + range / knee));
    // Mixed in roughly sRGB, so that equal steps look equal.
    let mixed = mix(sqrt(canvas.legend[0].rgb), sqrt(canvas.legend[1].rgb), far);
    return mixed * mixed;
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
    return saturate(radius + 0.5 - distance / canvas.scale.x);
}

fn paint(winner: Winner, point: vec2<f32>) -> vec3<f32> {
    let link = link_of(winner.id);
    let draw = load_draw(link.draw);
    let indices = primitive_by_id(link, draw, winner.id).indices;
    let world_from_local = load_world_from_local(draw);
    let a = fetch_vertex(draw, world_from_local, indices.x);
    let b = fetch_vertex(draw, world_from_local, indices.y);
    let c = fetch_vertex(draw, world_from_local, indices.z);
    let setup = set_up(mat3x4(a.clip, b.clip, c.clip), draw.flags);
    let window = mat3x3(homogeneous_window(a.clip), homogeneous_window(b.clip), homogeneous_window(c.clip));
    let weights = barycentric(window, point);

    // A little light, so that flat colours still show shape.
    let normal = normalize_or_zero(cross(b.world - a.world, c.world - a.world));
    let light = 0.35 + 0.65 * abs(dot(normal, vec3(0.36, 0.8, 0.48)));

    // How far the nearest edge is, and how wide the triangle is, in pixels of the source.
    let across = barycentric(window, point + vec2(1.0, 0.0)) - weights;
    let down = barycentric(window, point + vec2(0.0, 1.0)) - weights;
    let slopes = max(sqrt(across * across + down * down), vec3(1e-12));
    let to_edges = abs(weights) / slopes;
    let width = 1.0 / max(slopes.x, max(slopes.y, slopes.z));
    // Lines and dots thin out on small triangles, which they would otherwise hide.
    let room = saturate(width / canvas.scale.x / 10.0);
    let on_edge = within(min(to_edges.x, min(to_edges.y, to_edges.z)), 0.5 * room);
    let outlined = light * (1.0 - 0.6 * on_edge * sqrt(room));

#ifdef LOOK_TRIANGLES
    return color_of(winner.id - link.first_id + link.draw * 7919u + 1u) * light;
#else ifdef LOOK_VERTICES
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
    return canvas.legend[u32(setup.is_cut)].rgb * outlined;
#else ifdef LOOK_FACING
    return canvas.legend[u32(setup.area > 0.0)].rgb * light;
#else ifdef LOOK_RASTERIZER
    return canvas.legend[u32(setup.route == TO_HARDWARE)].rgb * outlined;
#else
    return mat3x3(canvas.legend[0].rgb, canvas.legend[1].rgb, canvas.legend[2].rgb) * saturate(weights);
#endif
}
#endif

// Each band adds its own taps to the picture, which starts black.
@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let taps = taps_across(canvas) * taps_across(canvas);
    var sum = vec3(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let point = tap_position(canvas, position.xy, tap);
        let pixel = pixel_at(point);
        if all(pixel >= view.band.first) && all(pixel <= view.band.last) {
            let winner = visibility[first_sample(pixel) + tap % SAMPLES];
            if winner.id == 0u {
                sum += canvas.background.rgb;
            } else {
                sum += paint(winner, point);
            }
        }
    }
    return vec4(sum / f32(taps), 1.0);
}
