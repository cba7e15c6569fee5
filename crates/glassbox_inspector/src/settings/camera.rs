//! Edits to a camera and its stages.

use super::{LensSettings, Setting, TransformSettings, Visitor, edit_component, stages::*};
use bevy::{camera::Viewport, prelude::*};
use glassbox_render::{Glassbox, Shading};
use glassbox_spaces::{Convention, WindowY};

/// Every control's value, for one camera. Call [`sync`](Self::sync) before showing it.
#[derive(Default)]
pub struct CameraSettings {
    pub glassbox: Setting<bool>,
    /// While the triangles are being played: the share of them that is drawn.
    pub played: Option<f64>,
    pub transform: TransformSettings,
    pub lens: LensSettings,
    /// In physical pixels. `None` is the whole target.
    pub viewport: Setting<Option<URect>>,
    pub assembly: AssemblySettings,
    pub programs: ProgramSettings,
    pub clip: ClipSettings,
    pub cull: CullSettings,
    pub raster: RasterSettings,
    pub msaa: Setting<Msaa>,
    pub interpolate: InterpolateSettings,
    pub depth: DepthSettings,
    pub shading: Setting<Shading>,
    pub lighting: LightingSettings,
    pub present: PresentSettings,
    /// How numbers are written. Neither this nor `window_y` changes the picture.
    pub convention: Convention,
    pub window_y: WindowY,
}

impl CameraSettings {
    /// Every stage's component, as the controls show it.
    pub fn stages(&self) -> glassbox_settings::Settings {
        glassbox_settings::Settings {
            assembly: self.assembly.get(),
            programs: self.programs.get(),
            clip: self.clip.get(),
            cull: self.cull.get(),
            raster: self.raster.get(),
            interpolate: self.interpolate.get(),
            depth: self.depth.get(),
            shading: self.shading.get(),
            lighting: self.lighting.get(),
            present: self.present.get(),
            msaa: self.msaa.get(),
        }
    }

    /// An edit by the user to every stage.
    pub fn set_stages(&mut self, stages: glassbox_settings::Settings) {
        self.played = None;
        self.assembly.set(stages.assembly);
        self.programs.set(stages.programs);
        self.clip.set(stages.clip);
        self.cull.set(stages.cull);
        self.raster.set(stages.raster);
        self.interpolate.set(stages.interpolate);
        self.depth.set(stages.depth);
        self.shading.set(stages.shading);
        self.lighting.set(stages.lighting);
        self.present.set(stages.present);
        self.msaa.set(stages.msaa);
    }

    pub fn visit(&mut self, visit: Visitor) {
        visit(&mut self.glassbox);
        visit(&mut *self.lens);
        visit(&mut self.viewport);
        visit(&mut self.msaa);
        visit(&mut self.shading);
        self.transform.visit(visit);
        self.assembly.visit(visit);
        self.programs.visit(visit);
        self.clip.visit(visit);
        self.cull.visit(visit);
        self.raster.visit(visit);
        self.interpolate.visit(visit);
        self.depth.visit(visit);
        self.lighting.visit(visit);
        self.present.visit(visit);
    }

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
        self.assembly.sync(camera);
        self.programs.sync(camera);
        self.clip.sync(camera);
        self.cull.sync(camera);
        self.raster.sync(camera);
        self.interpolate.sync(camera);
        self.depth.sync(camera);
        self.lighting.sync(camera);
        self.present.sync(camera);
        edit_component(camera, |msaa| self.msaa.sync(msaa));
        edit_component(camera, |shading| self.shading.sync(shading));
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
    use glassbox_render::{Clip, Cull, CullFaces, Raster};

    fn inspected(camera: impl Bundle) -> (World, Entity, CameraSettings) {
        let (mut world, mut settings) = (World::new(), CameraSettings::default());
        let camera = world.spawn((Camera3d::default(), camera)).id();
        settings.sync(&mut world.entity_mut(camera));
        world.clear_trackers();
        (world, camera, settings)
    }

    #[test]
    fn an_edit_changes_its_own_component_and_no_other() {
        let (mut world, camera, mut settings) = inspected((Glassbox::default(), Msaa::Off));
        settings.cull.faces.set(CullFaces::Front);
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
        settings.cull.faces.set(CullFaces::Front);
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
