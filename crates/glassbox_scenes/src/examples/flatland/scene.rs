//! Flatland as a 3D scene: a wall for each edge, and a camera with one row of pixels.

use super::{
    land::{Eye, Land, Pose, Shape, in_space},
    style,
};
use crate::Choices;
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
    choices: Res<Choices>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut textures: ResMut<EguiUserTextures>,
) {
    let mut land = Land::default();
    let chosen = choices.get("pixels").filter(|it| Eye::PIXELS.contains(it));
    let pixels = chosen.unwrap_or(land.eye.pixels);
    land.eye.pixels = pixels;
    let image = images.add(row_of(pixels));
    let texture = textures.add_image(EguiTextureHandle::Weak(image.id()));
    commands.spawn((
        Name::new("Eye"),
        land.clone(),
        Camera3d::default(),
        Glassbox::default(),
        Probe::<Pixels>::default(),
        Camera {
            order: -1,
            clear_color: style::color(style::BACKDROP).into(),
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

/// Makes the 3D scene match the [`Land`].
pub fn place(
    camera: Single<(&Land, &mut Transform, &mut Projection, &mut Screen), Without<Walls>>,
    mut walls: Query<(&Walls, &mut Transform)>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let (land, mut transform, mut projection, mut screen) = camera.into_inner();
    for (walls, mut transform) in &mut walls {
        transform.set_if_neq(land.shapes[walls.0].pose.transform());
    }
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

/// And the other way round, for what is changed in the stages or by a tour.
pub fn follow_edits(
    camera: Single<(&mut Land, &Transform, Ref<Projection>)>,
    walls: Query<(&Walls, &Transform)>,
) {
    let (mut land, transform, projection) = camera.into_inner();
    let follow = |pose: &mut Pose, transform: &Transform| {
        if pose.transform() != *transform {
            *pose = Pose::of(transform);
        }
    };
    for (walls, transform) in walls {
        follow(&mut land.shapes[walls.0].pose, transform);
    }
    let eye = &mut land.eye;
    follow(&mut eye.pose, transform);
    if projection.is_changed()
        && let Ok(expected) = eye.projection()
        && Lens::of(&expected) != Lens::of(&projection)
        && let Some(Lens::Frustum(planes)) = Lens::of(&projection)
    {
        (eye.near, eye.far) = (planes.near, planes.far);
        eye.field_of_view = 2.0 * (planes.right / planes.near).atan().to_degrees();
    }
}
