#define_import_path glassbox::work

// The queues between the passes of one round. Each is sized for the most that a round can push,
// so none can overflow.

#import glassbox::view::{size_of, view}

struct Dispatch {
    x: atomic<u32>,
    y: atomic<u32>,
    z: atomic<u32>,
    length: atomic<u32>,
}

// Cleared before each round, and copied out as indirect arguments: see `raster/rounds.rs`.
struct Lengths {
    clusters: Dispatch,
    medium: Dispatch,
    huge: Dispatch,
    hardware_vertices: atomic<u32>,
    hardware_instances: atomic<u32>,
    hardware_offsets: vec2<u32>,
}

// Triangle ids, for the hardware or for the tile kernels. Medium triangles fill it from the front
// and huge ones from the back.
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

fn push_hardware(id: u32) {
    let slot = atomicAdd(&lengths.hardware_vertices, 3u) / 3u;
    large_triangles[slot] = id;
    if slot == 0u {
        atomicStore(&lengths.hardware_instances, 1u);
    }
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
    large_triangles[huge_slot(slot)] = id;
    atomicMax(&lengths.huge.x, min(slot + 1u, DISPATCH_WIDTH));
    atomicMax(&lengths.huge.y, slot / DISPATCH_WIDTH + 1u);
    atomicStore(&lengths.huge.z, band_tiles().x * band_tiles().y);
}

fn huge_slot(slot: u32) -> u32 {
    return arrayLength(&large_triangles) - 1u - slot;
}
