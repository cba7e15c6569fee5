//! Why a mesh or a whole camera stays with Bevy's own passes.

use bevy::prelude::*;
use thiserror::Error;

/// Keeps a mesh entity in Bevy's own passes. A render phase of the app's own, such as one for
/// outlines, sees only the meshes that are there.
#[derive(Component, Reflect, Debug, Default, Clone, Copy)]
#[reflect(Component, Default)]
pub struct DrawnByBevy;

/// Why Bevy draws a mesh that a [`Glassbox`](crate::Glassbox) camera sees.
///
/// It is still in the picture, on the same depth buffer, and probes see its geometry. Stage
/// settings do not reach it.
#[derive(Error, Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LeftToBevy {
    /// It has a custom material, or none.
    #[error("it has no StandardMaterial")]
    CustomMaterial,
    /// What lies behind it shows through.
    #[error("its material is blended or transmissive")]
    SeeThrough,
    /// Its material uses the named feature.
    #[error("its material uses {0}")]
    MaterialFeature(&'static str),
    /// The entity has the named component.
    #[error("it has {0}")]
    Component(&'static str),
    /// Its mesh has the named fault.
    #[error("its mesh has {0}")]
    BadMesh(&'static str),
    /// It would take the scene past a limit of the adapter, or past 2³² triangle ids.
    #[error("the scene is too large for this adapter")]
    TooLarge,
    /// The camera uses the named feature, so Bevy draws all that it sees.
    #[error("the camera uses {0}")]
    Camera(&'static str),
    /// The adapter lacks the named capability, so Bevy draws everything.
    #[error("the adapter lacks {0}")]
    Adapter(&'static str),
    /// One of Glassbox's shaders did not compile; the log has the error.
    #[error("a Glassbox shader did not compile")]
    ShaderError,
}

impl LeftToBevy {
    /// The one bad mesh of which Bevy is sure to draw nothing.
    pub const NO_POSITIONS: Self = Self::BadMesh("no positions");
}
