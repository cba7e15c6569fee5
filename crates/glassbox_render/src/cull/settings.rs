use bevy::prelude::*;

/// Settings of the cull stage, which drops triangles that cannot be seen.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct Cull {
    /// Which side of a triangle is dropped.
    pub faces: CullFaces,
    /// Drop whole meshes that lie outside the view. Saves time and never changes the picture.
    pub instances: bool,
    /// Drop clusters of triangles that lie outside the view or all face the culled way. Saves
    /// time and never changes the picture.
    pub clusters: bool,
}

impl Default for Cull {
    fn default() -> Self {
        Self {
            faces: CullFaces::Material,
            instances: true,
            clusters: true,
        }
    }
}

/// Which side of a triangle is dropped. The front is where its corners run anticlockwise.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CullFaces {
    /// As each material's `cull_mode` says.
    #[default]
    Material,
    /// Triangles seen from behind.
    Back,
    /// Triangles seen from the front.
    Front,
    /// Neither.
    None,
}
