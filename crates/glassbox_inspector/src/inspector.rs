//! What the app and the inspector's user both choose.

use bevy::prelude::*;
use glassbox_probe::TriangleId;
use glassbox_spaces::Space;

/// Whether the inspector is open, and what it shows. Insert it before or after the plugin.
///
/// The app may set any field at any time, and read what the user chose.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct Inspector {
    /// Closed by default.
    pub open: bool,
    /// The key that opens and closes it: F12 by default.
    pub toggle_key: Option<KeyCode>,
    /// The `Camera3d` to inspect. With none, the inspector picks an active one, with `Glassbox`
    /// if there is such a camera.
    pub camera: Option<Entity>,
    /// The stage that the panels explain.
    pub stage: Stage,
    /// What every panel follows. It is cleared when its entity is despawned.
    pub selection: Option<Selection>,
    /// The pixel whose history is shown, in physical pixels from the viewport's top left. A click
    /// sets it, on the background too.
    pub pixel: Option<UVec2>,
    /// Where the outside view is heading; it morphs there smoothly.
    pub space: Space,
    /// A few sentences from the app, shown in a bar under the strip: what to notice and try.
    pub caption: Option<String>,
    /// Presenter mode: large text, thick lines and a light theme. F5 switches it.
    pub presenting: bool,
    /// An entity with a [`Page`](crate::Page), which is shown instead of the stages.
    pub page: Option<Entity>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            open: false,
            toggle_key: Some(KeyCode::F12),
            camera: None,
            stage: default(),
            selection: None,
            pixel: None,
            space: default(),
            caption: None,
            presenting: false,
            page: None,
        }
    }
}

/// A stage of the pipeline.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Joins vertices into triangles.
    #[default]
    Assembly,
    /// Takes each vertex to clip space.
    Vertex,
    /// Cuts triangles to what the camera sees.
    Clip,
    /// Drops triangles that cannot be seen.
    Cull,
    /// Finds the samples that each triangle covers.
    Raster,
    /// Mixes the corners' values at each fragment.
    Interpolate,
    /// Keeps the nearest fragment.
    Depth,
    /// Gives it a colour.
    Shade,
    /// Sends the picture to the display.
    Present,
}

impl Stage {
    /// In the order in which they run.
    pub const ALL: [Self; 9] = [
        Self::Assembly,
        Self::Vertex,
        Self::Clip,
        Self::Cull,
        Self::Raster,
        Self::Interpolate,
        Self::Depth,
        Self::Shade,
        Self::Present,
    ];
}

/// One corner of one triangle of one entity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Selection {
    /// An entity with a `Mesh3d`.
    pub entity: Entity,
    /// The number of the triangle in its mesh, or of the point or line.
    pub triangle: u32,
    /// 0, 1 or 2.
    pub corner: usize,
}

impl Selection {
    /// The first corner of `entity`'s first triangle.
    pub fn of(entity: Entity) -> Self {
        Self {
            entity,
            triangle: 0,
            corner: 0,
        }
    }

    pub(crate) fn triangle_id(self) -> TriangleId {
        TriangleId {
            entity: self.entity,
            triangle: self.triangle,
        }
    }
}

/// True while the pointer is on the inspector's panels or dragging from them; false over the
/// camera's picture, and while the inspector is closed.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct InspectorHasPointer(pub bool);
