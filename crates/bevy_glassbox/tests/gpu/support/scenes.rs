use super::{Rig, random_vec3, triangles, two_sided};
use bevy::{
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};

/// Triangles of every size around the camera: many cross the near plane, reach behind the eye or
/// run far off screen. Among them are dense spheres, and a floor that reaches the horizon.
pub fn jumble(rig: &mut Rig, seed: u64) -> Vec<Entity> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut entities = Vec::new();
    for (count, size, spread) in [
        (3000, 0.08, 4.0),
        (300, 0.5, 5.0),
        (12, 2.5, 5.0),
        (30, 0.04, 0.15),
    ] {
        let corners = (0..count).flat_map(|_| {
            let center = random_vec3(&mut rng) * spread;
            [(); 3].map(|()| center + random_vec3(&mut rng) * size)
        });
        entities.push(rig.spawn(triangles(corners), two_sided(Color::WHITE), ()));
    }
    for _ in 0..6 {
        let place = Transform::from_translation(random_vec3(&mut rng) * 2.5 + Vec3::NEG_Z * 4.0);
        entities.push(rig.spawn(Sphere::new(0.7).mesh().uv(96, 48), Color::WHITE, place));
    }
    let floor = Plane3d::new(Vec3::Y, Vec2::splat(500.0));
    entities.push(rig.spawn(floor, Color::WHITE, Transform::from_xyz(0.0, -1.7, 0.0)));
    entities
}

/// A repeating texture with every mip level in another tint, so that a wrong level shows.
pub fn mipmapped_texture(rig: &mut Rig) -> Handle<Image> {
    const LEVELS: u32 = 8;
    let size = UVec2::splat(1 << (LEVELS - 1));
    let mut image = Image::new_uninit(
        size.to_extents(),
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        default(),
    );
    let texels = (0..LEVELS).flat_map(|level| {
        let side = size.x >> level;
        (0..side * side).flat_map(move |n| {
            let is_dark = (n % side * 4 / side + n / side * 4 / side) % 2 == 1;
            Color::hsl(level as f32 * 45.0, 0.6, if is_dark { 0.35 } else { 0.65 })
                .to_srgba()
                .to_u8_array()
        })
    });
    image.data = Some(texels.collect());
    image.texture_descriptor.mip_level_count = LEVELS;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    rig.world_mut().add_asset(image)
}

/// Smooth waves, as linear data: a normal map, or metalness, roughness and occlusion.
pub fn wavy_texture(rig: &mut Rig) -> Handle<Image> {
    let texels = (0..64 * 64).flat_map(|n| {
        let wave = |along: u32| {
            (128.0 + 60.0 * ops::sin(along as f32 * std::f32::consts::TAU / 32.0)) as u8
        };
        [wave(n % 64), wave(n / 64), 220, 255]
    });
    let size = UVec2::splat(64).to_extents();
    let image = Image::new(
        size,
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8Unorm,
        default(),
    );
    rig.world_mut().add_asset(image)
}

/// A lit still life of plain, textured and normal-mapped things on a mipmapped floor that passes
/// under the camera.
pub fn still_life(rig: &mut Rig) -> Vec<Entity> {
    rig.look(vec3(0.4, 1.3, 4.0), vec3(0.0, 0.5, 0.0));
    rig.light_from(vec3(1.0, 2.0, 1.5));
    rig.world_mut()
        .spawn((PointLight::default(), Transform::from_xyz(-2.0, 3.0, 2.0)));

    let (mipmapped, wavy) = (mipmapped_texture(rig), wavy_texture(rig));
    let floor = StandardMaterial {
        base_color_texture: Some(mipmapped.clone()),
        uv_transform: bevy::math::Affine2::from_scale_angle_translation(
            vec2(9.0, 6.0),
            0.4,
            vec2(0.1, 0.3),
        ),
        ..default()
    };
    let bumpy = StandardMaterial {
        normal_map_texture: Some(wavy.clone()),
        metallic_roughness_texture: Some(wavy.clone()),
        occlusion_texture: Some(wavy),
        emissive_texture: Some(mipmapped),
        emissive: LinearRgba::gray(0.1),
        metallic: 0.6,
        perceptual_roughness: 0.9,
        ..Color::srgb(0.8, 0.7, 0.3).into()
    };
    let with_tangents = Torus::default()
        .mesh()
        .build()
        .with_generated_tangents()
        .unwrap();
    let squashed = Transform::from_xyz(1.3, 0.6, 0.0)
        .with_rotation(Quat::from_rotation_x(1.0))
        .with_scale(vec3(0.6, 1.2, 0.8));
    let cube = Cuboid::default().mesh().build();
    let tints = (0..cube.count_vertices())
        .map(|n| LinearRgba::from(Color::hsl(n as f32 * 50.0, 0.8, 0.6)).to_vec4());
    let tinted = cube.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(tints));
    vec![
        rig.spawn(Plane3d::new(Vec3::Y, Vec2::splat(12.0)), floor, ()),
        rig.spawn(with_tangents, bumpy, squashed),
        rig.spawn(
            Sphere::new(0.6).mesh().uv(128, 64),
            Color::srgb(0.8, 0.2, 0.2),
            Transform::from_xyz(0.0, 0.5, 0.0),
        ),
        rig.spawn(
            tinted,
            Color::WHITE,
            Transform::from_xyz(-1.0, 0.4, -0.2).with_rotation(Quat::from_rotation_y(0.6)),
        ),
    ]
}
