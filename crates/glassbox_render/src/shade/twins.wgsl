#define_import_path glassbox::twins

// On a smooth, finely cut mesh, the triangles of a pixel give nearly the same surface at its centre.
// Lighting their mean once then gives the mean of their colours, to the first order.

#import glassbox::{
    assembly::{Link, link_of},
    draws::{Draw, USES_SECOND_UVS, UVS, has},
    interpolate::{Surface, surface_at},
    vertex::triangle_by_id,
    visibility::samples_holding,
}

// How far a twin's normal, and its colour, may be from the first triangle's.
const LEEWAY: f32 = 0.1;

fn are_twins(a: Surface, b: Surface) -> bool {
    return (a.is_front == b.is_front) & (distance(a.normal, b.normal) < LEEWAY) & (distance(a.color, b.color) < LEEWAY);
}

// `surface` is that of `samples`. Makes it the mean with its twins among `others`, and returns the
// samples that it then stands for.
fn absorb_twins(
    surface: ptr<function, Surface>, samples: u32, others: u32, ids: vec4<u32>, link: Link, draw: Draw, pixel: vec2<i32>,
) -> u32 {
    var absorbed = samples;
#ifdef LIT_BY_SUNS
#ifndef FRAGMENT_PROGRAM
    var pending = others & ~samples;
    // A texture could differ between them by any amount.
    if !has(draw, UVS | USES_SECOND_UVS) && pending != 0u {
        var normals = (*surface).normal * f32(countOneBits(samples));
        var colors = (*surface).color * f32(countOneBits(samples));
        loop {
            let id = ids[firstTrailingBit(pending)];
            let held = samples_holding(ids, id);
            pending &= ~held;
            if link_of(id).draw == link.draw {
                let other = surface_at(triangle_by_id(link, draw, id), draw, pixel);
                if are_twins(*surface, other) {
                    absorbed |= held;
                    normals += other.normal * f32(countOneBits(held));
                    colors += other.color * f32(countOneBits(held));
                }
            }
            if pending == 0u { break; }
        }
        (*surface).normal = normals / f32(countOneBits(absorbed));
        (*surface).color = colors / f32(countOneBits(absorbed));
    }
#endif
#endif
    return absorbed;
}
