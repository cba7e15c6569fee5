//! The GPU that the tests run on. `GLASSBOX_TEST_ADAPTER` cuts it down for the whole suite.

use bevy::{
    app::Plugins,
    render::{renderer::RenderDevice, settings::WgpuSettings},
};
use glassbox_headless::{Headless, HeadlessSettings};
use wgpu::{Features, Limits};

/// Metal's 64-bit atomics. No shader can name a 64-bit integer without the first.
const MIN_MAX_ATOMICS: Features =
    Features::SHADER_INT64.union(Features::SHADER_INT64_ATOMIC_MIN_MAX);

/// What Bevy's wireframes need. Glassbox uses neither.
const FOR_WIREFRAMES: Features = Features::POLYGON_MODE_LINE.union(Features::IMMEDIATES);

/// wgpu's default limits, and no optional features but `kept`.
pub fn cut_down_to(kept: Features) -> HeadlessSettings {
    HeadlessSettings {
        disabled_features: Features::all() - kept,
        limits: Some(Limits::default()),
    }
}

/// `None` leaves the adapter as it is.
fn kept_features() -> Option<Features> {
    match std::env::var("GLASSBOX_TEST_ADAPTER").as_deref() {
        Err(_) | Ok("full") => None,
        Ok("least") => Some(Features::empty()),
        Ok("atomics") => Some(MIN_MAX_ATOMICS),
        Ok(other) => panic!("GLASSBOX_TEST_ADAPTER is `{other}`, not full, least or atomics"),
    }
}

pub fn test_settings() -> HeadlessSettings {
    kept_features().map(cut_down_to).unwrap_or_default()
}

/// An app on the suite's adapter.
pub fn test_app<M>(plugins: impl Plugins<M>) -> Headless {
    let app = Headless::with_settings(test_settings(), plugins).unwrap();
    if let Some(kept) = kept_features() {
        assert_eq!(features(&app), kept, "the adapter lacks a feature");
    }
    app
}

/// The same, on an adapter that can also draw Bevy's wireframes.
pub fn wireframe_app<M>(plugins: impl Plugins<M>) -> Headless {
    let settings = kept_features().map(|kept| HeadlessSettings {
        limits: Some(Limits {
            max_immediate_size: 32,
            ..Limits::default()
        }),
        ..cut_down_to(kept | FOR_WIREFRAMES)
    });
    Headless::with_settings(settings.unwrap_or_default(), plugins).unwrap()
}

/// The optional features. One that Bevy demands of every adapter does not count.
pub fn features(app: &Headless) -> Features {
    app.world().resource::<RenderDevice>().features() - WgpuSettings::default().features
}

pub fn limits(app: &Headless) -> Limits {
    app.world().resource::<RenderDevice>().limits()
}

/// No test may get round `GLASSBOX_TEST_ADAPTER` with an app of its own.
pub(super) fn assert_no_better_than_asked(app: &Headless) {
    let is_within =
        kept_features().is_none_or(|kept| kept.contains(features(app) - FOR_WIREFRAMES));
    assert!(is_within, "make this test's app with `test_app`");
}
