use bevy::{camera::CameraOutputMode, prelude::*, render::render_resource::BlendState};

/// A camera for the inspector to draw on, through which those of a lower `order` show.
pub fn overlay_camera(order: isize) -> impl Bundle {
    let camera = Camera {
        order,
        clear_color: Color::NONE.into(),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::Default,
        },
        ..default()
    };
    (Camera2d, camera, Msaa::Off)
}
