#define_import_path glassbox::lights

// The light that reaches a point, for the simple lighting models.

#import glassbox::{attributes::normalize_or_zero, view::view}

// Mirrors `shade/lights.rs`, which documents the fields.
struct Light {
    place: vec4<f32>,
    color: vec3<f32>,
    strength: f32,
    axis: vec3<f32>,
    range: f32,
    cone: vec2<f32>,
}

struct Lighting {
    lights: array<Light, #{MAX_LIGHTS}>,
    haze_color: vec3<f32>,
    haze: f32,
    count: u32,
    ambient_floor: f32,
    specular: f32,
    shininess: f32,
    show: u32,
}

@group(#{GLASSBOX_GROUP}) @binding(4) var<uniform> lighting: Lighting;

fn direction_to_eye(position: vec3<f32>) -> vec3<f32> {
    return normalize_or_zero(view.towards_eye.xyz - position * view.towards_eye.w);
}

struct Incoming {
    // Lambert's cosine law, n . l.
    diffuse: vec3<f32>,
    // Blinn's highlight, (n . h)^shininess.
    specular: vec3<f32>,
    // The direction of the strongest light.
    to_light: vec3<f32>,
}

// Each light counts by its illuminance over that of the strongest, so there is no exposure to set.
fn light_at(position: vec3<f32>, n: vec3<f32>) -> Incoming {
    // Read before the loop: Mesa 26 crashes on a uniform that is first read inside this one.
    let light_count = lighting.count;
    let shininess = lighting.shininess;
    let v = direction_to_eye(position);
    var sum: Incoming;
    var strongest = 1e-20;
    var i = 0u;
    // Those past the last light are dark.
    loop {
        let light = lighting.lights[i];
        let towards = light.place.xyz - position * light.place.w;
        let distance_squared = max(dot(towards, towards), 1e-12);
        let l = towards * inverseSqrt(distance_squared);
        let illuminance = light.strength / distance_squared;

        let in_cone = saturate(dot(-l, light.axis) * light.cone.x + light.cone.y);
        let of_range = distance_squared / (light.range * light.range);
        let in_range = saturate(1.0 - of_range * of_range);
        let reach = in_cone * in_range;
        let arriving = light.color * (illuminance * reach * reach);

        let h = normalize_or_zero(l + v);
        sum.diffuse += arriving * max(dot(n, l), 0.0);
        sum.specular += arriving * select(0.0, pow(max(dot(n, h), 1e-20), shininess), dot(n, l) > 0.0);
        let is_strongest = (in_range > 0.0) & (illuminance > strongest);
        sum.to_light = select(sum.to_light, l, is_strongest);
        strongest = select(strongest, illuminance, is_strongest);
        i++;
        if i >= light_count { break; }
    }
    return Incoming(sum.diffuse / strongest, sum.specular / strongest, sum.to_light);
}
