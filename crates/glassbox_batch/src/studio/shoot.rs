//! Draws a view's colour and all of its data in one frame.
//!
//! A probe's answer arrives at the start of the frame after the one it measured. So a view is
//! exposed, and developed once the next view has been drawn: no frame is drawn just to wait.

use std::{marker::PhantomData, mem};

use bevy::prelude::*;
use glassbox_probe::{Answer, Drawn, Pixels, Probe, Surfaces};
use glassbox_spaces::Mirrored;
use image::RgbaImage;

use super::Studio;
use crate::{
    Shot, Show,
    error::{BatchError, Result},
    scene::{View, keep_outside_in_front},
};

/// A view that has been drawn, and whose data is on its way.
pub(crate) struct Exposure {
    color: Option<RgbaImage>,
    pixels: Option<Pending<Pixels>>,
    surfaces: Option<Pending<Surfaces>>,
    drawn_in_color: Option<Pending<Drawn>>,
    drawn_in_data: Option<Pending<Drawn>>,
    world_from_view: Quat,
}

/// Holds a probe that has left its camera, so that its last answer stays its last.
struct Pending<T>(Entity, PhantomData<T>);

impl Studio {
    /// Draws the scene from `view`, for each of `shows`.
    ///
    /// Data is refused if it would lack a mesh, as it would one that only Bevy can draw.
    pub fn shoot(&mut self, view: &View, shows: &[Show]) -> Result<Shot> {
        let exposure = self.expose(view, shows)?;
        self.develop(exposure)
    }

    pub(crate) fn expose(&mut self, view: &View, shows: &[Show]) -> Result<Exposure> {
        let (mut color, mut surfaces, mut pixels) = (false, false, false);
        for show in shows {
            match show {
                Show::Color => color = true,
                Show::Normal | Show::Uv => surfaces = true,
                Show::Depth | Show::Entity | Show::Triangle | Show::Overdraw => pixels = true,
            }
        }
        let is_first = color && mem::take(&mut self.is_new);
        if is_first {
            self.mend_mirrored_meshes(view)?;
        }
        let (color_camera, data_camera) = (self.color.camera, self.data.camera);
        self.aim(view, color, pixels || surfaces);
        self.probe::<Pixels>(data_camera, pixels);
        self.probe::<Surfaces>(data_camera, surfaces);
        self.probe::<Drawn>(data_camera, pixels || surfaces);
        self.probe::<Drawn>(color_camera, is_first && self.look.differs_from_bevy());
        let drawn = self.app.complete_frame();
        let mut exposure = Exposure {
            color: None,
            pixels: self.set_aside(data_camera),
            surfaces: self.set_aside(data_camera),
            drawn_in_color: self.set_aside(color_camera),
            drawn_in_data: self.set_aside(data_camera),
            world_from_view: view.transform.rotation,
        };
        drawn?;
        exposure.color = color.then(|| self.app.read(&self.target)).transpose()?;
        Ok(exposure)
    }

    /// Call before the scene is cleared.
    pub(crate) fn develop(&mut self, exposure: Exposure) -> Result<Shot> {
        let drawn = self.collect(exposure.drawn_in_color)?.unwrap_or_default();
        for (number, reason) in self.color.left_to_bevy(drawn) {
            let mesh = &self.meshes[number];
            warn!(
                "{}: the stage settings do not reach the mesh '{}', because {reason}",
                mesh.model, mesh.name
            );
        }
        let drawn = self.collect(exposure.drawn_in_data)?.unwrap_or_default();
        if let Some(&(number, reason)) = self.data.left_to_bevy(drawn).first() {
            let mesh = &self.meshes[number];
            let cause = format!(
                "the mesh '{}' can only be drawn in colour, because {reason}",
                mesh.name
            );
            return Err(BatchError::input(mesh.model.as_ref(), cause));
        }
        Ok(Shot {
            color: exposure.color,
            pixels: self.collect(exposure.pixels)?,
            surfaces: self.collect(exposure.surfaces)?,
            numbers: self.data.numbers.clone(),
            world_from_view: exposure.world_from_view,
        })
    }

    /// Only a drawn frame tells which meshes are left to Bevy, so a mirrored scene costs more.
    fn mend_mirrored_meshes(&mut self, view: &View) -> Result<()> {
        if (self.color.copies()).any(|copy| self.world().get::<Mirrored>(copy).is_some()) {
            for (copy, _) in self.ask::<Drawn>(view, ())?.by_bevy {
                keep_outside_in_front(self.world_mut(), copy);
            }
        }
        Ok(())
    }

    fn probe<T: Answer<Question = ()>>(&mut self, camera: Entity, is_wanted: bool) {
        if is_wanted {
            self.world_mut()
                .entity_mut(camera)
                .insert(Probe::<T>::default());
        }
    }

    fn set_aside<T: Answer>(&mut self, camera: Entity) -> Option<Pending<T>> {
        let world = self.app.world_mut();
        let mut probe = world.entity_mut(camera).take::<Probe<T>>()?;
        // What has arrived so far is of frames that were not complete.
        probe.take();
        let holder = world.spawn((probe, ChildOf(self.root)));
        Some(Pending(holder.id(), PhantomData))
    }

    fn collect<T: Answer>(&mut self, pending: Option<Pending<T>>) -> Result<Option<T>> {
        let Some(Pending(holder, _)) = pending else {
            return Ok(None);
        };
        let take = |world: &mut World| world.get_mut::<Probe<T>>(holder)?.take();
        let answer = match take(self.world_mut()) {
            Some(answer) => answer,
            None => {
                self.switch_off();
                self.app.frames_until(take)?
            }
        };
        self.world_mut().despawn(holder);
        Ok(Some(answer))
    }
}
