//! Bevy draws wireframes from its list of a camera's visible meshes. So a mesh with one stays in
//! that list, and is taken out of the phases that would draw its surface instead.

use crate::{frame::Frames, view::Role};
use bevy::{
    core_pipeline::{
        core_3d::{AlphaMask3d, Opaque3d},
        prepass::{AlphaMask3dPrepass, Opaque3dPrepass},
    },
    pbr::wireframe::RenderWireframeInstances,
    platform::collections::HashSet,
    prelude::*,
    render::{
        camera::{DirtySpecializations, DirtyWireframeSpecializations},
        render_phase::{BinnedPhaseItem, ViewBinnedRenderPhases},
        sync_world::MainEntity,
        view::RetainedViewEntity,
    },
};

/// Each camera, with each mesh whose surface we draw for it under a wireframe of Bevy's.
#[derive(Resource, Default, Deref)]
pub(super) struct Wireframed(HashSet<(MainEntity, MainEntity)>);

pub(super) fn find_wireframed(
    wireframes: Option<Res<RenderWireframeInstances>>,
    mut frames: ResMut<Frames>,
    mut wireframed: ResMut<Wireframed>,
    mut dirty: ResMut<DirtySpecializations>,
) {
    let last = std::mem::take(&mut wireframed.0);
    for (&camera, frame) in frames.iter_mut() {
        let meshes = wireframes.iter().flat_map(|wireframes| wireframes.keys());
        for &mesh in meshes.filter(|_| frame.view.role == Role::Camera) {
            if frame.list.entities.contains(&mesh.id()) {
                wireframed.0.insert((camera.into(), mesh));
                if frame.view.samples > 1 {
                    frame.view.overlaid = frame.view.output;
                }
            }
        }
    }
    // Phases last from frame to frame, and Bevy queues only what it knows to have changed.
    let given_back = last.difference(&wireframed.0).map(|&(_, mesh)| mesh);
    dirty.changed_renderables.extend(given_back);
}

/// Bevy keeps a view's wireframe pipelines when its samples or its format change, and the next
/// draw with one is an error that ends the app. The inspector changes both.
pub(super) fn renew_pipelines(
    changed: Res<DirtySpecializations>,
    mut wireframes: ResMut<DirtyWireframeSpecializations>,
) {
    wireframes.views.extend(&changed.views);
}

pub(super) fn take_surfaces(
    wireframed: Res<Wireframed>,
    opaque: Option<ResMut<ViewBinnedRenderPhases<Opaque3d>>>,
    masked: Option<ResMut<ViewBinnedRenderPhases<AlphaMask3d>>>,
    opaque_prepass: Option<ResMut<ViewBinnedRenderPhases<Opaque3dPrepass>>>,
    masked_prepass: Option<ResMut<ViewBinnedRenderPhases<AlphaMask3dPrepass>>>,
) {
    wireframed.take_from(opaque);
    wireframed.take_from(masked);
    wireframed.take_from(opaque_prepass);
    wireframed.take_from(masked_prepass);
}

impl Wireframed {
    fn take_from<P: BinnedPhaseItem>(&self, phases: Option<ResMut<ViewBinnedRenderPhases<P>>>) {
        let Some(mut phases) = phases else {
            return;
        };
        for &(camera, mesh) in &self.0 {
            if let Some(phase) = phases.get_mut(&RetainedViewEntity::new(camera, None, 0)) {
                phase.remove(mesh);
            }
        }
    }
}
