//! How an example opens on a page of its own, and the cameras that pages are drawn on.

use bevy::{camera::CameraOutputMode, prelude::*, render::render_resource::BlendState};
use bevy_glassbox::inspector::{Inspector, Page};

use super::Choices;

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

/// For the window of an example whose own camera draws into an image.
pub fn blank_camera() -> impl Bundle {
    // With one sample, like the overlays: Bevy gives the 2D cameras of a window one depth buffer.
    (Camera2d, Msaa::Off)
}

/// Gives the example a `page` of its own, and starts on it.
pub fn open_on(page: Page) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let page = Some(world.spawn(page.home()).id());
        world.init_resource::<Choices>();
        let mut inspector = world.resource_mut::<Inspector>();
        (inspector.open, inspector.page) = (true, page);
    }
}
