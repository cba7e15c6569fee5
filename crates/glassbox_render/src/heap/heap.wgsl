#define_import_path glassbox::heap

// Everything that the pipeline reads about the scene lies in one heap of 16-byte cells.
// `heap/mod.rs` says why it is a texture.
@group(#{GLASSBOX_GROUP}) @binding(0) var heap: texture_2d<u32>;

const ROW: u32 = #{HEAP_ROW}u;

fn load_words(address: u32) -> vec4<u32> {
    return textureLoad(heap, vec2(address % ROW, address / ROW), 0);
}

fn load_floats(address: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(load_words(address));
}

// An affine matrix is stored as its first three rows.
fn load_rows(address: u32) -> mat3x4<f32> {
    return mat3x4(load_floats(address), load_floats(address + 1u), load_floats(address + 2u));
}

fn matrix_of(rows: mat3x4<f32>) -> mat4x4<f32> {
    return transpose(mat4x4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
}

fn load_matrix(address: u32) -> mat4x4<f32> {
    return matrix_of(load_rows(address));
}
