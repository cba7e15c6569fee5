//! Fetches the material libraries that a model names. One that cannot be read is a warning.

use super::{
    material::{appearance, parse_library},
    source::Source,
};
use crate::{appearance::Appearance, loader::Load, side_limits::Role};

/// Every material that the model's libraries define, by name.
pub(super) async fn read(load: &mut Load<'_, '_>, source: &Source) -> Vec<(String, Appearance)> {
    let mut materials = Vec::new();
    let mut all_read = true;
    for name in (source.libraries.iter()).flat_map(|names| library_names(names)) {
        match read_library(load, name).await {
            Ok(entries) => materials.extend(entries),
            Err(cause) => {
                load.warn(format!("material library {name}: {cause}"));
                all_read = false;
            }
        }
    }
    if all_read {
        let defined = materials.iter().map(|(name, _)| name.clone()).collect();
        for name in source.used_materials.difference(&defined) {
            load.warn(format!("material {name} is not defined"));
        }
    }
    materials
}

/// The format parts several libraries with spaces, but exporters also write one name that has some.
fn library_names(arguments: &str) -> Vec<&str> {
    let words: Vec<_> = arguments.split_whitespace().collect();
    let is_list = words
        .iter()
        .all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    if is_list { words } else { vec![arguments] }
}

async fn read_library(
    load: &mut Load<'_, '_>,
    name: &str,
) -> Result<Vec<(String, Appearance)>, String> {
    let (path, bytes) = load.beside(name).read(load, Role::Library).await?;
    let entries = parse_library(&bytes).map_err(|error| error.to_string())?;
    let named = |entry: &tobj::Material| (entry.name.clone(), appearance(&path, entry));
    Ok(entries.iter().map(named).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_part_libraries_only_between_whole_names() {
        assert_eq!(library_names("a.mtl  b.MTL"), ["a.mtl", "b.MTL"]);
        assert_eq!(library_names("old chair.mtl"), ["old chair.mtl"]);
    }
}
