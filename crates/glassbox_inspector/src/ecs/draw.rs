//! Runs the panels inside egui's pass.

use super::{edits::Edits, extent::bounding_sphere, host::Host, slide, subject::Subject};
use crate::{
    AppMenus, Guide, Inspector, InspectorHasPointer, Page, PaintedText, Selection,
    settings::MeshSettings,
    ui::{Inspected, Lookup, Panels, Pictures, Requests, Scene, Selected, presenter, theme},
};
use bevy::{camera::primitives::Aabb, ecs::system::SystemParam, math::Affine3A, prelude::*};
use bevy_egui::{EguiContext, EguiFullOutput};
use glassbox_primitives::Primitive;
use glassbox_probe::{Answer, Drawn, Neighborhood, PassTimes, PixelHistory, Probe, TriangleReport};
use glassbox_render::ProgramErrors;
use glassbox_spaces::{
    Chain, Impossible, Mirrored, ModelMatrix, ProjectionMatrix, ViewMatrix, ViewportMatrix,
};

#[derive(Resource, Default)]
pub struct PanelState {
    pub panels: Panels,
    pub pictures: Pictures,
    /// Of the last frame that was drawn.
    pub requests: Requests,
}

type Probes<'w, 's, T> = Query<'w, 's, &'static Probe<T>>;

fn answer<'a, T: Answer>(probes: &'a Probes<T>, camera: Entity) -> Option<&'a T> {
    probes.get(camera).ok()?.answer()
}

/// Read as late as can be, so that what is painted over a picture is of the same frame.
#[derive(SystemParam)]
pub struct Sources<'w, 's> {
    cameras: Query<
        'w,
        's,
        (
            &'static Camera,
            &'static ViewMatrix,
            &'static ProjectionMatrix,
            &'static ViewportMatrix,
        ),
    >,
    models: Query<'w, 's, &'static ModelMatrix>,
    shapes: Query<
        'w,
        's,
        (
            &'static Mesh3d,
            Option<&'static Primitive>,
            Option<&'static Aabb>,
            Has<Mirrored>,
        ),
    >,
    meshes: Res<'w, Assets<Mesh>>,
    shaders: Res<'w, Assets<Shader>>,
    assets: Res<'w, AssetServer>,
    drawn: Probes<'w, 's, Drawn>,
    reports: Probes<'w, 's, TriangleReport>,
    histories: Probes<'w, 's, PixelHistory>,
    neighborhoods: Probes<'w, 's, Neighborhood>,
    times: Probes<'w, 's, PassTimes>,
    program_errors: Query<'w, 's, &'static ProgramErrors>,
    impossible: Query<'w, 's, &'static Impossible>,
    names: Query<'w, 's, &'static Name>,
    pages: Query<'w, 's, (Entity, &'static Page)>,
}

impl Sources<'_, '_> {
    fn chain(&self, camera: Entity, selection: Option<Selection>) -> Option<Chain> {
        let (camera, view, projection, viewport) = self.cameras.get(camera).ok()?;
        let model = selection.and_then(|selection| self.models.get(selection.entity).ok());
        let model = model.copied().unwrap_or_default();
        let target_size = camera.physical_target_size()?;
        Some(Chain::new(&model, view, projection, viewport, target_size))
    }

    fn selected<'a>(
        &'a self,
        selection: Selection,
        settings: &'a mut MeshSettings,
    ) -> Option<Selected<'a>> {
        let (mesh, primitive, bounds, mirrored) = self.shapes.get(selection.entity).ok()?;
        Some(Selected {
            selection,
            mesh: self.meshes.get(mesh),
            primitive,
            bounds: bounds.map(|bounds| bounding_sphere(Affine3A::IDENTITY, bounds)),
            mirrored,
            impossible: self.impossible.get(selection.entity).ok().map(|it| it.0),
            settings,
        })
    }
}

