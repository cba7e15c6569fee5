// A workgroup takes a cluster through the vertex stage and triangle setup. It draws the small
// triangles on the spot, a thread to each, and queues the others. Start at `draw_clusters`, and go on
// to `setup.wgsl`, `coverage.wgsl` and `fragments.wgsl`.
//
// All these shaders avoid branches, as threads run in step: `&` and `|` are `&&` and `||` that work
// out both sides, and `select(a, b, condition)` is b if the condition holds and otherwise a.

#import glassbox::{
    assembly::{Link, drawn_id, is_submitted, load_cluster, load_link, primitive_by_place},
    counters::{count, BY_HARDWARE, CUT},
    coverage::screen_triangle,
    depth_key::{Stamp, stamp_of},
    draws::{Draw, MASKED, has, load_draw},
    fate::{BACK_FACING, OUTSIDE, RASTERIZED, TOO_SMALL},
    fragments::{draw_small, draw_stroke},
    opaque::per_thread,
    setup::{HARDWARE, Setup, TO_HARDWARE, TO_THREAD, set_up},
    strokes::{is_stroked, stroke_count, stroke_of},
    vertex::{clip_corners, fetch_triangle},
    view::{PixelRect, intersect, is_empty, size_of, view},
    work::{TILE, clusters, lengths, push_clipped, push_huge, push_masked, push_medium, push_stroke, push_whole},
}

// A CPU runs a workgroup eight threads at a time, and each eight would load the cluster anew.
#ifdef CPU_ADAPTER
const THREADS: u32 = 8u;
#else
const THREADS: u32 = 64u;
#endif

fn queue(id: u32, setup: Setup, bounds: PixelRect) {
    if setup.route == TO_HARDWARE && setup.needs_clipping {
        push_clipped(id);
    } else if setup.route == TO_HARDWARE {
        push_whole(id);
    } else if all(size_of(bounds) <= vec2(TILE)) {
        push_medium(id);
    } else {
        push_huge(id);
    }
}

// Draws a triangle that has been set up, or queues it for the pass that will, or drops it.
fn rasterize(link: Link, draw: Draw, id: u32, corners: mat3x4<f32>, setup: Setup) {
    let stamp = stamp_of(draw, id, corners);
    let bounds = intersect(setup.bounds, view.band);
    let survives = setup.fate == RASTERIZED;
    // The common case comes first, behind one branch.
    let is_small = (setup.route == TO_THREAD) & !is_stroked(draw);
    if survives & is_small & !is_empty(bounds) {
        draw_small(screen_triangle(setup.a, setup.b, setup.c, setup.area), stamp, bounds);
    }
    // On its own, hardware snaps for itself, so it judges for itself what is too small.
    let is_hardware = per_thread(view.rasterizer, link.draw) == HARDWARE;
    let is_wanted = survives | (is_hardware & (setup.fate == TOO_SMALL));
    if is_small | !is_wanted {
        return;
    }
    if is_stroked(draw) {
        if setup.route == TO_THREAD {
            for (var number = 0u; number < stroke_count(draw); number++) {
                draw_stroke(stroke_of(draw, corners, number), stamp, 0, TILE, 1);
            }
        } else {
            push_stroke(id);
        }
    } else if has(draw, MASKED) {
        push_masked(link.bin, id);
    } else if is_hardware {
        push_whole(id);
    } else if !is_empty(bounds) {
        queue(id, setup, bounds);
    }
}

// A CPU gives each of its cores one run of workgroups, and near clusters cost more than far ones.
// Dealing the queue out in batches evens the load; an odd stride visits each once. They are few and
// long, because neighbouring clusters share vertices and cache lines of the visibility buffer.
fn dealt(group: u32, groups: u32) -> u32 {
#ifdef CPU_ADAPTER
    let size = max(groups / 64u, 1u);
    let batch = group / size;
    return select(group, group + (batch * 39u % 64u - batch) * size, (groups >= 64u) & (batch < 64u));
#else
    return group;
#endif
}

@compute @workgroup_size(THREADS)
fn draw_clusters(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let link = load_link(clusters[dealt(group.x, atomicLoad(&lengths.clusters.x))]);
    let draw = load_draw(link.draw);
    let cluster = load_cluster(link.cluster);

    var fates = vec4(0u);
    var cut = 0u;
    var by_hardware = 0u;
    var i = thread;
    loop {
        let primitive = primitive_by_place(link, draw, cluster.first + min(i, cluster.triangle_count - 1u));
        if (i < cluster.triangle_count) & is_submitted(draw, primitive.id) {
            let triangle = fetch_triangle(draw, primitive.indices);
            let setup = set_up(triangle, draw);
            fates += vec4<u32>(vec4(setup.fate) == vec4(OUTSIDE, BACK_FACING, TOO_SMALL, RASTERIZED));
            if setup.fate == RASTERIZED {
                cut += u32(setup.is_cut);
                by_hardware += u32(setup.route == TO_HARDWARE);
            }
            rasterize(link, draw, drawn_id(link, primitive, cluster.first + i), clip_corners(triangle), setup);
        }
        i += THREADS;
        if i >= cluster.triangle_count { break; }
    }

    count(OUTSIDE, fates.x);
    count(BACK_FACING, fates.y);
    count(TOO_SMALL, fates.z);
    count(RASTERIZED, fates.w);
    count(CUT, cut);
    count(BY_HARDWARE, by_hardware);
}
