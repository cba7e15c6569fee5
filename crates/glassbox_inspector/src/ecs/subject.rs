//! Which camera is being inspected.

use super::{draw::PanelState, host::Host};
use crate::{
    Inspector,
    ui::{CameraChoice, ClockRequest, Readings},
};
use bevy::{camera::RenderTarget, prelude::*};
use glassbox_render::Glassbox;
use std::cmp::Reverse;

#[derive(Resource, Default)]
pub struct Subject {
    /// `None` while the inspector is closed.
    pub camera: Option<Entity>,
    pub choices: Vec<CameraChoice>,
    pub readings: Readings,
    /// A pixel of its picture that was clicked, until the probe has said what is there.
    pub clicked: Option<UVec2>,
    pub clock_request: Option<ClockRequest>,
}

pub fn choose(
    inspector: Res<Inspector>,
    host: Res<Host>,
    cameras: Query<(Entity, &Camera, &RenderTarget, Has<Glassbox>), With<Camera3d>>,
    names: Query<NameOrEntity>,
    mut subject: ResMut<Subject>,
    mut panels: ResMut<PanelState>,
) {
    let asked_for = inspector.camera.filter(|camera| cameras.contains(*camera));
    let best = || {
        let ranked = cameras.iter().map(|(entity, camera, target, glassbox)| {
            // Ranked above `glassbox`, so that switching renderer does not switch camera.
            let current = subject.camera == Some(entity);
            let on_window = matches!(target, RenderTarget::Window(_));
            let first = Reverse((camera.order, entity.index()));
            (
                (camera.is_active, current, glassbox, on_window, first),
                entity,
            )
        });
        ranked.max().map(|(_, entity)| entity)
    };
    let camera = host.context().and(asked_for.or_else(best));
    if host.context().is_none() {
        panels.panels.close();
    }
    if camera != subject.camera {
        subject.camera = camera;
        subject.readings = default();
        subject.clicked = None;
        panels.panels.forget_camera();
    }

    subject.choices = names
        .iter_many(cameras.iter().map(|(entity, ..)| entity))
        .map(|camera| CameraChoice {
            entity: camera.entity,
            name: match camera.name {
                Some(name) => name.to_string(),
                None => format!("Camera {}", camera.entity),
            },
        })
        .collect();
    subject.choices.sort_by_key(|choice| choice.entity.index());
}
