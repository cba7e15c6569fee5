#define_import_path glassbox::terms

// The parts of a fragment's colour. `glassbox_probe::Terms` documents them.
struct Terms {
    base: vec3<f32>,
    ambient: vec3<f32>,
    diffuse: vec3<f32>,
    specular: vec3<f32>,
    emissive: vec3<f32>,
    haze: f32,
    color: vec3<f32>,
    normal: vec3<f32>,
    to_light: vec3<f32>,
    to_eye: vec3<f32>,
}
