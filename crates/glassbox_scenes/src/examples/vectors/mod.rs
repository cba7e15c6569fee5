//! Two vectors to drag: their lengths, the angle between them, and their dot and cross products.
//!
//! Each vector is the translation of an entity, `a` or `b`. The arrows are drawn in immediate mode.

mod arrows;
mod page;
mod pair;
mod panel;

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_glassbox::{inspector::Page, prelude::*};

use crate::kit::{pages, props::*};
use pair::Pair;

/// The name and colour of each vector.
const VECTORS: [(&str, Color); 2] = [("a", GOLD), ("b", TEAL)];
const CROSS: Color = VIOLET;

/// The tip of the vector at this place in [`VECTORS`].
#[derive(Component)]
struct Tip(usize);

/// The parent of the tips. It is mirrored in z while the axes are left-handed.
#[derive(Component)]
struct Axes;

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup)
        .add_systems(Update, arrows::draw);
}

fn setup(mut props: Props) -> Result {
    let lens = Lens::FieldOfView {
        fov: 41_f32.to_radians(),
        near: 4.0,
        far: 22.0,
    };
    // To one side, so that the origin is in the middle of what the panel leaves.
    let eye = Transform::from_xyz(5.0, 3.4, 10.4).looking_at(Vec3::ZERO, Vec3::Y);
    let eye = eye * Transform::from_xyz(2.4, 0.2, 0.0);
    props.camera_and_sun(lens, eye)?.insert(Tonemapping::None);

    let axes = (Name::new("Axes"), Axes, Transform::IDENTITY);
    let axes = props.commands.spawn((axes, Visibility::default())).id();
    for (place, ((name, color), vector)) in VECTORS.into_iter().zip(Pair::START.0).enumerate() {
        let dot = (
            Primitive::new(Topology::Points, [Vec3::ZERO]),
            PointRadius(4.0),
        );
        let tip = (Tip(place), Transform::from_translation(vector));
        props.unlit(name, (dot, tip, ChildOf(axes)), color);
    }

    let tooltip = "Drag two vectors, and read their products.";
    (props.commands).queue(pages::open_on(Page::new("Vectors", tooltip, page::show)));
    Ok(())
}
