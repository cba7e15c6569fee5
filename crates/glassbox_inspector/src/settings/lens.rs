//! Edits to a camera's [`Projection`] that keep it valid and keep the app's own recoverable.

use super::Setting;
use bevy::prelude::*;
use glassbox_spaces::{Lens, Planes, SpaceError};

#[derive(Default, Deref, DerefMut)]
pub struct LensSettings {
    /// `None` for a custom projection of the app's.
    #[deref]
    lens: Setting<Option<Lens>>,
    /// The app's own projection, which may hold more than a lens can say.
    parked: Option<Projection>,
    /// The user has asked for near and far planes that just hold the scene.
    pub wants_fit: bool,
}

impl LensSettings {
    pub fn sync(&mut self, mut projection: Mut<Projection>) {
        let is_original = self.lens.original().is_none();
        self.lens.apply(|lens| {
            if let Some(own) = self.parked.take_if(|_| is_original) {
                *projection = own;
            } else if let Some(lens) = lens {
                let new = lens.projection()?;
                let old = std::mem::replace(&mut *projection, new);
                self.parked.get_or_insert(old);
            }
            Ok::<_, SpaceError>(())
        });
        self.lens.follow(Lens::of(&projection));
        if self.lens.original().is_none() {
            self.parked = None;
        }
    }

    /// Puts the near and far planes just outside these depths.
    pub fn fit(&mut self, nearest: f32, farthest: f32) {
        let Some(mut lens) = self.lens.get() else {
            return;
        };
        let margin = 0.02 * (farthest - nearest).max(0.1 * farthest.abs());
        let least = match lens.is_perspective() {
            true => (1e-3 * farthest).min(0.1),
            false => f32::NEG_INFINITY,
        };
        let (near, far) = depths_mut(&mut lens);
        (*near, *far) = ((nearest - margin).max(least), farthest + margin);
        self.lens.set(Some(lens));
    }
}

/// The distances to the near and far planes.
pub fn depths_mut(lens: &mut Lens) -> (&mut f32, &mut f32) {
    match lens {
        Lens::FieldOfView { near, far, .. }
        | Lens::Isometric { near, far, .. }
        | Lens::Frustum(Planes { near, far, .. })
        | Lens::Orthographic(Planes { near, far, .. }) => (near, far),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LensKind {
    FieldOfView,
    Frustum,
    Orthographic,
    Isometric,
}

impl LensKind {
    pub fn of(lens: Lens) -> Self {
        match lens {
            Lens::FieldOfView { .. } => Self::FieldOfView,
            Lens::Frustum(_) => Self::Frustum,
            Lens::Orthographic(_) => Self::Orthographic,
            Lens::Isometric { .. } => Self::Isometric,
        }
    }

    /// A lens of this kind under which things `distance` away keep the size that `clip_from_view`
    /// gives them. It keeps the depths of `old` where it can.
    pub fn lens_like(self, old: Option<Lens>, clip_from_view: Mat4, distance: f32) -> Lens {
        let axis = clip_from_view * Vec4::new(0.0, 0.0, -distance, 1.0);
        let scale = Vec2::new(clip_from_view.x_axis.x, clip_from_view.y_axis.y);
        let [a, b] = [-axis.w, axis.w].map(|edge| (edge - axis.xy()) / scale);
        let seen = Some(Rect::from_corners(a, b))
            .filter(|seen| seen.width().is_normal() && seen.height().is_normal())
            .unwrap_or(Rect::from_center_size(Vec2::ZERO, Vec2::splat(distance)));

        let depths = old.map(|mut old| {
            let (near, far) = depths_mut(&mut old);
            (*near, *far)
        });
        let (near, far) = depths
            .filter(|(near, far)| *near > 0.0 && near < far)
            .unwrap_or(((distance / 100.0).min(0.1), f32::INFINITY));
        // Parallel rays need an end.
        let end = match far.is_finite() {
            true => far,
            false => 4.0 * distance.max(near),
        };
        let planes = |scale: f32, far| Planes {
            left: scale * seen.min.x,
            right: scale * seen.max.x,
            bottom: scale * seen.min.y,
            top: scale * seen.max.y,
            near,
            far,
        };
        let height = seen.height();
        match self {
            Self::FieldOfView => {
                let fov = 2.0 * (0.5 * height / distance).atan();
                Lens::FieldOfView { fov, near, far }
            }
            Self::Frustum => Lens::Frustum(planes(near / distance, far)),
            Self::Orthographic => Lens::Orthographic(planes(1.0, end)),
            Self::Isometric => Lens::Isometric {
                height,
                near,
                far: end,
            },
        }
    }
}
