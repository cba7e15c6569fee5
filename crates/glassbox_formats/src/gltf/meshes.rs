//! Checks each primitive's arrays, and supplies the topology, normals and bounds that Bevy needs.

use std::mem;

use bevy::math::Vec3;
use gltf::json::{
    Accessor, Index,
    accessor::{
        ComponentType::{F32, U8, U16, U32},
        Type::{self, Scalar, Vec2, Vec4},
    },
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use serde_json::json;

use super::{
    accessors::{ANY_NUMBER, Elements, FLOAT, Kind, VECTORS},
    document::Document,
    invalid,
};
use crate::{
    error::FormatError,
    normals::MadeNormals,
    triangulate::{fan, strip},
};

pub(super) fn check_and_mend(document: &mut Document) -> Result<(), FormatError> {
    let mut meshes = mem::take(&mut document.root.meshes);
    for (number, mesh) in meshes.iter_mut().enumerate() {
        let target_count = |primitive: &Primitive| primitive.targets.as_ref().map_or(0, Vec::len);
        let most_targets = mesh.primitives.iter().map(target_count).max().unwrap_or(0);
        if let Some(weights) = &mut mesh.weights {
            weights.truncate(most_targets);
        }
        for primitive in &mut mesh.primitives {
            let positions = positions(document, primitive)?;
            let indices = indices(document, primitive, number)?;
            check_attributes(document, primitive, positions.len(), number)?;
            mend(document, primitive, &positions, &indices)?;
            set_bounds(document, primitive, &positions);
        }
    }
    document.root.meshes = meshes;
    Ok(())
}

fn position_accessor(primitive: &Primitive) -> Index<Accessor> {
    primitive.attributes[&Valid(Semantic::Positions)]
}

fn positions(document: &Document, primitive: &Primitive) -> Result<Vec<Vec3>, FormatError> {
    let elements = document.expect(position_accessor(primitive), "POSITION", VECTORS)?;
    let numbers: Vec<f32> = elements.floats().collect();
    if !numbers.iter().all(|number| number.is_finite()) {
        return Err(FormatError::NotFinite);
    }
    Ok(numbers.chunks(3).map(Vec3::from_slice).collect())
}

/// Of a primitive of mesh number `mesh`, whose positions have been checked.
pub(super) fn indices(
    document: &Document,
    primitive: &Primitive,
    mesh: usize,
) -> Result<Vec<u32>, FormatError> {
    let positions = &document.root.accessors[position_accessor(primitive).value()];
    let vertices = positions.count.0 as usize;
    let Some(accessor) = primitive.indices else {
        return Ok((0..vertices as u32).collect());
    };
    let elements = document.expect(accessor, "indices", Kind(&[Scalar], &[U8, U16, U32]))?;
    let indices: Vec<u32> = elements.integers().collect();
    match indices.iter().find(|&&index| index as usize >= vertices) {
        Some(index) => Err(invalid(format!(
            "mesh {mesh} has the index {index}, which is out of range: there are {vertices} vertices"
        ))),
        None => Ok(indices),
    }
}

fn check_attributes(
    document: &Document,
    primitive: &mut Primitive,
    vertices: usize,
    mesh: usize,
) -> Result<(), FormatError> {
    let check = |accessor, role: &str, kind| match document.expect(accessor, role, kind)?.count() {
        count if count == vertices => Ok(()),
        count => Err(invalid(format!(
            "mesh {mesh} has {vertices} positions, but {count} values of {role}"
        ))),
    };
    for (semantic, &accessor) in &primitive.attributes {
        let semantic = semantic.as_ref().unwrap();
        let kind = match semantic {
            Semantic::Positions | Semantic::Normals => VECTORS,
            Semantic::Tangents => Kind(&[Vec4], FLOAT),
            Semantic::Colors(_) => Kind(&[Type::Vec3, Vec4], &[U8, U16, F32]),
            Semantic::TexCoords(_) => Kind(&[Vec2], &[U8, U16, F32]),
            Semantic::Joints(_) => Kind(&[Vec4], &[U8, U16]),
            Semantic::Weights(_) => Kind(&[Vec4], &[U8, U16, F32]),
            Semantic::Extras(_) => Kind(&[Scalar, Vec2, Type::Vec3, Vec4], ANY_NUMBER),
        };
        check(accessor, &semantic.to_string(), kind)?;
    }
    morph_accessors(primitive).try_for_each(|accessor| check(*accessor, "a morph target", VECTORS))
}

fn morph_accessors(primitive: &mut Primitive) -> impl Iterator<Item = &mut Index<Accessor>> {
    (primitive.targets.iter_mut().flatten())
        .flat_map(|target| {
            [
                &mut target.positions,
                &mut target.normals,
                &mut target.tangents,
            ]
        })
        .flatten()
}

/// Makes lists of fans and loops, and of any triangles that need normals.
fn mend(
    document: &mut Document,
    primitive: &mut Primitive,
    positions: &[Vec3],
    indices: &[u32],
) -> Result<(), FormatError> {
    let has_normals = (primitive.attributes).contains_key(&Valid(Semantic::Normals));
    let mut triangles: Vec<[u32; 3]> = match primitive.mode.unwrap() {
        Mode::LineLoop => {
            let closed = [indices, &indices[..1]].concat();
            primitive.indices = Some(document.push_accessor(&Elements::of_indices(&closed)));
            primitive.mode = Valid(Mode::LineStrip);
            return Ok(());
        }
        Mode::TriangleFan => fan(indices).collect(),
        Mode::TriangleStrip if !has_normals => strip(indices).collect(),
        Mode::Triangles if !has_normals || !indices.len().is_multiple_of(3) => {
            indices.as_chunks().0.to_vec()
        }
        _ => return Ok(()),
    };
    if triangles.is_empty() {
        return Err(invalid("a primitive has too few vertices for a triangle"));
    }

    if !has_normals {
        let made = MadeNormals::new(positions, &mut triangles);
        let mut extend = |accessor: &mut Index<Accessor>| {
            let mut elements = document.elements(*accessor)?;
            elements.repeat(&made.copies);
            *accessor = document.push_accessor(&elements);
            Ok::<_, FormatError>(())
        };
        primitive
            .attributes
            .values_mut()
            .try_for_each(&mut extend)?;
        morph_accessors(primitive).try_for_each(extend)?;
        let normals = Elements::of_vectors(made.normals.iter().map(Vec3::to_array));
        (primitive.attributes).insert(Valid(Semantic::Normals), document.push_accessor(&normals));
    }
    let indices = Elements::of_indices(triangles.as_flattened());
    primitive.indices = Some(document.push_accessor(&indices));
    primitive.mode = Valid(Mode::Triangles);
    Ok(())
}

/// Bevy culls by the file's bounds, which may be missing or wrong.
fn set_bounds(document: &mut Document, primitive: &Primitive, positions: &[Vec3]) {
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
        let corner = positions.iter().copied().reduce(pick);
        corner.map(|corner| json!(corner.to_array()))
    };
    let accessor = &mut document.root.accessors[position_accessor(primitive).value()];
    (accessor.min, accessor.max) = (bound(Vec3::min), bound(Vec3::max));
}
