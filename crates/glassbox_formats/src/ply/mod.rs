//! Stanford PLY, as text or binary: meshes, edges and point clouds.

mod geometry;
mod header;
mod table;

use bevy::prelude::*;

use crate::{
    appearance::Appearance, error::FormatError, loader::Load, origin::read_precisely, parts::Parts,
};
use header::Header;

pub(crate) fn read(load: &mut Load<'_, '_>, file: &[u8]) -> Result<Parts, FormatError> {
    let (header, body) = Header::read(file)?;
    let tables = table::read_all(&header, body, geometry::is_used)?;
    let mut warnings = Vec::new();
    let parts = read_precisely(|origin| {
        warnings.clear();
        geometry::parts(&tables, header.textures.len(), origin, &mut warnings)
    })?;
    for warning in warnings {
        load.warn(warning);
    }
    let appearances = header.textures.iter().map(|name| Appearance {
        texture: Some(load.beside(name)),
        ..default()
    });
    Ok(Parts {
        appearances: appearances.collect(),
        ..parts
    })
}
