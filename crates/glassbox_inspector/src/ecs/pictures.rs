//! Keeps an entity and an image for each picture that the panels showed last frame.

use super::{draw::PanelState, subject::Subject};
use crate::ui::{Content, Slot};
use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use glassbox_probe::{OutsideView, Picture};

/// Each thumbnail is painted in one frame out of this many.
const THUMBNAIL_TURNS: usize = 9;

#[derive(Resource, Default)]
pub struct LivePictures(HashMap<Slot, Live>);

struct Live {
    entity: Entity,
    camera: Entity,
    target: Handle<Image>,
    size: UVec2,
    is_blank: bool,
}

pub fn sync(
    mut commands: Commands,
    subject: Res<Subject>,
    mut panels: ResMut<PanelState>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
    mut live: ResMut<LivePictures>,
) {
    let wanted = std::mem::take(&mut panels.pictures.wanted);
    let ready = &mut panels.pictures.ready;

    live.0.retain(|slot, live| {
        let fits = wanted.get(slot).is_some_and(|it| it.size == live.size);
        let keep = fits && Some(live.camera) == subject.camera;
        match commands.get_entity(live.entity) {
            Ok(_) if keep => return true,
            Ok(mut picture) => picture.try_despawn(),
            Err(_) => {}
        }
        ready.remove(slot);
        textures.remove_image(&live.target);
        false
    });

    let Some(camera) = subject.camera else {
        return;
    };
    for (slot, request) in wanted {
        live.0.entry(slot).or_insert_with(|| {
            let target = images.add(Picture::image(request.size));
            let texture = textures.add_image(EguiTextureHandle::Weak(target.id()));
            ready.insert(slot, texture);
            Live {
                entity: commands.spawn(Name::new("Glassbox inspector picture")).id(),
                camera,
                target,
                size: request.size,
                is_blank: true,
            }
        });
    }
}

/// Has the pictures that are due painted in this frame; the others keep what they show.
///
/// Between egui's pass and extraction, so that each picture matches what was painted over it.
pub fn aim(
    mut commands: Commands,
    panels: Res<PanelState>,
    mut live: ResMut<LivePictures>,
    mut turn: Local<usize>,
) {
    *turn = (*turn + 1) % THUMBNAIL_TURNS;
    for (slot, live) in &mut live.0 {
        let is_due = std::mem::take(&mut live.is_blank) || has_turn(*slot, *turn);
        let wanted = panels.pictures.wanted.get(slot).filter(|_| is_due);
        let (camera, target) = (live.camera, live.target.clone());
        let mut entity = commands.entity(live.entity);
        match wanted.map(|it| it.content) {
            Some(Content::Look(look, region)) => entity.try_insert(Picture {
                camera,
                look,
                region,
                target,
            }),
            Some(Content::Outside(scene)) => entity.try_insert(OutsideView {
                camera,
                target,
                scene,
            }),
            None => entity.try_remove::<(Picture, OutsideView)>(),
        };
    }
}

fn has_turn(slot: Slot, turn: usize) -> bool {
    match slot {
        Slot::Thumbnail(stage) => stage as usize % THUMBNAIL_TURNS == turn,
        _ => true,
    }
}
