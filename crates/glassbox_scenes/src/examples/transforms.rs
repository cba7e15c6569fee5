//! Transforms as lists of steps: their order, a shear, a mirror and a hierarchy.
//!
//! The shape is an F because it has no symmetry: every turn and flip of it looks different.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Each outline shows an F before its steps. Top: the same turn and move, in \
    two orders; reorder one and it matches the other. Bottom: a shear, a mirror, and a parent whose \
    steps carry its children.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 40_f32.to_radians(),
        near: 5.5,
        far: 9.0,
    };
    let eye = Transform::from_xyz(1.2, 1.0, 7.0).looking_at(Vec3::ZERO, Vec3::Y);
    props.camera_and_sun(lens, eye)?;

    let mut exhibit = |name, steps: &[Step], color, place| {
        let origin = spawn_origin(&mut props, name, place);
        spawn_letter(&mut props, name, steps, color, origin)
    };
    let turn = Step::Rotate {
        axis: Vec3::Z,
        angle: FRAC_PI_4,
    };
    let shift = Step::Translate(1.4 * Vec3::X);
    let first = exhibit("Turn, then move", &[turn, shift], CORAL, vec2(-2.8, 0.1));
    exhibit("Move, then turn", &[shift, turn], GOLD, vec2(1.0, 0.1));

    let shear = Step::Shear {
        xy: 0.8,
        xz: 0.0,
        yx: 0.0,
        yz: 0.0,
        zx: 0.0,
        zy: 0.0,
    };
    exhibit("Shear", &[shear], TEAL, vec2(-3.8, -1.9));
    let mirror = Step::Reflect { normal: Vec3::X };
    exhibit("Mirror", &[mirror], SKY, vec2(-0.7, -1.9));

    // The child and grandchild have equal steps, which pile up on those of their ancestors.
    let lean = Step::Rotate {
        axis: Vec3::Z,
        angle: -0.3,
    };
    let parent = exhibit("Parent", &[lean], VIOLET, vec2(1.8, -1.9));
    let perch = [
        Step::Scale(Vec3::splat(0.65)),
        lean,
        Step::Translate(vec3(0.7, 0.8, 0.0)),
    ];
    let child = spawn_letter(&mut props, "Child", &perch, VIOLET.lighter(0.1), parent);
    spawn_letter(&mut props, "Grandchild", &perch, VIOLET.lighter(0.2), child);

    *inspector = Inspector {
        open: true,
        stage: Stage::Vertex,
        selection: Some(Selection::of(first)),
        space: Space::World,
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

/// A solid F, one unit tall, with its foot at the origin.
fn spawn_letter(
    props: &mut Props,
    name: &str,
    steps: &[Step],
    color: Color,
    parent: Entity,
) -> Entity {
    let bar = |min: Vec2, max: Vec2| {
        let centre = min.midpoint(max).extend(-0.13);
        Mesh::from(Cuboid::from_size((max - min).extend(0.24))).translated_by(centre)
    };
    let mut letter = bar(vec2(0.2, 0.8), vec2(0.7, 1.0));
    for other in [
        bar(vec2(0.2, 0.4), vec2(0.5, 0.6)),
        bar(Vec2::ZERO, vec2(0.2, 1.0)),
    ] {
        letter
            .merge(&other)
            .expect("cuboids have the same attributes");
    }
    let steps = TransformSteps(steps.to_vec());
    props
        .mesh(name, letter, color)
        .insert((steps, ChildOf(parent)))
        .id()
}

/// The x and y axes that the steps work in, and the outline of an F with no steps.
fn spawn_origin(props: &mut Props, name: &str, place: Vec2) -> Entity {
    let axes = Primitive::new(
        Topology::LineStrip,
        [1.6 * Vec3::X, Vec3::ZERO, 1.4 * Vec3::Y],
    );
    let place = Transform::from_translation(place.extend(0.0));
    let origin = props
        .unlit(
            &format!("Axes: {name}"),
            (axes, LineWidth(2.0), place),
            SLATE,
        )
        .id();

    let x = [0.0, 0.2, 0.2, 0.5, 0.5, 0.2, 0.2, 0.7, 0.7, 0.0];
    let y = [0.0, 0.0, 0.4, 0.4, 0.6, 0.6, 0.8, 0.8, 1.0, 1.0];
    let corners = x.into_iter().zip(y).map(|(x, y)| vec3(x, y, 0.01));
    let outline = Primitive::new(Topology::LineLoop, corners);
    props.unlit(
        &format!("Outline: {name}"),
        (outline, LineWidth(2.0), ChildOf(origin)),
        CREAM,
    );
    origin
}
