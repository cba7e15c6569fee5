//! Materials whose own shaders change what is seen.

use super::{scenes::materials::Draft, *};
use bevy::{asset::uuid_handle, render::render_resource::AsBindGroup, shader::ShaderRef};

const SHIFT_SHADER: Handle<Shader> = uuid_handle!("2b0f8c3a-77d1-4f0b-8a55-3c1de5a90c11");
const SHIFT: &str = "
#import bevy_pbr::forward_io::Vertex
#import bevy_pbr::mesh_functions::{get_world_from_local, mesh_position_local_to_clip}
@vertex fn vertex(in: Vertex) -> @builtin(position) vec4<f32> {
    let shifted = vec4(in.position - vec3(20.0, 0.0, 0.0), 1.0);
    return mesh_position_local_to_clip(get_world_from_local(in.instance_index), shifted);
}
@fragment fn fragment() -> @location(0) vec4<f32> { return vec4(1.0); }";

/// Draws its mesh 20 units to the left.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Shifted {}

impl Material for Shifted {
    fn vertex_shader() -> ShaderRef {
        SHIFT_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHIFT_SHADER.into()
    }
}

#[test]
fn what_a_shader_discards_is_not_counted_and_hides_nothing() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    cast.on(rig.world_mut()).custom(Draft {});
    let behind = rig.spawn(
        Sphere::new(0.3),
        Color::WHITE,
        Transform::from_xyz(0.5, 0.0, -2.0),
    );
    let cut_from = |rig: &mut Rig, x: f32| {
        let cut = format!(
            "fn cut(x: f32) -> vec4<f32> {{ if x > {x:?} {{ discard; }} return vec4(1.0); }}"
        );
        Draft::write(rig.world_mut(), &cut, "cut(in.world_position.x)");
        rig.diagnose(cast.camera)
    };

    let half = cut_from(&mut rig, 0.0);
    for entity in [cast.subject, behind] {
        let verdict = half.of(entity).unwrap();
        assert!(verdict.is_visible(), "{verdict}");
        assert_eq!(verdict.pixels as usize, footprint(&mut rig, entity).1.len());
    }
    let none = cut_from(&mut rig, -9.0);
    assert_eq!(
        none.of(cast.subject).unwrap().cause(),
        Some(Cause::Transparent)
    );
    let whole = cut_from(&mut rig, 9.0);
    assert_eq!(whole.of(behind).unwrap().cause(), Some(Cause::Occluded));
}

#[test]
fn where_a_vertex_shader_puts_a_mesh_is_not_guessed() {
    let mut rig = rig_with(MaterialPlugin::<Shifted>::default());
    let mut shaders = rig.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(&SHIFT_SHADER, Shader::from_wgsl(SHIFT, "shift.wgsl"))
        .unwrap();
    let cast = sound_scene(&mut rig);
    cast.on(rig.world_mut())
        .custom(Shifted {})
        .subject(Transform::IDENTITY);

    // Its mesh is in view, and its shader takes it out.
    let gone = rig.verdict(cast.subject);
    assert_eq!(footprint(&mut rig, cast.subject).1, []);
    assert_eq!((gone.pixels, causes_of(&gone)), (0, vec![]));
    assert!(gone.unknown.is_some_and(|it| it.contains("vertex shader")));

    // Its shader would bring it into view, but Bevy culls it first.
    cast.on(rig.world_mut())
        .subject(Transform::from_xyz(20.0, 0.0, 0.0));
    let culled = rig.verdict(cast.subject);
    assert_eq!(footprint(&mut rig, cast.subject).1, []);
    assert!(
        culled.to_string().contains("insert `NoFrustumCulling`"),
        "{culled}"
    );
    cast.on(rig.world_mut())
        .subject(bevy::camera::visibility::NoFrustumCulling);
    assert!(rig.verdict(cast.subject).unknown.is_some());
    assert_ne!(footprint(&mut rig, cast.subject).1, []);
}
