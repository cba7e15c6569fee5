//! A mesh may hold a standard attribute in a smaller format than Bevy's constant for it names. A
//! vertex fetch widens it for Bevy; this does the same for us.

use bevy::{
    mesh::{MeshVertexAttribute, VertexAttributeValues as Values},
    prelude::*,
    render::render_resource::VertexFormat,
};
use std::borrow::Cow;

const STANDARD: [MeshVertexAttribute; 8] = [
    Mesh::ATTRIBUTE_POSITION,
    Mesh::ATTRIBUTE_NORMAL,
    Mesh::ATTRIBUTE_UV_0,
    Mesh::ATTRIBUTE_UV_1,
    Mesh::ATTRIBUTE_TANGENT,
    Mesh::ATTRIBUTE_COLOR,
    Mesh::ATTRIBUTE_JOINT_WEIGHT,
    Mesh::ATTRIBUTE_JOINT_INDEX,
];

/// An attribute that Bevy's shaders could not read either is left as it is.
pub(super) fn in_standard_formats(mesh: &Mesh) -> Cow<'_, Mesh> {
    let mut standard = Cow::Borrowed(mesh);
    for attribute in STANDARD {
        if let Some(values) = mesh.attribute(attribute)
            && VertexFormat::from(values) != attribute.format
            && let Some(values) = converted(values, attribute.format)
        {
            standard.to_mut().insert_attribute(attribute, values);
        }
    }
    standard
}

fn converted(values: &Values, format: VertexFormat) -> Option<Values> {
    Some(match (format, values) {
        (VertexFormat::Uint16x4, Values::Uint8x4(joints)) => {
            Values::Uint16x4(joints.iter().map(|it| it.map(u16::from)).collect())
        }
        (VertexFormat::Uint16x4, Values::Uint32x4(joints)) => {
            Values::Uint16x4(joints.iter().map(|it| it.map(|it| it as u16)).collect())
        }
        (VertexFormat::Float32x2, _) => {
            Vec::from_iter(fetched(values)?.iter().map(|it| it.xy())).into()
        }
        (VertexFormat::Float32x3, _) => {
            Vec::from_iter(fetched(values)?.iter().map(|it| it.xyz())).into()
        }
        (VertexFormat::Float32x4, _) => fetched(values)?.into(),
        _ => return None,
    })
}

/// As a shader reads them as floats.
fn fetched(values: &Values) -> Option<Vec<Vec4>> {
    let unorm8 = |it: u8| f32::from(it) / 255.0;
    let snorm8 = |it: i8| (f32::from(it) / 127.0).max(-1.0);
    let unorm16 = |it: u16| f32::from(it) / 65535.0;
    let snorm16 = |it: i16| (f32::from(it) / 32767.0).max(-1.0);
    Some(match values {
        Values::Unorm8x2(values) => padded(values, unorm8),
        Values::Unorm8x4(values) => padded(values, unorm8),
        Values::Snorm8x2(values) => padded(values, snorm8),
        Values::Snorm8x4(values) => padded(values, snorm8),
        Values::Unorm16x2(values) => padded(values, unorm16),
        Values::Unorm16x4(values) => padded(values, unorm16),
        Values::Snorm16x2(values) => padded(values, snorm16),
        Values::Snorm16x4(values) => padded(values, snorm16),
        Values::Float16x2(values) => padded(values, f32::from),
        Values::Float16x4(values) => padded(values, f32::from),
        Values::Float32x2(values) => padded(values, f32::from),
        Values::Float32x3(values) => padded(values, f32::from),
        Values::Float32x4(values) => padded(values, f32::from),
        _ => return None,
    })
}

/// What is missing is that of (0, 0, 0, 1).
fn padded<T: Copy, const N: usize>(values: &[[T; N]], to_float: impl Fn(T) -> f32) -> Vec<Vec4> {
    let pad = |value: &[T; N]| {
        let mut padded = Vec4::W.to_array();
        padded[..N].copy_from_slice(&value.map(&to_float));
        Vec4::from(padded)
    };
    values.iter().map(pad).collect()
}
