#define_import_path glassbox::lambert

// Mirrors `shade/lights.rs`, which documents the fields.
struct Light {
    place: vec4<f32>,
    color: vec3<f32>,
    strength: f32,
    axis: vec3<f32>,
    range: f32,
    cone: vec2<f32>,
}

struct Lights {
    lights: array<Light, #{MAX_LIGHTS}>,
    count: u32,
    ambient_floor: f32,
}

@group(#{GLASSBOX_GROUP}) @binding(4) var<uniform> lights: Lights;

// Lambert's cosine law: base * max(n . l, floor). With several lights each counts by its
// illuminance over that of the strongest, so there is no exposure to set.
fn lambert(base: vec3<f32>, n: vec3<f32>, position: vec3<f32>) -> vec3<f32> {
    // Read before the loop: Mesa 26 crashes on a uniform that is first read inside this one.
    let count = lights.count;
    let ambient_floor = lights.ambient_floor;
    var sum = vec3(0.0);
    var strongest = 1e-20;
    for (var i = 0u; i < count; i++) {
        let light = lights.lights[i];
        let towards = light.place.xyz - position * light.place.w;
        let distance_squared = max(dot(towards, towards), 1e-12);
        let l = towards * inverseSqrt(distance_squared);
        let illuminance = light.strength / distance_squared;

        let in_cone = saturate(dot(-l, light.axis) * light.cone.x + light.cone.y);
        let of_range = distance_squared / (light.range * light.range);
        let in_range = saturate(1.0 - of_range * of_range);
        let reach = in_cone * in_range;

        sum += light.color * (illuminance * reach * reach * max(dot(n, l), 0.0));
        strongest = max(strongest, select(0.0, illuminance, in_range > 0.0));
    }
    return base * max(sum / strongest, vec3(ambient_floor));
}
