#define_import_path glassbox::work

// The queues between the passes of one round. Each is sized for the most that a round can push,
// so none can overflow.

#import glassbox::{clip::MAX_CORNERS, view::{size_of, view}}

struct Dispatch {
    x: atomic<u32>,
    y: atomic<u32>,
    z: atomic<u32>,
    length: atomic<u32>,
}

struct DrawCall {
    vertex_count: atomic<u32>,
    instance_count: atomic<u32>,
    offsets: vec2<u32>,
}

// Cleared before each round, and copied out as indirect arguments: see `raster/rounds.rs`.
struct Lengths {
    clusters: Dispatch,
    medium: Dispatch,
    huge: Dispatch,
    whole: DrawCall,
    clipped: DrawCall,
}

// Triangle ids, as two queues that grow from the two ends: medium and huge triangles for the tile
// kernels, or whole and clipped ones for the hardware.
@group(0) @binding(6) var<storage, read_write> large_triangles: array<u32>;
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
    let slot = atomicAdd(&lengths.clusters.x, 1u);
    clusters[slot] = link;
    if slot == 0u {
        atomicStore(&lengths.clusters.y, 1u);
        atomicStore(&lengths.clusters.z, 1u);
    }
}

fn push_whole(id: u32) {
    large_triangles[atomicAdd(&lengths.whole.vertex_count, 3u) / 3u] = id;
    atomicStore(&lengths.whole.instance_count, 1u);
}

fn push_clipped(id: u32) {
    let vertices = 3u * (MAX_CORNERS - 2u);
    large_triangles[from_back(atomicAdd(&lengths.clipped.vertex_count, vertices) / vertices)] = id;
    atomicStore(&lengths.clipped.instance_count, 1u);
}

// A medium triangle fits in a tile, and gets one workgroup.
fn push_medium(id: u32) {
    let slot = atomicAdd(&lengths.medium.length, 1u);
    large_triangles[slot] = id;
    atomicMax(&lengths.medium.x, min(slot + 1u, DISPATCH_WIDTH));
    atomicMax(&lengths.medium.y, slot / DISPATCH_WIDTH + 1u);
    atomicStore(&lengths.medium.z, 1u);
}

// A huge triangle gets a workgroup for each tile of the band.
fn push_huge(id: u32) {
    let slot = atomicAdd(&lengths.huge.length, 1u);
    large_triangles[from_back(slot)] = id;
    atomicMax(&lengths.huge.x, min(slot + 1u, DISPATCH_WIDTH));
    atomicMax(&lengths.huge.y, slot / DISPATCH_WIDTH + 1u);
    atomicStore(&lengths.huge.z, band_tiles().x * band_tiles().y);
}

fn from_back(slot: u32) -> u32 {
    return arrayLength(&large_triangles) - 1u - slot;
}
