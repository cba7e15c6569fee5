#define_import_path glassbox::interpolate

// Interpolation: from a triangle and a pixel to the values of the surface there.

#import glassbox::{
    attributes::normalize_or_zero,
    draws::{Draw, FRONT_IS_CLOCKWISE, LINES, POINTS, has},
    vertex::{Triangle, clip_corners},
    view::{homogeneous_window, output_point, view},
}

// `view.interpolation`
const AFFINE: u32 = 1u;
const FLAT: u32 = 2u;

fn cross_in_plane(a: vec2<f32>, b: vec2<f32>) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// The three edge functions, on corners that were never divided by w. That makes them proportional
// to the weights in space, not on the screen, and right for corners behind the eye too.
// Their sum is positive where the corners run clockwise.
fn homogeneous_edges(window: mat3x3<f32>, point: vec2<f32>) -> vec3<f32> {
    let a = window[0].xy - point * window[0].z;
    let b = window[1].xy - point * window[1].z;
    let c = window[2].xy - point * window[2].z;
    return vec3(cross_in_plane(b, c), cross_in_plane(c, a), cross_in_plane(a, b));
}

// The perspective-correct weights of the three corners at a point of the window.
fn barycentric(window: mat3x3<f32>, point: vec2<f32>) -> vec3<f32> {
    let edges = homogeneous_edges(window, point);
    let sum = edges.x + edges.y + edges.z;
    // Snapping can give a sample to a triangle that truly has no area.
    return select(edges / sum, vec3(1.0 / 3.0), sum == 0.0);
}

fn window_corners(corners: mat3x4<f32>) -> mat3x3<f32> {
    return mat3x3(homogeneous_window(corners[0]), homogeneous_window(corners[1]), homogeneous_window(corners[2]));
}

// `barycentric` for any primitive. Beside a stroke, the weights are those of a point on it.
fn weights_in(window: mat3x3<f32>, draw: Draw, point: vec2<f32>) -> vec3<f32> {
    if has(draw, POINTS) {
        return vec3(1.0, 0.0, 0.0);
    }
    if has(draw, LINES) {
        // A third corner, infinitely far off at a right angle, makes a triangle of the line.
        let far_off = vec3(cross(window[0], window[1]).xy, 0.0);
        let edges = homogeneous_edges(mat3x3(window[0], window[1], far_off), point);
        let t = select(saturate(edges.y / (edges.x + edges.y)), 0.0, edges.x + edges.y == 0.0);
        return vec3(1.0 - t, t, 0.0);
    }
#ifdef STROKED_TRIANGLES
    let inside = max(barycentric(window, point), vec3(0.0));
    return inside / (inside.x + inside.y + inside.z);
#else
    return barycentric(window, point);
#endif
}

fn weights_at(corners: mat3x4<f32>, draw: Draw, point: vec2<f32>) -> vec3<f32> {
    return weights_in(window_corners(corners), draw, point);
}

// The weights on the screen. A corner that is twice as far away counts for half as much there, and
// perspective correction is the division by w that this undoes.
fn affine_weights(corners: mat3x4<f32>, weights: vec3<f32>) -> vec3<f32> {
    let w = transpose(corners)[3];
    return select(weights, weights * w / dot(weights, w), all(w > vec3(0.0)));
}

// The weights that normals, UVs and colours are mixed with.
fn mixing_weights(corners: mat3x4<f32>, draw: Draw, point: vec2<f32>) -> vec3<f32> {
    var weights = weights_at(corners, draw, point);
#ifdef SHADE_SWITCHES
    weights = select(weights, affine_weights(corners, weights), view.interpolation == AFFINE);
    weights = select(weights, vec3(1.0, 0.0, 0.0), view.interpolation == FLAT);
#endif
    return weights;
}

struct Surface {
    // As a fragment shader's `@builtin(position)`: pixel centre, depth and 1 / w.
    position: vec4<f32>,
    // Perspective-correct.
    weights: vec3<f32>,
    mixing: vec3<f32>,
    is_front: bool,
    world_position: vec3<f32>,
    // Not normalized again, and zero for a mesh without normals.
    normal: vec3<f32>,
    // Of the flat triangle, on its front. Zero for a point or a line.
    face_normal: vec3<f32>,
    tangent: vec4<f32>,
    color: vec4<f32>,
    uv: vec2<f32>,
    // How uv changes from one pixel to the next across and down, which picks the mip level.
    uv_steps: mat2x2<f32>,
    // The weights at the three pixels that those steps are taken between.
    block_mixing: mat3x3<f32>,
    // A column to a corner, for what must mix or light them anew.
    corner_positions: mat3x3<f32>,
    corner_normals: mat3x3<f32>,
    corner_tangents: mat3x4<f32>,
    corner_uvs: mat3x2<f32>,
}

fn surface_at(triangle: Triangle, draw: Draw, pixel: vec2<i32>) -> Surface {
    let a = triangle.a;
    let b = triangle.b;
    let c = triangle.c;
    let corners = clip_corners(triangle);
    let center = vec2<f32>(pixel) + 0.5;
    let weights = weights_at(corners, draw, center);
    let mixing = mixing_weights(corners, draw, center);
    let clip = corners * weights;

    // A GPU takes differences within each block of 2 x 2 pixels. Doing the same picks the same mip.
    let uvs = mat3x2(a.uv, b.uv, c.uv);
    let block = vec2<f32>(pixel & vec2(~1)) + 0.5;
    let at_block = mixing_weights(corners, draw, block);
    let across = mixing_weights(corners, draw, block + vec2(1.0, 0.0));
    let down = mixing_weights(corners, draw, block + vec2(0.0, 1.0));

    let is_clockwise = dot(homogeneous_edges(window_corners(corners), center), vec3(1.0)) >= 0.0;
    let anticlockwise_normal = normalize_or_zero(cross(b.world - a.world, c.world - a.world));
    let normals = mat3x3(a.normal, b.normal, c.normal);
    let tangents = mat3x4(a.tangent, b.tangent, c.tangent);
    return Surface(
        vec4(output_point(center), clip.z / clip.w, 1.0 / clip.w),
        weights,
        mixing,
        has(draw, POINTS | LINES) | (is_clockwise == has(draw, FRONT_IS_CLOCKWISE)),
        a.world + (b.world - a.world) * weights.y + (c.world - a.world) * weights.z,
        normals * mixing,
        select(anticlockwise_normal, -anticlockwise_normal, has(draw, FRONT_IS_CLOCKWISE)),
        tangents * mixing,
        mat3x4(a.color, b.color, c.color) * mixing,
        uvs * mixing,
        mat2x2(uvs * (across - at_block), uvs * (down - at_block)),
        mat3x3(at_block, across, down),
        mat3x3(a.world, b.world, c.world),
        normals,
        tangents,
        uvs,
    );
}

// The unit normal of the front; that of the flat triangle for a mesh without normals.
fn front_normal(surface: Surface) -> vec3<f32> {
    return select(normalize_or_zero(surface.normal), surface.face_normal, all(surface.normal == vec3(0.0)));
}

// What the size of the base colour texture calls for: 0 where a texel is as large as a pixel.
fn mip_level(surface: Surface, draw: Draw) -> f32 {
    let steps = draw.uv_scale * surface.uv_steps;
    return max(log2(max(length(steps[0] * draw.texture_size), length(steps[1] * draw.texture_size))), 0.0);
}
