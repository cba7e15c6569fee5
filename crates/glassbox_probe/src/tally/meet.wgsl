// The pixel half of a tally. Each fragment is held against the depth that the camera's real
// renderer left: at that depth it shows, behind it it is hidden, and in front of it it was not drawn.

#import glassbox::{
    assembly::link_of,
    depth_key::stamp_of,
    draws::{Draw, POINTS, has, load_draw},
    tally::{
        BORDERS_BACKGROUND, BRIGHTNESS, BY_BEVY, BY_GLASSBOX, CONTESTED, CONTRAST, HIDDEN, IF_UNCLIPPED,
        IF_UNCULLED, IGNORES_DEPTH, IS_BACK, IS_STROKE, OCCLUDER, PAINTED_OVER, PIXEL_BITS, RIVAL,
        SECOND_HALF, SHOWN, SHOWN_FROM_BEHIND, TRIES_FARTHER, TRIES_NEARER, TRIES_UNCULLED, UNWRITTEN,
        WRITES_NO_DEPTH, add_to, first_mark, mark_of, marked_by, marks, raise_to, survey, take_note,
    },
    vertex::{transform_point, triangle_by_id},
    view::{SAMPLES, first_sample, grid_pixel, holds, pixel_at, size_of, view},
    visibility::visibility,
}

@group(0) @binding(6) var<storage> queued: array<vec2<u32>>;
@group(0) @binding(7) var picture: texture_2d<f32>;
#ifdef MULTISAMPLED
@group(0) @binding(8) var real_depths: texture_depth_multisampled_2d;
#else
@group(0) @binding(8) var real_depths: texture_depth_2d;
#endif

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) index: u32,
    @location(1) @interpolate(flat) kind: u32,
    @location(2) @interpolate(flat) depth_offset: f32,
    // How far rounding may have moved it: in pixels, in depth, and as a share of its depth.
    @location(3) rounding: vec3<f32>,
}

// One corner of the rectangle that stands for a line or a point.
fn stroke_corner(draw: Draw, kind: u32, ends: mat3x4<f32>, corner: u32) -> vec4<f32> {
    var start = ends[0];
    var end = ends[1];
    let inside = vec2(start.w - start.z, end.w - end.z);
    if inside.x * inside.y < 0.0 {
        let crossing = mix(start, end, inside.x / (inside.x - inside.y));
        start = select(start, crossing, inside.x < 0.0);
        end = select(end, crossing, inside.y < 0.0);
    }
    let half_size = 0.5 * vec2<f32>(size_of(view.output));
    let run = (end.xy / end.w - start.xy / start.w) * half_size;
    let along = select(vec2(1.0, 0.0), normalize(run), dot(run, run) > 0.0);
    let is_point = has(draw, POINTS);
    let own_radius = max(select(draw.line_radius, draw.point_radius, is_point), 0.5);
    let radius = select(0.5, own_radius, (kind & BY_GLASSBOX) != 0u);

    let number = corner + u32((kind & SECOND_HALF) != 0u);
    let way = vec2(f32(number >> 1u), f32(number & 1u)) * 2.0 - 1.0;
    let reach = radius * (select(0.0, way.x, is_point) * along + way.y * vec2(-along.y, along.x));
    let at = select(start, end, way.x > 0.0);
    return vec4(at.xy + reach / half_size * at.w, at.zw);
}

