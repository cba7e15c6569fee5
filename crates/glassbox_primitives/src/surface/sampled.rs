//! Normals, seams and poles for a surface that is known only by its points.

use bevy::prelude::*;

use super::grid::Grid;
use crate::PrimitiveError;

/// Points this close, as a fraction of the largest coordinate, differ only by rounding.
const SAME_POINT: f32 = 16.0 * f32::EPSILON;
/// Normals of one point whose cosine is below this belong to a crease or a tip, and stay apart.
const SMOOTH: f32 = 0.99;

pub(super) fn grid(cells: UVec2, surface: impl Fn(Vec2) -> Vec3) -> Result<Grid, PrimitiveError> {
    // A power of two, so that adding it to u or v stays within the square.
    let step = 1.0 / (cells.max_element().clamp(512, 2048).next_power_of_two() as f32);
    let mut grid = Grid::new(cells, |uv| (surface(uv), normal(&surface, uv, step)))?;

    let column = |u| (0..=cells.y).map(|v| grid.index(u, v)).collect::<Vec<_>>();
    let row = |v| (0..=cells.x).map(|u| grid.index(u, v)).collect::<Vec<_>>();
    let opposite_edges = [[column(0), column(cells.x)], [row(0), row(cells.y)]];
    let largest = grid.positions.iter().map(|it| it.abs().max_element());
    let tolerance = SAME_POINT * largest.fold(0.0, f32::max);

    for [first, last] in &opposite_edges {
        let pairs = || first.iter().zip(last).map(|(&a, &b)| [a, b]);
        if pairs().all(|pair| coincide(&grid, &pair, tolerance)) {
            pairs().for_each(|pair| weld(&mut grid, &pair));
        }
    }
    for edge in opposite_edges.as_flattened() {
        if coincide(&grid, edge, tolerance) {
            weld(&mut grid, edge);
        }
    }
    Ok(grid)
}

/// By central differences, taken a step inside the square: on a pole, one tangent is zero.
fn normal(surface: impl Fn(Vec2) -> Vec3, uv: Vec2, step: f32) -> Vec3 {
    let uv = uv.clamp(Vec2::splat(step), Vec2::splat(1.0 - step));
    let [along_u, along_v] = Vec2::AXES
        .map(|axis| surface(uv + step * axis).as_dvec3() - surface(uv - step * axis).as_dvec3());
    let normal = along_u.cross(along_v).try_normalize();
    normal.map_or(Vec3::Y, |normal| normal.as_vec3())
}

fn coincide(grid: &Grid, vertices: &[usize], tolerance: f32) -> bool {
    let first = grid.positions[vertices[0]];
    let near = |&vertex: &usize| grid.positions[vertex].abs_diff_eq(first, tolerance);
    vertices.iter().all(near)
}

/// Gives the vertices one position and, where the surface is smooth, one normal.
fn weld(grid: &mut Grid, vertices: &[usize]) {
    let position = grid.positions[vertices[0]];
    let normals = || vertices.iter().map(|&vertex| grid.normals[vertex]);
    let mean = normals().sum::<Vec3>().normalize_or_zero();
    let smooth = normals().all(|normal| normal.dot(mean) > SMOOTH);
    for &vertex in vertices {
        grid.positions[vertex] = position;
        if smooth {
            grid.normals[vertex] = mean;
        }
    }
}
