//! Finds the inspector an egui context that is drawn last, and over the whole window.
//!
//! bevy_egui puts its primary context on the first camera spawned, which may draw to an image or
//! to half the window, lie under another camera, or be gone. A context draws on the resolved
//! colour target, so its camera's `Msaa` may change freely.

use super::draw::PanelState;
use crate::{Inspector, InspectorHasPointer};
use bevy::{
    camera::{CameraOutputMode, CompositingSpace, RenderTarget, visibility::RenderLayers},
    ecs::{query::QueryData, schedule::ScheduleLabel},
    prelude::*,
    render::{Extract, sync_world::MainEntity},
    window::{PrimaryWindow, WindowRef},
};
use bevy_egui::{
    EguiContext, EguiInput, EguiManagedTextures, EguiOutput, EguiPrimaryContextPass, EguiSchedule,
    PrimaryEguiContext, egui, render::EguiCameraView,
};

/// The schedule of a context that the inspector made.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct InspectorPass;

/// The inspector's own camera.
#[derive(Component)]
pub struct Overlay;

/// Where the inspector draws, and the entity that holds its context. Empty while it is closed.
#[derive(Resource, Default)]
pub struct Host(Option<(Placement, Entity)>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Placement {
    /// In the app's primary context, under the app's windows.
    Shared(Entity),
    /// In a context lent to the app's top camera. A camera of our own would break the app's
    /// `Single<&Camera>` queries.
    Lent(Entity),
    /// On an [`Overlay`] of this order.
    Overlay(isize),
}

impl Host {
    pub fn context(&self) -> Option<Entity> {
        self.0.map(|(_, context)| context)
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.0, Some((Placement::Shared(_), _)))
    }
}

#[derive(QueryData)]
pub struct Candidate {
    entity: Entity,
    camera: &'static Camera,
    target: &'static RenderTarget,
    schedule: Option<&'static EguiSchedule>,
    has_context: Has<EguiContext>,
    is_primary: Has<PrimaryEguiContext>,
    has_compositing_space: Has<CompositingSpace>,
}

impl CandidateItem<'_, '_> {
    fn draws_to(&self, primary_window: Entity) -> bool {
        let skipped = matches!(self.camera.output_mode, CameraOutputMode::Skip);
        is_window(self.target, primary_window) && self.camera.is_active && !skipped
    }

    fn placement(&self, may_get_viewport: bool) -> Placement {
        let overlay = Placement::Overlay(self.camera.order.saturating_add(1));
        let ours = self.schedule.is_some_and(|s| s.0 == InspectorPass.intern());
        // A compositing space can change the target's format to one that egui cannot draw to.
        if may_get_viewport || self.camera.viewport.is_some() || self.has_compositing_space {
            overlay
        } else if self.is_primary {
            Placement::Shared(self.entity)
        } else if ours || !self.has_context {
            Placement::Lent(self.entity)
        } else {
            overlay
        }
    }
}

fn is_window(target: &RenderTarget, primary_window: Entity) -> bool {
    match target {
        RenderTarget::Window(WindowRef::Primary) => true,
        RenderTarget::Window(WindowRef::Entity(window)) => *window == primary_window,
        _ => false,
    }
}

pub fn place(
    mut commands: Commands,
    (inspector, panels): (Res<Inspector>, Option<Res<PanelState>>),
    window: Query<(Entity, &Window), With<PrimaryWindow>>,
    cameras: Query<Candidate, Without<Overlay>>,
    mut host: ResMut<Host>,
    mut textures: ResMut<EguiManagedTextures>,
    mut has_pointer: ResMut<InspectorHasPointer>,
) {
    let window = window.single().ok().filter(|_| inspector.open);
    // Ahead of the edit, because moving to another context would end the drag that makes it.
    let may_get_viewport = panels.is_some_and(|panels| panels.requests.viewport_controls);
    let wanted = window.and_then(|(window, _)| {
        let on_window = cameras.iter().filter(|camera| camera.draws_to(window));
        let top = on_window.max_by_key(|candidate| (candidate.camera.order, candidate.entity))?;
        Some(top.placement(may_get_viewport))
    });
    // An app that despawns every camera between levels takes the overlay too.
    let current = host.0.filter(|(_, at)| commands.get_entity(*at).is_ok());
    if wanted.is_some() && wanted == current.map(|(placement, _)| placement) {
        return;
    }

    if let Some((placement, context)) = host.0.take() {
        has_pointer.set_if_neq(InspectorHasPointer(false));
        match placement {
            Placement::Shared(_) => {}
            // The app has made our context its primary one in the meantime.
            Placement::Lent(_) if cameras.get(context).is_ok_and(|c| c.is_primary) => {
                let schedule = EguiSchedule::new(EguiPrimaryContextPass);
                commands.entity(context).try_insert(schedule);
            }
            Placement::Lent(_) | Placement::Overlay(_) => {
                textures.retain(|(owner, _), _| *owner != context);
                commands.queue(move |world: &mut World| remove_context(world, context));
            }
        }
    }

    if let (Some(placement), Some((_, window))) = (wanted, window) {
        let context = match placement {
            Placement::Shared(camera) => camera,
            Placement::Lent(camera) => commands.entity(camera).try_insert(context(window)).id(),
            Placement::Overlay(order) => commands.spawn((overlay(order), context(window))).id(),
        };
        host.0 = Some((placement, context));
    }
}

