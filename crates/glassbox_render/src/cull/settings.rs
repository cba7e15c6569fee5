use bevy::prelude::*;

/// Settings of the cull stage, which drops triangles that cannot be seen.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
pub struct Cull {
    /// Which side of a triangle is dropped.
    pub faces: CullFaces,
    /// Which side is the front.
    pub front: Winding,
    /// Cull as this camera would, wherever the real one goes, so that what it drops can be seen.
    pub frozen: Option<FrozenCamera>,
    /// Drop whole meshes that lie outside the view. Saves time and never changes the picture.
    pub instances: bool,
    /// Drop clusters of triangles that lie outside the view, all face the culled way, or are
    /// hidden behind others. Saves time and never changes the picture.
    pub clusters: bool,
}

impl Default for Cull {
    fn default() -> Self {
        Self {
            faces: CullFaces::Material,
            front: Winding::Anticlockwise,
            frozen: None,
            instances: true,
            clusters: true,
        }
    }
}

/// Which side of a triangle is dropped.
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

/// The way that a front face's corners run on the screen.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Winding {
    /// As in Bevy and glTF.
    #[default]
    Anticlockwise,
    /// As is usual in Direct3D.
    Clockwise,
}

/// A camera's matrices at one moment.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub struct FrozenCamera {
    /// From its `ViewMatrix`.
    pub view_from_world: Mat4,
    /// From its `ProjectionMatrix`.
    pub clip_from_view: Mat4,
}