@vertex
fn vertex(@builtin(vertex_index) number: u32) -> Corner {
    let id = queued[number / 3u].x;
    let kind = queued[number / 3u].y;
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let t = triangle_by_id(link, draw, id);
    let m = survey.clip_from_world;
    let corners = mat3x4(transform_point(m, t.a.world), transform_point(m, t.b.world), transform_point(m, t.c.world));
    let place = select(select(t.a.world, t.b.world, number % 3u == 1u), t.c.world, number % 3u == 2u);
    var position = transform_point(m, place);
    if (kind & IS_STROKE) != 0u {
        position = stroke_corner(draw, kind, corners, number % 3u);
    }
    position.z = select(position.z, 0.999 * position.w, (kind & TRIES_NEARER) != 0u);
    position.z = select(position.z, 0.0, (kind & TRIES_FARTHER) != 0u);

    let error = 0x1p-22f * (mat4x4(abs(m[0]), abs(m[1]), abs(m[2]), abs(m[3])) * vec4(abs(place), 1.0));
    let in_pixels = (error.xy + error.w) * 0.5 * vec2<f32>(size_of(view.output));
    let rounding = vec3(max(in_pixels.x, in_pixels.y), error.zw);
    return Corner(position, link.draw, kind, stamp_of(draw, id, corners).depth_offset, rounding);
}

fn real_depth(pixel: vec2<i32>, index: u32) -> f32 {
    return textureLoad(real_depths, pixel, i32(index));
}

// Near enough to sRGB, so that a difference means the same in dark and light.
fn color_at(pixel: vec2<i32>) -> vec4<f32> {
    let color = saturate(textureLoad(picture, pixel, 0));
    return vec4(sqrt(color.rgb), color.a);
}

fn pixel_number(pixel: vec2<i32>) -> u32 {
    let within = pixel - view.output.first;
    return u32(within.y * size_of(view.output).x + within.x);
}

// Whether the pixel has yet to be counted for this draw. Only the last few draws are remembered,
// so a pixel counts twice if many others come between two fragments of one draw.
fn is_new(pixel: vec2<i32>, index: u32, word: u32) -> bool {
    // The first mark is who shows. Even and odd draws have one each after it, and hidden ones the last.
    let slot = min(select(1u + index % 2u, 3u, word == HIDDEN), survey.marks_per_pixel - 1u);
    let mark = mark_of(index, word);
    return atomicExchange(&marks[first_mark(pixel_number(pixel)) + slot], mark) != mark;
}

fn count_once(pixel: vec2<i32>, index: u32, word: u32) {
    add_to(index, word, u32(is_new(pixel, index, word)));
}

fn show(pixel: vec2<i32>, index: u32) {
    var is_covered = false;
    var contrast = vec4(0.0);
    var borders_background = false;
    let color = color_at(pixel);
    for (var side = 0; side < 4; side++) {
        let cover = survey.covers[side];
        is_covered |= all(pixel >= cover.xy) & all(pixel < cover.zw);
        let reach = select(vec2(2, 0), vec2(0, 2), side >= 2) * (side % 2 * 2 - 1);
        let neighbor = clamp(pixel + reach, view.output.first, view.output.last);
        contrast = max(contrast, abs(color - color_at(neighbor)));
        borders_background |= real_depth(neighbor, 0u) == 0.0;
    }
    if is_covered {
        add_to(index, PAINTED_OVER, 1u);
        return;
    }
    add_to(index, SHOWN, 1u);
    add_to(index, BRIGHTNESS, u32(max(color.r, max(color.g, color.b)) * 127.0 + 0.5));
    raise_to(index, CONTRAST, u32(max(max(contrast.r, contrast.g), max(contrast.b, contrast.a)) * 255.0 + 0.5));
    take_note(index, select(0u, BORDERS_BACKGROUND, borders_background));
}

// The draw is at the real depth in the samples of `level`. If another is too, they fight.
fn claim(pixel: vec2<i32>, index: u32, kind: u32, level: u32) {
    let before = atomicExchange(&marks[first_mark(pixel_number(pixel))], mark_of(index, level));
    let other = marked_by(before);
    if other == index + 1u {
        return;
    }
    if (before & level) != 0u {
        add_to(index, CONTESTED, 1u);
        add_to(other - 1u, CONTESTED, 1u);
        raise_to(index, RIVAL, other);
        raise_to(other - 1u, RIVAL, index + 1u);
    }
    add_to(index, SHOWN_FROM_BEHIND, u32((kind & IS_BACK) != 0u));
    if (kind & BY_BEVY) != 0u && is_new(pixel, index, SHOWN) {
        show(pixel, index);
    }
}

