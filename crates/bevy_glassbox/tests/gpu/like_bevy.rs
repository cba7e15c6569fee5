//! With default settings, the picture is Bevy's own.

use crate::support::{scenes::*, *};
use bevy::{
    camera::{Hdr, SubCameraView, Viewport, visibility::RenderLayers},
    core_pipeline::prepass::DepthPrepass,
    light::NotShadowReceiver,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::{camera::MipBias, render_resource::Face},
};

#[test]
fn a_textured_still_life_with_every_rasterizer() {
    let mut rig = Rig::new(400, 300);
    let entities = still_life(&mut rig);
    for msaa in SAMPLE_COUNTS {
        for rasterizer in RASTERIZERS {
            rig.set((msaa, raster_by(rasterizer)));
            rig.assert_like_bevy(&format!("{rasterizer:?}, {msaa:?}"));
            rig.assert_drew(&entities);
        }
    }
}

#[test]
fn a_textured_still_life_on_the_least_adapter() {
    let mut rig = Rig::on_least_adapter(400, 300);
    let entities = still_life(&mut rig);
    for msaa in SAMPLE_COUNTS {
        rig.set(msaa).assert_like_bevy(&format!("{msaa:?}"));
        rig.assert_drew(&entities);
    }
}

#[test]
fn a_jumble_of_clipped_triangles() {
    let mut rig = Rig::new(400, 300);
    let entities = jumble(&mut rig, 7);
    for (n, &entity) in entities.iter().enumerate() {
        let color = two_sided(Color::hsl(n as f32 * 67.0 % 360.0, 0.8, 0.5));
        let material = rig.world_mut().add_asset(StandardMaterial {
            unlit: true,
            ..color
        });
        rig.world_mut()
            .entity_mut(entity)
            .insert(MeshMaterial3d::<StandardMaterial>(material));
    }
    for msaa in SAMPLE_COUNTS {
        for rasterizer in RASTERIZERS {
            rig.set((msaa, raster_by(rasterizer)));
            rig.assert_like_bevy(&format!("{rasterizer:?}, {msaa:?}"));
        }
    }
    rig.assert_drew(&entities);
}

#[test]
fn shadows_fog_and_hdr() {
    let mut rig = Rig::new(320, 240);
    let entities = still_life(&mut rig);
    let world = rig.world_mut();
    world
        .query::<&mut DirectionalLight>()
        .single_mut(world)
        .unwrap()
        .shadow_maps_enabled = true;
    world.entity_mut(entities[3]).insert(NotShadowReceiver);
    let fog = DistanceFog {
        falloff: FogFalloff::Linear {
            start: 2.0,
            end: 15.0,
        },
        ..default()
    };
    rig.set((Msaa::Sample4, Hdr, fog, MipBias(-1.0), DepthPrepass));
    rig.assert_like_bevy("effects");
    rig.assert_drew(&entities);
}

#[test]
fn viewports_sub_views_and_orthographic_cameras() {
    let mut rig = Rig::new(320, 240);
    let entities = still_life(&mut rig);
    let viewport = Viewport {
        physical_position: uvec2(37, 21),
        physical_size: uvec2(201, 163),
        ..default()
    };
    let sub_camera_view = SubCameraView {
        full_size: uvec2(640, 480),
        offset: vec2(200.0, 130.0),
        size: uvec2(320, 240),
    };
    let cases = [
        ("viewport", Some(viewport), None, false),
        ("sub-view", None, Some(sub_camera_view), false),
        ("inverted culling", None, None, true),
    ];
    for (what, viewport, sub_camera_view, invert_culling) in cases {
        let camera = rig.camera;
        let mut camera = rig.world_mut().get_mut::<Camera>(camera).unwrap();
        camera.viewport = viewport;
        camera.sub_camera_view = sub_camera_view;
        camera.invert_culling = invert_culling;
        rig.assert_like_bevy(what);
    }
    let orthographic = OrthographicProjection {
        scale: 0.015,
        ..OrthographicProjection::default_3d()
    };
    rig.set(Projection::Orthographic(orthographic));
    rig.assert_like_bevy("orthographic");
    rig.assert_drew(&entities);
}

#[test]
fn meshes_of_every_kind_of_index_and_side() {
    let mut rig = Rig::new(320, 240);
    rig.look(vec3(0.5, 1.0, 6.0), Vec3::ZERO)
        .light_from(vec3(1.0, 2.0, 3.0));
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    let cone = || Cone::default().mesh().build();

    let mut short_indices = cone();
    let indices = short_indices
        .indices()
        .unwrap()
        .iter()
        .map(|index| index as u16)
        .collect();
    short_indices.insert_indices(Indices::U16(indices));
    let mut render_world_only = cone();
    render_world_only.asset_usage = bevy::asset::RenderAssetUsages::RENDER_WORLD;
    let ribbon =
        Vec::from_iter((0..10).map(|n| vec3((n / 2) as f32 * 0.3, (1 - n % 2) as f32 * 0.6, 0.0)));
    let strip = mesh_of(PrimitiveTopology::TriangleStrip, ribbon)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; 10]);
    let inside_out = StandardMaterial {
        cull_mode: Some(Face::Front),
        ..default()
    };
    let entities = [
        rig.spawn(short_indices, Color::WHITE, at(-2.0, 1.0)),
        rig.spawn(
            cone().with_duplicated_vertices(),
            Color::WHITE,
            at(-0.7, 1.0),
        ),
        rig.spawn(render_world_only, Color::WHITE, at(0.7, 1.0)),
        rig.spawn(strip, Color::WHITE, at(1.5, 0.7)),
        rig.spawn(Cuboid::default(), inside_out, at(-2.0, -1.0)),
        rig.spawn(
            cone(),
            Color::WHITE,
            at(-0.7, -1.0).with_scale(vec3(-1.0, 1.0, 1.0)),
        ),
        rig.spawn(
            Circle::new(0.5),
            two_sided(Color::WHITE),
            at(0.7, -1.0).with_rotation(Quat::from_rotation_y(3.0)),
        ),
    ];
    rig.spawn(
        cone(),
        Color::WHITE,
        (at(2.0, -1.0), RenderLayers::layer(1)),
    );
    rig.spawn(cone(), Color::WHITE, (at(0.0, 0.0), Visibility::Hidden));
    rig.assert_like_bevy("meshes");
    rig.assert_drew(&entities);
}

#[test]
fn hundreds_of_materials_with_and_without_bindless_textures() {
    for mut rig in [Rig::new(320, 240), Rig::on_least_adapter(320, 240)] {
        rig.look(vec3(0.0, 0.0, 16.0), Vec3::ZERO)
            .light_from(Vec3::ONE);
        let texture = wavy_texture(&mut rig);
        let entities = Vec::from_iter((0..300).map(|n| {
            let material = StandardMaterial {
                base_color_texture: (n % 2 == 0).then(|| texture.clone()),
                ..Color::hsl(n as f32 * 37.0 % 360.0, 0.8, 0.6).into()
            };
            let place = vec3((n % 20) as f32 - 9.5, (n / 20) as f32 - 7.0, 0.0) * 0.8;
            rig.spawn(
                Cuboid::from_length(0.6),
                material,
                Transform::from_translation(place),
            )
        }));
        rig.set(Msaa::Sample4).assert_like_bevy("materials");
        rig.assert_drew(&entities);
    }
}
