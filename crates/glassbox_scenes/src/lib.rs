//! The scenes of Glassbox's examples. `cargo run --example` and the viewer's menu both run these.
//!
//! Each is an ordinary Bevy plugin in [`examples`]:
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_glassbox::prelude::*;
//! use glassbox_scenes::examples::clipping;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, GlassboxPlugins, clipping::plugin))
//!     .run();
//! ```
//!
//! An app that goes from one to another adds [`HostPlugin`] instead, and calls [`Example::open`].

pub mod examples;
mod host;
mod kit;

pub use examples::Example;
pub use host::{HostPlugin, Prop, close_example};
pub use kit::{Choices, Sight, overlay_camera, style};
