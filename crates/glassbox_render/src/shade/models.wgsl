#define_import_path glassbox::models

// The simple lighting models. They differ in where, and with which normal, the light is taken.

#import glassbox::{
    draws::{DOUBLE_SIDED, Draw, UNLIT, has},
    interpolate::{Surface, front_normal},
    lights::{light_at, lighting},
    terms::Terms,
}

// What the ambient floor adds to `diffuse`, so that their sum is max(n . l, floor).
fn up_to_floor(diffuse: vec3<f32>) -> vec3<f32> {
    return max(lighting.ambient_floor - diffuse, vec3(0.0));
}

fn diffuse_at_corner(position: vec3<f32>, own_normal: vec3<f32>, face_normal: vec3<f32>) -> vec3<f32> {
    return light_at(position, select(own_normal, face_normal, all(own_normal == vec3(0.0)))).diffuse;
}

fn lit_simply(surface: Surface, draw: Draw, base: vec3<f32>) -> Terms {
    let side = select(1.0, -1.0, !surface.is_front & has(draw, DOUBLE_SIDED));
    var terms: Terms;
    terms.base = base;
    terms.normal = side * front_normal(surface);
    var position = surface.world_position;
#ifdef SHADING_FLAT
    terms.normal = select(side * surface.face_normal, terms.normal, all(surface.face_normal == vec3(0.0)));
    position = surface.corner_positions * vec3(1.0 / 3.0);
#endif

#ifdef SHADING_GOURAUD
    let at = surface.corner_positions;
    let normals = surface.corner_normals;
    let lit = mat3x3(
        diffuse_at_corner(at[0], side * normals[0], terms.normal),
        diffuse_at_corner(at[1], side * normals[1], terms.normal),
        diffuse_at_corner(at[2], side * normals[2], terms.normal),
    );
    terms.diffuse = base * (lit * surface.mixing);
    terms.ambient = base * (mat3x3(up_to_floor(lit[0]), up_to_floor(lit[1]), up_to_floor(lit[2])) * surface.mixing);
#else
    let light = light_at(position, terms.normal);
    terms.diffuse = base * light.diffuse;
    terms.ambient = base * up_to_floor(light.diffuse);
#ifdef SHADING_BLINN_PHONG
    terms.specular = lighting.specular * light.specular;
#endif
#endif

#ifdef SHADING_UNLIT
    let is_unlit = true;
#else
    // A point or a line without normals faces no way at all.
    let is_unlit = has(draw, UNLIT) | all(terms.normal == vec3(0.0));
#endif
    if is_unlit {
        terms.ambient = vec3(0.0);
        terms.diffuse = vec3(0.0);
        terms.specular = vec3(0.0);
        terms.emissive = base;
    }
    terms.color = terms.ambient + terms.diffuse + terms.specular + terms.emissive;
    return terms;
}
