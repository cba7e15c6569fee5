//! The GPU tests, in one binary so that Bevy is linked once. They need an adapter, and fail
//! without one; lavapipe will do.
//!
//! Expected values come from mathematics, the fixed-function rasterizer or Bevy's renderer.

mod complete;
mod culling;
mod debug_build;
mod depth;
mod drop_in;
mod handover;
mod history;
#[cfg(feature = "inspector")]
mod inspector;
mod interpolation;
mod lighting;
mod like_bevy;
mod limits;
mod live;
mod outside;
mod pictures;
mod present;
mod programs;
mod quads;
mod raster_switches;
mod rasterizers;
mod shading;
mod shortcuts;
mod strokes;
mod support;
mod tracing;
mod triangle_switches;
mod watertight;
mod why;
