//! Edits to a camera's [`Projection`] that keep it valid and keep the app's own recoverable.

use super::Setting;
use bevy::{camera::ScalingMode, prelude::*};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum ProjectionKind {
    #[default]
    Perspective,
    Orthographic,
    Custom,
}

impl ProjectionKind {
    fn of(projection: &Projection) -> Self {
        match projection {
            Projection::Perspective(_) => Self::Perspective,
            Projection::Orthographic(_) => Self::Orthographic,
            Projection::Custom(_) => Self::Custom,
        }
    }
}

#[derive(Default)]
pub struct PerspectiveSettings {
    /// Vertical, in radians.
    pub fov: Setting<f32>,
    pub near: Setting<f32>,
}

#[derive(Default)]
pub struct OrthographicSettings {
    /// Of the view volume, in scene units.
    pub height: Setting<f32>,
    pub near: Setting<f32>,
    pub far: Setting<f32>,
}

#[derive(Default)]
pub struct ProjectionSettings {
    pub kind: Setting<ProjectionKind>,
    pub perspective: PerspectiveSettings,
    pub orthographic: OrthographicSettings,
    /// The app's own projection, while the user is trying another kind.
    parked: Option<Projection>,
}

impl ProjectionSettings {
    /// Writes the user's edits to `projection`, then follows it.
    ///
    /// When the kind changes, things that are `subject_distance` away keep their size on screen.
    pub fn sync(
        &mut self,
        mut projection: Mut<Projection>,
        subject_distance: impl FnOnce() -> f32,
    ) {
        let mut edited = false;
        match projection.bypass_change_detection() {
            Projection::Perspective(inner) => edited = self.perspective.write(inner),
            Projection::Orthographic(inner) => edited = self.orthographic.write(inner),
            Projection::Custom(_) => {}
        }
        if edited {
            projection.set_changed();
        }

        let current = ProjectionKind::of(&projection);
        match self.kind.take_edit() {
            Some(kind) if kind != current => self.switch(&mut projection, kind, subject_distance),
            // The app has replaced the projection, so there is nothing to go back to.
            None if self.kind.get() != current => *self = Self::default(),
            _ => {}
        }

        self.kind.follow(ProjectionKind::of(&projection));
        match &*projection {
            Projection::Perspective(inner) => self.perspective.follow(inner),
            Projection::Orthographic(inner) => self.orthographic.follow(inner),
            Projection::Custom(_) => {}
        }
    }

    fn switch(
        &mut self,
        projection: &mut Projection,
        kind: ProjectionKind,
        subject_distance: impl FnOnce() -> f32,
    ) {
        if let Some(parked) = self.parked.take_if(|own| ProjectionKind::of(own) == kind) {
            *projection = parked;
            return;
        }
        let framing = Framing::of(projection, subject_distance());
        let new = match kind {
            ProjectionKind::Perspective => {
                self.perspective = default();
                framing.perspective().into()
            }
            ProjectionKind::Orthographic => {
                self.orthographic = default();
                framing.orthographic().into()
            }
            ProjectionKind::Custom => return,
        };
        let old = std::mem::replace(projection, new);
        self.parked.get_or_insert(old);
    }
}

impl PerspectiveSettings {
    /// Returns whether there was an edit.
    fn write(&mut self, projection: &mut PerspectiveProjection) -> bool {
        let (fov, near) = (self.fov.take_edit(), self.near.take_edit());
        projection.fov = fov.unwrap_or(projection.fov);
        projection.near = near.unwrap_or(projection.near);
        fov.or(near).is_some()
    }

    fn follow(&mut self, projection: &PerspectiveProjection) {
        self.fov.follow(projection.fov);
        self.near.follow(projection.near);
    }
}

impl OrthographicSettings {
    /// Returns whether there was an edit. A plane moved past the other pushes it along.
    fn write(&mut self, projection: &mut OrthographicProjection) -> bool {
        let gap = |plane: f32| (plane.abs() * 1e-3).max(1e-3);
        let near = self.near.take_edit();
        if let Some(near) = near {
            self.far.set(self.far.get().max(near + gap(near)));
        }
        let far = self.far.take_edit();
        if let Some(far) = far.filter(|far| *far <= self.near.get()) {
            self.near.set(far - gap(far));
        }
        projection.near = self.near.take_edit().or(near).unwrap_or(projection.near);
        projection.far = far.unwrap_or(projection.far);

        // Scaling works under every `ScalingMode`, and leaves the app's choice of it alone.
        let zoom = self.height.take_edit();
        let zoom = zoom.map(|height| height / projection.area.height());
        if let Some(zoom) = zoom.filter(|zoom| zoom.is_normal()) {
            projection.scale *= zoom;
            projection.area.min *= zoom;
            projection.area.max *= zoom;
        }
        near.or(far).or(zoom).is_some()
    }

