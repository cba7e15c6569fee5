//! A cube, drawn by Glassbox. Press F12 for the inspector.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins))
        .add_systems(Startup, setup)
        .run();
}

pub(crate) fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let eye = Transform::from_xyz(1.8, 1.4, 2.6).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Glassbox::default(), eye));

    let sun = Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight::default(), sun));

    let orange = StandardMaterial::from(Color::srgb(0.6, 0.25, 0.1));
    commands.spawn((
        Name::new("Cube"),
        Mesh3d(assets.add(Cuboid::default().into())),
        MeshMaterial3d(assets.add(orange)),
    ));
}
