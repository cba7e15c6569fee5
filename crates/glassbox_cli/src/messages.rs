//! What the command says on standard error.

use std::{env, panic, thread};

use bevy::log::{
    debug,
    tracing_subscriber::{self, EnvFilter},
};
use bevy_glassbox::batch::printable;

/// Warnings about the user's files, without remarks on the driver, and without the load failures
/// that the command reports in its own words. `RUST_LOG` replaces it.
const LOG_FILTER: &str = "warn,wgpu=off,naga=off,winit=error,bevy_winit=error,calloop=error,\
    bevy_asset::server=off,bevy_render::renderer=error";

/// Sends warnings to standard error.
pub fn init() {
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or(EnvFilter::new(LOG_FILTER)))
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_target(false)
        .without_time()
        .init();

    // Bevy's glTF loader panics on some corrupt files. The asset server catches that, and it is
    // reported as any other load failure.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match thread::current().name() {
        Some(name) if name.starts_with("IO Task Pool") => debug!("{panic}"),
        _ => report_panic(panic),
    }));
}

/// Prints the error and its causes as one line.
pub fn report(error: &anyhow::Error) {
    let text = format!("{error:#}");
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    eprintln!("error: {}", printable(lines.join(" ").trim_end()));
}

/// Mesa looks for a Wayland display even when none is wanted, and prints an error if
/// `XDG_RUNTIME_DIR` is unset, as it is on most servers. A whole path that is no socket lets the
/// search fail quietly. The other variable must stay as it is: some builds of Mesa keep files there.
///
/// # Safety
///
/// No other thread may be running.
pub unsafe fn quiet_mesa() {
    let is_unset = |name| env::var_os(name).is_none();
    if cfg!(target_os = "linux") && is_unset("XDG_RUNTIME_DIR") && is_unset("WAYLAND_DISPLAY") {
        // SAFETY: no other thread can be reading the environment.
        unsafe { env::set_var("WAYLAND_DISPLAY", "/dev/null") };
    }
}
