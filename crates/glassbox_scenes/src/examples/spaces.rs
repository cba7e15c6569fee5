//! One vertex's way from its mesh to a pixel: model, world, view, clip, NDC, screen and window space.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "These three houses are the same size. Drag the slider from model to window \
    space: at NDC, the divide by w turns the frustum into a box and shrinks the far house. Click \
    any corner to follow its numbers.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    // Near and far hug the floor, so that the scene fills NDC from front to back.
    let lens = Lens::FieldOfView {
        fov: 42_f32.to_radians(),
        near: 4.0,
        far: 11.0,
    };
    let eye = Transform::from_xyz(0.0, 3.0, 7.0).looking_at(0.3 * Vec3::Y, Vec3::Y);
    props.camera_and_sun(lens, eye)?;
    props.floor(6, 6);

    let near_house = spawn_house(&mut props, "Near house", vec2(-1.7, 1.7), CORAL);
    spawn_house(&mut props, "Middle house", vec2(1.8, 0.0), TEAL);
    spawn_house(&mut props, "Far house", vec2(-0.1, -2.0), SKY);

    *inspector = Inspector {
        open: true,
        stage: Stage::Vertex,
        selection: Some(Selection::of(near_house)),
        space: Space::World,
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

/// The walls are a unit cube, so that each corner is ±0.5 in model space.
fn spawn_house(props: &mut Props, name: &str, plot: Vec2, roof_color: Color) -> Entity {
    let place = Transform::from_xyz(plot.x, 0.5, plot.y).with_rotation(Quat::from_rotation_y(-0.4));
    let house = props
        .mesh(name, Cuboid::default(), CREAM)
        .insert(place)
        .id();

    let gable = Triangle2d::new(vec2(-0.6, 0.5), vec2(0.6, 0.5), vec2(0.0, 1.1));
    props
        .mesh(
            &format!("{name}: roof"),
            Extrusion::new(gable, 1.15),
            roof_color,
        )
        .insert(ChildOf(house));
    props
        .mesh(
            &format!("{name}: door"),
            Cuboid::new(0.28, 0.6, 0.04),
            roof_color,
        )
        .insert((ChildOf(house), Transform::from_xyz(0.18, -0.2, 0.5)));
    house
}
