use crate::probe::{self, NOTHING, Questions};
use bevy::{
    prelude::*,
    render::{Render, RenderApp},
};
use glassbox_render::{
    LeftToBevy,
    internals::{FrameSystems, Frames},
};

/// Who draws each mesh entity that is not hidden and is on one of the camera's layers, whether or
/// not it is on screen. One whose mesh or material is still loading is in neither list.
#[derive(Debug, Default, Clone)]
pub struct Drawn {
    /// In the order of submission.
    pub by_glassbox: Vec<Entity>,
    /// With the reason for each.
    pub by_bevy: Vec<(Entity, LeftToBevy)>,
}

impl crate::Answer for Drawn {
    type Question = ();
}

pub(crate) fn register(app: &mut App) {
    probe::register::<Drawn>(app, NOTHING, &[]);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, answer.after(FrameSystems::Plan));
}

fn answer(questions: Res<Questions<Drawn>>, frames: Res<Frames>) {
    for (camera, asked) in questions.iter() {
        if let Some(frame) = frames.get(camera) {
            asked.inbox.put(Drawn {
                by_glassbox: frame
                    .list
                    .submitted_draws()
                    .iter()
                    .map(|draw| draw.entity)
                    .collect(),
                by_bevy: frame.list.left_to_bevy.clone(),
            });
        }
    }
}
