#define_import_path glassbox::fade

// Bevy's `VisibilityRange`: a mesh is drawn between two distances, and dissolves near each.

#import glassbox::{
    assembly::load_cluster,
    draws::{CROSSFADES, Draw, RANGED, RANGE_FROM_CENTER, has},
    view::view,
}

fn is_out_of_range(draw: Draw) -> bool {
    if !has(draw, RANGED) {
        return false;
    }
    let center = select(vec3(0.0), load_cluster(draw.whole_mesh).center, (draw.flags & RANGE_FROM_CENTER) != 0u);
    let away = distance((draw.world_from_local * vec4(center, 1.0)).xyz, view.eye);
    return (away < draw.range.x) | (away >= draw.range.w);
}

// How many of each 16 pixels are left out: negative while the mesh fades in, positive as it fades out.
fn fade_level(draw: Draw) -> i32 {
    if !has(draw, CROSSFADES) {
        return 0;
    }
    let away = distance(draw.world_from_local[3].xyz, view.eye);
    let is_leaving = away >= draw.range.z;
    let margin = select(draw.range.xy, draw.range.zw, is_leaving);
    let through = saturate((away - margin.x) / max(margin.y - margin.x, 1e-20));
    return i32(round(through * 16.0)) - select(16, 0, is_leaving);
}

// Bayer's 4 x 4 pattern: each of 0 to 15 once, with neighbouring numbers far apart.
fn bayer(pixel: vec2<i32>) -> i32 {
    let mixed = pixel.x ^ pixel.y;
    return ((mixed & 1) << 3u) | ((pixel.y & 1) << 2u) | (mixed & 2) | ((pixel.y & 2) >> 1u);
}

// One mesh fades in on exactly the pixels that another fades out of.
fn is_faded(level: i32, pixel: vec2<i32>) -> bool {
    return select((level > 0) & (level + bayer(pixel) >= 16), level + bayer(pixel) < 0, level < 0);
}
