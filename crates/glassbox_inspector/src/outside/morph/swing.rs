//! A path between two affine maps that turns things instead of squeezing them through a point.

use bevy::math::{DMat3, DMat4, DQuat, DVec3};

/// `from` at 0 and `to` at 1. The image of `pivot` moves in a straight line, and the rest turns
/// about it.
pub fn swing(from: DMat4, to: DMat4, pivot: DVec3, amount: f64) -> DMat4 {
    let start = DMat3::from_mat4(from);
    let change = DMat3::from_mat4(to) * start.inverse();
    let rotation = nearest_rotation(change);
    let size = norm(change) / norm(DMat3::IDENTITY);
    let stretch = rotation.transpose() * change / size;

    let turned = DQuat::IDENTITY.slerp(DQuat::from_mat3(&rotation).normalize(), amount);
    let stretched = DMat3::IDENTITY * (1.0 - amount) + stretch * amount;
    let linear = DMat3::from_quat(turned) * stretched * size.powf(amount) * start;
    let place = from
        .transform_point3(pivot)
        .lerp(to.transform_point3(pivot), amount);
    DMat4::from_translation(place) * DMat4::from_mat3(linear) * DMat4::from_translation(-pivot)
}

/// The rotation of the polar decomposition.
///
/// No path to a mirror image avoids going flat. The stretch is left to flip just one axis: the
/// one that leaves the least to turn.
fn nearest_rotation(matrix: DMat3) -> DMat3 {
    let mut orthogonal = matrix;
    // Newton's method. With this scaling, ten steps converge for any matrix made of `f32`s.
    for _ in 0..12 {
        let dual = orthogonal.inverse().transpose();
        let balance = (norm(dual) / norm(orthogonal)).sqrt();
        orthogonal = (orthogonal * balance + dual / balance) * 0.5;
    }
    if orthogonal.determinant() < 0.0 {
        let diagonal = DVec3::new(
            orthogonal.x_axis.x,
            orthogonal.y_axis.y,
            orthogonal.z_axis.z,
        );
        *orthogonal.col_mut(diagonal.min_position()) *= -1.0;
    }
    orthogonal
}

fn norm(matrix: DMat3) -> f64 {
    let squares = matrix.to_cols_array().map(|entry| entry * entry);
    squares.iter().sum::<f64>().sqrt()
}