    fn follow(&mut self, projection: &OrthographicProjection) {
        self.height.follow(projection.area.height());
        self.near.follow(projection.near);
        self.far.follow(projection.far);
    }
}

/// How much of the scene a projection of any kind shows at one distance.
struct Framing {
    distance: f32,
    size: Vec2,
    far: f32,
}

impl Framing {
    fn of(projection: &Projection, distance: f32) -> Self {
        let clip_from_view = projection.get_clip_from_view();
        let w = (clip_from_view * Vec4::new(0.0, 0.0, -distance, 1.0)).w;
        let size = (2.0 * w / Vec2::new(clip_from_view.x_axis.x, clip_from_view.y_axis.y)).abs();
        let usable = size.x.is_normal() && size.y.is_normal();
        // An orthographic matrix needs a finite far plane, which other kinds may not have.
        let far = Some(projection.far()).filter(|far| far.is_finite());
        Self {
            distance,
            size: if usable { size } else { Vec2::splat(distance) },
            far: far.unwrap_or(1000.0).max(2.0 * distance),
        }
    }

    fn perspective(&self) -> PerspectiveProjection {
        let fov = 2.0 * (0.5 * self.size.y / self.distance).atan();
        PerspectiveProjection {
            fov: fov.clamp(1_f32.to_radians(), 120_f32.to_radians()),
            aspect_ratio: self.size.x / self.size.y,
            near: (self.distance / 100.0).min(0.1),
            far: self.far,
            ..default()
        }
    }

    fn orthographic(&self) -> OrthographicProjection {
        OrthographicProjection {
            // Orbit controllers zoom by setting `scale` to their radius, so give it that meaning.
            scale: self.distance,
            scaling_mode: ScalingMode::FixedVertical {
                viewport_height: self.size.y / self.distance,
            },
            area: Rect::from_center_size(Vec2::ZERO, self.size),
            far: self.far,
            ..OrthographicProjection::default_3d()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::FRAC_PI_2;

    struct Rig {
        world: World,
        camera: Entity,
        settings: ProjectionSettings,
    }

    impl Rig {
        fn new(projection: impl Into<Projection>) -> Self {
            let mut world = World::new();
            let camera = world.spawn(projection.into()).id();
            let mut rig = Self {
                world,
                camera,
                settings: default(),
            };
            rig.edit(|_| {});
            rig
        }

        /// The subject is 5 units away.
        fn edit(&mut self, edit: impl FnOnce(&mut ProjectionSettings)) -> Projection {
            edit(&mut self.settings);
            let projection = self.world.get_mut(self.camera).unwrap();
            self.settings.sync(projection, || 5.0);
            self.world.get::<Projection>(self.camera).unwrap().clone()
        }
    }

    fn right_angled() -> PerspectiveProjection {
        PerspectiveProjection {
            fov: FRAC_PI_2,
            near: 0.25,
            ..default()
        }
    }

    #[test]
    fn switching_keeps_the_subjects_size_and_switching_back_restores() {
        let mut rig = Rig::new(right_angled());
        let mut switched = rig.edit(|s| s.kind.set(ProjectionKind::Orthographic));
        switched.update(100.0, 100.0);
        let top = switched
            .get_clip_from_view()
            .project_point3(Vec3::new(0.0, 5.0, -5.0));
        assert!(!switched.is_perspective());
        assert!((top.y - 1.0).abs() < 1e-5, "{top}");

        let restored = rig.edit(|s| s.kind.reset());
        assert_eq!(
            restored.get_clip_from_view(),
            Projection::from(right_angled()).get_clip_from_view()
        );
    }

    #[test]
    fn a_custom_projection_survives_a_tour_of_the_other_kinds() {
        let mut rig = Rig::new(Projection::custom(right_angled()));
        rig.edit(|s| s.kind.set(ProjectionKind::Orthographic));
        rig.edit(|s| s.kind.set(ProjectionKind::Perspective));
        assert!((rig.settings.perspective.fov.get() - FRAC_PI_2).abs() < 1e-5);

        let Projection::Custom(custom) = rig.edit(|s| s.kind.set(ProjectionKind::Custom)) else {
            panic!("the custom projection was lost");
        };
        assert_eq!(custom.get::<PerspectiveProjection>().unwrap().near, 0.25);
    }

    #[test]
    fn orthographic_planes_never_cross() {
        let mut rig = Rig::new(OrthographicProjection::default_3d());
        let planes = |projection| match projection {
            Projection::Orthographic(inner) => (inner.near, inner.far),
            other => panic!("{other:?}"),
        };
        let (near, far) = planes(rig.edit(|s| s.orthographic.near.set(2000.0)));
        assert!(near == 2000.0 && far > near);
        let (near, far) = planes(rig.edit(|s| s.orthographic.far.set(-3.0)));
        assert!(far == -3.0 && near < far);
    }
}
