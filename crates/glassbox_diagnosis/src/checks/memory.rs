//! What is kept of the assets between diagnoses, until they change.

use super::mesh::MeshFacts;
use crate::{Diagnoses, asking};
use bevy::{asset::AssetLoadFailedEvent, platform::collections::HashMap, prelude::*};

/// What is dear to find out.
#[derive(Resource, Default)]
pub(crate) struct Memory {
    pub(super) meshes: HashMap<AssetId<Mesh>, MeshFacts>,
    /// The greatest alpha of each image.
    pub(super) alphas: HashMap<AssetId<Image>, f32>,
    /// A custom material's textures cannot be listed, so these are the only clue to why one never
    /// reaches the GPU.
    pub(super) failed_images: Vec<AssetId<Image>>,
}

pub(crate) fn remember(
    mut memory: ResMut<Memory>,
    diagnoses: Res<Diagnoses>,
    server: Res<AssetServer>,
    mut failures: MessageReader<AssetLoadFailedEvent<Image>>,
    mut meshes: MessageReader<AssetEvent<Mesh>>,
    mut images: MessageReader<AssetEvent<Image>>,
) {
    if !failures.is_empty() {
        (memory.failed_images).retain(|&id| server.load_state(id).is_failed());
        (memory.failed_images).extend(failures.read().map(|failure| failure.id));
    }
    if !asking::is_in_use(diagnoses) {
        (memory.meshes, memory.alphas) = default();
        return;
    }
    forget_changed(&mut memory.meshes, &mut meshes);
    forget_changed(&mut memory.alphas, &mut images);
}

fn forget_changed<A: Asset, T>(
    known: &mut HashMap<AssetId<A>, T>,
    events: &mut MessageReader<AssetEvent<A>>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } =
            event
        {
            known.remove(id);
        }
    }
}
