//! A vertex program and a fragment program of your own. Edit `ripple.wgsl` or `contours.wgsl` in
//! `examples/assets/shaders` while this runs, and save: Bevy's `file_watcher` feature reloads them.

mod common;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use common::*;

const CAPTION: &str = "This mesh is flat: ripple.wgsl lifts its vertices, and contours.wgsl colours \
    it by height. Drag the parameters under Program, or edit either file in examples/assets/shaders \
    and save. A mistake shows at its line while the last good program draws on.";

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut props: Props, assets: Res<AssetServer>, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 38_f32.to_radians(),
        near: 3.0,
        far: 12.0,
    };
    let eye = Transform::from_xyz(4.4, 4.2, 5.5).looking_at(-0.9 * Vec3::Y, Vec3::Y);
    let programs = Programs {
        vertex: Some(Program::Asset(assets.load("shaders/ripple.wgsl"))),
        fragment: Some(Program::Asset(assets.load("shaders/contours.wgsl"))),
        // The waves' height, closeness and speed, and the number of contours.
        parameters: vec4(0.6, 0.5, 0.3, 0.4),
    };
    props
        .camera_and_sun(lens, eye)?
        .insert((programs, Shading::BlinnPhong));

    let sheet = Plane3d::default().mesh().size(5.5, 5.5).subdivisions(79);
    let sheet = props.mesh("Sheet", sheet, Color::WHITE).id();

    *inspector = Inspector {
        open: true,
        stage: Stage::Vertex,
        selection: Some(Selection {
            // Near the middle, where it moves most.
            triangle: 2 * (40 * 80 + 40),
            ..Selection::of(sheet)
        }),
        space: Space::World,
        caption: Some(CAPTION.into()),
        ..default()
    };
    Ok(())
}
