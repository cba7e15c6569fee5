// Colours an outside view. The visibility buffer is that view's, but `view` is the camera's, so each
// triangle is judged by the very functions and numbers that the camera's frame used.

#import glassbox::{
    assembly::{Link, link_of, load_cluster, primitive_by_place},
    attributes::normalize_or_zero,
    bounds::{cluster_fate, is_instance_culled},
    canvases::{edge_distance, relief},
    clip::is_in_volume,
    draws::{Draw, load_draw},
    fate::{OUTSIDE, RASTERIZED},
    interpolate::weights_in,
    occluders::is_occluded,
    opaque::per_thread,
    setup::{Setup, set_up},
    vertex::{clip_corners, fetch_triangle},
    view::{pixel_at, sample_place, view},
    visibility::{samples_holding, visibility},
}

// Mirrors `OutsideUniform` in `outside/mod.rs`, which documents the fields.
struct Outside {
    window_from_world: mat4x4<f32>,
    legend: array<vec4<f32>, 5>,
    background: vec4<f32>,
    edge_width: f32,
    width: i32,
    samples: u32,
    selected: u32,
    look: u32,
    has_pyramid: u32,
}

@group(0) @binding(3) var<uniform> outside: Outside;

// `outside.look`
const EDGES: u32 = 1u;
const CLIPPED: u32 = 2u;
const FACING: u32 = 3u;
const FATES: u32 = 4u;
const CULLED_BY: u32 = 5u;

// Places in the legend of CULLED_BY.
const KEPT: u32 = 0u;
const BY_INSTANCE: u32 = 1u;
const BY_CLUSTER: u32 = 2u;
const BY_TRIANGLE: u32 = 3u;
const OCCLUDED: u32 = 4u;

const SELECTION = vec3(1.0, 0.62, 0.1);

// The triangle's place in the legend.
fn category(link: Link, draw: Draw, setup: Setup) -> u32 {
    var dropped = select(KEPT, BY_TRIANGLE, setup.fate != RASTERIZED);
    if per_thread(outside.has_pyramid, link.draw) != 0u && outside.look == CULLED_BY && is_occluded(load_cluster(link.cluster), draw) {
        dropped = OCCLUDED;
    }
    dropped = select(dropped, BY_CLUSTER, cluster_fate(load_cluster(link.cluster), draw) != RASTERIZED);
    dropped = select(dropped, BY_INSTANCE, is_instance_culled(draw));
    // Whole, cut or outside.
    let clipped = select(u32(setup.is_cut), 2u, setup.fate == OUTSIDE);
    let look = outside.look;
    return select(select(select(dropped, setup.fate, look == FATES), u32(!setup.is_front), look == FACING), clipped, look == CLIPPED);
}

fn in_window(position: vec3<f32>) -> vec3<f32> {
    return (outside.window_from_world * vec4(position, 1.0)).xyw;
}

fn paint(id: u32, point: vec2<f32>) -> vec3<f32> {
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let triangle = fetch_triangle(draw, primitive_by_place(link, draw, id - link.first_id).indices);
    let a = triangle.a;
    let b = triangle.b;
    let c = triangle.c;
    let window = mat3x3(in_window(a.world), in_window(b.world), in_window(c.world));
    let weights = weights_in(window, draw, point);
    let inside = saturate(weights);

    let face_normal = normalize_or_zero(cross(b.world - a.world, c.world - a.world));
    let smooth_normal = normalize_or_zero(mat3x3(a.normal, b.normal, c.normal) * inside);
    let is_lit = per_thread(outside.look, link.draw) <= EDGES;
    // Textures are not read here. A middle grey stands in for them.
    let texel = select(0.8, 0.3, draw.texture_size.x > 0.0);
    var color = draw.base_color.rgb * (mat3x4(a.color, b.color, c.color) * inside).rgb * texel + 0.02;
    if !is_lit {
        let place = category(link, draw, set_up(triangle, draw));
        color = select(
            select(outside.legend[0].rgb, outside.legend[1].rgb, place == 1u),
            select(outside.legend[2].rgb, outside.legend[3].rgb, place == 3u),
            place >= 2u,
        );
        color = select(color, outside.legend[4].rgb, place == 4u);
    }
    color = mix(color, SELECTION, select(0.0, 0.35, is_lit & (link.draw == outside.selected)));
    color *= relief(select(face_normal, smooth_normal, is_lit & any(smooth_normal != vec3(0.0))));

    // Edges thin out on small triangles, which they would otherwise hide.
    let edges = edge_distance(
        weights, weights_in(window, draw, point + vec2(1.0, 0.0)), weights_in(window, draw, point + vec2(0.0, 1.0)),
    );
    let on_edge = saturate(0.5 + 0.5 * outside.edge_width - edges.nearest)
        * saturate(edges.width / (8.0 * outside.edge_width));
    color *= 1.0 - on_edge * select(select(0.5, 0.0, is_lit), 0.8, outside.look == EDGES);

    let is_seen = is_in_volume(clip_corners(triangle) * weights, view.sides);
    return mix(outside.background.rgb, color, select(select(0.45, 0.16, is_lit), 1.0, is_seen));
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = pixel_at(position.xy);
    let first = sample_place(pixel, outside.width, outside.samples);
    let step = outside.samples / 4u;
    let ids = vec4(
        visibility[first].id, visibility[first + step].id, visibility[first + 2u * step].id, visibility[first + 3u * step].id,
    );
    let empty = samples_holding(ids, 0u);
    var sum = outside.background.rgb * f32(countOneBits(empty));
    var pending = ~empty & 0xfu;
    while pending != 0u {
        let id = ids[firstTrailingBit(pending)];
        let held = samples_holding(ids, id);
        pending &= ~held;
        sum += paint(id, position.xy) * f32(countOneBits(held));
    }
    return vec4(sum / 4.0, 1.0);
}
