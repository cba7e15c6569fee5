//! The box, and the camera that draws it into an image.

use super::style;
use bevy::{
    asset::RenderAssetUsages,
    camera::RenderTarget,
    core_pipeline::tonemapping::Tonemapping,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui::TextureId};
use bevy_glassbox::{prelude::*, probe::Picture};
use std::f32::consts::FRAC_PI_2;

/// The picture's width and height.
pub const PIXELS: u32 = 512;
pub const HOME: Vec3 = Vec3::new(0.0, 0.0, -4.0);

/// The front face, then the back one.
pub const CORNERS: [Vec3; 8] = [
    vec3(-1.0, -1.0, 1.0),
    vec3(1.0, -1.0, 1.0),
    vec3(1.0, 1.0, 1.0),
    vec3(-1.0, 1.0, 1.0),
    vec3(-1.0, -1.0, -1.0),
    vec3(1.0, -1.0, -1.0),
    vec3(1.0, 1.0, -1.0),
    vec3(-1.0, 1.0, -1.0),
];

#[derive(Component)]
pub struct TheBox;

/// On the camera: its image, as egui knows it.
#[derive(Component)]
pub struct Canvas(pub TextureId);

/// Pairs of places in [`CORNERS`].
pub fn edges() -> impl Iterator<Item = [usize; 2]> {
    (0..4).flat_map(|corner| {
        let next = (corner + 1) % 4;
        [[corner, next], [corner + 4, next + 4], [corner, corner + 4]]
    })
}

pub fn spawn(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut textures: ResMut<EguiUserTextures>,
) -> Result {
    let image = images.add(Picture::image(UVec2::splat(PIXELS)));
    let lens = Lens::FieldOfView {
        fov: FRAC_PI_2,
        near: 1.0,
        far: f32::INFINITY,
    };
    commands.spawn((
        Name::new("Eye"),
        Camera3d::default(),
        Glassbox::default(),
        Camera {
            order: -1,
            clear_color: style::color(style::BACKDROP).into(),
            ..default()
        },
        lens.projection()?,
        Tonemapping::None,
        Canvas(textures.add_image(EguiTextureHandle::Weak(image.id()))),
        RenderTarget::Image(image.into()),
    ));

    let corners_as = |topology| {
        Mesh::new(topology, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, CORNERS.to_vec())
    };
    let indices = Indices::U32(edges().flatten().map(|corner| corner as u32).collect());
    let lines = corners_as(PrimitiveTopology::LineList).with_inserted_indices(indices);
    let mut unlit = |base_color| {
        MeshMaterial3d(materials.add(StandardMaterial {
            base_color,
            unlit: true,
            ..default()
        }))
    };
    commands.spawn((
        Name::new("Edges"),
        TheBox,
        Mesh3d(meshes.add(lines)),
        unlit(style::color(style::ACCENT)),
        LineWidth(2.0),
        Transform::from_translation(HOME),
        children![(
            Name::new("Corners"),
            Mesh3d(meshes.add(corners_as(PrimitiveTopology::PointList))),
            unlit(Color::WHITE),
            PointRadius(4.0),
        )],
    ));
    Ok(())
}
