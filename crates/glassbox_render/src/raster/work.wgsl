#define_import_path glassbox::work

// The queues between the passes of one round. Each is sized for the most that a round can push,
// so none can overflow.

#import glassbox::{clip::MAX_CORNERS, rounds::{from_back, stroke_slot}, view::{size_of, view}}

struct Dispatch {
    x: atomic<u32>,
    y: atomic<u32>,
    z: atomic<u32>,
    length: atomic<u32>,
}

struct DrawCall {
    vertex_count: atomic<u32>,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
}

// Reset before each round, and copied out as indirect arguments: see `raster/queues.rs`.
struct Lengths {
    clusters: Dispatch,
    medium: Dispatch,
    huge: Dispatch,
    strokes: Dispatch,
    whole: DrawCall,
    clipped: DrawCall,
    // One for each bin.
    masked: array<DrawCall>,
}

// Triangle ids: medium and huge ones for the tile kernels, or whole and clipped ones for the
// hardware; then strokes; then masked ones.
@group(0) @binding(6) var<storage, read_write> queued: array<u32>;
@group(0) @binding(7) var<storage, read_write> lengths: Lengths;
// The links of the clusters that culling kept.
@group(0) @binding(8) var<storage, read_write> clusters: array<u32>;
@group(0) @binding(9) var<storage, read_write> instance_survives: array<u32>;

// The most workgroups that a dispatch may have along one side.
const DISPATCH_WIDTH: u32 = 65535u;

// The side of the square of pixels that one workgroup of a tile kernel fills.
const TILE: i32 = 256;

fn band_tiles() -> vec2<u32> {
    return vec2<u32>((size_of(view.band) + TILE - 1) / TILE);
}

fn push_cluster(link: u32) {
    clusters[atomicAdd(&lengths.clusters.x, 1u)] = link;
}

fn push_whole(id: u32) {
    queued[atomicAdd(&lengths.whole.vertex_count, 3u) / 3u] = id;
}

fn push_clipped(id: u32) {
    let vertices = 3u * (MAX_CORNERS - 2u);
    queued[from_back(atomicAdd(&lengths.clipped.vertex_count, vertices) / vertices)] = id;
}

fn push_masked(bin: u32, id: u32) {
    queued[(lengths.masked[bin].first_vertex + atomicAdd(&lengths.masked[bin].vertex_count, 3u)) / 3u] = id;
}

// The workgroups across and down that reach a slot.
fn groups_for(slot: u32) -> vec2<u32> {
    return vec2(min(slot + 1u, DISPATCH_WIDTH), slot / DISPATCH_WIDTH + 1u);
}

// A medium triangle fits in a tile, and gets one workgroup.
fn push_medium(id: u32) {
    let slot = atomicAdd(&lengths.medium.length, 1u);
    queued[slot] = id;
    atomicMax(&lengths.medium.x, groups_for(slot).x);
    atomicMax(&lengths.medium.y, groups_for(slot).y);
}

// A huge triangle gets a workgroup for each tile of the band.
fn push_huge(id: u32) {
    let slot = atomicAdd(&lengths.huge.length, 1u);
    queued[from_back(slot)] = id;
    atomicMax(&lengths.huge.x, groups_for(slot).x);
    atomicMax(&lengths.huge.y, groups_for(slot).y);
    atomicStore(&lengths.huge.z, band_tiles().x * band_tiles().y);
}

// A stroke gets a workgroup for each tile along the band's longer side.
fn push_stroke(id: u32) {
    let slot = atomicAdd(&lengths.strokes.length, 1u);
    queued[stroke_slot(slot)] = id;
    atomicMax(&lengths.strokes.x, groups_for(slot).x);
    atomicMax(&lengths.strokes.y, groups_for(slot).y);
    atomicStore(&lengths.strokes.z, max(band_tiles().x, band_tiles().y));
}
