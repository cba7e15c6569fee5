//! Flatland as a 3D scene: a wall for each edge, and a camera with one row of pixels.

use crate::land::{Land, Shape, in_space};
use bevy::{
    asset::RenderAssetUsages,
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    image::ImageSampler,
    mesh::PrimitiveTopology,
    prelude::*,
};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui::TextureId};
use bevy_glassbox::{prelude::*, probe::Picture};

/// The walls of the shape at this place in [`Land::shapes`].
#[derive(Component)]
pub struct Walls(pub usize);

/// On the camera: what it draws into.
#[derive(Component)]
pub struct Screen {
    image: Handle<Image>,
    pub texture: TextureId,
    pub pixels: u32,
}

pub fn spawn(
    mut commands: Commands,
    land: Res<Land>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut textures: ResMut<EguiUserTextures>,
) {
    let pixels = land.eye.pixels;
    let image = images.add(row_of(pixels));
    let texture = textures.add_image(EguiTextureHandle::Weak(image.id()));
    commands.spawn((
        Name::new("Eye"),
        Camera3d::default(),
        Glassbox::default(),
        Probe::<Pixels>::default(),
        Camera {
            order: -1,
            clear_color: Color::srgb_u8(0x12, 0x14, 0x19).into(),
            ..default()
        },
        RenderTarget::Image(image.clone().into()),
        Screen {
            image,
            texture,
            pixels,
        },
        // One ray to a pixel, and the walls' own colours.
        (Msaa::Off, Tonemapping::None, DebandDither::Disabled),
    ));

    // Both sides are drawn, as the eye may be dragged into a shape.
    let material = materials.add(StandardMaterial {
        unlit: true,
        cull_mode: None,
        ..default()
    });
    for (index, shape) in land.shapes.iter().enumerate() {
        commands.spawn((
            Name::new(shape.name),
            Walls(index),
            Mesh3d(meshes.add(walls(shape))),
            MeshMaterial3d(material.clone()),
        ));
    }
}

fn row_of(pixels: u32) -> Image {
    Image {
        sampler: ImageSampler::nearest(),
        ..Picture::image(uvec2(pixels, 1))
    }
}

fn walls(shape: &Shape) -> Mesh {
    let (mut positions, mut colors) = (Vec::new(), Vec::new());
    for (ends, color) in shape.edges() {
        let [from, to] = ends.map(in_space);
        let up = 0.5 * Vec3::Y;
        positions.extend([from - up, to - up, to + up, from - up, to + up, from + up]);
        colors.extend([LinearRgba::from(color).to_f32_array(); 6]);
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    .with_computed_flat_normals()
}

pub fn place_walls(land: Res<Land>, mut walls: Query<(&Walls, &mut Transform)>) {
    for (walls, mut transform) in &mut walls {
        transform.set_if_neq(land.shapes[walls.0].pose.transform());
    }
}

pub fn aim_camera(
    land: Res<Land>,
    camera: Single<(&mut Transform, &mut Projection, &mut Screen)>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let (mut transform, mut projection, mut screen) = camera.into_inner();
    *transform = land.eye.pose.transform();
    // The page says why a lens is impossible; the last good one stays.
    if let Ok(possible) = land.eye.projection() {
        *projection = possible;
    }
    if screen.pixels != land.eye.pixels {
        screen.pixels = land.eye.pixels;
        images.insert(&screen.image, row_of(screen.pixels))?;
        // Makes Bevy read the new size in this frame rather than the next.
        projection.set_changed();
    }
    Ok(())
}
