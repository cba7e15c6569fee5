use bevy::{math::Affine3A, prelude::*};

use crate::camera_guard::CameraGuard;

/// Places a mesh in the world. Computed from the entity's [`GlobalTransform`].
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct ModelMatrix {
    /// From the mesh's own coordinates to the world's.
    pub world_from_local: Affine3A,
}

/// Moves the world so that the camera is at the origin, looking down -z.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct ViewMatrix {
    /// The inverse of the camera's own [`GlobalTransform`].
    pub view_from_world: Mat4,
}

/// Maps what the camera can see to `-w <= x, y <= w` and `0 <= z <= w`, with the near plane at `z = w`.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct ProjectionMatrix {
    /// Computed from the camera's [`Projection`] and sub-view.
    pub clip_from_view: Mat4,
}

/// Maps normalized device coordinates to physical pixels of the render target, origin top left.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct ViewportMatrix {
    /// Scales and shifts x and y, and leaves depth as it is.
    pub window_from_ndc: Mat4,
}

impl ViewportMatrix {
    /// The matrix that stretches NDC over `viewport`. NDC's y points up and the window's down.
    pub fn new(viewport: URect) -> Self {
        let viewport = viewport.as_rect();
        let scale = viewport.half_size() * Vec2::new(1.0, -1.0);
        Self {
            window_from_ndc: Mat4::from_translation(viewport.center().extend(0.0))
                * Mat4::from_scale(scale.extend(1.0)),
        }
    }
}

pub(crate) fn add_model_matrices(
    mut commands: Commands,
    meshes: Query<(Entity, &GlobalTransform), (With<Mesh3d>, Without<ModelMatrix>)>,
) {
    for (entity, transform) in &meshes {
        commands.entity(entity).try_insert(ModelMatrix {
            world_from_local: transform.affine(),
        });
    }
}

pub(crate) fn add_camera_matrices(
    mut commands: Commands,
    cameras: Query<Entity, (With<Camera3d>, Without<CameraGuard>)>,
) {
    for camera in &cameras {
        commands.entity(camera).try_insert((
            ViewMatrix::default(),
            ProjectionMatrix::default(),
            ViewportMatrix::default(),
            CameraGuard::default(),
        ));
    }
}

pub(crate) fn update_model_matrices(
    mut meshes: Query<(&GlobalTransform, &mut ModelMatrix), Changed<GlobalTransform>>,
) {
    meshes.par_iter_mut().for_each(|(transform, mut model)| {
        model.set_if_neq(ModelMatrix {
            world_from_local: transform.affine(),
        });
    });
}

pub(crate) fn update_camera_matrices(
    mut cameras: Query<(
        &Camera,
        &GlobalTransform,
        &mut ViewMatrix,
        &mut ProjectionMatrix,
        &mut ViewportMatrix,
    )>,
) {
    for (camera, transform, mut view, mut projection, mut viewport) in &mut cameras {
        view.set_if_neq(ViewMatrix {
            view_from_world: transform.to_matrix().inverse(),
        });
        projection.set_if_neq(ProjectionMatrix {
            clip_from_view: camera.clip_from_view(),
        });
        if let Some(rect) = camera.physical_viewport_rect() {
            viewport.set_if_neq(ViewportMatrix::new(rect));
        }
    }
}
