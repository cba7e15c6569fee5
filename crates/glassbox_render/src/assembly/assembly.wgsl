#define_import_path glassbox::assembly

// Assembly: from a triangle's id to its mesh and its three vertex indices.
// `assembly/records.rs` writes these records and documents their fields.

#import glassbox::{
    draws::{Draw, IMPLIED_TRIANGLES, LINES, NARROW_TRIANGLES, POINTS, WITNESS, has},
    heap::{load_words, load_floats},
    view::view,
}

const CLUSTER_SIZE: u32 = #{CLUSTER_SIZE}u;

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
#ifdef SKIPS_LINKS
    // The passes that are compiled so have no use for the cluster.
    return Link(0u, 0u, 1u, 0u);
#else
    return load_link((id - 1u) / CLUSTER_SIZE);
#endif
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

// A triangle. A line is one whose last two corners are the same, and a point has all three the same.
struct Primitive {
    id: u32,
    indices: vec3<u32>,
}

struct TriangleRecord {
    indices: vec3<u32>,
    in_this_place: u32,
}

// One of the three formats of `assembly/triangle_table.rs`. Each takes one load.
fn load_triangle(draw: Draw, number: u32) -> TriangleRecord {
    let is_narrow = (draw.flags & NARROW_TRIANGLES) != 0u;
    let cell = load_words(draw.triangles + select(number, number / 2u, is_narrow));
    let pair = select(cell.xy, cell.zw, number % 2u == 1u);
    let narrow = vec4(pair.x & 0xffffu, pair.x >> 16u, pair.y & 0xffffu, (pair.y >> 16u) | (number & 0xffff0000u));
    let words = select(cell, narrow, is_narrow);

    let last_corner = 2u - u32(has(draw, LINES)) - 2u * u32(has(draw, POINTS));
    let implied = number * (last_corner + 1u) + min(vec3(0u, 1u, 2u), vec3(last_corner));
    return TriangleRecord(select(words.xyz, implied, (draw.flags & IMPLIED_TRIANGLES) != 0u), words.w);
}

// The triangle at `place` in the order in which the mesh was cut into clusters.
fn primitive_by_place(link: Link, draw: Draw, place: u32) -> Primitive {
    let record = load_triangle(draw, place);
    var primitive = Primitive(link.first_id + record.in_this_place, record.indices);
    if record.in_this_place != place {
        primitive.indices = load_triangle(draw, record.in_this_place).indices;
    }
    return primitive;
}

// An outside view shows which cluster a triangle is in, so its ids count places instead of triangles.
fn drawn_id(link: Link, primitive: Primitive, place: u32) -> u32 {
#ifdef OUTSIDE_VIEW
    return link.first_id + place;
#else
    return primitive.id;
#endif
}

fn indices_of(link: Link, draw: Draw, id: u32) -> vec3<u32> {
#ifdef OUTSIDE_VIEW
    return primitive_by_place(link, draw, id - link.first_id).indices;
#else
    return load_triangle(draw, id - link.first_id).indices;
#endif
}

// Whether `Assembly::first_triangles` lets a triangle in.
fn is_submitted(draw: Draw, id: u32) -> bool {
#ifdef RASTER_SWITCHES
    return (id <= view.last_id) | ((draw.flags & WITNESS) != 0u);
#else
    return true;
#endif
}
