//! The names of the spaces.

use bevy::prelude::*;

/// The spaces that a vertex passes through, in order.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Space {
    /// The mesh's own coordinates.
    Model,
    /// Shared by the whole scene.
    #[default]
    World,
    /// The eye is at the origin, and looks down -z.
    View,
    /// After the projection, and before the divide by w.
    Clip,
    /// Normalized device coordinates: x and y run from -1 to 1.
    Ndc,
    /// From 0 to 1 across the viewport, origin top left.
    Screen,
    /// Pixels of the render target.
    Window,
}

impl Space {
    /// From the mesh to the window.
    pub const ALL: [Self; 7] = [
        Self::Model,
        Self::World,
        Self::View,
        Self::Clip,
        Self::Ndc,
        Self::Screen,
        Self::Window,
    ];

    /// For a label.
    pub fn name(self) -> &'static str {
        match self {
            Self::Model => "Model",
            Self::World => "World",
            Self::View => "View",
            Self::Clip => "Clip",
            Self::Ndc => "NDC",
            Self::Screen => "Screen",
            Self::Window => "Window",
        }
    }
}
