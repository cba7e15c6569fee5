//! Bevy sorts point and spot lights into a grid whose depth and lists it sizes from earlier frames.
//! Until those fit the scene, some lights go missing from some pixels.

use bevy::{
    light::{
        ClusteredDecal, LightProbe,
        cluster::{Clusters, GlobalClusterSettings},
    },
    prelude::*,
};

/// Follows the grids' measurements over successive frames of a scene that is otherwise complete.
pub(crate) struct LightClusters {
    frames: u32,
    /// For each view, the depth of the farthest light.
    depths: Vec<Option<f32>>,
    /// The longest light list seen, rounded up as Bevy does when it grows one.
    capacity: usize,
}

impl LightClusters {
    /// Bevy grows two lists, one after the other, and each measurement comes back a frame late. A
    /// grid that still changes after that is following lights or a camera that keep moving.
    const LONGEST_SETTLING: u32 = 5;

    pub(crate) fn watch(world: &mut World) -> Self {
        let (depths, capacity) = measure(world);
        Self {
            frames: 0,
            depths,
            capacity,
        }
    }

    /// Call after each frame. Whether that frame's grids fitted the scene.
    pub(crate) fn settled(&mut self, world: &mut World) -> bool {
        if !has_clustered_objects(world) {
            return true;
        }
        self.frames += 1;
        let (depths, capacity) = measure(world);
        let unchanged = depths == self.depths && capacity <= self.capacity;
        self.depths = depths;
        self.capacity = self.capacity.max(capacity);

        // What the GPU has measured by the end of the first frame is the frame before it.
        let settings = world.resource::<GlobalClusterSettings>();
        let measured = self.frames > 1 || settings.gpu_clustering.is_none();
        (measured && unchanged) || self.frames >= Self::LONGEST_SETTLING
    }
}

fn measure(world: &mut World) -> (Vec<Option<f32>>, usize) {
    // Lists built on the CPU are always long enough.
    let gpu_settings = &world.resource::<GlobalClusterSettings>().gpu_clustering;
    let mut capacity = gpu_settings
        .as_ref()
        .map_or(usize::MAX, |gpu| gpu.initial_index_list_capacity);
    let mut depths = Vec::new();
    for clusters in world.query::<&Clusters>().iter(world) {
        depths.push(clusters.last_frame_farthest_z);
        let length = clusters.last_frame_total_cluster_index_count.unwrap_or(0);
        capacity = capacity.max(length.next_power_of_two());
    }
    (depths, capacity)
}

fn has_clustered_objects(world: &mut World) -> bool {
    type Clustered = Or<(
        With<PointLight>,
        With<SpotLight>,
        With<LightProbe>,
        With<ClusteredDecal>,
    )>;
    let mut objects = world.query_filtered::<(), Clustered>();
    objects.iter(world).next().is_some()
}

#[cfg(test)]
mod tests {
    use bevy::light::cluster::GlobalClusterGpuSettings;

    use super::*;

    /// The frames drawn, given the farthest light's depth as reported after each.
    fn frames_to_settle(light: impl Bundle, reported_depths: [f32; 6]) -> Option<usize> {
        let mut world = World::new();
        world.insert_resource(GlobalClusterSettings {
            supports_storage_buffers: true,
            clustered_decals_are_usable: false,
            gpu_clustering: Some(GlobalClusterGpuSettings {
                initial_z_slice_list_capacity: 1024,
                initial_index_list_capacity: 1024,
            }),
            max_uniform_buffer_clusterable_objects: 0,
            view_cluster_bindings_max_indices: 0,
        });
        world.spawn(light);
        let view = world.spawn(Clusters::default()).id();
        let mut clusters = LightClusters::watch(&mut world);
        let last_frame = reported_depths.into_iter().position(|depth| {
            let mut grid = world.get_mut::<Clusters>(view).unwrap();
            grid.last_frame_farthest_z = Some(depth);
            clusters.settled(&mut world)
        });
        last_frame.map(|index| index + 1)
    }

    #[test]
    fn a_sun_needs_no_second_frame() {
        let sun = DirectionalLight::default();
        assert_eq!(frames_to_settle(sun, [0.0; 6]), Some(1));
    }

    #[test]
    fn a_point_light_is_settled_once_its_depth_repeats() {
        let depths = [5.0, 9.0, 9.0, 9.0, 9.0, 9.0];
        assert_eq!(frames_to_settle(PointLight::default(), depths), Some(3));
    }

    #[test]
    fn a_light_that_keeps_moving_does_not_hold_the_frame_up() {
        let depths = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
        assert_eq!(frames_to_settle(PointLight::default(), depths), Some(5));
    }
}
