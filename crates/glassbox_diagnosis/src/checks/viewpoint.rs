//! What all meshes of one camera share: where it looks from, and whether its picture is shown.

use super::{Case, lights::Lights};
use crate::{Cause, Finding, words};
use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    prelude::*,
    window::PrimaryWindow,
};
use glassbox_probe::Tally;
use glassbox_spaces::Impossible;

pub(crate) struct Viewpoint {
    pub camera: Entity,
    /// Whether there is a camera with a picture. If not, the matrices mean nothing.
    pub draws: bool,
    pub view_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub view_from_clip: Mat4,
    pub eye: Vec3,
    /// Of the viewport, in pixels.
    pub size: Vec2,
    pub layers: RenderLayers,
    /// Those of all 3D cameras together.
    pub watched_layers: RenderLayers,
    pub(super) lights: Lights,
    pub is_compiling: bool,
    /// They hold for every mesh.
    findings: Vec<Finding>,
    /// The first later camera that clears a part of the viewport.
    painter: Option<Entity>,
}

impl Viewpoint {
    /// Whether `camera` has a frame to measure.
    pub fn draws(world: &World, camera: Entity) -> bool {
        why_no_picture(world, camera).is_none()
    }

    pub fn new(world: &mut World, camera: Entity, tally: Option<&Tally>) -> Self {
        let mut cameras =
            world.query_filtered::<(&Camera, Option<&RenderLayers>), With<Camera3d>>();
        let watched_layers = (cameras.iter(world))
            .fold(RenderLayers::none(), |all, (_, layers)| {
                all.union(layers.unwrap_or_default())
            });
        let any_is_active = cameras.iter(world).any(|(camera, _)| camera.is_active);
        let layers = world
            .get::<RenderLayers>(camera)
            .cloned()
            .unwrap_or_default();
        let settings = world.get::<Camera>(camera).cloned().unwrap_or_default();
        let transform = world
            .get::<GlobalTransform>(camera)
            .copied()
            .unwrap_or_default();
        let view_from_world =
            tally.map_or(transform.to_matrix().inverse(), |it| it.view_from_world);

        let clip_from_view = tally.map_or(settings.clip_from_view(), |it| it.clip_from_view);

        let no_picture = why_no_picture(world, camera);
        let draws = no_picture.is_none();
        // A camera that is switched off while another works is no mistake.
        let no_picture = no_picture.map(|it| it.problem_if(settings.is_active || !any_is_active));
        let viewport = settings.physical_viewport_rect().unwrap_or_default();
        let mut covers = tally.iter().flat_map(|tally| &tally.covers);
        let whole_cover = covers
            .clone()
            .find(|(_, rect)| rect.union(viewport) == *rect);
        let findings = no_picture
            .or_else(|| whole_cover.map(|&(painter, _)| painted_over(world, painter)))
            .or_else(|| other_target(world, camera))
            .into_iter()
            .chain(world.get::<Impossible>(camera).map(|impossible| {
                Finding::problem(
                    Cause::BadTransform,
                    format!(
                        "the camera's settings are impossible: {}.",
                        words::one_line(impossible.0)
                    ),
                    "Mend the camera's `Transform` or `Projection`.",
                )
            }))
            .collect();
        Self {
            camera,
            draws,
            view_from_world,
            clip_from_view,
            view_from_clip: clip_from_view.inverse(),
            eye: view_from_world.inverse().w_axis.xyz(),
            size: viewport.size().as_vec2(),
            lights: Lights::new(world, camera, &layers),
            layers,
            watched_layers,
            is_compiling: tally.is_some_and(|tally| tally.is_compiling),
            findings,
            painter: covers
                .find(|(_, rect)| !rect.intersect(viewport).is_empty())
                .map(|it| it.0),
        }
    }

    pub fn is_orthographic(&self) -> bool {
        self.clip_from_view.w_axis.w == 1.0
    }

