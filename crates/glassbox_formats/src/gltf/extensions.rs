//! Sorts a file's extensions into those that are read, missed and needed.

use serde_json::Value;

use crate::error::FormatError;

const READ: [&str; 10] = [
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_texture_transform",
];

/// A file need not require it, yet without it all but one of a mesh's copies are missing.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Refuses a file that needs what Bevy cannot read. Returns the extensions that it can do without.
pub(super) fn check(json: &Value) -> Result<Vec<String>, FormatError> {
    if let Some(version) = json["asset"]["version"].as_str()
        && !version.starts_with('2')
    {
        return Err(FormatError::Unsupported(format!("glTF {version}")));
    }
    let unread = |list: &str| -> Vec<String> {
        let names = json[list].as_array().into_iter().flatten();
        (names.filter_map(Value::as_str))
            .filter(|name| !READ.contains(name))
            .map(str::to_owned)
            .collect()
    };
    let (mut needed, missed) = (unread("extensionsRequired"), unread("extensionsUsed"));
    if needed.is_empty() {
        needed.extend(missed.iter().filter(|name| *name == INSTANCING).cloned());
    }
    if !needed.is_empty() {
        return Err(FormatError::Unsupported(needed.join(" and ")));
    }
    Ok(missed)
}