pub fn draw(
    (host, mut contexts, guide): (Res<Host>, Query<&mut EguiContext>, Res<Guide>),
    sources: Sources,
    mut subject: ResMut<Subject>,
    mut edits: ResMut<Edits>,
    mut panels: ResMut<PanelState>,
    mut inspector: ResMut<Inspector>,
    (mut has_pointer, mut app_menus, mut commands): (
        ResMut<InspectorHasPointer>,
        ResMut<AppMenus>,
        Commands,
    ),
) {
    let Some(mut context) = host.context().and_then(|at| contexts.get_mut(at).ok()) else {
        return;
    };
    let mut pages: Vec<_> = sources.pages.iter().collect();
    pages.sort_by_key(|(_, page)| (!page.is_home, page.title));
    let page = inspector.page.filter(|page| sources.pages.contains(*page));
    let scene = Scene {
        pages: &pages,
        page,
        cameras: &subject.choices,
        toggle_key: inspector.toggle_key,
        app_menus: &app_menus,
        guide: &guide,
    };
    // A copy, so that the app sees a change only when there is one.
    let mut chosen = inspector.clone();
    let Edits {
        cameras,
        meshes,
        lights,
        present_mode,
        ..
    } = &mut *edits;
    let PanelState {
        panels,
        pictures,
        requests,
    } = &mut *panels;
    *requests = default();
    let name_of = |entity| sources.names.get(entity).ok().map(Name::as_str);
    let has_history = !subject.readings.app_asks_history;
    let inspected = subject.camera.and_then(|camera| {
        Some(Inspected {
            camera,
            readings: &subject.readings,
            chain: sources.chain(camera, chosen.selection),
            impossible: sources.impossible.get(camera).ok().map(|it| it.0),
            program_errors: sources.program_errors.get(camera).ok(),
            lookup: Lookup {
                report: answer(&sources.reports, camera),
                history: answer(&sources.histories, camera).filter(|_| has_history),
                drawn: answer(&sources.drawn, camera),
                neighborhood: answer(&sources.neighborhoods, camera),
                pass_times: answer(&sources.times, camera),
                name_of: &name_of,
                shaders: &sources.shaders,
                assets: Some(&sources.assets),
            },
            lights,
            present_mode,
            pictures,
            requests,
            settings: cameras.get_mut(&camera)?,
            selected: chosen.selection.and_then(|selection| {
                sources.selected(selection, meshes.get_mut(&selection.entity)?)
            }),
            inspector: &mut chosen,
        })
    });

    let outcome = panels.show(context.get_mut(), &scene, inspected);

    has_pointer.set_if_neq(InspectorHasPointer(outcome.has_pointer));
    subject.clicked = requests.pick.or(subject.clicked);
    subject.clock_request = requests.clock.or(subject.clock_request);
    chosen.camera = outcome.picked_camera.or(chosen.camera);
    chosen.open &= !outcome.close;
    chosen.page = outcome.picked_page.unwrap_or(chosen.page);
    inspector.set_if_neq(chosen);
    for request in outcome.guide {
        commands.write_message(request);
    }
    if let Some(wanted) = outcome.slide {
        slide::take(&mut commands, wanted);
    }
    if outcome.dismissed_notice {
        app_menus.notice = None;
    }
    if let Some((ui, page)) = outcome.room_for_page.zip(page)
        && let Ok((_, page)) = sources.pages.get(page)
    {
        let (show, ctx) = (page.show.clone(), ui.ctx().clone());
        commands.queue(move |world: &mut World| theme::scoped(&ctx, || show(world, ui)));
    }
    if let Some((action, text)) = outcome.app_action {
        commands.queue(move |world: &mut World| action(world, &text));
    }
}

pub fn repaint(host: Res<Host>, mut outputs: Query<&mut EguiFullOutput>) {
    if let Some(mut output) = host.context().and_then(|at| outputs.get_mut(at).ok())
        && let Some(output) = &mut output.0
    {
        (output.shapes.iter_mut()).for_each(|clipped| presenter::repaint(&mut clipped.shape));
    }
}

pub fn record_text(
    host: Res<Host>,
    mut contexts: Query<(&mut EguiContext, &EguiFullOutput)>,
    mut painted: ResMut<PaintedText>,
) {
    *painted = match host.context().and_then(|at| contexts.get_mut(at).ok()) {
        Some((mut context, EguiFullOutput(Some(output)))) => {
            PaintedText::of(&output.shapes, context.get_mut().zoom_factor())
        }
        _ => default(),
    };
}
