//! Bevy's material functions sample with explicit gradients only for its meshlet renderer. They then
//! import their input type from a module that is empty without that renderer, so we fill it.

use bevy::{
    prelude::*,
    shader::{ShaderImport, Source},
};

const IMPORT_PATH: &str = "bevy_pbr::meshlet_visibility_buffer_resolve";
const FUNCTIONS_PATH: &str = "bevy_pbr::pbr_functions";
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
            && let ShaderImport::Custom(import_path) = &shader.import_path
        {
            if import_path == FUNCTIONS_PATH {
                keep_tangent_frame(shader);
            } else if import_path != IMPORT_PATH {
                continue;
            } else if shader.path.ends_with(EMPTY_MODULE) {
                *shader =
                    Shader::from_wgsl(include_str!("vertex_output.wgsl"), shader.path.clone());
            } else {
                meshlets.0 = true;
            }
        }
    }
}

/// For meshlets Bevy also rescales the tangent frame, which would shift parallax mapping. This turns
/// that off in our pipelines alone.
fn keep_tangent_frame(shader: &mut Shader) {
    const RESCALE: &str = "let inverse_length_n = 1.0 / length(N);";
    const KEEP: &str = "#ifdef BEVY_MATERIAL\nlet inverse_length_n = 1.0;\n#else\n";
    if let Source::Wgsl(text) = &mut shader.source
        && !text.contains(KEEP)
    {
        *text = text
            .replace(RESCALE, &format!("\n{KEEP}{RESCALE}\n#endif"))
            .into();
    }
}
