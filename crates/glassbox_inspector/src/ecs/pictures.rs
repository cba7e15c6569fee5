//! Keeps a [`Picture`] and its image for each picture that the panels showed last frame.

use super::{draw::PanelState, subject::Subject};
use crate::ui::Slot;
use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use glassbox_probe::Picture;

pub struct Live {
    entity: Entity,
    image: AssetId<Image>,
    size: UVec2,
}

pub fn sync(
    mut commands: Commands,
    subject: Res<Subject>,
    mut panels: ResMut<PanelState>,
    mut pictures: Query<&mut Picture>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
    mut live: Local<HashMap<Slot, Live>>,
) {
    let wanted = std::mem::take(&mut panels.pictures.wanted);
    let ready = &mut panels.pictures.ready;

    live.retain(|slot, live| {
        if let Some(request) = wanted.get(slot).filter(|wanted| wanted.size == live.size)
            && let Ok(mut picture) = pictures.get_mut(live.entity)
            && Some(picture.camera) == subject.camera
        {
            if picture.look != request.look {
                picture.look = request.look;
            }
            return true;
        }
        ready.remove(slot);
        textures.remove_image(live.image);
        // The entity holds the image's only strong handle.
        if let Ok(mut picture) = commands.get_entity(live.entity) {
            picture.try_despawn();
        }
        false
    });

    let Some(camera) = subject.camera else {
        return;
    };
    for (slot, request) in wanted {
        live.entry(slot).or_insert_with(|| {
            let target = images.add(Picture::image(request.size));
            let image = target.id();
            ready.insert(slot, textures.add_image(EguiTextureHandle::Weak(image)));
            let picture = Picture {
                camera,
                look: request.look,
                target,
            };
            let name = Name::new("Glassbox inspector picture");
            Live {
                entity: commands.spawn((name, picture)).id(),
                image,
                size: request.size,
            }
        });
    }
}
