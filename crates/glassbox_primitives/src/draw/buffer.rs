//! What one system has drawn, until Bevy next applies deferred work.

use std::{
    panic::Location,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::{
    ecs::{
        system::{SystemBuffer, SystemMeta},
        world::DeferredWorld,
    },
    prelude::*,
};

use super::{
    batch::{Batches, Kind, PixelSize},
    frame::Frame,
};
use crate::{
    Primitive, PrimitiveError, Topology,
    checks::{check_points, vertex_color},
    mesh_data,
};

pub(super) struct DrawBuffer {
    /// Tells this buffer's system from others, and orders them.
    author: u64,
    batches: Batches,
    skipped: Vec<(&'static Location<'static>, PrimitiveError)>,
    /// Kept between calls, so that a point or a line needs no allocation of its own.
    scratch: Vec<Vec3>,
}

impl Default for DrawBuffer {
    fn default() -> Self {
        static AUTHORS: AtomicU64 = AtomicU64::new(0);
        Self {
            author: AUTHORS.fetch_add(1, Ordering::Relaxed),
            batches: default(),
            skipped: default(),
            scratch: default(),
        }
    }
}

impl SystemBuffer for DrawBuffer {
    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        let batches = std::mem::take(&mut self.batches);
        let skipped = self.skipped.drain(..);
        if let Some(mut frame) = world.get_resource_mut::<Frame>() {
            frame.add(self.author, batches);
            skipped.for_each(|(call, error)| frame.warn_once(call, &error));
        }
    }
}

impl DrawBuffer {
    /// Notes the user's call, if it failed.
    #[track_caller]
    pub fn report(&mut self, result: Result<(), PrimitiveError>) {
        if let Err(error) = result {
            self.skipped.push((Location::caller(), error));
        }
    }

    /// Adds points, a line strip or a line loop.
    pub fn stroke(
        &mut self,
        topology: Topology,
        points: impl IntoIterator<Item = Vec3>,
        pixels: f32,
        color: Color,
    ) -> Result<(), PrimitiveError> {
        let color = vertex_color(color)?;
        let Some(size) = PixelSize::new(pixels)? else {
            return Ok(());
        };
        self.scratch.clear();
        let points = points.into_iter().take(Primitive::MAX_POINTS + 1);
        self.scratch.extend(points);
        check_points(&self.scratch)?;

        let count = self.scratch.len() as u32;
        if topology == Topology::Points {
            if count > 0 {
                let batch = self.batches.entry(Kind::Points(size)).or_default();
                batch.push(&self.scratch, 0..count, color);
            }
        } else if count > 1 {
            // The round ends of separate lines make the joins.
            let closing = u32::from(topology == Topology::LineLoop);
            let lines = (1..count + closing).flat_map(|end| [end - 1, end % count]);
            let batch = self.batches.entry(Kind::Lines(size)).or_default();
            batch.push(&self.scratch, lines, color);
        }
        Ok(())
    }

    /// Adds the triangles of a mesh that has normals.
    pub fn fill(
        &mut self,
        kind: Kind,
        mesh: &Mesh,
        isometry: Isometry3d,
        color: Color,
    ) -> Result<(), PrimitiveError> {
        let color = vertex_color(color)?;
        self.scratch.clear();
        let positions = mesh_data::positions(mesh).iter();
        let placed = positions.map(|&position| isometry * Vec3::from(position));
        self.scratch.extend(placed);
        if !self.scratch.iter().all(|position| position.is_finite()) {
            return Err(PrimitiveError::NotFinite);
        }

        let triangles = mesh_data::triangles(mesh);
        if !triangles.is_empty() {
            let batch = self.batches.entry(kind).or_default();
            batch.push(&self.scratch, triangles.into_flattened(), color);
            let normals = mesh_data::normals(mesh).iter();
            let turned = normals.map(|&normal| isometry.rotation * Vec3::from(normal));
            batch.normals.extend(turned);
        }
        Ok(())
    }
}
