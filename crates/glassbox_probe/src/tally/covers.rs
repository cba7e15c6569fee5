//! What later cameras paint over.

use bevy::{
    camera::CameraOutputMode,
    prelude::*,
    render::{
        camera::{ExtractedCamera, SortedCameras},
        render_resource::BlendState,
        sync_world::MainEntity,
    },
};

/// The cameras that clear pixels of `camera`'s target after it has drawn, and which pixels.
pub(super) fn of(world: &World, camera: Entity) -> Vec<(Entity, URect)> {
    let sorted = world.resource::<SortedCameras>().0.iter();
    let mut cameras = sorted.filter_map(|sorted| {
        let main = world.get::<MainEntity>(sorted.entity)?.id();
        Some((main, world.get::<ExtractedCamera>(sorted.entity)?))
    });
    let Some((_, own)) = cameras.find(|(entity, _)| *entity == camera) else {
        return Vec::new();
    };
    let covers = cameras.filter_map(|(entity, later)| {
        let color = match later.clear_color {
            ClearColorConfig::Default => world.resource::<ClearColor>().0,
            ClearColorConfig::Custom(color) => color,
            ClearColorConfig::None => return None,
        };
        let CameraOutputMode::Write { blend_state, .. } = later.output_mode else {
            return None;
        };
        let replaces = blend_state
            .is_none_or(|it| [BlendState::ALPHA_BLENDING, BlendState::REPLACE].contains(&it));
        let corner = later
            .viewport
            .as_ref()
            .map_or(UVec2::ZERO, |it| it.physical_position);
        let rect = URect::from_corners(corner, corner + later.physical_viewport_size?);
        (later.target == own.target && replaces && color.is_fully_opaque())
            .then_some((entity, rect))
    });
    covers.collect()
}
