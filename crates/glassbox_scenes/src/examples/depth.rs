//! What the depth buffer solves that no drawing order can, and how it fails when short of bits.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Each bar lies over the next, so no order draws them right: keep the last \
    fragment to see. The signs are all alike, but 12 bits of depth cannot tell the far ones' gold from the \
    board behind it. Add bits, or move the near plane out.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    // A step of the buffer is about distance² / (near * 2^bits) long: 0.01 at 5, and 0.2 at 20.
    let lens = Lens::FieldOfView {
        fov: 40_f32.to_radians(),
        near: 0.5,
        far: 26.0,
    };
    let coarse = Depth {
        format: DepthFormat::Bits(12),
        direction: DepthDirection::Forward,
        ..default()
    };
    props
        .camera_and_sun(lens, Transform::from_xyz(0.0, 1.6, 13.0))?
        .insert((coarse, Msaa::Off, Shading::Lambert));
    props.floor(14, 20);

    for (n, (name, color)) in (0..).zip([("Coral", CORAL), ("Teal", TEAL), ("Violet", VIOLET)]) {
        // One end of each leans towards the eye, and the other away.
        let side = Transform::from_xyz(0.0, -0.45, 0.0).with_rotation(Quat::from_rotation_y(0.2));
        let around = Transform::from_xyz(-1.5, 1.4, 7.5)
            .with_rotation(Quat::from_rotation_z(n as f32 * TAU / 3.0));
        props
            .mesh(&format!("{name} bar"), Cuboid::new(2.4, 0.28, 0.12), color)
            .insert(around * side);
    }

    let mut farthest = None;
    for (x, z) in [(3.6, 5.5), (2.8, 3.0), (1.9, -1.0), (0.0, -7.0)] {
        let place = Transform::from_xyz(x, 1.3, z).with_rotation(Quat::from_rotation_y(-0.8));
        let name = format!("Sign, {} away", 13.0 - z);
        farthest = Some(props.unlit(&name, (sign(), place), Color::WHITE).id());
    }

    *inspector = Inspector {
        open: true,
        stage: Stage::Depth,
        selection: farthest.map(Selection::of),
        pixel: props.middle_pixel(),
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

/// A gold diamond, 0.04 in front of a board. The board is listed later, so it wins any tie.
fn sign() -> Primitive {
    let diamond = [[0.8, 0.0], [0.0, 1.1], [-0.8, 0.0], [0.0, -1.1]];
    let board = [[0.9, -1.3], [0.9, 1.3], [-0.9, 1.3], [-0.9, -1.3]];
    let halves =
        |corners: [[f32; 2]; 4], z| [0, 1, 2, 0, 2, 3].map(|n| Vec2::from(corners[n]).extend(z));
    let points = [halves(diamond, 0.04), halves(board, 0.0)];
    Primitive::new(Topology::Triangles, points.concat()).with_colors([[GOLD; 6], [SKY; 6]].concat())
}
