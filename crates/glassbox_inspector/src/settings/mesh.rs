//! Edits to a mesh entity and to its mesh.

use super::{Setting, TransformSettings, Visitor, edit_component, sync_optional};
use crate::mesh_data::MeshData;
use bevy::{mesh::VertexAttributeValues, prelude::*};
use glassbox_primitives::{ParametricSurface, Primitive, PrimitiveError, Topology};
use glassbox_render::{LineWidth, PointRadius};
use glassbox_spaces::{Step, TransformSteps};
use std::collections::BTreeMap;

/// Every control's value, for one mesh entity. Call [`sync`](Self::sync) before showing it.
#[derive(Default)]
pub struct MeshSettings {
    pub transform: TransformSettings,
    pub steps: Setting<Vec<Step>>,
    /// `None` until the mesh has loaded.
    pub topology: Option<Setting<Topology>>,
    /// Of a `ParametricSurface`.
    pub cells: Option<Setting<UVec2>>,
    pub point_radius: Setting<Option<PointRadius>>,
    pub line_width: Setting<Option<LineWidth>>,
    vertices: BTreeMap<u32, Setting<Vec3>>,
    /// The app's mesh, which the other settings are about.
    own: Option<AssetId<Mesh>>,
    rejoined: Option<Rejoined>,
}

/// A copy with another topology stands in for the app's mesh, which other entities may share.
struct Rejoined {
    own: Handle<Mesh>,
    copy: AssetId<Mesh>,
    /// Kept, because a fan or a loop cannot be told from the copy.
    topology: Topology,
}

impl MeshSettings {
    /// The position of a vertex, which the mesh now has at `position`.
    pub fn vertex(&mut self, index: u32, position: Vec3) -> &mut Setting<Vec3> {
        let setting = self.vertices.entry(index).or_default();
        setting.follow(position);
        setting
    }

    pub fn visit(&mut self, visit: Visitor) {
        self.transform.visit(visit);
        visit(&mut self.steps);
        visit(&mut self.point_radius);
        visit(&mut self.line_width);
        self.topology.iter_mut().for_each(|setting| visit(setting));
        self.cells.iter_mut().for_each(|setting| visit(setting));
        (self.vertices.values_mut()).for_each(|setting| visit(setting));
    }

    /// Writes the user's edits to `entity` and its mesh, then follows them.
    pub fn sync(&mut self, entity: &mut EntityWorldMut, meshes: &mut Assets<Mesh>) {
        self.transform.sync(entity);
        edit_component(entity, |steps: &mut TransformSteps| {
            (self.steps).sync_checked(&mut steps.0, |list| TransformSteps(list.clone()).matrix());
        });
        sync_optional(entity, &mut self.point_radius);
        sync_optional(entity, &mut self.line_width);
        self.sync_cells(entity);
        if let Some(primitive) = entity.get_mut() {
            self.sync_primitive(primitive);
        } else if let Some(mesh) = entity.get_mut() {
            self.sync_asset(mesh, meshes);
        }
    }

    fn sync_cells(&mut self, entity: &mut EntityWorldMut) {
        let Some(mut surface) = entity.get_mut::<ParametricSurface>() else {
            self.cells = None;
            return;
        };
        let mut cells = surface.cells;
        self.cells.get_or_insert_default().sync(&mut cells);
        if cells != surface.cells {
            surface.cells = cells;
            // The mesh is about to be made anew, with other vertices.
            self.own = None;
            if let Some(rejoined) = self.rejoined.take() {
                entity.insert(Mesh3d(rejoined.own));
            }
        }
    }

    fn sync_primitive(&mut self, mut primitive: Mut<Primitive>) {
        let mut try_edit = |edit: &dyn Fn(&mut Primitive)| {
            let mut edited = primitive.clone();
            edit(&mut edited);
            edited.mesh().map(|_| *primitive = edited)
        };
        for (&index, setting) in &mut self.vertices {
            setting.apply(|position| {
                try_edit(&|primitive| {
                    if let Some(point) = primitive.points.get_mut(index as usize) {
                        *point = position;
                    }
                })
            });
        }
        if let Some(setting) = &mut self.topology {
            setting.apply(|topology| try_edit(&|primitive| primitive.topology = topology));
        }
        self.follow_topology(primitive.topology);
    }

    fn sync_asset(&mut self, mut shown: Mut<Mesh3d>, meshes: &mut Assets<Mesh>) {
        self.rejoined.take_if(|held| held.copy != shown.id());
        let own = self.rejoined.as_ref().map_or(&shown.0, |held| &held.own);
        let own = own.clone();
        if self.own.replace(own.id()) != Some(own.id()) {
            self.topology = None;
            self.vertices.clear();
        }

        for (&index, setting) in &mut self.vertices {
            setting.apply(|position| {
                Step::Translate(position).matrix().map(|_| {
                    move_vertex(meshes, own.id(), index, position);
                    move_vertex(meshes, shown.id(), index, position);
                })
            });
        }

        let Some(own_topology) = meshes.get(&own).map(Topology::of) else {
            return;
        };
        if let Some(setting) = &mut self.topology {
            setting.apply(|topology| {
                if topology == own_topology {
                    self.rejoined = None;
                    shown.0 = own;
                } else if let Some(data) = meshes.get(&own).and_then(MeshData::of) {
                    let copy = topology.rejoin(data.mesh)?;
                    shown.0 = meshes.add(copy);
                    let copy = shown.id();
                    self.rejoined = Some(Rejoined {
                        own,
                        copy,
                        topology,
                    });
                }
                Ok::<_, PrimitiveError>(())
            });
        }
        let rejoined = self.rejoined.as_ref().map(|held| held.topology);
        self.follow_topology(rejoined.unwrap_or(own_topology));
    }

    fn follow_topology(&mut self, topology: Topology) {
        let setting = self.topology.get_or_insert_with(|| Setting::new(topology));
        setting.follow(topology);
    }
}

fn move_vertex(meshes: &mut Assets<Mesh>, mesh: AssetId<Mesh>, index: u32, to: Vec3) {
    if let Some(mut mesh) = meshes.get_mut(mesh)
        && let Ok(VertexAttributeValues::Float32x3(positions)) =
            mesh.try_attribute_mut(Mesh::ATTRIBUTE_POSITION)
        && let Some(position) = positions.get_mut(index as usize)
    {
        *position = to.into();
    }
}
