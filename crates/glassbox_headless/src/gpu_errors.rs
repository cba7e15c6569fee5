//! Catches wgpu's errors as they happen. Bevy's own handler looks a frame later, and then stops
//! rendering for good.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{prelude::*, render::renderer::RenderDevice};

use crate::HeadlessError;

/// Must follow `RenderPlugin`, whose handlers it replaces.
pub(crate) struct GpuErrorsPlugin;

impl Plugin for GpuErrorsPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        let errors = GpuErrors::default();
        let device = app.world().resource::<RenderDevice>().wgpu_device();
        device.on_uncaptured_error(Arc::new({
            let errors = errors.clone();
            move |error| errors.record(HeadlessError::gpu(error))
        }));
        device.set_device_lost_callback({
            let errors = errors.clone();
            move |_, cause| errors.record(HeadlessError::gpu(format!("device lost: {cause}")))
        });
        app.insert_resource(errors);
    }
}

/// The first error since the last look; those after it are mostly its consequences.
#[derive(Resource, Default, Clone)]
pub(crate) struct GpuErrors(Arc<Mutex<Option<HeadlessError>>>);

impl GpuErrors {
    fn record(&self, error: HeadlessError) {
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        first.get_or_insert(error);
    }

    pub(crate) fn take(&self) -> Result<(), HeadlessError> {
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        first.take().map_or(Ok(()), Err)
    }
}
