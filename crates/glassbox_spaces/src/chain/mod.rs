//! A point's way through every space, as plain data.

#[cfg(test)]
mod tests;

use bevy::{math::DMat3, prelude::*};

use crate::{
    Convention, ModelMatrix, ProjectionMatrix, SpaceError, ViewMatrix, ViewportMatrix, WindowY,
    validity::{check_linear, unit},
};

/// The four matrices between a mesh and a window, as they are written in one convention.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Chain {
    /// The model matrix.
    pub world_from_local: Mat4,
    /// The view matrix.
    pub view_from_world: Mat4,
    /// The projection matrix.
    pub clip_from_view: Mat4,
    /// The viewport matrix.
    pub window_from_ndc: Mat4,
    /// How the last two are written.
    pub convention: Convention,
    /// Of the render target, in pixels.
    pub target_size: UVec2,
}

/// One point in every space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trace {
    /// As given, with w = 1.
    pub model: Vec4,
    /// After the model matrix.
    pub world: Vec4,
    /// After the view matrix.
    pub view: Vec4,
    /// After the projection matrix.
    pub clip: Vec4,
    /// `None` where w is 0. Behind the eye it is what the arithmetic gives, and is never drawn.
    pub divided: Option<Divided>,
    /// The clip test.
    pub inside: bool,
}

/// A point in the spaces that follow the divide by w.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Divided {
    /// Normalized device coordinates.
    pub ndc: Vec3,
    /// In [0, 1] across the viewport, origin top left.
    pub screen: Vec2,
    /// Pixels of the render target, and the value for the depth buffer.
    pub window: Vec3,
}

/// One normal in each space before the projection: directions, with w = 0, of unit length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NormalTrace {
    /// As given, but of unit length.
    pub model: Vec4,
    /// After `normal_matrix`.
    pub world: Vec4,
    /// After the inverse transpose of the view matrix too.
    pub view: Vec4,
    /// The inverse transpose of the model matrix's upper left 3 x 3.
    pub normal_matrix: Mat3,
}

impl Chain {
    /// In Bevy's convention: exactly what the GPU is given.
    pub fn new(
        model: &ModelMatrix,
        view: &ViewMatrix,
        projection: &ProjectionMatrix,
        viewport: &ViewportMatrix,
        target_size: UVec2,
    ) -> Self {
        Self {
            world_from_local: model.world_from_local.into(),
            view_from_world: view.view_from_world,
            clip_from_view: projection.clip_from_view,
            window_from_ndc: viewport.window_from_ndc,
            convention: Convention::Bevy,
            target_size,
        }
    }

    /// From the components of a camera and, if given, a mesh entity (else the model matrix is the
    /// identity). `None` until both have been through a frame.
    pub fn of(world: &World, camera: Entity, mesh: Option<Entity>) -> Option<Self> {
        let model = match mesh {
            Some(mesh) => *world.get(mesh)?,
            None => ModelMatrix::default(),
        };
        Some(Self::new(
            &model,
            world.get(camera)?,
            world.get(camera)?,
            world.get(camera)?,
            world.get::<Camera>(camera)?.physical_target_size()?,
        ))
    }

    /// Rewrites the projection and viewport matrices. Model, world and view space stay as they are.
    pub fn in_convention(&self, convention: Convention, window_y: WindowY) -> Self {
        let flip = if window_y == self.window_y() {
            Mat4::IDENTITY
        } else {
            Mat4::from_translation(self.target_size.y as f32 * Vec3::Y)
                * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0))
        };
        Self {
            clip_from_view: convention.clip_from(self.convention) * self.clip_from_view,
            window_from_ndc: flip
                * convention.window_depth_from(self.convention)
                * self.window_from_ndc
                * self.convention.clip_from(convention),
            convention,
            ..*self
        }
    }

    /// The model-view-projection matrix.
    pub fn clip_from_local(&self) -> Mat4 {
        self.clip_from_view * self.view_from_world * self.world_from_local
    }

    /// Follows a point of the mesh to the window.
    pub fn trace(&self, point: Vec3) -> Trace {
        let model = point.extend(1.0);
        let world = self.world_from_local * model;
        let view = self.view_from_world * world;
        let clip = self.clip_from_view * view;
        let divided = (clip.w != 0.0).then(|| {
            let ndc = clip.xyz() / clip.w;
            Divided {
                ndc,
                screen: Vec2::new(1.0 + ndc.x, 1.0 - ndc.y) / 2.0,
                window: self.window_from_ndc.transform_point3(ndc),
            }
        });
        let (near, far) = self.convention.depth_range();
        let lowest = Vec3::new(-1.0, -1.0, near.min(far)) * clip.w;
        let inside = clip.xyz().cmpge(lowest).all() && clip.xyz().cmple(Vec3::splat(clip.w)).all();
        Trace {
            model,
            world,
            view,
            clip,
            divided,
            inside,
        }
    }

    /// Follows a normal of the mesh to view space. By the inverse transpose, it stays square to
    /// its surface under shear and uneven scale, and on the same side of it under a mirror.
    pub fn trace_normal(&self, normal: Vec3) -> Result<NormalTrace, SpaceError> {
        let normal_matrix = inverse_transpose(self.world_from_local)?;
        let model = unit(normal)?;
        let world = (normal_matrix * model).normalize();
        let view = (inverse_transpose(self.view_from_world)? * world).normalize();
        let [model, world, view] = [model, world, view].map(|unit| unit.as_vec3().extend(0.0));
        Ok(NormalTrace {
            model,
            world,
            view,
            normal_matrix: normal_matrix.as_mat3(),
        })
    }

    /// NDC's y points up in every convention.
    fn window_y(&self) -> WindowY {
        if self.window_from_ndc.y_axis.y.is_sign_negative() {
            WindowY::Down
        } else {
            WindowY::Up
        }
    }
}

fn inverse_transpose(matrix: Mat4) -> Result<DMat3, SpaceError> {
    let linear = Mat3::from_mat4(matrix).as_dmat3();
    check_linear(linear)?;
    Ok(linear.inverse().transpose())
}
