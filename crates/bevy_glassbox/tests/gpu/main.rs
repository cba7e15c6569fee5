//! The GPU tests, in one binary so that Bevy is linked once. They need an adapter, and fail
//! without one; lavapipe will do.
//!
//! Expected values come from mathematics, the fixed-function rasterizer or Bevy's renderer.

mod culling;
mod drop_in;
mod handover;
#[cfg(feature = "inspector")]
mod inspector;
mod like_bevy;
mod limits;
mod live;
mod quads;
mod rasterizers;
mod shading;
mod support;
mod watertight;
