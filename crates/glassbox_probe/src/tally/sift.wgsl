// The geometry half of a tally: sorts every triangle by what becomes of it, and queues those that
// `meet.wgsl` is to hold against the picture.

#import glassbox::{
    assembly::{is_submitted, load_cluster, load_link, primitive_by_place},
    attributes::normalize_or_zero,
    clip::clip_test,
    draws::{CULLS_ANTICLOCKWISE, CULLS_CLOCKWISE, Draw, FRONT_IS_CLOCKWISE, LINES, POINTS, has, load_draw},
    fade::is_out_of_range,
    tally::{
        AGAINST_NORMALS, BEHIND, BESIDE, BY_BEVY, BY_GLASSBOX, CONTESTED, CULLED, CULLS_ANTICLOCKWISE_NOTE,
        DROPS_ANTICLOCKWISE, DROPS_CLOCKWISE, FACING_AWAY, HAS_NORMALS, HIDDEN, IS_BACK, IS_STROKE, KEPT,
        MAXIMA, NO_AREA, OCCLUDER, OUT_OF_RANGE, PAINTED_OVER, PIXEL_BITS, SECOND_HALF, SHOWN, TOO_FAR, TOO_NEAR,
        TRIES_FARTHER, TRIES_NEARER, TRIES_UNCULLED, UNWRITTEN,
        add_to, first_mark, marked_by, marks, raise_to, set_tally, survey, take_note, tally_of,
    },
    vertex::{fetch_triangle, transform_point},
}

// It starts with the arguments of an indirect draw.
struct Round {
    vertex_count: atomic<u32>,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
    first_link: u32,
    link_count: u32,
    is_trial: u32,
}

@group(0) @binding(2) var<storage> rules_of_draws: array<u32>;
@group(0) @binding(6) var<storage, read_write> queued: array<vec2<u32>>;
@group(0) @binding(7) var<storage, read_write> this_round: Round;

const HUGE: f32 = 3e38;

// Floats in the order of these numbers, so that an atomic can keep the greatest.
fn ordered(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    return select(bits | 0x80000000u, ~bits, bits >= 0x80000000u);
}

fn rules_of(index: u32, draw: Draw) -> u32 {
    let rules = rules_of_draws[index];
    let own = select(0u, DROPS_CLOCKWISE, has(draw, CULLS_CLOCKWISE))
        | select(0u, DROPS_ANTICLOCKWISE, has(draw, CULLS_ANTICLOCKWISE));
    return rules | select(own, 0u, (rules & BY_BEVY) != 0u);
}

fn enqueue(id: u32, kind: u32) {
    queued[atomicAdd(&this_round.vertex_count, 3u) / 3u] = vec2(id, kind);
}

fn greatest(values: vec3<f32>) -> f32 {
    return max(values.x, max(values.y, values.z));
}

// Scaled first, so that the square of a tiny vector does not vanish.
fn direction_of(along: vec3<f32>) -> vec3<f32> {
    let size = greatest(abs(along));
    return select(vec3(0.0), normalize(along / size), size > 0.0);
}

// `corners` are in clip space, and `seen` in view space. Each reason overrules those before it.
fn fate_of(corners: mat3x4<f32>, seen: mat3x4<f32>, sides: vec4<f32>, is_culled: bool) -> u32 {
    let rows = transpose(corners);
    let axes = transpose(seen);
    let is_near = all(rows[2] > rows[3]);
    var fate = select(KEPT, CULLED, is_culled);
    fate = select(fate, TOO_FAR, all(rows[2] < vec3(0.0)));
    fate = select(fate, TOO_NEAR, is_near);
    // With depth in the middle of the volume, only the sides count.
    let level = transpose(mat4x3(rows[0], rows[1], 0.5 * rows[3], rows[3]));
    fate = select(fate, BESIDE, clip_test(level, sides).outside);
    return select(fate, BEHIND, is_near & all(axes[2] >= vec3(0.0)));
}

// How far some triangles reach in view space.
struct Extent {
    low: vec3<f32>,
    high: vec3<f32>,
    // From the view axis: to the left, down, to the right and up.
    angles: vec4<f32>,
}

fn extended(extent: Extent, seen: mat3x4<f32>) -> Extent {
    let axes = transpose(seen);
    let across = atan2(axes[0], -axes[2]);
    let upwards = atan2(axes[1], -axes[2]);
    return Extent(
        min(extent.low, min(seen[0].xyz, min(seen[1].xyz, seen[2].xyz))),
        max(extent.high, max(seen[0].xyz, max(seen[1].xyz, seen[2].xyz))),
        max(extent.angles, vec4(greatest(-across), greatest(-upwards), greatest(across), greatest(upwards))),
    );
}

