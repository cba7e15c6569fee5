//! Keeps the precision of a model far from the origin, such as a survey in map coordinates.
//!
//! 32-bit floats near 5,000,000 are half a unit apart. So such a file is read a second time, with
//! its centre subtracted from each position while that still has all its digits.

use std::borrow::Cow;

use bevy::{camera::primitives::Aabb, math::DVec3, prelude::*};

use crate::{
    error::FormatError,
    parts::{Part, Parts},
};

/// A model this many times its size from the origin has lost a third of its 24 bits.
const FAR: f32 = 256.0;

/// `read` gives the parts with their positions measured from the point that it is given.
pub(crate) fn read_precisely(
    mut read: impl FnMut(DVec3) -> Result<Vec<Part>, FormatError>,
) -> Result<Parts, FormatError> {
    let mut parts = read(DVec3::ZERO)?;
    let positions = parts.iter().flat_map(|part| &part.surface.positions);
    let far_centre = Aabb::enclosing(positions)
        .filter(|bounds| {
            bounds.center.abs().max_element() > FAR * 2.0 * bounds.half_extents.max_element()
        })
        .map(|bounds| Vec3::from(bounds.center));
    if let Some(centre) = far_centre {
        drop(parts);
        parts = read(centre.as_dvec3())?;
    }
    Ok(Parts {
        parts,
        origin: far_centre.unwrap_or_default(),
        ..default()
    })
}

/// The text of a vertex, measured from `origin`. A fourth number alone is a weight; more are left.
pub(crate) fn measured_from(origin: DVec3, vertex: &str) -> Cow<'_, str> {
    if origin == DVec3::ZERO {
        return vertex.into();
    }
    let numbers: Result<Vec<f64>, _> = vertex.split_whitespace().map(str::parse).collect();
    let (position, rest) = match numbers.as_deref() {
        Ok(&[x, y, z, weight]) => (DVec3::new(x, y, z) / weight, &[][..]),
        Ok([x, y, z, rest @ ..]) => (DVec3::new(*x, *y, *z), rest),
        _ => return vertex.into(),
    };
    let numbers = (position - origin).to_array().into_iter();
    let words: Vec<_> = (numbers.chain(rest.iter().copied()))
        .map(|number| number.to_string())
        .collect();
    words.join(" ").into()
}
