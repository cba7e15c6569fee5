//! Draws until a frame has left nothing out.

use std::time::Duration;

use bevy::render::{RenderApp, render_resource::PipelineCache};

use crate::{
    Headless, HeadlessError, in_use,
    light_clusters::LightClusters,
    loading,
    patience::Patience,
    pipelines::{self, Compiled},
};

impl Headless {
    /// Draws frames until one was complete: its scenes were spawned, every mesh, material and
    /// texture in use was on the GPU, it needed no new pipeline, and Bevy's light clusters fitted.
    ///
    /// Nothing is drawn while files load. Where only transforms have changed since the last
    /// complete frame this draws one frame, or two to three with point or spot lights (more with
    /// dozens of them).
    ///
    /// A failed asset or shader is an `Err`. Bevy never forgets a pipeline, so a broken shader
    /// stays an error until it is mended. What neither fails nor becomes ready, such as a misspelt
    /// shader import, is [`HeadlessError::Stalled`] once 30 seconds and 100 frames have passed.
    pub fn complete_frame(&mut self) -> Result<(), HeadlessError> {
        self.submit_complete_frame()?;
        self.wait_for_gpu()
    }

    /// Returns while the GPU is still drawing the complete frame.
    pub(crate) fn submit_complete_frame(&mut self) -> Result<(), HeadlessError> {
        self.load_files()?;
        let mut patience = Patience::new(Duration::from_secs(30));
        let mut clusters = LightClusters::watch(self.world_mut());
        // An asset that arrives during a frame may be too late for it, so look on both sides.
        let mut unready_before = self.first_unready()?;
        loop {
            let compiled_before = Compiled::now(self.render_world().resource());
            self.submit_frame();
            self.check_gpu()?;
            let late_pipeline = self.first_late_pipeline(compiled_before)?;
            let unready_after = self.first_unready()?;
            let missing = unready_after.clone().or(late_pipeline).or(unready_before);
            match missing {
                Some(missing) => {
                    patience.spend_frame(&missing)?;
                    self.load_files()?;
                    clusters = LightClusters::watch(self.world_mut());
                }
                None if clusters.settled(self.world_mut()) => return Ok(()),
                None => {}
            }
            unready_before = unready_after;
            self.wait_for_gpu()?;
        }
    }

    fn load_files(&mut self) -> Result<(), HeadlessError> {
        let mut assets = in_use::assets_in_use(self.world());
        assets.extend(pipelines::awaited_shaders(self.render_world().resource()));
        loading::wait_until_loaded(self.world_mut(), &assets)
    }

    fn first_unready(&self) -> Result<Option<String>, HeadlessError> {
        in_use::first_unready(self.world(), self.render_world())
    }

    fn first_late_pipeline(&mut self, before: Compiled) -> Result<Option<String>, HeadlessError> {
        let render_world = self.sub_app_mut(RenderApp).world_mut();
        let late = before.first_late(&mut render_world.resource_mut::<PipelineCache>())?;
        // Compiling may have raised a validation error.
        self.check_gpu()?;
        Ok(late)
    }
}