    /// How many pixels a unit spans, at a distance along the view axis.
    pub fn pixels_per_unit(&self, distance: f32) -> f32 {
        let w = if self.is_orthographic() {
            1.0
        } else {
            distance
        };
        self.clip_from_view.y_axis.y.abs() * self.size.y / 2.0 / w
    }

    /// How far along the view axis a depth lies: 1 is the near plane and 0 the far one.
    pub fn distance_at(&self, depth: f32) -> f32 {
        -self.view_from_clip.project_point3(depth * Vec3::Z).z
    }
}

/// To follow "the camera".
fn camera_name(world: &World, camera: Entity) -> String {
    (world.get::<Name>(camera)).map_or_else(|| camera.to_string(), |name| format!("'{name}'"))
}

fn why_no_picture(world: &World, camera: Entity) -> Option<Finding> {
    let problem =
        |detail: String, fix: &'static str| Some(Finding::problem(Cause::NoCamera, detail, fix));
    let (Some(settings), Some(_)) = (world.get::<Camera>(camera), world.get::<Camera3d>(camera))
    else {
        return problem(
            "there is no `Camera3d`.".into(),
            "Spawn `Camera3d::default()`, with a `Transform` that looks at the mesh.",
        );
    };
    let name = camera_name(world, camera);
    if !settings.is_active {
        return problem(
            format!("the camera {name} is not active."),
            "Set its `Camera::is_active`.",
        );
    }
    if let Some(RenderTarget::None { .. }) = world.get(camera) {
        return problem(
            format!("the camera {name} has `RenderTarget::None`, and draws no colour."),
            "Give it a window or an image as its `RenderTarget`.",
        );
    }
    let Some(target) = settings
        .physical_target_size()
        .filter(|size| size.min_element() > 0)
    else {
        return problem(
            format!("the render target of the camera {name} does not exist, or has no size."),
            "Give it a window or an image that exists as its `RenderTarget`. Edit a `Camera` in \
             place: Bevy does not tell a new one the size of its target.",
        );
    };
    let viewport = settings.physical_viewport_rect().unwrap_or_default();
    if viewport
        .intersect(URect::from_corners(UVec2::ZERO, target))
        .is_empty()
    {
        let (size, corner) = (viewport.size(), viewport.min);
        return problem(
            format!(
                "the viewport of the camera {name} is {} x {} at {corner}, and holds no pixel of \
                 its {} x {} target.",
                size.x, size.y, target.x, target.y
            ),
            "Give `Viewport::physical_size` a width and a height within the target.",
        );
    }
    None
}

fn painted_over(world: &World, painter: Entity) -> Finding {
    let name = camera_name(world, painter);
    Finding::problem(
        Cause::NoCamera,
        format!("the camera {name} draws later, and clears these pixels first."),
        "Give that camera `clear_color: ClearColorConfig::None`, or a lower `order`.",
    )
}

/// A camera that draws into an image is a mistake only while nothing draws to the window.
fn other_target(world: &mut World, camera: Entity) -> Option<Finding> {
    let mut windows = world.query_filtered::<(), With<PrimaryWindow>>();
    let mut cameras = world.query::<(&Camera, &RenderTarget)>();
    let is_window_used = (cameras.iter(world))
        .any(|(camera, target)| camera.is_active && matches!(target, RenderTarget::Window(_)));
    (windows.iter(world).next().is_some() && !is_window_used).then(|| {
        Finding::problem(
            Cause::NoCamera,
            format!(
                "the camera {} draws into an image, and no camera draws to the window.",
                camera_name(world, camera)
            ),
            "Give it `RenderTarget::default()`, or show the image with a second camera.",
        )
    })
}

pub(super) fn check(case: &mut Case) {
    let view = case.view;
    case.report(view.findings.iter().cloned());
    if let Some(painter) = view.painter
        && case
            .tally
            .is_some_and(|it| it.shown == 0 && it.painted_over > 0)
        && !case.has(Cause::NoCamera)
    {
        case.report([painted_over(case.world, painter).problem_if(false)]);
    }
}
