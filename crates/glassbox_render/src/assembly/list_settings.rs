use super::records::DrawFlags;
use crate::{
    CullFaces, LeftToBevy, Shading, Winding,
    view::{Role, View},
};
use bevy::{camera::visibility::RenderLayers, render::render_resource::Face};

/// The part of a view that its draw list depends on.
#[derive(Clone, PartialEq)]
pub(crate) struct ListSettings {
    pub(super) layers: RenderLayers,
    pub(super) faces: CullFaces,
    pub(super) front: Winding,
    pub(super) invert_culling: bool,
    pub(super) is_pbr: bool,
    pub(super) is_preview: bool,
    pub(super) is_shadow: bool,
    pub(super) has_witnesses: bool,
    pub(super) has_unseen: bool,
    pub(super) refusal: Option<LeftToBevy>,
}

impl ListSettings {
    pub fn of(view: &View) -> Self {
        Self {
            layers: view.layers.clone(),
            faces: view.stages.cull.faces,
            front: view.stages.cull.front,
            invert_culling: view.invert_culling,
            is_pbr: view.stages.shading == Shading::Pbr,
            is_preview: view.role == Role::Preview,
            is_shadow: view.role == Role::Shadow,
            has_witnesses: view.probes.witnesses
                && !matches!(
                    view.refusal,
                    Some(LeftToBevy::Adapter(_) | LeftToBevy::ShaderError)
                ),
            has_unseen: view.lists_unseen,
            refusal: view.refusal,
        }
    }

    /// Which side of a draw is its front, and which is dropped.
    pub(super) fn sides(&self, cull_mode: Option<Face>, is_mirrored: bool) -> DrawFlags {
        let culled = match self.faces {
            CullFaces::Material => cull_mode,
            CullFaces::Back => Some(Face::Back),
            CullFaces::Front => Some(Face::Front),
            CullFaces::None => None,
        };
        let front_is_clockwise = (self.front == Winding::Clockwise) != is_mirrored;
        let culls = culled.map(|face| {
            match (face == Face::Back) ^ self.invert_culling ^ front_is_clockwise {
                true => DrawFlags::CULLS_CLOCKWISE,
                false => DrawFlags::CULLS_ANTICLOCKWISE,
            }
        });
        culls.unwrap_or_default() | DrawFlags::FRONT_IS_CLOCKWISE.when(front_is_clockwise)
    }
}
