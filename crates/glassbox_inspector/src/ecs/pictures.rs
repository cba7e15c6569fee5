//! Keeps an entity and an image for each picture that the panels showed last frame.

use super::{draw::PanelState, subject::Subject};
use crate::ui::{Content, Slot};
use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use glassbox_probe::{OutsideView, Picture};

#[derive(Resource, Default)]
pub struct LivePictures(HashMap<Slot, Live>);

struct Live {
    entity: Entity,
    camera: Entity,
    image: AssetId<Image>,
    size: UVec2,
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
            // The entity holds the image's only strong handle.
            Ok(mut picture) => picture.try_despawn(),
            Err(_) => {}
        }
        ready.remove(slot);
        textures.remove_image(live.image);
        false
    });

    let Some(camera) = subject.camera else {
        return;
    };
    for (slot, request) in wanted {
        live.0.entry(slot).or_insert_with(|| {
            let target = images.add(Picture::image(request.size));
            let image = target.id();
            ready.insert(slot, textures.add_image(EguiTextureHandle::Weak(image)));
            let mut entity = commands.spawn(Name::new("Glassbox inspector picture"));
            match request.content {
                Content::Look(look, region) => entity.insert(Picture {
                    camera,
                    look,
                    region,
                    target,
                }),
                Content::Outside(scene) => entity.insert(OutsideView {
                    camera,
                    target,
                    scene,
                }),
            };
            Live {
                entity: entity.id(),
                camera,
                image,
                size: request.size,
            }
        });
    }
}

/// Between egui's pass and extraction, so that each picture matches what was painted over it.
pub fn aim(
    panels: Res<PanelState>,
    live: Res<LivePictures>,
    mut entities: Query<AnyOf<(&mut Picture, &mut OutsideView)>>,
) {
    for (slot, live) in &live.0 {
        let content = panels.pictures.wanted.get(slot).map(|it| it.content);
        match (content, entities.get_mut(live.entity)) {
            (Some(Content::Look(look, region)), Ok((Some(mut picture), _))) => {
                (picture.look, picture.region) = (look, region)
            }
            (Some(Content::Outside(scene)), Ok((_, Some(mut view)))) => view.scene = scene,
            _ => {}
        }
    }
}
