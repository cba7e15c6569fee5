//! The map from the world to display space, at each of the seven spaces and between them.
//!
//! | Space | Shown as |
//! | --- | --- |
//! | model | moved and scaled, so that the mesh's sphere has radius [`FIT`] about the origin |
//! | world, view | likewise, for the sphere around the eye and the focus |
//! | clip | x, y and w: the pyramid as far as the reach, with the cube's far face as its base |
//! | NDC | the cube from -1 to 1, with the near plane at z = 1 |
//! | screen | that cube's square at z = 0 |
//! | window | the render target, with its longer side from -1 to 1 |
//!
//! Clip space has four axes. Under perspective z follows from w, and with no far plane it is
//! constant, so w is the one to show. An orthographic w is 1, and its clip space is the cube.
//!
//! From view space on, +z points back at the eye. The conventions differ only in the numbers
//! written along that axis, so none of them mirrors the picture.

mod sphere;
mod swing;
#[cfg(test)]
mod tests;

use super::{
    progress::Progress,
    volume::{Volume, WHOLE_VIEW},
};
use crate::ui::Sphere;
use bevy::math::{DMat4, DVec2, DVec3, DVec4, Rect, Vec4Swizzles};
use glassbox_spaces::{Chain, Space};
use sphere::DSphere;
use swing::swing;

/// The radius of the display-space sphere that holds what matters; the cube just fits in it.
pub const FIT: f64 = 1.75;

pub struct Morph {
    pub world_from_local: DMat4,
    pub view_from_world: DMat4,
    pub clip_from_view: DMat4,
    /// The depth to which the view is worth drawing: just past the focus, or the far plane.
    pub reach: f64,
    /// Half the size of the render target at the window stop.
    pub half_window: DVec2,
    display_from_world: [DMat4; Space::ALL.len()],
    mesh_center: DVec3,
}

impl Morph {
    /// `focus` is a sphere in the world, and `mesh` one in model space.
    pub fn new(chain: &Chain, focus: Sphere, mesh: Option<Sphere>) -> Self {
        let world_from_local = invertible(chain.world_from_local.as_dmat4());
        let view_from_world = invertible(chain.view_from_world.as_dmat4());
        let clip_from_view = invertible(chain.clip_from_view.as_dmat4());
        let clip_from_world = clip_from_view * view_from_world;

        let focus = DSphere::new(focus);
        let eye = view_from_world.inverse().w_axis.xyz();
        let world = focus.including(eye).fit();
        let mesh = mesh.map(DSphere::new);
        let model = mesh.map_or(world, |mesh| mesh.fit() * world_from_local.inverse());

        let focus = focus.transformed(view_from_world);
        let view = focus.including(DVec3::ZERO).fit() * view_from_world;

        let volume = Volume::new(view_from_world, clip_from_view, WHOLE_VIEW);
        let (near, far) = (volume.near(), volume.far());
        let distance = focus.center.length();
        let reach = (distance + focus.radius).max(2.0 * near).min(far);
        let typical_depth = distance.max(0.5 * focus.radius).max(near).min(reach);
        let w_at = |depth: f64| (clip_from_view * DVec4::new(0.0, 0.0, -depth, 1.0)).w;

        // Scaled to leave w = 1 at the typical depth, as the stop before has it everywhere. A
        // blend of the two then divides by a blend of that depth and w.
        let cube = DMat4::from_translation(DVec3::NEG_Z) * scale(1.0, 1.0, 2.0);
        let ndc = cube * clip_from_world / w_at(typical_depth);
        let clip = if is_perspective(clip_from_view) {
            let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row) / w_at(reach));
            DMat4::from_cols(x, y, DVec4::W - 2.0 * w, DVec4::W).transpose()
        } else {
            ndc
        };
        let screen = scale(1.0, 1.0, 0.0) * ndc;

        let target = chain.target_size.as_dvec2().max(DVec2::ONE);
        let per_pixel = 2.0 / target.max_element();
        let window = scale(per_pixel, -per_pixel, 0.0)
            * DMat4::from_translation((-0.5 * target).extend(0.0))
            * chain.window_from_ndc.as_dmat4()
            * screen;

        Self {
            world_from_local,
            view_from_world,
            clip_from_view,
            reach,
            half_window: 0.5 * target * per_pixel,
            display_from_world: [model, world, view, clip, ndc, screen, window],
            mesh_center: world_from_local
                .transform_point3(mesh.map_or(DVec3::ZERO, |mesh| mesh.center)),
        }
    }

    pub fn is_perspective(&self) -> bool {
        is_perspective(self.clip_from_view)
    }

    /// The inspected camera's place in the world.
    pub fn eye(&self) -> DVec3 {
        self.view_from_world.inverse().w_axis.xyz()
    }

    /// What that camera keeps between these `sides` of NDC.
    pub fn volume(&self, sides: Rect) -> Volume {
        Volume::new(self.view_from_world, self.clip_from_view, sides)
    }

    /// The map at one of the stops.
    pub fn stop(&self, space: Space) -> DMat4 {
        self.display_from_world[space as usize]
    }

    pub fn display_from_world(&self, progress: Progress) -> DMat4 {
        let (before, after) = progress.between();
        let (from, to) = (self.stop(before), self.stop(after));
        let amount = progress.towards(after);
        let blend = |amount: f64| from * (1.0 - amount) + to * amount;
        let map = match after {
            Space::Model | Space::World => swing(from, to, self.mesh_center, amount),
            Space::View => swing(from, to, self.eye(), amount),
            // The near plane is tiny, and grows only with the last of the divide: linger there.
            Space::Ndc => blend(1.0 - (1.0 - amount).powi(2)),
            Space::Clip | Space::Screen | Space::Window => blend(amount),
        };
        // The GPU is given this, whatever the app's camera holds.
        if map.as_mat4().is_finite() {
            map
        } else {
            self.stop(Space::World)
        }
    }
}

fn is_perspective(clip_from_view: DMat4) -> bool {
    clip_from_view.row(3).xyz() != DVec3::ZERO
}

fn invertible(matrix: DMat4) -> DMat4 {
    let inverse = matrix.try_inverse().filter(DMat4::is_finite);
    inverse.map_or(DMat4::IDENTITY, |_| matrix)
}

fn scale(x: f64, y: f64, z: f64) -> DMat4 {
    DMat4::from_diagonal(DVec4::new(x, y, z, 1.0))
}
