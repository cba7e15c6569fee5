#define_import_path glassbox::assembly

// Assembly: from a triangle's id to its mesh and its three vertex indices.
// `assembly/records.rs` writes these records and documents their fields.

#import glassbox::{heap::{load_words, load_floats}, view::view}

const CLUSTER_SIZE: u32 = #{CLUSTER_SIZE}u;
const DRAW_CELLS: u32 = 4u;
const CLUSTER_CELLS: u32 = 3u;

const CULLS_FRONT: u32 = 1u;
const CULLS_BACK: u32 = 2u;
const DOUBLE_SIDED: u32 = 4u;
const RECEIVES_SHADOWS: u32 = 8u;

// One mesh entity, as this view draws it. The compiler drops the loads of unused fields.
struct Draw {
    transform: u32,
    triangles: u32,
    vertices: u32,
    vertex_count: u32,
    flags: u32,
    material_slot: u32,
    whole_mesh: u32,
    base_color: vec4<f32>,
    uv_scale: mat2x2<f32>,
}

fn load_draw(index: u32) -> Draw {
    let address = view.draws + index * DRAW_CELLS;
    let mesh = load_words(address);
    let material = load_words(address + 1u);
    let uv = load_floats(address + 3u);
    return Draw(
        mesh.x, mesh.y, mesh.z, mesh.w,
        material.x, material.y, material.z,
        load_floats(address + 2u),
        mat2x2(uv.xy, uv.zw),
    );
}

// There is a link for each cluster of each draw, and it stands for CLUSTER_SIZE ids too.
struct Link {
    draw: u32,
    bin: u32,
    first_id: u32,
    cluster: u32,
}

fn load_link(index: u32) -> Link {
    let words = load_words(view.links + index);
    return Link(words.x, words.y, words.z, words.w);
}

// Ids start at 1, so that 0 can mean "nothing drawn".
fn link_of(id: u32) -> Link {
    return load_link((id - 1u) / CLUSTER_SIZE);
}

struct Cluster {
    center: vec3<f32>,
    first: u32,
    half_size: vec3<f32>,
    triangle_count: u32,
    cone_axis: vec3<f32>,
    cone_cos: f32,
}

fn load_cluster(address: u32) -> Cluster {
    let center = load_words(address);
    let half_size = load_words(address + 1u);
    let cone = load_floats(address + 2u);
    return Cluster(
        bitcast<vec3<f32>>(center.xyz), center.w,
        bitcast<vec3<f32>>(half_size.xyz), half_size.w,
        cone.xyz, cone.w,
    );
}

struct Primitive {
    id: u32,
    indices: vec3<u32>,
}

fn primitive_by_id(link: Link, draw: Draw, id: u32) -> Primitive {
    return Primitive(id, load_words(draw.triangles + id - link.first_id).xyz);
}

// The triangle at `place` in the order in which the mesh was cut into clusters.
fn primitive_by_place(link: Link, draw: Draw, place: u32) -> Primitive {
    let cell = load_words(draw.triangles + place);
    var primitive = Primitive(link.first_id + cell.w, cell.xyz);
    if cell.w != place {
        primitive = primitive_by_id(link, draw, primitive.id);
    }
    return primitive;
}
