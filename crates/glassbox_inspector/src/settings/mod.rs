//! What the panels edit: copies of a camera's components that remember what the app had set.

mod projection;
mod setting;

pub use projection::{ProjectionKind, ProjectionSettings};
pub use setting::Setting;

use bevy::render::view::Msaa;
use glassbox_render::{AmbientFloor, Cull, CullFaces, Rasterizer, Shading};

/// Every control's value, for one camera.
pub struct Settings {
    pub glassbox: Setting<bool>,
    pub projection: ProjectionSettings,
    pub cull_faces: Setting<CullFaces>,
    pub cull_instances: Setting<bool>,
    pub cull_clusters: Setting<bool>,
    pub rasterizer: Setting<Rasterizer>,
    pub msaa: Setting<Msaa>,
    pub shading: Setting<Shading>,
    pub ambient_floor: Setting<f32>,
}

impl Default for Settings {
    fn default() -> Self {
        let cull = Cull::default();
        Self {
            glassbox: Setting::new(true),
            projection: ProjectionSettings::default(),
            cull_faces: Setting::new(cull.faces),
            cull_instances: Setting::new(cull.instances),
            cull_clusters: Setting::new(cull.clusters),
            rasterizer: Setting::default(),
            msaa: Setting::default(),
            shading: Setting::default(),
            ambient_floor: Setting::new(AmbientFloor::default().0),
        }
    }
}