// A thread to a cluster. A trial takes only the draws that made no fragment, and queues what
// culling, or the near or far plane, took from them.
@compute @workgroup_size(#{GROUP_SIZE})
fn sift_triangles(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= this_round.link_count {
        return;
    }
    let link = load_link(this_round.first_link + thread.x);
    let index = link.draw;
    if index >= survey.draw_count {
        return;
    }
    let is_trial = this_round.is_trial != 0u;
    let met = tally_of(index, SHOWN) | tally_of(index, UNWRITTEN) | tally_of(index, HIDDEN)
        | tally_of(index, CONTESTED) | tally_of(index, PAINTED_OVER);
    let lost = tally_of(index, CULLED) | tally_of(index, TOO_NEAR) | tally_of(index, TOO_FAR);
    if is_trial && (met != 0u || lost == 0u) {
        return;
    }
    let draw = load_draw(index);
    let cluster = load_cluster(link.cluster);
    let rules = rules_of(index, draw);
    let is_stroke = has(draw, POINTS | LINES);
    let clip_from_world = survey.clip_from_world;
    let view_from_world = survey.view_from_world;
    let sides = survey.sides;
    let is_orthographic = survey.is_orthographic != 0u;

    var notes = select(0u, OUT_OF_RANGE, is_out_of_range(draw))
        | select(0u, CULLS_ANTICLOCKWISE_NOTE, (rules & DROPS_ANTICLOCKWISE) != 0u);
    var fates = array<u32, 6>();
    var without_area = 0u;
    var facing_away = 0u;
    var against_normals = 0u;
    var extent = Extent(vec3(HUGE), vec3(-HUGE), vec4(-HUGE));
    var squarest = 0.0;
    var brightest = 0.0;
    var most_alpha = 0.0;
    for (var i = 0u; i < cluster.triangle_count; i++) {
        let primitive = primitive_by_place(link, draw, cluster.first + i);
        let t = fetch_triangle(draw, primitive.indices);
        let a = transform_point(clip_from_world, t.a.world);
        let b = transform_point(clip_from_world, t.b.world);
        let c = transform_point(clip_from_world, t.c.world);
        let seen = view_from_world * mat3x4(vec4(t.a.world, 1.0), vec4(t.b.world, 1.0), vec4(t.c.world, 1.0));

        let sine = cross(direction_of(t.b.world - t.a.world), direction_of(t.c.world - t.a.world));
        // A fused multiply-add leaves a trace of rounding in the cross product of parallel edges.
        let face = select(vec3(0.0), direction_of(sine), greatest(abs(sine)) > 1e-6);
        // Positive where the corners run anticlockwise. Differences keep a tiny triangle's sign.
        let turn = determinant(mat3x3(a.xyw, direction_of(b.xyw - a.xyw), direction_of(c.xyw - a.xyw)));
        let is_culled = !is_stroke
            & ((((rules & DROPS_CLOCKWISE) != 0u) & (turn < 0.0)) | (((rules & DROPS_ANTICLOCKWISE) != 0u) & (turn > 0.0)));
        let fate = fate_of(mat3x4(a, b, c), seen, sides, is_culled);

        let is_let_in = ((rules & BY_GLASSBOX) == 0u) | is_submitted(draw, primitive.id);
        let is_back = (turn < 0.0) != has(draw, FRONT_IS_CLOCKWISE);
        var kind = select(0u, IS_STROKE, is_stroke) | select(0u, IS_BACK, is_back & !is_stroke);
        var is_wanted = fate == KEPT;
        if is_trial {
            is_wanted = (fate == CULLED) | (((fate == TOO_NEAR) | (fate == TOO_FAR)) & !is_culled);
            kind |= select(select(TRIES_FARTHER, TRIES_NEARER, fate == TOO_NEAR), TRIES_UNCULLED, fate == CULLED);
        }
        if is_wanted && is_let_in {
            enqueue(primitive.id, rules | kind);
            if is_stroke {
                enqueue(primitive.id, rules | kind | SECOND_HALF);
            }
        }

        let normals = t.a.normal + t.b.normal + t.c.normal;
        let outwards = select(face, -face, has(draw, FRONT_IS_CLOCKWISE));
        fates[fate] += 1u;
        without_area += u32(all(face == vec3(0.0)) & !is_stroke);
        facing_away += u32(is_culled);
        against_normals += u32(dot(outwards, normals) < 0.0);
        notes |= select(0u, HAS_NORMALS, any(abs(normals) > vec3(0.0)));
        extent = extended(extent, seen);
        let ray = select(direction_of(seen[0].xyz), vec3(0.0, 0.0, 1.0), is_orthographic);
        let squareness = abs(dot(ray, normalize_or_zero((view_from_world * vec4(face, 0.0)).xyz)));
        let color = max(t.a.color, max(t.b.color, t.c.color));
        squarest = max(squarest, select(squareness, 1.0, is_stroke));
        brightest = max(brightest, greatest(color.rgb));
        most_alpha = max(most_alpha, color.a);
    }
    if is_trial {
        return;
    }
    for (var fate = 0u; fate <= KEPT; fate++) {
        add_to(index, fate, fates[fate]);
    }
    add_to(index, NO_AREA, without_area);
    add_to(index, FACING_AWAY, facing_away);
    add_to(index, AGAINST_NORMALS, against_normals);
    take_note(index, notes);
    var maxima = array(
        -extent.low.x, -extent.low.y, -extent.low.z, extent.high.x, extent.high.y, extent.high.z,
        extent.angles.x, extent.angles.y, extent.angles.z, extent.angles.w, squarest, brightest, most_alpha,
    );
    for (var place = 0u; place < SHOWN - MAXIMA; place++) {
        raise_to(index, MAXIMA + place, ordered(maxima[place]));
    }
}

// A thread to a draw: replaces a pixel where it was hidden with the draw that shows there.
@compute @workgroup_size(#{GROUP_SIZE})
fn name_occluders(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x < survey.draw_count && tally_of(thread.x, HIDDEN) != 0u {
        let pixel = tally_of(thread.x, OCCLUDER) & ((1u << PIXEL_BITS) - 1u);
        set_tally(thread.x, OCCLUDER, marked_by(atomicLoad(&marks[first_mark(pixel)])));
    }
}
