//! Looks for a GPU before Bevy does, because Bevy panics when it finds none.

use bevy::{render::settings::WgpuSettings, tasks::block_on};

use crate::HeadlessError;

/// Whether this machine has a GPU adapter that Bevy can use. Call it before starting a windowed
/// app, which would panic without one.
pub fn check_adapter() -> Result<(), HeadlessError> {
    find_adapter().map(drop)
}

/// Asks as Bevy will, under the same `WGPU_*` environment variables.
pub(crate) fn find_adapter() -> Result<wgpu::Adapter, HeadlessError> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.ok_or(HeadlessError::NoAdapter)?,
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let force_fallback_adapter = std::env::var("WGPU_FORCE_FALLBACK_ADAPTER")
        .is_ok_and(|value| !matches!(value.as_str(), "" | "0" | "false"));
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        force_fallback_adapter,
        compatible_surface: None,
    }))
    .map_err(|_| HeadlessError::NoAdapter)
}
