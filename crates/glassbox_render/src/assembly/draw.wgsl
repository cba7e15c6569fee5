#define_import_path glassbox::draws

// One mesh entity, as a view draws it. `assembly/records.rs` writes the records, and documents
// their fields and flags.

#import glassbox::{heap::{load_floats, load_matrix, load_rows, load_words, matrix_of}, view::view}

const SECOND_STREAM: u32 = 0x1u;
const COLORS: u32 = 0x2u;
const SECOND_UVS: u32 = 0x4u;
const JOINT_INDICES: u32 = 0x8u;
const JOINT_WEIGHTS: u32 = 0x10u;
const NORMALS: u32 = 0x20u;
const UVS: u32 = 0x40u;
const TANGENTS: u32 = 0x80u;
const USES_SECOND_UVS: u32 = 0x100u;
const SKINNED: u32 = 0x200u;
const MORPHED: u32 = 0x400u;
const POINTS: u32 = 0x800u;
const LINES: u32 = 0x1000u;
const MASKED: u32 = 0x2000u;
const BIASED: u32 = 0x4000u;
const RANGED: u32 = 0x8000u;
const CROSSFADES: u32 = 0x10000u;
const RANGE_FROM_CENTER: u32 = 0x20000u;
const CULLS_CLOCKWISE: u32 = 0x40000u;
const CULLS_ANTICLOCKWISE: u32 = 0x80000u;
const FRONT_IS_CLOCKWISE: u32 = 0x100000u;
const DOUBLE_SIDED: u32 = 0x200000u;
const RECEIVES_SHADOWS: u32 = 0x400000u;
const UNLIT: u32 = 0x800000u;
const WITNESS: u32 = 0x1000000u;
const NARROW_TRIANGLES: u32 = 0x2000000u;
const IMPLIED_TRIANGLES: u32 = 0x4000000u;

// The compiler drops the loads of the fields that a shader does not use.
struct Draw {
    world_from_local: mat4x4<f32>,
    transform: u32,
    triangles: u32,
    vertices: u32,
    vertex_count: u32,
    flags: u32,
    whole_mesh: u32,
    pose: u32,
    time: f32,
    material_slot: u32,
    depth_bias: f32,
    line_radius: f32,
    point_radius: f32,
    base_color: vec4<f32>,
    uv_scale: mat2x2<f32>,
    uv_offset: vec2<f32>,
    texture_size: vec2<f32>,
    range: vec4<f32>,
    morph_count: u32,
}

// The cells of the heap that a draw is made of.
struct DrawCells {
    mesh: vec4<u32>,
    more: vec4<u32>,
    rows: mat3x4<f32>,
    numbers: vec4<u32>,
    looks: mat4x4<f32>,
    morph_count: u32,
}

fn load_draw_cells(index: u32) -> DrawCells {
    let mesh = load_words(view.draws + index * 2u);
    let more = load_words(view.draws + index * 2u + 1u);
    let style = view.draws + more.y;
    return DrawCells(
        mesh, more, load_rows(view.transforms + mesh.x * 3u), load_words(style),
        mat4x4(load_floats(style + 1u), load_floats(style + 2u), load_floats(style + 3u), load_floats(style + 4u)),
        load_words(style + 5u).x,
    );
}

fn draw_from(cells: DrawCells) -> Draw {
    let looks = cells.looks;
    let numbers = bitcast<vec4<f32>>(cells.numbers);
    return Draw(
        matrix_of(cells.rows),
        cells.mesh.x, cells.mesh.y, cells.mesh.z, cells.mesh.w,
        cells.more.x, cells.more.z, view.poses + cells.more.w, view.time,
        cells.numbers.x, numbers.y, numbers.z, numbers.w,
        looks[0], mat2x2(looks[1].xy, looks[1].zw), looks[2].xy, looks[2].zw, looks[3],
        cells.morph_count,
    );
}

fn load_draw(index: u32) -> Draw {
    return draw_from(load_draw_cells(index));
}

// The same draw, placed and posed as it was in the last frame.
fn a_frame_ago(draw: Draw) -> Draw {
    var earlier = draw;
    earlier.world_from_local = load_matrix(view.previous_transforms + draw.transform * 3u);
    earlier.pose = draw.pose - view.poses + view.previous_poses;
    earlier.time = view.previous_time;
    return earlier;
}

// Whether the draw has any of `flags`. A pipeline is compiled knowing which flags all its draws
// have and which none has, so a feature that is not in use costs nothing.
fn has(draw: Draw, flags: u32) -> bool {
    return ((#{FLAGS_OF_ALL}u | (#{FLAGS_OF_SOME}u & draw.flags)) & flags) != 0u;
}
