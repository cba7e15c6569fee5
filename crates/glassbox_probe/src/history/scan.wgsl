// Finds every triangle over one pixel, and asks the functions that drew the frame what became of it.

#import glassbox::{
    assembly::{Link, indices_of, is_submitted, link_of, load_cluster, load_link, primitive_by_place},
    bounds::{has_bounds, test_box},
    clip::{FIRST_SIDE, clip_triangle},
    coverage::{covers, depth_at, edges_at},
    depth_key::{Stamp, key_of, stamp_of, stored_depth},
    draws::{Draw, load_draw},
    fade::{is_faded, is_out_of_range},
    grid::{PIXEL, in_pixels, sample_position},
    interpolate::{affine_weights, mip_level, surface_at, weights_at, window_corners},
    ledgers::{BEYOND_FAR, BEYOND_NEAR, Entry, FADED_OUT, IS_FRONT, WINNER_ENTRIES, ledger},
    outlines::{blade_of, in_own_order, outline_of},
    setup::{Setup, set_up},
    strokes::{is_stroked, sample_stroke, stroke_count, stroke_of, stroke_radius},
    vertex::{clip_corners, fetch_triangle},
    view::{SAMPLES, first_sample, view},
    visibility::{ids_at, samples_holding},
}

const NO_SHAPE: u32 = 0xffffffffu;

fn test_strokes(entry: ptr<function, Entry>, draw: Draw, corners: mat3x4<f32>, stamp: Stamp, pixel: vec2<i32>) {
    var shape = 0u;
    for (var number = 0u; number < stroke_count(draw); number++) {
        let stroke = stroke_of(draw, corners, number);
        for (var index = 0u; index < SAMPLES; index++) {
            let found = sample_stroke(stroke, in_pixels(sample_position(pixel, index)));
            if stroke.exists && found.covered {
                (*entry).covered |= 1u << index;
                (*entry).keys[index] = max((*entry).keys[index], key_of(found.depth + stamp.depth_offset));
                (*entry).shape = shape;
            }
        }
        shape += u32(stroke.exists);
    }
}

fn test_fan(entry: ptr<function, Entry>, corners: mat3x4<f32>, stamp: Stamp, pixel: vec2<i32>) {
    var polygon = clip_triangle(corners);
    for (var number = 0u; number + 2u < polygon.count; number++) {
        let blade = blade_of(&polygon, number);
        let had_none = (*entry).covered == 0u;
        var edges: array<vec3<f32>, 4>;
        var touched = 0u;
        for (var index = 0u; index < SAMPLES && blade.area != 0.0; index++) {
            let values = edges_at(blade.on_screen, sample_position(pixel, index), false);
            edges[index] = in_own_order(blade, values) / f32(PIXEL * PIXEL);
            touched |= u32(all(values >= vec3(0.0))) << index;
            if covers(blade.on_screen, values) {
                (*entry).covered |= 1u << index;
                (*entry).keys[index] = key_of(depth_at(blade.on_screen, values) + stamp.depth_offset);
            }
        }
        (*entry).touched |= touched;
        // Hardware may give a winner a sample that our own snap just misses.
        if had_none && (touched != 0u || ((*entry).won != 0u && (*entry).shape == NO_SHAPE)) {
            (*entry).shape = number;
            (*entry).edges = edges;
        }
    }
}

// Whether the part of the triangle that the near or the far plane cut off is over a sample.
fn test_cut_off(entry: ptr<function, Entry>, draw: Draw, corners: mat3x4<f32>, pixel: vec2<i32>) {
    for (var index = 0u; index < SAMPLES; index++) {
        let weights = weights_at(corners, draw, in_pixels(sample_position(pixel, index)));
        let clip = corners * weights;
        if all(weights >= vec3(0.0)) && clip.w > 0.0 && determinant(window_corners(corners)) != 0.0 {
            (*entry).notes |= select(0u, BEYOND_NEAR, clip.z > clip.w) | select(0u, BEYOND_FAR, clip.z < 0.0);
        }
    }
}

fn nearest_corner(corners: mat3x4<f32>, pixel: vec2<i32>) -> u32 {
    let window = transpose(window_corners(corners));
    let x = window[0] / window[2] - (f32(pixel.x) + 0.5);
    let y = window[1] / window[2] - (f32(pixel.y) + 0.5);
    let away = select(vec3(1e30), x * x + y * y, window[2] > vec3(0.0));
    return select(select(0u, 1u, away.y < away.x), 2u, away.z < min(away.x, away.y));
}

