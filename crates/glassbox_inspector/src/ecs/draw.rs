//! Runs the panels inside egui's pass.

use super::{edits::CameraSettings, host::Host, subject::Subject};
use crate::{
    Inspector, InspectorHasPointer,
    ui::{Inspected, Panels, Scene},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiContext;
use glassbox_probe::{Drawn, Probe};

#[derive(Resource, Default, Deref, DerefMut)]
pub struct PanelState(Panels);

#[derive(SystemParam)]
pub struct Sources<'w, 's> {
    subject: Res<'w, Subject>,
    drawn: Query<'w, 's, &'static Probe<Drawn>>,
    names: Query<'w, 's, &'static Name>,
}

pub fn draw(
    host: Res<Host>,
    mut contexts: Query<&mut EguiContext>,
    sources: Sources,
    mut settings: ResMut<CameraSettings>,
    mut panels: ResMut<PanelState>,
    mut inspector: ResMut<Inspector>,
    mut has_pointer: ResMut<InspectorHasPointer>,
) {
    let Some(mut context) = host.context().and_then(|at| contexts.get_mut(at).ok()) else {
        return;
    };
    let inspected = sources.subject.camera.and_then(|camera| {
        Some(Inspected {
            camera,
            readings: &sources.subject.readings,
            drawn: sources.drawn.get(camera).ok().and_then(Probe::answer),
            settings: settings.get_mut(&camera)?,
        })
    });
    let scene = Scene {
        cameras: &sources.subject.choices,
        name_of: &|entity| sources.names.get(entity).ok().map(Name::as_str),
        toggle_key: inspector.toggle_key,
    };

    let outcome = panels.show(context.get_mut(), &scene, inspected);

    has_pointer.set_if_neq(InspectorHasPointer(outcome.has_pointer));
    if outcome.picked_camera.is_some() {
        inspector.camera = outcome.picked_camera;
    }
    if outcome.close {
        inspector.open = false;
    }
}
