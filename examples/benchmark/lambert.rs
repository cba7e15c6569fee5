//! `Shading::Lambert` as the simplest custom `Material`, for Bevy's side of the comparison.

use bevy::{
    asset::uuid_handle,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{AsBindGroup, Face},
    shader::ShaderRef,
};

pub const TOWARDS_LIGHT: Vec3 = Vec3::new(0.48, 0.8, 0.36);

const SHADER: Handle<Shader> = uuid_handle!("6f0c1c7e-52d1-4a35-9a47-0d3b1e8f2c64");

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Lambert {
    #[uniform(0)]
    base: LinearRgba,
    #[uniform(0)]
    towards_light: Vec3,
}

impl Material for Lambert {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("lambert.wgsl"), "benchmark/lambert.wgsl");
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(&SHADER, shader)
        .expect("a UUID is always a valid id");
    app.add_plugins(MaterialPlugin::<Lambert>::default());
}

pub fn replace_materials(
    mut commands: Commands,
    meshes: Query<(Entity, &MeshMaterial3d<StandardMaterial>)>,
    standard: Res<Assets<StandardMaterial>>,
    mut simple: ResMut<Assets<Lambert>>,
) {
    let mut replacements = HashMap::new();
    for (entity, handle) in &meshes {
        let replacement = replacements.entry(handle.id()).or_insert_with(|| {
            let material = standard.get(handle).expect("the scene has loaded");
            assert_eq!(
                material.cull_mode,
                Some(Face::Back),
                "both sides must cull alike"
            );
            simple.add(Lambert {
                base: material.base_color.into(),
                towards_light: TOWARDS_LIGHT,
            })
        });
        (commands.entity(entity))
            .remove::<MeshMaterial3d<StandardMaterial>>()
            .insert(MeshMaterial3d(replacement.clone()));
    }
}