fn examine(link: Link, draw: Draw, id: u32, won: u32) -> Entry {
    let pixel = ledger.pixel;
    var entry: Entry;
    entry.indices = indices_of(link, draw, id);
    let triangle = fetch_triangle(draw, entry.indices);
    let corners = clip_corners(triangle);
    let setup = set_up(triangle, draw);
    let stamp = stamp_of(draw, id, corners);
    entry.id = id;
    entry.won = won;
    entry.fate = setup.fate;
    entry.shape = NO_SHAPE;
    entry.notes = select(0u, IS_FRONT, setup.is_front)
        | select(0u, FADED_OUT, is_out_of_range(draw) | is_faded(stamp.fade, pixel));
    if is_stroked(draw) {
        test_strokes(&entry, draw, corners, stamp, pixel);
    } else {
        test_fan(&entry, corners, stamp, pixel);
        if entry.covered == 0u && setup.needs_clipping {
            test_cut_off(&entry, draw, corners, pixel);
        }
    }

    let surface = surface_at(triangle, draw, pixel);
    entry.shapes = outline_of(draw, corners);
    entry.nearest_corner = nearest_corner(corners, pixel);
    entry.depth = surface.position.z;
    entry.stored = stored_depth(entry.depth + stamp.depth_offset);
    entry.barycentric = surface.weights;
    entry.affine = affine_weights(corners, surface.weights);
    entry.corner_w = transpose(corners)[3];
    entry.position = surface.world_position;
    entry.normal = surface.normal;
    entry.uv = surface.uv;
    entry.color = surface.color;
    entry.mip = select(-1.0, mip_level(surface, draw), draw.texture_size.x > 0.0);
    return entry;
}

// The winners have entries of their own, so that no crowd can push them out.
@compute @workgroup_size(SAMPLES)
fn enter_winners(@builtin(local_invocation_index) index: u32) {
    let ids = ids_at(first_sample(ledger.pixel));
    let id = ids[index];
    let won = samples_holding(ids, id);
    if id != 0u && firstTrailingBit(won) == index {
        let link = link_of(id);
        ledger.entries[index] = examine(link, load_draw(link.draw), id, won);
    }
}

// A quick test that most triangles of a cluster fail.
fn may_reach(setup: Setup, draw: Draw, pixel: vec2<i32>) -> bool {
    let margin = 1.0 + select(0.0, stroke_radius(draw), is_stroked(draw));
    let low = in_pixels(min(setup.a.position, min(setup.b.position, setup.c.position))) - margin;
    let high = in_pixels(max(setup.a.position, max(setup.b.position, setup.c.position))) + margin;
    return !setup.is_projectable | (all(vec2<f32>(pixel) >= low) & all(vec2<f32>(pixel) <= high));
}

// The sides of the clip volume, drawn in to just around one pixel.
fn sides_around(pixel: vec2<i32>) -> vec4<f32> {
    let scale = vec2(view.window_from_ndc[0].x, view.window_from_ndc[1].y);
    let center = (vec2<f32>(pixel) + 0.5 - view.window_from_ndc[3].xy) / scale;
    return vec4(center - 1.5 / abs(scale), center + 1.5 / abs(scale));
}

// A thread to a cluster.
@compute @workgroup_size(#{GROUP_SIZE})
fn enter_others(@builtin(global_invocation_id) thread: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let pixel = ledger.pixel;
    let index = ledger.first_link + thread.y * groups.x * #{GROUP_SIZE}u + thread.x;
    if index >= ledger.link_count {
        return;
    }
    let link = load_link(index);
    let draw = load_draw(link.draw);
    let cluster = load_cluster(link.cluster);
    // What the near and far planes cut off is wanted too, so those two are skipped.
    if has_bounds(draw) && test_box(cluster, draw, view.clip_from_world, sides_around(pixel), FIRST_SIDE).outside {
        return;
    }
    let winners = ids_at(first_sample(pixel));
    for (var i = 0u; i < cluster.triangle_count; i++) {
        let primitive = primitive_by_place(link, draw, cluster.first + i);
        let is_wanted = is_submitted(draw, primitive.id) & (samples_holding(winners, primitive.id) == 0u);
        if is_wanted && may_reach(set_up(fetch_triangle(draw, primitive.indices), draw), draw, pixel) {
            let entry = examine(link, draw, primitive.id, 0u);
            if (entry.covered | entry.touched | (entry.notes & (BEYOND_NEAR | BEYOND_FAR))) != 0u {
                let place = WINNER_ENTRIES + atomicAdd(&ledger.others, 1u);
                if place < arrayLength(&ledger.entries) {
                    ledger.entries[place] = entry;
                }
            }
        }
    }
}
