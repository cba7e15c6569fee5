//! One colonnade through four lenses. Keys 1 to 4 choose a field of view, an off-centre frustum,
//! an orthographic box or an isometric view.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const KEYS: &str = "Keys: 1 field of view, 2 off-centre, 3 orthographic, 4 isometric.";

/// The middle of the colonnade. Every eye is about 8 units from it, so near and far suit them all.
const CENTRE: Vec3 = vec3(0.0, 1.2, 0.0);
const NEAR: f32 = 3.5;
const FAR: f32 = 13.0;

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup)
        // A digit typed into one of the inspector's fields is not for us.
        .add_systems(
            Update,
            switch_lens.run_if(|egui: If<Res<EguiWantsInput>>| !egui.wants_any_keyboard_input()),
        );
}

struct Shot {
    lens: Lens,
    eye: Transform,
    lesson: &'static str,
}

impl Shot {
    fn field_of_view() -> Self {
        Self {
            lens: Lens::FieldOfView {
                fov: 45_f32.to_radians(),
                near: NEAR,
                far: FAR,
            },
            eye: Transform::from_translation(CENTRE + 8.0 * Vec3::Z),
            lesson: "Field of view: w is the distance, so far columns shrink and parallel lines \
                meet in the middle. Slide to NDC to see it happen.",
        }
    }

    fn off_centre(aspect: f32) -> Self {
        Self {
            lens: Lens::Frustum(planes(vec2(-1.15, -0.85), 1.6, aspect)),
            eye: Transform::from_translation(CENTRE + vec3(2.0, 1.4, 8.0)),
            lesson: "Off-centre frustum: the eye has moved up and right without turning. The \
                vanishing point moves with it, and the columns stay upright.",
        }
    }

    fn orthographic(aspect: f32) -> Self {
        Self {
            lens: Lens::Orthographic(planes(Vec2::ZERO, 2.6, aspect)),
            eye: Transform::from_translation(CENTRE + vec3(2.2, 1.8, 7.5))
                .looking_at(CENTRE, Vec3::Y),
            lesson: "Orthographic: the frustum is a box and w stays 1. Near and far columns are \
                the same size, and parallel lines stay parallel.",
        }
    }

    fn isometric() -> Self {
        let rotation = Lens::isometric_rotation();
        Self {
            lens: Lens::Isometric {
                height: 7.5,
                near: NEAR,
                far: FAR,
            },
            eye: Transform::from_translation(CENTRE + rotation * (8.0 * Vec3::Z))
                .with_rotation(rotation),
            lesson: "Isometric: orthographic, looking down a cube's diagonal. The three axes are \
                120° apart on the screen, and equally shortened.",
        }
    }

    fn caption(&self) -> Option<String> {
        Some(format!("{} {KEYS}", self.lesson))
    }
}

/// The six numbers, from a rectangle on the near plane.
fn planes(centre: Vec2, half_height: f32, aspect: f32) -> Planes {
    Planes {
        left: centre.x - half_height * aspect,
        right: centre.x + half_height * aspect,
        bottom: centre.y - half_height,
        top: centre.y + half_height,
        near: NEAR,
        far: FAR,
    }
}

fn switch_lens(
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(&Camera, &mut Projection, &mut Transform), With<Eye>>,
    mut inspector: ResMut<Inspector>,
) -> Result {
    let (camera, mut projection, mut eye) = camera.into_inner();
    let size = camera.logical_viewport_size().unwrap_or(Vec2::ONE);
    for key in keys.get_just_pressed() {
        let shot = match key {
            KeyCode::Digit1 => Shot::field_of_view(),
            KeyCode::Digit2 => Shot::off_centre(size.x / size.y),
            KeyCode::Digit3 => Shot::orthographic(size.x / size.y),
            KeyCode::Digit4 => Shot::isometric(),
            _ => continue,
        };
        *projection = shot.lens.projection()?;
        *eye = shot.eye;
        inspector.caption = shot.caption();
    }
    Ok(())
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let shot = Shot::field_of_view();
    props.camera_and_sun(shot.lens, shot.eye)?;
    props.floor(4, 8);
    spawn_row(&mut props, "Left", -1.5, TEAL);
    let beam = spawn_row(&mut props, "Right", 1.5, CORAL);
    let ball = ParametricSurface::new(SurfaceShape::Sphere { radius: 0.5 }, uvec2(12, 24));
    props
        .lit("Ball", ball, GOLD)
        .insert(Transform::from_xyz(0.0, 0.5, -1.0));

    *inspector = Inspector {
        open: true,
        stage: Stage::Vertex,
        selection: Some(Selection::of(beam)),
        space: Space::World,
        caption: shot.caption(),
        ..inspector.clone()
    };
    Ok(())
}

/// Five columns under a beam. Returns the beam.
fn spawn_row(props: &mut Props, side: &str, x: f32, beam_color: Color) -> Entity {
    for (number, z) in (1..).zip([3.0, 1.5, 0.0, -1.5, -3.0]) {
        let (radius, height) = (0.16, 2.2);
        let column =
            ParametricSurface::new(SurfaceShape::Cylinder { radius, height }, uvec2(1, 12));
        props
            .lit(&format!("{side} column {number}"), column, CREAM)
            .insert(Transform::from_xyz(x, 1.1, z));
    }
    props
        .mesh(
            &format!("{side} beam"),
            Cuboid::new(0.5, 0.24, 6.8),
            beam_color,
        )
        .insert(Transform::from_xyz(x, 2.32, 0.0))
        .id()
}
