//! Draws a view's colour and all of its data in one frame.
//!
//! A view is exposed, and developed once the next view has been exposed. So the GPU draws one while
//! the CPU prepares the next.

use std::mem;

use bevy::prelude::*;
use glassbox_headless::FrameInFlight;
use glassbox_probe::{Answer, Distances, Drawn, Pixels, Probe, Surfaces};
use glassbox_spaces::Mirrored;

use super::{Active, Studio};
use crate::{
    Shot, Show,
    error::{BatchError, Result},
    printable,
    scene::{View, keep_outside_in_front},
};

/// A view that the GPU is drawing. Its probes have left their cameras, so that their last answers
/// are of this view.
pub(crate) struct Exposure {
    frame: FrameInFlight,
    distances: Option<Probe<Distances>>,
    pixels: Option<Probe<Pixels>>,
    surfaces: Option<Probe<Surfaces>>,
    drawn_in_color: Option<Probe<Drawn>>,
    drawn_in_data: Option<Probe<Drawn>>,
    world_from_view: Quat,
}

impl Studio {
    /// Draws the scene from `view`, for each of `shows`.
    ///
    /// Data is refused if it would lack a mesh, as it would one that only Bevy can draw.
    pub fn shoot(&mut self, view: &View, shows: &[Show]) -> Result<Shot> {
        let exposure = self.expose(view, shows)?;
        self.develop(exposure)
    }

    pub(crate) fn expose(&mut self, view: &View, shows: &[Show]) -> Result<Exposure> {
        let [mut color, mut distances, mut surfaces, mut pixels] = [false; 4];
        for show in shows {
            match show {
                Show::Color => color = true,
                Show::Depth => distances = true,
                Show::Normal | Show::Uv => surfaces = true,
                Show::Entity | Show::Triangle | Show::Overdraw => pixels = true,
            }
        }
        let data = distances || surfaces || pixels;
        let is_first = color && mem::take(&mut self.is_new);
        if is_first {
            self.mend_mirrored_meshes(view)?;
        }
        let (color_camera, data_camera) = (self.color.camera, self.data.camera);
        self.aim(view, Active { color, data });
        self.probe::<Distances>(data_camera, distances);
        self.probe::<Pixels>(data_camera, pixels);
        self.probe::<Surfaces>(data_camera, surfaces);
        self.probe::<Drawn>(data_camera, data);
        self.probe::<Drawn>(color_camera, is_first && self.look.differs_from_bevy());
        let frame = self.app.start_frame(color.then_some(&self.target));
        let world = self.app.world_mut();
        Ok(Exposure {
            distances: world.entity_mut(data_camera).take(),
            pixels: world.entity_mut(data_camera).take(),
            surfaces: world.entity_mut(data_camera).take(),
            drawn_in_color: world.entity_mut(color_camera).take(),
            drawn_in_data: world.entity_mut(data_camera).take(),
            world_from_view: view.transform.rotation,
            // Last, so that a failure leaves no probe behind.
            frame: frame?,
        })
    }

    /// Call before the scene is cleared.
    pub(crate) fn develop(&self, exposure: Exposure) -> Result<Shot> {
        let color = self.app.finish_frame(exposure.frame)?;
        let drawn = answer_of(exposure.drawn_in_color)?.unwrap_or_default();
        for (number, reason) in self.color.left_to_bevy(drawn) {
            let mesh = &self.meshes[number];
            warn!(
                "{}: the stage settings do not reach the mesh '{}', because {reason}",
                printable(&mesh.model),
                printable(&mesh.name)
            );
        }
        let drawn = answer_of(exposure.drawn_in_data)?.unwrap_or_default();
        if let Some(&(number, reason)) = self.data.left_to_bevy(drawn).first() {
            let mesh = &self.meshes[number];
            let cause = format!(
                "the mesh '{}' can only be drawn in colour, because {reason}",
                printable(&mesh.name)
            );
            return Err(BatchError::input(mesh.model.as_ref(), cause));
        }
        Ok(Shot {
            color,
            distances: answer_of(exposure.distances)?,
            pixels: answer_of(exposure.pixels)?,
            surfaces: answer_of(exposure.surfaces)?,
            numbers: self.data.numbers.clone(),
            world_from_view: exposure.world_from_view,
        })
    }

    /// Only a drawn frame tells which meshes are left to Bevy, so a mirrored scene costs more.
    fn mend_mirrored_meshes(&mut self, view: &View) -> Result<()> {
        let is_mirrored = |world: &World, copy| world.get::<Mirrored>(copy).is_some();
        if (self.color.copies()).any(|copy| is_mirrored(self.world(), copy)) {
            for (copy, _) in self.ask::<Drawn>(view, ())?.by_bevy {
                if is_mirrored(self.world(), copy) {
                    keep_outside_in_front(self.world_mut(), copy);
                }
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
}

/// Of a probe whose frame is finished. `None` if nothing was asked.
fn answer_of<T: Answer>(probe: Option<Probe<T>>) -> Result<Option<T>> {
    let lost = || BatchError::Impossible("the GPU did not hand a frame's data back".into());
    (probe.map(|probe| probe.into_answer().ok_or_else(lost))).transpose()
}
