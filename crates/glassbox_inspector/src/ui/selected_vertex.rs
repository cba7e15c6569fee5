//! The selected vertex and triangle, followed through the chain as the user has it written.

use super::Inspected;
use crate::mesh_data::MeshData;
use bevy::math::Vec3;
use glassbox_probe::{ClipPlane, TracedTriangle};
use glassbox_spaces::{Chain, Space, Trace};

/// What the corners of the selected triangle are called in every panel.
pub const CORNERS: [&str; 3] = ["a", "b", "c"];

pub const NOTHING_SELECTED: &str = "Click the camera's picture to select a triangle and a vertex.";

pub struct SelectedVertex {
    /// In its mesh.
    pub index: u32,
    /// In the mesh's own space.
    pub normal: Option<Vec3>,
    pub trace: Trace,
}

impl<'a> Inspected<'a> {
    /// In the chosen convention.
    pub fn written_chain(&self) -> Option<Chain> {
        let settings = &self.settings;
        Some((self.chain?).in_convention(settings.convention, settings.window_y))
    }

    pub fn mesh_data(&self) -> Option<MeshData<'a>> {
        MeshData::of(self.selected.as_ref()?.mesh?)
    }

    pub fn vertex(&self) -> Option<SelectedVertex> {
        self.corner(self.selected.as_ref()?.selection.corner)
    }

    /// As the GPU had it, after skinning, morphing and the vertex program; until that is known, as
    /// the mesh stores it.
    pub fn corner(&self, corner: usize) -> Option<SelectedVertex> {
        let (index, position, normal) = match self.triangle() {
            Some(traced) => {
                let corner = traced.corners.get(corner)?;
                (corner.index, corner.local, Some(corner.normal))
            }
            None => {
                let (mesh, selected) = (self.mesh_data()?, self.selected.as_ref()?);
                let index = *mesh.corners(selected.selection.triangle)?.get(corner)?;
                (index, mesh.position(index)?, mesh.normal(index))
            }
        };
        Some(SelectedVertex {
            index,
            normal: normal.filter(|normal| *normal != Vec3::ZERO),
            trace: self.written_chain()?.trace(position),
        })
    }

    /// Within the selected entity.
    pub fn select_corner(&mut self, triangle: u32, corner: usize) {
        if let Some(selection) = &mut self.inspector.selection {
            (selection.triangle, selection.corner) = (triangle, corner);
        }
    }

    /// Why [`triangle`](Self::triangle) gives nothing.
    pub fn why_untraced(&self) -> &'static str {
        if self.selected.is_none() {
            NOTHING_SELECTED
        } else if self.readings.app_traces {
            "The app has its own Probe<TriangleReport> on this camera, so the selected triangle \
             is not traced."
        } else if self.report().is_some() {
            "This triangle is not in the camera's scene: its entity is hidden, or on another layer."
        } else {
            "Waiting for a frame."
        }
    }
}

/// Empty where the divide has no answer.
pub fn coordinates(trace: &Trace, space: Space) -> Vec<f32> {
    use Space::*;
    match (space, trace.divided) {
        (Model, _) => trace.model.to_array().into(),
        (World, _) => trace.world.to_array().into(),
        (View, _) => trace.view.to_array().into(),
        (Clip, _) => trace.clip.to_array().into(),
        (Ndc, Some(divided)) => divided.ndc.to_array().into(),
        (Screen, Some(divided)) => divided.screen.to_array().into(),
        (Window, Some(divided)) => divided.window.to_array().into(),
        (_, None) => Vec::new(),
    }
}

/// The planes that made new corners of `triangle`.
pub fn cutting_planes(triangle: &TracedTriangle) -> impl Iterator<Item = ClipPlane> {
    let cuts = |plane: &ClipPlane| triangle.polygon.iter().any(|it| it.cut_by == Some(*plane));
    ClipPlane::ALL.into_iter().filter(cuts)
}
