//! A vertex program and a fragment program of your own.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "This mesh is flat: a vertex program lifts it, and a fragment program colours \
    it by height. Open Program here, or Code in Shade, and drag the parameters or edit the text. \
    A mistake shows at its line while the last good program draws on.";

/// The folder that holds `shaders/ripple.wgsl` and `shaders/contours.wgsl`, where this was built.
pub const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

const RIPPLE: &str = include_str!("../../assets/shaders/ripple.wgsl");
const CONTOURS: &str = include_str!("../../assets/shaders/contours.wgsl");

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 38_f32.to_radians(),
        near: 3.0,
        far: 12.0,
    };
    let eye = Transform::from_xyz(4.4, 4.2, 5.5).looking_at(-0.9 * Vec3::Y, Vec3::Y);
    let programs = Programs {
        vertex: Some(Program::Text(RIPPLE.into())),
        fragment: Some(Program::Text(CONTOURS.into())),
        // The waves' height, closeness and speed, and the number of contours.
        parameters: vec4(0.6, 0.5, 0.3, 0.4),
    };
    props
        .camera_and_sun(lens, eye)?
        .insert((programs, Shading::BlinnPhong));

    let size = Vec2::splat(5.5);
    let sheet = ParametricSurface::new(SurfaceShape::Plane { size }, UVec2::splat(80));
    let sheet = props.lit("Sheet", sheet, Color::WHITE).id();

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
        ..inspector.clone()
    };
    Ok(())
}
