//! Bevy sorts point and spot lights into a grid whose depth and lists it sizes from earlier frames.
//! Until those fit the scene, some lights go missing from some pixels.

use bevy::{
    light::{
        ClusteredDecal, LightProbe,
        cluster::{Clusters, GlobalClusterGpuSettings, GlobalClusterSettings},
    },
    prelude::*,
};

/// Follows the grids over successive frames of a scene that is otherwise complete.
pub(crate) struct LightClusters {
    /// For each view, the depth of the farthest light. The GPU reports it a frame late.
    light_depths: Vec<Option<f32>>,
    /// For each frame and view: the cells across, down and deep, and the depth that they reach.
    past_grids: Vec<Vec<(UVec3, f32)>>,
}

impl LightClusters {
    /// A grid that still changes after this many frames follows lights or a camera that keep moving.
    const LONGEST_SETTLING: usize = 12;

    pub(crate) fn watch(world: &mut World) -> Self {
        Self {
            light_depths: each_view(world, |view| view.last_frame_farthest_z),
            past_grids: Vec::new(),
        }
    }

    /// Call after each frame. Whether that frame's grids fitted the scene.
    pub(crate) fn settled(&mut self, world: &mut World) -> bool {
        let objects = count_clustered_objects(world);
        if objects == 0 {
            return true;
        }
        let light_depths = each_view(world, |view| view.last_frame_farthest_z);
        let grids = each_view(world, |view| (view.dimensions, view.far));
        let gpu = world
            .resource::<GlobalClusterSettings>()
            .gpu_clustering
            .as_ref();

        // What the GPU has reported by the end of the first frame is of the frame before it.
        let is_measured = gpu.is_none() || !self.past_grids.is_empty();
        let is_deep_enough = is_measured && light_depths == self.light_depths;
        // Each frame with a grid grows one more list to fit it. Bevy can alternate between
        // crowded grids for ever, so those frames need not be in a row.
        let repeats = self
            .past_grids
            .iter()
            .filter(|past| **past == grids)
            .count();
        let is_long_enough = gpu.is_none_or(|gpu| {
            grids
                .iter()
                .all(|&(cells, _)| repeats >= lists_at_risk(gpu, cells, objects))
        });

        self.light_depths = light_depths;
        self.past_grids.push(grids);
        (is_deep_enough && is_long_enough) || self.past_grids.len() >= Self::LONGEST_SETTLING
    }
}

/// How many of the GPU's two lists would outgrow their first size if every object met every cell.
fn lists_at_risk(gpu: &GlobalClusterGpuSettings, cells: UVec3, objects: usize) -> usize {
    let slices = objects * cells.z as usize;
    let indices = objects * cells.element_product() as usize;
    usize::from(slices > gpu.initial_z_slice_list_capacity)
        + usize::from(indices > gpu.initial_index_list_capacity)
}

fn each_view<T>(world: &mut World, read: impl Fn(&Clusters) -> T) -> Vec<T> {
    world.query::<&Clusters>().iter(world).map(read).collect()
}

fn count_clustered_objects(world: &mut World) -> usize {
    type Clustered = Or<(
        With<PointLight>,
        With<SpotLight>,
        With<LightProbe>,
        With<ClusteredDecal>,
    )>;
    world.query_filtered::<(), Clustered>().iter(world).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames drawn with a grid of 10 x 10 x 10, given the depth reported after each frame.
    fn frames_to_settle(lights: usize, reported_depth: impl Fn(u8) -> u8) -> Option<u8> {
        let mut world = World::new();
        world.insert_resource(GlobalClusterSettings {
            supports_storage_buffers: true,
            clustered_decals_are_usable: false,
            gpu_clustering: Some(GlobalClusterGpuSettings {
                initial_z_slice_list_capacity: 100,
                initial_index_list_capacity: 2000,
            }),
            max_uniform_buffer_clusterable_objects: 0,
            view_cluster_bindings_max_indices: 0,
        });
        world.spawn_batch(vec![PointLight::default(); lights]);
        let grid = Clusters {
            dimensions: UVec3::splat(10),
            last_frame_farthest_z: Some(reported_depth(0).into()),
            ..default()
        };
        let view = world.spawn(grid).id();
        let mut clusters = LightClusters::watch(&mut world);
        (1..100).find(|&frame| {
            let mut grid = world.get_mut::<Clusters>(view).unwrap();
            grid.last_frame_farthest_z = Some(reported_depth(frame).into());
            clusters.settled(&mut world)
        })
    }

    #[test]
    fn a_scene_without_point_lights_needs_no_second_frame() {
        assert_eq!(frames_to_settle(0, |frame| frame), Some(1));
    }

    #[test]
    fn a_light_is_settled_once_its_depth_repeats() {
        assert_eq!(frames_to_settle(1, |_| 5), Some(2));
        assert_eq!(frames_to_settle(1, |frame| frame.min(2)), Some(3));
    }

    #[test]
    fn a_crowd_of_lights_gets_a_frame_for_each_list_to_grow() {
        assert_eq!(frames_to_settle(11, |_| 5), Some(3));
    }

    #[test]
    fn a_light_that_keeps_moving_does_not_hold_the_frame_up() {
        assert_eq!(frames_to_settle(1, |frame| frame), Some(12));
    }
}
