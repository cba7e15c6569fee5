#define_import_path glassbox::interpolate

// Interpolation: from a triangle's id and a pixel to the values of the surface there.

#import glassbox::{
    assembly::{Draw, Link, primitive_by_id},
    vertex::{basis_of, fetch_attributes, fetch_vertex, load_world_from_local},
    view::homogeneous_window,
}

fn cross_in_plane(a: vec2<f32>, b: vec2<f32>) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// The three edge functions, on corners that were never divided by w. That makes them proportional
// to the weights in space, not on the screen, and right for corners behind the eye too.
// Their sum is positive for a back face.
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

struct Surface {
    // As a fragment shader's `@builtin(position)`: pixel centre, depth and 1 / w.
    position: vec4<f32>,
    weights: vec3<f32>,
    is_front: bool,
    world_position: vec3<f32>,
    // Not normalized again, and zero for a mesh without normals.
    normal: vec3<f32>,
    // Of the flat triangle, on its front, and not normalized.
    face_normal: vec3<f32>,
    tangent: vec4<f32>,
    color: vec4<f32>,
    uv: vec2<f32>,
    // How uv changes from one pixel to the next across and down, which picks the mip level.
    uv_steps: mat2x2<f32>,
}

fn surface_at(link: Link, draw: Draw, id: u32, pixel: vec2<i32>) -> Surface {
    let indices = primitive_by_id(link, draw, id).indices;
    let world_from_local = load_world_from_local(draw);
    let a = fetch_vertex(draw, world_from_local, indices.x);
    let b = fetch_vertex(draw, world_from_local, indices.y);
    let c = fetch_vertex(draw, world_from_local, indices.z);
    let basis = basis_of(world_from_local);
    let at_a = fetch_attributes(draw, basis, a, indices.x);
    let at_b = fetch_attributes(draw, basis, b, indices.y);
    let at_c = fetch_attributes(draw, basis, c, indices.z);

    let window = mat3x3(homogeneous_window(a.clip), homogeneous_window(b.clip), homogeneous_window(c.clip));
    let center = vec2<f32>(pixel) + 0.5;
    let weights = barycentric(window, center);
    let clip = mat3x4(a.clip, b.clip, c.clip) * weights;

    // A GPU takes differences within each block of 2 x 2 pixels. Doing the same picks the same mip.
    let uvs = mat3x2(at_a.uv, at_b.uv, at_c.uv);
    let block = vec2<f32>(pixel & vec2(~1)) + 0.5;
    let at_block = barycentric(window, block);
    let across = barycentric(window, block + vec2(1.0, 0.0)) - at_block;
    let down = barycentric(window, block + vec2(0.0, 1.0)) - at_block;

    return Surface(
        vec4(center, clip.z / clip.w, 1.0 / clip.w),
        weights,
        dot(homogeneous_edges(window, center), vec3(1.0)) < 0.0,
        a.world + (b.world - a.world) * weights.y + (c.world - a.world) * weights.z,
        mat3x3(at_a.normal, at_b.normal, at_c.normal) * weights,
        cross(b.world - a.world, c.world - a.world),
        mat3x4(at_a.tangent, at_b.tangent, at_c.tangent) * weights,
        mat3x4(at_a.color, at_b.color, at_c.color) * weights,
        uvs * weights,
        mat2x2(uvs * across, uvs * down),
    );
}
