#define_import_path glassbox::occluders

// Occlusion culling, in two phases. First the clusters that showed in the last frame are drawn.
// Then every cluster is tested against their depth, and those that show after all are drawn too.
// The last frame is only a guess at what is worth drawing first, so a wrong one costs only time.

#import glassbox::{
    assembly::Cluster,
    bounds::has_bounds,
    draws::{BIASED, Draw, has},
    pyramids::{LEVELS, cell_index, cell_shift, level_start},
    strokes::is_stroked,
    view::{homogeneous_window, pixel_at, size_of, view},
}

// The outside view reads it too, to show what it hides.
#ifdef OCCLUSION
@group(0) @binding(10) var<storage, read_write> occlusion: array<atomic<u32>>;
#else
@group(0) @binding(4) var<storage, read_write> occlusion: array<atomic<u32>>;
#endif

fn showed_before(link: u32) -> bool {
    return (atomicLoad(&occlusion[level_start(LEVELS) + link / 32u]) & (1u << (link % 32u))) != 0u;
}

fn flip_showed(link: u32) {
    atomicXor(&occlusion[level_start(LEVELS) + link / 32u], 1u << (link % 32u));
}

// Whether the nearest corner of the cluster's box is behind all that is drawn where the box is.
fn is_occluded(cluster: Cluster, draw: Draw) -> bool {
    if !has_bounds(draw) || is_stroked(draw) || has(draw, BIASED) {
        return false;
    }
    let center = view.clip_from_world * (draw.world_from_local * vec4(cluster.center, 1.0));
    let axes = view.clip_from_world * mat3x4(draw.world_from_local[0], draw.world_from_local[1], draw.world_from_local[2]);
    // Far from the origin the vertex stage rounds coarsely, so the box is grown by that much.
    let rounding = 1e-6 * (length(draw.world_from_local[3].xyz) + length(view.eye));
    let scales = vec3(length(draw.world_from_local[0].xyz), length(draw.world_from_local[1].xyz), length(draw.world_from_local[2].xyz));
    let half_size = cluster.half_size + 1e-6 * abs(cluster.center) + rounding / max(scales, vec3(1e-20));
    var low = vec2(1e6);
    var high = vec2(-1e6);
    var nearest = 0.0;
    var is_ahead = true;
    for (var corner = 0u; corner < 8u; corner++) {
        let clip = center + axes * select(-half_size, half_size, (vec3(corner) & vec3(1u, 2u, 4u)) != vec3(0u));
        let point = clamp(homogeneous_window(clip).xy / clip.w, vec2(-1e6), vec2(1e6));
        is_ahead &= clip.w > 0.0;
        low = min(low, point);
        high = max(high, point);
        nearest = max(nearest, clip.z / clip.w);
    }

    let last_pixel = size_of(view.band) - 1;
    let first = vec2<u32>(clamp(pixel_at(low - 0.1) - view.band.first, vec2(0), last_pixel));
    let last = vec2<u32>(clamp(pixel_at(high + 0.1) - view.band.first, vec2(0), last_pixel));
    // The finest level at which the box is at most five cells across.
    let span = max(last.x - first.x, last.y - first.y);
    let level = u32(span > 32u) + u32(span > 128u) + u32(span > 512u);
    let first_cell = first >> cell_shift(level);
    let last_cell = last >> cell_shift(level);
    let start = cell_index(level, vec2(0u));
    let row = cell_index(level, vec2(0u, 1u)) - start;
    var cell = first_cell;
    var is_hidden = is_ahead;
    while is_hidden && cell.y <= last_cell.y {
        is_hidden = nearest * 1.00001 < bitcast<f32>(~atomicLoad(&occlusion[start + cell.y * row + cell.x]));
        cell = select(cell + vec2(1u, 0u), vec2(first_cell.x, cell.y + 1u), cell.x == last_cell.x);
    }
    return is_hidden;
}
