//! Edits to a camera and its stages.

use super::{LensSettings, Setting, TransformSettings, edit_component};
use bevy::{camera::Viewport, prelude::*};
use glassbox_render::{
    AmbientFloor, Assembly, Clip, Cull, CullFaces, FrozenCamera, Glassbox, Raster, Rasterizer,
    Shading, Winding,
};
use glassbox_spaces::{Convention, WindowY};

/// Every control's value, for one camera. Call [`sync`](Self::sync) before showing it.
#[derive(Default)]
pub struct Settings {
    pub glassbox: Setting<bool>,
    pub first_triangles: Setting<Option<u64>>,
    /// While the triangles are being played: the share of them that is drawn.
    pub played: Option<f64>,
    pub transform: TransformSettings,
    pub lens: LensSettings,
    /// In physical pixels. `None` is the whole target.
    pub viewport: Setting<Option<URect>>,
    pub clip_sides: Setting<Rect>,
    pub cull_faces: Setting<CullFaces>,
    pub cull_front: Setting<Winding>,
    pub cull_frozen: Setting<Option<FrozenCamera>>,
    pub cull_instances: Setting<bool>,
    pub cull_clusters: Setting<bool>,
    pub rasterizer: Setting<Rasterizer>,
    pub msaa: Setting<Msaa>,
    pub shading: Setting<Shading>,
    pub ambient_floor: Setting<f32>,
    /// How numbers are written. Neither this nor `window_y` changes the picture.
    pub convention: Convention,
    pub window_y: WindowY,
}

impl Settings {
    /// Writes the user's edits to `camera`, then follows it.
    pub fn sync(&mut self, camera: &mut EntityWorldMut) {
        let mut glassbox = camera.contains::<Glassbox>();
        self.glassbox.sync(&mut glassbox);
        match (glassbox, camera.contains::<Glassbox>()) {
            (true, false) => _ = camera.insert(Glassbox::default()),
            (false, true) => _ = camera.remove::<Glassbox>(),
            _ => {}
        }

        self.transform.sync(camera);
        if let Some(projection) = camera.get_mut() {
            self.lens.sync(projection);
        }
        if let Some(camera) = camera.get_mut() {
            self.sync_viewport(camera);
        }
        edit_component(camera, |assembly: &mut Assembly| {
            self.first_triangles.sync(&mut assembly.first_triangles);
        });
        edit_component(camera, |clip: &mut Clip| {
            self.clip_sides.sync(&mut clip.sides);
        });
        edit_component(camera, |cull: &mut Cull| {
            self.cull_faces.sync(&mut cull.faces);
            self.cull_front.sync(&mut cull.front);
            self.cull_frozen.sync(&mut cull.frozen);
            self.cull_instances.sync(&mut cull.instances);
            self.cull_clusters.sync(&mut cull.clusters);
        });
        edit_component(camera, |raster: &mut Raster| {
            self.rasterizer.sync(&mut raster.rasterizer);
        });
        edit_component(camera, |msaa| self.msaa.sync(msaa));
        edit_component(camera, |shading| self.shading.sync(shading));
        edit_component(camera, |floor: &mut AmbientFloor| {
            self.ambient_floor.sync(&mut floor.0);
        });
    }

    fn sync_viewport(&mut self, mut camera: Mut<Camera>) {
        let before = camera.viewport.as_ref().map(|viewport| URect {
            min: viewport.physical_position,
            max: (viewport.physical_position).saturating_add(viewport.physical_size),
        });
        let mut after = before;
        self.viewport.sync(&mut after);
        if after != before {
            let kept = camera.viewport.take().unwrap_or_default();
            camera.viewport = after.map(|rect| Viewport {
                physical_position: rect.min,
                physical_size: rect.size(),
                ..kept
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inspected(camera: impl Bundle) -> (World, Entity, Settings) {
        let (mut world, mut settings) = (World::new(), Settings::default());
        let camera = world.spawn((Camera3d::default(), camera)).id();
        settings.sync(&mut world.entity_mut(camera));
        world.clear_trackers();
        (world, camera, settings)
    }

    #[test]
    fn an_edit_changes_its_own_component_and_no_other() {
        let (mut world, camera, mut settings) = inspected((Glassbox::default(), Msaa::Off));
        settings.cull_faces.set(CullFaces::Front);
        settings.sync(&mut world.entity_mut(camera));

        let camera = world.entity(camera);
        assert_eq!(camera.get::<Cull>().unwrap().faces, CullFaces::Front);
        assert!(camera.get_ref::<Cull>().unwrap().is_changed());
        assert!(!camera.get_ref::<Camera>().unwrap().is_changed());
        assert!(!camera.get_ref::<Transform>().unwrap().is_changed());
        assert!(!camera.get_ref::<Projection>().unwrap().is_changed());
        assert!(!camera.get_ref::<Msaa>().unwrap().is_changed());
        assert!(!camera.get_ref::<Raster>().unwrap().is_changed());
        assert!(!camera.get_ref::<Shading>().unwrap().is_changed());
    }

    #[test]
    fn a_plain_camera_gets_only_the_settings_that_are_edited() {
        let (mut world, camera, mut settings) = inspected(());
        settings.cull_faces.set(CullFaces::Front);
        settings.sync(&mut world.entity_mut(camera));

        let camera = world.entity(camera);
        assert!(camera.contains::<Cull>());
        assert!(!camera.contains::<Clip>() && !camera.contains::<Glassbox>());
    }

    #[test]
    fn the_renderer_switch_removes_and_restores_glassbox() {
        let (mut world, camera, mut settings) = inspected(Glassbox::default());
        let mut camera = world.entity_mut(camera);
        settings.glassbox.set(false);
        settings.sync(&mut camera);
        assert!(!camera.contains::<Glassbox>());
        settings.glassbox.reset();
        settings.sync(&mut camera);
        assert!(camera.contains::<Glassbox>());
    }
}
