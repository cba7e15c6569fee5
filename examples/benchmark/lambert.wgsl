#import bevy_pbr::forward_io::VertexOutput

struct Lambert {
    base: vec4<f32>,
    towards_light: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> material: Lambert;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let light = max(dot(normalize(in.world_normal), material.towards_light), 0.1);
    return vec4(material.base.rgb * light, 1.0);
}
