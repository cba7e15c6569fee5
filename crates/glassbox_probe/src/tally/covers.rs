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

/// The cameras that clear part of `camera`'s viewport after it has drawn, and which pixels of the
/// target they clear.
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
        let rect = viewport_of(later)?;
        let overlaps = later.target == own.target && !rect.intersect(viewport_of(own)?).is_empty();
        (overlaps && replaces && color.is_fully_opaque()).then_some((entity, rect))
    });
    covers.collect()
}

fn viewport_of(camera: &ExtractedCamera) -> Option<URect> {
    let corner = (camera.viewport.as_ref()).map_or(UVec2::ZERO, |it| it.physical_position);
    Some(URect::from_corners(
        corner,
        corner + camera.physical_viewport_size?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::{
        camera::Viewport, core_pipeline::Core3d, ecs::schedule::ScheduleLabel,
        render::camera::SortedCamera,
    };

    /// One that draws after all the others. Gives its entity in the main world.
    fn add_camera(world: &mut World, viewport: URect) -> Entity {
        let main = world.spawn_empty().id();
        let camera = ExtractedCamera {
            target: None,
            physical_viewport_size: Some(viewport.size()),
            physical_target_size: None,
            viewport: Some(Viewport {
                physical_position: viewport.min,
                physical_size: viewport.size(),
                ..default()
            }),
            schedule: Core3d.intern(),
            order: 0,
            output_mode: default(),
            msaa_writeback: default(),
            clear_color: ClearColorConfig::Custom(Color::BLACK),
            sorted_camera_index_for_target: 0,
            exposure: 1.0,
            hdr: false,
            compositing_space: None,
        };
        let sorted = SortedCamera {
            entity: world.spawn((MainEntity::from(main), camera)).id(),
            order: 0,
            target: None,
            hdr: false,
            output_mode: default(),
        };
        world.get_resource_or_init::<SortedCameras>().0.push(sorted);
        main
    }

    #[test]
    fn the_other_panes_of_a_split_screen_cover_nothing() {
        let mut world = World::new();
        let panes =
            [0, 10, 20, 30, 40].map(|x| add_camera(&mut world, URect::new(x, 0, x + 10, 10)));
        let corner = URect::new(0, 0, 4, 4);
        let map = add_camera(&mut world, corner);
        assert_eq!(of(&world, panes[0]), [(map, corner)]);
        assert_eq!(of(&world, panes[1]), []);
        assert_eq!(of(&world, map), []);
    }
}
