//! Wavefront OBJ, with its MTL material libraries.

mod geometry;
mod libraries;
mod material;
mod source;
mod statements;
mod texture_map;

use bevy::math::DVec3;

use crate::{error::FormatError, loader::Load, origin::read_precisely, parts::Parts};
use source::Source;

pub(crate) async fn read(load: &mut Load<'_, '_>, file: &[u8]) -> Result<Parts, FormatError> {
    let source = Source::new(file, DVec3::ZERO)?;
    if source.has_only_vertices {
        load.warn("it has no faces, so its vertices are drawn as points".into());
    }
    if source.has_free_forms {
        load.warn("its free-form curves and surfaces are left out".into());
    }
    let (names, appearances): (Vec<_>, _) =
        libraries::read(load, &source).await.into_iter().unzip();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let parts = read_precisely(|origin| match origin {
        DVec3::ZERO => geometry::parse(&source, &names),
        _ => geometry::parse(&Source::new(file, origin)?, &names),
    })?;
    Ok(Parts {
        appearances,
        ..parts
    })
}
