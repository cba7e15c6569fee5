//! Bevy's material functions import their input type from its meshlet renderer, and without that
//! renderer the module is empty. We fill it.

use bevy::{prelude::*, shader::ShaderImport};

const IMPORT_PATH: &str = "bevy_pbr::meshlet_visibility_buffer_resolve";
const EMPTY_MODULE: &str = "dummy_visibility_buffer_resolve.wgsl";

/// Whether the app has Bevy's meshlet renderer, which needs that module for itself.
#[derive(Resource, Default)]
pub(super) struct BevyMeshlets(pub bool);

/// Runs between the module's loading and its first extraction, so no pipeline sees it empty.
pub(super) fn supply_vertex_output(
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshlets: ResMut<BevyMeshlets>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = event
            && let Some(shader) = shaders.get_mut_untracked(*id)
            && matches!(&shader.import_path, ShaderImport::Custom(path) if path == IMPORT_PATH)
        {
            if shader.path.ends_with(EMPTY_MODULE) {
                *shader =
                    Shader::from_wgsl(include_str!("vertex_output.wgsl"), shader.path.clone());
            } else {
                meshlets.0 = true;
            }
        }
    }
}
