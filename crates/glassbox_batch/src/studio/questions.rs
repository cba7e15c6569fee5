//! Asks the colour camera about a view, and names meshes by their place in the scene.

use bevy::prelude::*;
use glassbox_diagnosis::{Diagnose, Verdict};
use glassbox_probe::{Answer, Drawn, Probe};
use glassbox_render::LeftToBevy;

use super::{Active, Studio};
use crate::{error::Result, scene::View};

impl Studio {
    /// Asks a complete frame of the colour camera a question. Entities in the answer have a
    /// [`Self::number`].
    pub fn ask<T: Answer>(&mut self, view: &View, question: T::Question) -> Result<T> {
        self.aim(view, Active::COLOR);
        let camera = self.color.camera;
        self.world_mut()
            .entity_mut(camera)
            .insert(Probe::<T>::new(question));
        self.app.complete_frame()?;
        // What has arrived so far is of frames that were not complete.
        let take = |world: &mut World| world.get_mut::<Probe<T>>(camera)?.take();
        take(self.world_mut());
        let answer = self.app.frames_until(take)?;
        self.world_mut().entity_mut(camera).remove::<Probe<T>>();
        Ok(answer)
    }

    /// The place in [`Self::meshes`] of an entity that an answer names.
    pub fn number(&self, entity: Entity) -> Option<usize> {
        self.color.numbers.get(&entity).copied()
    }

    /// The numbers of the meshes that Bevy draws rather than Glassbox, in order, and why.
    pub fn left_to_bevy(&mut self, view: &View) -> Result<Vec<(usize, LeftToBevy)>> {
        let drawn: Drawn = self.ask(view, ())?;
        Ok(self.color.left_to_bevy(drawn))
    }

    /// For each mesh, by its number and in order: seen by the colour camera, or why not.
    pub fn verdicts(&mut self, view: &View) -> Result<Vec<(usize, Verdict)>> {
        for (&copy, &number) in self.color.numbers.iter() {
            let name = Name::new(self.meshes[number].name.clone());
            self.app.world_mut().entity_mut(copy).insert(name);
        }
        self.aim(view, Active::COLOR);
        self.app.complete_frame()?;
        let diagnosis = self.app.diagnose(self.color.camera);
        // Brings out any GPU error.
        self.app.frame()?;
        let verdicts = diagnosis.verdicts().iter();
        let mut numbered =
            Vec::from_iter(verdicts.filter_map(|it| Some((self.number(it.entity)?, it.clone()))));
        numbered.sort_by_key(|(number, _)| *number);
        Ok(numbered)
    }
}