@fragment
fn fragment(in: Corner, @builtin(sample_mask) covered: u32) {
    let slope = vec2(dpdx(in.position.z), dpdy(in.position.z));
    let pixel = pixel_at(in.position.xy);
    // Two rasterizers may snap a corner to neighbouring 256ths of a pixel. They agree less on strokes.
    let rounding = in.rounding * in.position.w;
    let loose = select(vec2(0x1p-7f, 0x1p-20f), vec2(1.0, 0x1p-10f), (in.kind & IS_STROKE) != 0u);
    let slack = (abs(slope.x) + abs(slope.y)) * (loose.x + rounding.x) + rounding.y + in.position.z * (loose.y + rounding.z);
    var level = 0u;
    var ahead = 0u;
    for (var index = 0u; index < survey.sample_count; index++) {
        let depth = in.position.z + in.depth_offset + dot(slope, survey.sample_offsets[index].xy);
        let lead = depth - real_depth(pixel, index);
        level |= u32(abs(lead) <= slack) << index;
        ahead |= u32(lead > slack) << index;
    }
    let is_clear = (((level | ahead) & covered) != 0u) | ((in.kind & IGNORES_DEPTH) != 0u);
    let is_drawn = (in.kind & (BY_BEVY | BY_GLASSBOX)) != 0u;
    let leaves_no_depth = (in.kind & (WRITES_NO_DEPTH | IGNORES_DEPTH | IS_STROKE)) != 0u;

    if (in.kind & (TRIES_UNCULLED | TRIES_NEARER | TRIES_FARTHER)) != 0u {
        if is_clear {
            count_once(pixel, in.index, select(IF_UNCLIPPED, IF_UNCULLED, (in.kind & TRIES_UNCULLED) != 0u));
        }
    } else if !is_clear {
        count_once(pixel, in.index, HIDDEN);
        // A hash in the top bits picks a pixel from anywhere on it, rather than its last.
        let number = pixel_number(pixel);
        raise_to(in.index, OCCLUDER, (number * 0x9e3779b1u) >> PIXEL_BITS << PIXEL_BITS | number);
    } else if is_drawn && (level & covered) != 0u && (in.kind & (IGNORES_DEPTH | IS_STROKE)) == 0u {
        claim(pixel, in.index, in.kind, level & covered);
    } else if (in.kind & BY_BEVY) != 0u && leaves_no_depth {
        if is_new(pixel, in.index, SHOWN) {
            add_to(in.index, SHOWN_FROM_BEHIND, u32((in.kind & IS_BACK) != 0u));
            show(pixel, in.index);
        }
    } else {
        count_once(pixel, in.index, UNWRITTEN);
    }
}

// What Glassbox drew is read from its visibility buffer, so that every stage setting is honoured.
@fragment
fn count_winners(@builtin(position) position: vec4<f32>, @builtin(sample_mask) covered: u32) {
    let pixel = pixel_at(position.xy);
    // Clipping may cut the screen's triangle in two, and the pixels on the cut then come twice.
    if (covered & 1u) == 0u || !holds(view.band, grid_pixel(pixel)) {
        return;
    }
    var counted = vec4(0u);
    for (var index = 0u; index < SAMPLES; index++) {
        let winner = visibility[first_sample(grid_pixel(pixel)) + index];
        if winner.id != 0u && real_depth(pixel, index) <= winner.depth {
            let mark = link_of(winner.id).draw + 1u;
            if all(counted != vec4(mark)) && mark <= survey.draw_count {
                counted = vec4(mark, counted.xyz);
                show(pixel, mark - 1u);
                atomicStore(&marks[first_mark(pixel_number(pixel))], mark_of(mark - 1u, 0u));
            }
        }
    }
}