fn overlay(order: isize) -> impl Bundle {
    (
        Name::new("Glassbox inspector"),
        Overlay,
        Camera2d,
        Camera {
            order,
            // Or every mesh's verdict would be that this camera paints over it.
            clear_color: Color::NONE.into(),
            ..default()
        },
        Msaa::Off,
        RenderLayers::none(),
    )
}

type Apps2d = (With<Camera2d>, Without<Overlay>);

/// Bevy gives a window's 2D cameras one depth texture, and quits if their samples differ.
pub fn match_samples(
    mut overlay: Single<&mut Msaa, With<Overlay>>,
    window: Single<Entity, With<PrimaryWindow>>,
    cameras: Query<(&Camera, &RenderTarget, &Msaa), Apps2d>,
) {
    let mut cameras = cameras.iter();
    let apps = cameras.find(|(camera, target, _)| camera.is_active && is_window(target, *window));
    overlay.set_if_neq(apps.map_or(Msaa::Off, |(.., msaa)| *msaa));
}

/// bevy_egui tells a context the window's size only from its second frame on.
fn context(window: &Window) -> impl Bundle {
    let size = egui::vec2(window.width(), window.height());
    let mut input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
        ..default()
    };
    let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.native_pixels_per_point = Some(window.scale_factor());
    (EguiSchedule::new(InspectorPass), EguiInput(input))
}

fn remove_context(world: &mut World, context: Entity) {
    match world.get_entity_mut(context) {
        Ok(camera) if camera.contains::<Overlay>() => camera.despawn(),
        Ok(mut camera) => {
            camera.remove_with_requires::<EguiSchedule>();
        }
        Err(_) => {}
    }
}

/// When a camera loses its context, bevy_egui keeps the link to its view and then fails on it.
pub fn forget_removed_contexts(
    mut commands: Commands,
    linked: Query<(Entity, &MainEntity), With<EguiCameraView>>,
    contexts: Extract<Query<(), With<EguiOutput>>>,
) {
    for (view, camera) in &linked {
        if !contexts.contains(camera.id()) {
            commands.entity(view).try_remove::<EguiCameraView>();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::camera::Viewport;

    fn app() -> App {
        let mut app = App::new();
        app.init_resource::<Inspector>()
            .init_resource::<InspectorHasPointer>()
            .init_resource::<Host>()
            .init_resource::<EguiManagedTextures>()
            .add_systems(Update, place)
            .add_systems(Last, match_samples);
        app.world_mut().spawn((Window::default(), PrimaryWindow));
        app
    }

    /// Two frames, to show that the placement is stable.
    fn set_open(app: &mut App, open: bool) -> Option<Entity> {
        app.world_mut().resource_mut::<Inspector>().open = open;
        app.update();
        let context = app.world().resource::<Host>().context();
        app.update();
        assert_eq!(app.world().resource::<Host>().context(), context);
        context
    }

    #[test]
    fn a_lent_context_leaves_no_trace() {
        let mut app = app();
        let camera = app.world_mut().spawn(Camera3d::default()).id();
        let archetype = |app: &App| app.world().entity(camera).archetype().id();
        let before = archetype(&app);

        assert_eq!(set_open(&mut app, true), Some(camera));
        assert!(app.world().entity(camera).contains::<EguiContext>());
        assert_eq!(set_open(&mut app, false), None);
        assert_eq!(archetype(&app), before);
    }

    #[test]
    fn the_apps_primary_context_is_shared_and_kept() {
        let mut app = app();
        let camera = (Camera3d::default(), PrimaryEguiContext);
        let camera = app.world_mut().spawn(camera).id();

        assert_eq!(set_open(&mut app, true), Some(camera));
        assert!(app.world().resource::<Host>().is_shared());
        set_open(&mut app, false);
        assert!(app.world().entity(camera).contains::<EguiContext>());
    }

    #[test]
    fn the_overlay_has_the_samples_of_the_apps_2d_camera() {
        let mut app = app();
        let half = Camera {
            viewport: Some(Viewport::default()),
            ..default()
        };
        let hud = app.world_mut().spawn((Camera2d, half, Msaa::Sample4)).id();
        let overlay = set_open(&mut app, true).unwrap();
        assert_eq!(app.world().get(overlay), Some(&Msaa::Sample4));

        app.world_mut().entity_mut(hud).insert(Msaa::Off);
        app.update();
        assert_eq!(app.world().get(overlay), Some(&Msaa::Off));
    }

    #[test]
    fn split_screen_gets_an_overlay_while_open() {
        let mut app = app();
        let half = Camera {
            viewport: Some(Viewport::default()),
            order: 3,
            ..default()
        };
        app.world_mut().spawn((Camera3d::default(), half));

        let overlay = set_open(&mut app, true).unwrap();
        let camera = app.world().get::<Camera>(overlay).unwrap();
        assert_eq!(camera.order, 4);
        assert!(matches!(camera.clear_color, ClearColorConfig::Custom(it) if it.alpha() == 0.0));
        assert!(!app.world().entity(overlay).contains::<Camera3d>());
        set_open(&mut app, false);
        assert!(app.world().get_entity(overlay).is_err());
    }
}
