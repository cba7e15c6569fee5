//! The Outside view panel: gives the view its input, and asks for its picture.

use super::{Content, Inspected, Slot, Sphere, verdict, widgets};
use crate::{
    Stage,
    mesh_data::MeshData,
    outside::{self, OutsideInput, OutsideState, SelectedMesh},
};
use bevy::math::Vec3;
use bevy_egui::egui::Ui;
use glassbox_primitives::Topology;

/// More would hide the mesh.
const MAX_NORMALS: usize = 400;

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut OutsideState) {
    let Some(chain) = inspected.chain.filter(|_| !inspected.readings.inactive) else {
        return widgets::placeholder(ui, "This camera draws nothing.");
    };
    let ahead = Sphere {
        centre: (chain.view_from_world.inverse()).transform_point3(5.0 * Vec3::NEG_Z),
        radius: 2.0,
    };
    let focus = inspected.readings.focus.unwrap_or(ahead);
    let (stage, selected) = (inspected.inspector.stage, inspected.selected.as_ref());
    let assembled = selected.filter(|_| stage == Stage::Assembly);
    let mesh = assembled.and_then(|it| MeshData::of(it.mesh?));
    let normals = mesh.map(|mesh| mesh.some_normals(MAX_NORMALS));
    let polygon = assembled.and_then(|it| it.primitive);
    let polygon = polygon.filter(|it| it.topology == Topology::Polygon);
    let unit = Sphere {
        centre: Vec3::ZERO,
        radius: 1.0,
    };
    let input = OutsideInput {
        chain,
        convention: inspected.settings.convention,
        window_y: inspected.settings.window_y,
        stage,
        clip_sides: inspected.settings.clip.sides.get(),
        frozen: inspected.settings.cull.frozen.get(),
        focus,
        selected: selected.map(|it| SelectedMesh {
            entity: it.selection.entity,
            bounds: it.bounds.unwrap_or(unit),
        }),
        lost_to: (inspected.inspector.selection)
            .and_then(|it| inspected.readings.verdict(it.entity))
            .and_then(|verdict| Some(verdict::chief(verdict)?.cause)),
        triangle: inspected.triangle(),
        corner: selected.map_or(0, |it| it.selection.corner),
        normals: normals.as_deref().unwrap_or_default(),
        outline: polygon.map_or(&[], |it| &it.points),
        is_presenting: inspected.inspector.presenting,
        texture: inspected.pictures.ready.get(&Slot::Outside).copied(),
    };
    let request = outside::show(ui, state, &mut inspected.inspector.space, &input);
    let content = Content::Outside(request.scene);
    inspected.pictures.ask(Slot::Outside, content, request.size);
}
