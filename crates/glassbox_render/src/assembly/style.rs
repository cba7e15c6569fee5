use super::{
    records::StyleRecord,
    scene::{Appearance, Material},
};
use bevy::{math::Affine2, prelude::*};

pub(super) fn style_record(
    appearance: &Appearance,
    material: Option<&Material>,
    morph_count: u32,
) -> StyleRecord {
    let prepared = material.and_then(|material| material.prepared);
    StyleRecord {
        material_slot: prepared.map_or(0, |prepared| prepared.slot),
        depth_bias: material.map_or(0.0, |material| material.depth_bias as f32),
        line_radius: appearance.line_radius,
        point_radius: appearance.point_radius,
        base_color: material
            .map_or(LinearRgba::gray(0.5), |material| material.base_color)
            .to_f32_array(),
        uv_transform: material
            .map_or(Affine2::IDENTITY, |material| material.uv_transform)
            .to_cols_array(),
        texture_size: prepared
            .map_or(Vec2::ZERO, |prepared| prepared.texture_size.as_vec2())
            .into(),
        range: appearance.range,
        morph_count,
        padding: default(),
    }
}
