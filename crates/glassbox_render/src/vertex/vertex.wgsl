#define_import_path glassbox::vertex

// The vertex stage: from a mesh's own coordinates to the world, and on to clip space.

#import glassbox::{
    assembly::{Link, indices_of},
    attributes::{load_attributes, normalize_or_zero, skin_matrix},
    draws::{Draw, SKINNED, has},
    view::view,
}

#ifdef VERTEX_PROGRAM
#import glassbox::vertex_program::run_vertex
#endif

// `matrix * vec4(point, 1.0)`. The order of operations is spelt out so that every shader rounds
// it alike: two rasterizers that disagreed about a vertex would leave a crack between them.
fn transform_point(matrix: mat4x4<f32>, point: vec3<f32>) -> vec4<f32> {
    return fma(matrix[0], vec4(point.x),
           fma(matrix[1], vec4(point.y),
           fma(matrix[2], vec4(point.z), matrix[3])));
}

// Directions that stand on a surface take the inverse transpose. That is the matrix of cofactors
// over the determinant, of which only the sign matters, as normals are normalized afterwards.
struct Basis {
    for_tangents: mat3x3<f32>,
    for_normals: mat3x3<f32>,
    // -1 where the transform mirrors.
    handedness: f32,
}

fn basis_of(world_from_local: mat4x4<f32>) -> Basis {
    // Scaled to about 1, so that the products neither vanish nor overflow.
    let sizes = abs(world_from_local[0].xyz) + abs(world_from_local[1].xyz) + abs(world_from_local[2].xyz);
    let scale = 1.0 / (sizes.x + sizes.y + sizes.z);
    let x = world_from_local[0].xyz * scale;
    let y = world_from_local[1].xyz * scale;
    let z = world_from_local[2].xyz * scale;
    let handedness = select(1.0, -1.0, dot(x, cross(y, z)) < 0.0);
    return Basis(mat3x3(x, y, z), mat3x3(cross(y, z), cross(z, x), cross(x, y)) * handedness, handedness);
}

struct Vertex {
    // After morphing and the vertex program, but before skinning.
    local: vec3<f32>,
    world: vec3<f32>,
    clip: vec4<f32>,
    // In the world; zero for a mesh without normals.
    normal: vec3<f32>,
    uv: vec2<f32>,
    tangent: vec4<f32>,
    color: vec4<f32>,
}

// Every stage gets its vertices here, and the compiler drops what that stage does not use.
fn fetch_vertex(draw: Draw, index: u32) -> Vertex {
    var own = load_attributes(draw, index);
#ifdef VERTEX_PROGRAM
    let changed = run_vertex(own.position, normalize_or_zero(own.normal), own.uv, own.color, draw.time, view.parameters);
    own.position = changed[0].xyz;
    own.normal = changed[1].xyz;
    own.uv = changed[2].xy;
    own.color = changed[3];
#endif
    var world_from_local = draw.world_from_local;
    if has(draw, SKINNED) {
        world_from_local = skin_matrix(draw, index);
    }
    // Going through the world, not through one product of the matrices, keeps meshes that meet
    // there watertight.
    let world = transform_point(world_from_local, own.position).xyz;
    let basis = basis_of(world_from_local);
    return Vertex(
        own.position,
        world,
        transform_point(view.clip_from_world, world),
        normalize_or_zero(basis.for_normals * own.normal),
        own.uv,
        vec4(
            normalize_or_zero(basis.for_tangents * own.tangent.xyz),
            own.tangent.w * basis_of(draw.world_from_local).handedness,
        ),
        own.color,
    );
}

struct Triangle {
    a: Vertex,
    b: Vertex,
    c: Vertex,
}

fn fetch_triangle(draw: Draw, indices: vec3<u32>) -> Triangle {
    return Triangle(fetch_vertex(draw, indices.x), fetch_vertex(draw, indices.y), fetch_vertex(draw, indices.z));
}

fn triangle_by_id(link: Link, draw: Draw, id: u32) -> Triangle {
    return fetch_triangle(draw, indices_of(link, draw, id));
}

// A column to a corner.
fn clip_corners(triangle: Triangle) -> mat3x4<f32> {
    return mat3x4(triangle.a.clip, triangle.b.clip, triangle.c.clip);
}
