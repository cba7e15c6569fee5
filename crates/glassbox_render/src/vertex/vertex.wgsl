#define_import_path glassbox::vertex

// The vertex stage: from a mesh's own coordinates to the world, and on to clip space.

#import glassbox::{assembly::Draw, heap::{load_floats, load_words}, view::view}

fn load_world_from_local(draw: Draw) -> mat4x4<f32> {
    let address = view.transforms + draw.transform * 3u;
    return transpose(mat4x4(
        load_floats(address),
        load_floats(address + 1u),
        load_floats(address + 2u),
        vec4(0.0, 0.0, 0.0, 1.0),
    ));
}

// `matrix * vec4(point, 1.0)`. The order of operations is spelt out so that every shader rounds
// it alike: two rasterizers that disagreed about a vertex would leave a crack between them.
fn transform_point(matrix: mat4x4<f32>, point: vec3<f32>) -> vec4<f32> {
    return fma(matrix[0], vec4(point.x),
           fma(matrix[1], vec4(point.y),
           fma(matrix[2], vec4(point.z), matrix[3])));
}

struct Vertex {
    local: vec3<f32>,
    world: vec3<f32>,
    clip: vec4<f32>,
    // It comes in the same cell as the position.
    packed_normal: u32,
}

// Every stage gets its positions here. Going through the world, not through one product of the
// matrices, keeps meshes that meet there watertight.
fn fetch_vertex(draw: Draw, world_from_local: mat4x4<f32>, index: u32) -> Vertex {
    let cell = load_words(draw.vertices + index);
    let local = bitcast<vec3<f32>>(cell.xyz);
    let world = transform_point(world_from_local, local).xyz;
    return Vertex(local, world, transform_point(view.clip_from_world, world), cell.w);
}

// A triangle in clip space, a column to a corner.
fn fetch_corners(draw: Draw, world_from_local: mat4x4<f32>, indices: vec3<u32>) -> mat3x4<f32> {
    return mat3x4(
        fetch_vertex(draw, world_from_local, indices.x).clip,
        fetch_vertex(draw, world_from_local, indices.y).clip,
        fetch_vertex(draw, world_from_local, indices.z).clip,
    );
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

fn normalize_or_zero(direction: vec3<f32>) -> vec3<f32> {
    let length_squared = dot(direction, direction);
    return select(vec3(0.0), direction * inverseSqrt(length_squared), length_squared > 0.0);
}

struct Attributes {
    normal: vec3<f32>,
    uv: vec2<f32>,
    tangent: vec4<f32>,
    color: vec4<f32>,
}

// The inverse of `pack_direction` in `assembly/vertex_streams.rs`. The result is not of unit length.
fn unpack_direction(packed: u32) -> vec3<f32> {
    let unfolded = unpack2x16snorm(packed);
    let z = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    let fold = max(-z, 0.0);
    let direction = vec3(unfolded + select(vec2(fold), vec2(-fold), unfolded >= vec2(0.0)), z);
    return select(direction, vec3(0.0), packed == 0x80008000u);
}

fn fetch_attributes(draw: Draw, basis: Basis, vertex: Vertex, index: u32) -> Attributes {
    let normal = normalize_or_zero(basis.for_normals * unpack_direction(vertex.packed_normal));
    var attributes = Attributes(normal, vec2(0.0), vec4(0.0), vec4(1.0));
    var address = draw.vertices + index;
#ifdef SECOND_STREAM
    address += draw.vertex_count;
    let cell = load_words(address);
    let tangent = normalize_or_zero(basis.for_tangents * unpack_direction(cell.z));
    attributes.uv = bitcast<vec2<f32>>(cell.xy);
    attributes.tangent = vec4(tangent, bitcast<f32>(cell.w) * basis.handedness);
#endif
#ifdef VERTEX_COLORS
    attributes.color = load_floats(address + draw.vertex_count);
#endif
    return attributes;
}
