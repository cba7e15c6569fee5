#define_import_path glassbox::attributes

// A vertex in its mesh's own space: read from the streams that `assembly/vertex_streams.rs` lays
// out, then morphed. `vertex/poses.rs` lays out the poses.

#import glassbox::{
    draws::{
        COLORS, Draw, JOINT_INDICES, JOINT_WEIGHTS, MORPHED, NORMALS, SECOND_STREAM, SECOND_UVS,
        TANGENTS, USES_SECOND_UVS, UVS, has,
    },
    heap::{load_floats, load_matrix, load_words},
}

struct Attributes {
    position: vec3<f32>,
    // Zero for a mesh without normals.
    normal: vec3<f32>,
    uv: vec2<f32>,
    tangent: vec4<f32>,
    color: vec4<f32>,
}

fn normalize_or_zero(direction: vec3<f32>) -> vec3<f32> {
    let length_squared = dot(direction, direction);
    return select(vec3(0.0), direction * inverseSqrt(length_squared), length_squared > 0.0);
}

// The inverse of `pack_direction` and `pack_remainder`. The result is not of unit length.
fn unpack_direction(packed: u32, remainder: u32) -> vec3<f32> {
    let unfolded = unpack2x16snorm(packed) + unpack4x8snorm(remainder).xy * (0.5 / 32767.0);
    let z = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    let fold = max(-z, 0.0);
    let direction = vec3(unfolded + select(vec2(fold), vec2(-fold), unfolded >= vec2(0.0)), z);
    return select(direction, vec3(0.0), packed == 0x80008000u);
}

// The streams that a mesh has follow its first one, in the order of their flags.
fn stream_address(draw: Draw, stream: u32) -> u32 {
    return draw.vertices + (1u + countOneBits(draw.flags & (stream - 1u))) * draw.vertex_count;
}

fn load_attributes(draw: Draw, index: u32) -> Attributes {
    let first = load_words(draw.vertices + index);
    var vertex = Attributes(bitcast<vec3<f32>>(first.xyz), vec3(0.0), vec2(0.0), vec4(0.0), vec4(1.0));
    if has(draw, NORMALS) {
        vertex.normal = unpack_direction(first.w, 0u);
    }
    if has(draw, UVS | TANGENTS) {
        let second = load_words(stream_address(draw, SECOND_STREAM) + index);
        vertex.uv = bitcast<vec2<f32>>(second.xy);
        vertex.tangent = vec4(unpack_direction(second.z, 0u), bitcast<f32>(second.w & 0xffff0000u));
        if has(draw, TANGENTS) {
            vertex.normal = unpack_direction(first.w, second.w);
        }
    }
    if has(draw, COLORS) {
        vertex.color = load_floats(stream_address(draw, COLORS) + index);
    }
    if has(draw, USES_SECOND_UVS) {
        vertex.uv = load_floats(stream_address(draw, SECOND_UVS) + index).xy;
    }
    if has(draw, MORPHED) {
        vertex = morphed(draw, index, vertex);
    }
    return vertex;
}

// Each morph target adds its offsets, times its weight.
fn morphed(draw: Draw, index: u32, at_rest: Attributes) -> Attributes {
    let weights = draw.pose + 1u + 3u * load_words(draw.pose).x;
    let targets = stream_address(draw, 2u * JOINT_WEIGHTS);
    var vertex = at_rest;
    vertex.normal = normalize_or_zero(vertex.normal);
    vertex.tangent = vec4(normalize_or_zero(vertex.tangent.xyz), vertex.tangent.w);
    for (var number = 0u; number < draw.morph_count; number++) {
        let weight = load_floats(weights + number).x;
        if weight != 0.0 {
            let offsets = targets + 3u * (number * draw.vertex_count + index);
            vertex.position += weight * load_floats(offsets).xyz;
            vertex.normal += weight * load_floats(offsets + 1u).xyz;
            vertex.tangent += vec4(weight * load_floats(offsets + 2u).xyz, 0.0);
        }
    }
    return vertex;
}

// A skinned vertex's own model matrix: the weighted sum of those of up to four joints.
fn skin_matrix(draw: Draw, index: u32) -> mat4x4<f32> {
    let last_joint = load_words(draw.pose).x - 1u;
    let joints = draw.pose + 1u + 3u * min(load_words(stream_address(draw, JOINT_INDICES) + index), vec4(last_joint));
    let weights = load_floats(stream_address(draw, JOINT_WEIGHTS) + index);
    var sum = weights.x * load_matrix(joints.x);
    // Few vertices use all four.
    if weights.y != 0.0 {
        sum += weights.y * load_matrix(joints.y);
    }
    if weights.z != 0.0 {
        sum += weights.z * load_matrix(joints.z);
    }
    if weights.w != 0.0 {
        sum += weights.w * load_matrix(joints.w);
    }
    return sum;
}
