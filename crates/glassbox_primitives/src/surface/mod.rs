//! Surfaces given by a formula, cut into a grid of triangles.

mod grid;
mod sampled;
mod shape;

pub use shape::SurfaceShape;

use bevy::prelude::*;

use crate::PrimitiveError;

/// A [`SurfaceShape`] and how finely to cut it.
///
/// As a component it keeps the entity's [`Mesh3d`] made from it, just as a
/// [`Primitive`](crate::Primitive) does.
#[derive(Component, Debug, Clone)]
#[require(Mesh3d)]
pub struct ParametricSurface {
    /// The formula.
    pub shape: SurfaceShape,
    /// Cells along u and v: from 1 to [`MAX_CELLS`](Self::MAX_CELLS) each.
    pub cells: UVec2,
}

impl ParametricSurface {
    /// The most cells along u, and along v.
    pub const MAX_CELLS: u32 = 2048;

    /// A shape, cut into this many cells along u and v.
    pub fn new(shape: SurfaceShape, cells: UVec2) -> Self {
        Self { shape, cells }
    }

    /// A triangle list with normals, whose UVs are (u, v).
    ///
    /// Each cell is two triangles, or one at a pole. The two sides of a seam have vertices of
    /// their own, for their UVs, at exactly the same positions.
    pub fn mesh(&self) -> Result<Mesh, PrimitiveError> {
        Ok(self.shape.grid(self.cells)?.into_mesh())
    }

    /// The mesh of a closure, made as for [`SurfaceShape::Custom`].
    pub fn mesh_from_fn(
        cells: UVec2,
        surface: impl Fn(Vec2) -> Vec3,
    ) -> Result<Mesh, PrimitiveError> {
        Ok(sampled::grid(cells, surface)?.into_mesh())
    }
}

#[cfg(test)]
mod tests {
    use std::{
        collections::HashSet,
        f32::consts::{PI, TAU},
    };

    use super::*;
    use crate::{
        mesh_data::{normals, positions, triangles},
        testing::{area, area_vectors, corners},
    };

    const SPHERE: SurfaceShape = SurfaceShape::Sphere { radius: 2.0 };
    const TORUS: SurfaceShape = SurfaceShape::Torus {
        major: 3.0,
        minor: 1.0,
    };

    fn textbook_sphere(uv: Vec2) -> Vec3 {
        let (u, v) = (uv.x * PI, uv.y * TAU);
        2.0 * Vec3::new(u.sin() * v.cos(), u.sin() * v.sin(), u.cos())
    }

    fn mesh(shape: SurfaceShape, u: u32, v: u32) -> Result<Mesh, PrimitiveError> {
        ParametricSurface::new(shape, UVec2::new(u, v)).mesh()
    }

    #[test]
    fn the_sphere_is_the_textbook_one_with_radial_normals() {
        for shape in [SPHERE, SurfaceShape::Custom(textbook_sphere)] {
            let mesh = mesh(shape, 6, 10).unwrap();
            assert_eq!(triangles(&mesh).len(), 2 * 6 * 10 - 2 * 10);
            for (n, (&position, &normal)) in positions(&mesh).iter().zip(normals(&mesh)).enumerate()
            {
                let uv = Vec2::new((n % 7) as f32 / 6.0, (n / 7) as f32 / 10.0);
                let expected = textbook_sphere(uv);
                assert!(expected.abs_diff_eq(position.into(), 1e-5));
                assert!((expected / 2.0).abs_diff_eq(normal.into(), 1e-3), "{uv}");
            }
        }
    }

    #[test]
    fn areas_converge_and_triangles_face_along_their_normals() {
        let (radius, height) = (3.0, 4.0);
        let size = Vec2::new(2.0, 5.0);
        for (shape, expected) in [
            (SPHERE, 16.0 * PI),
            (TORUS, 12.0 * PI * PI),
            (SurfaceShape::Cylinder { radius, height }, 24.0 * PI),
            (SurfaceShape::Cone { radius, height }, 15.0 * PI),
            (SurfaceShape::Plane { size }, 10.0),
        ] {
            let mesh = mesh(shape.clone(), 96, 96).unwrap();
            assert!(
                (area(&mesh) as f32 / expected - 1.0).abs() < 2e-3,
                "{shape:?}"
            );
            for (triangle, area) in triangles(&mesh).iter().zip(area_vectors(&mesh)) {
                for &corner in triangle {
                    let normal = Vec3::from(normals(&mesh)[corner as usize]);
                    assert!(normal.is_normalized());
                    assert!(normal.as_dvec3().dot(area.normalize()) > 0.99, "{shape:?}");
                }
            }
        }
    }

    #[test]
    fn closed_surfaces_are_watertight() {
        for shape in [SPHERE, TORUS, SurfaceShape::Custom(textbook_sphere)] {
            let mut edges = HashSet::new();
            for triangle in corners(&mesh(shape.clone(), 7, 9).unwrap()) {
                // Adding zero makes the two zeros one.
                let [a, b, c] = triangle.map(|it| (it + 0.0).to_array().map(f64::to_bits));
                assert!([(a, b), (b, c), (c, a)].iter().all(|&it| edges.insert(it)));
            }
            let paired = edges.iter().all(|&(a, b)| edges.contains(&(b, a)));
            assert!(paired, "{shape:?}");
        }
    }

    #[test]
    fn sampled_normals_hold_at_any_scale() {
        for scale in [1e-25, 1e25] {
            let scaled = |uv| textbook_sphere(uv) * scale;
            let mesh = ParametricSurface::mesh_from_fn(UVec2::splat(8), scaled).unwrap();
            for (&position, &normal) in positions(&mesh).iter().zip(normals(&mesh)) {
                assert!((Vec3::from(position) / scale / 2.0).abs_diff_eq(normal.into(), 1e-3));
            }
        }
    }

    #[test]
    fn bad_input_is_an_error() {
        let limit = ParametricSurface::MAX_CELLS;
        for cells in [0, limit + 1, u32::MAX] {
            for shape in [SPHERE, SurfaceShape::Custom(textbook_sphere)] {
                assert_eq!(
                    mesh(shape, 4, cells),
                    Err(PrimitiveError::CellCount { limit })
                );
            }
        }
        let inside_out = SurfaceShape::Sphere { radius: -1.0 };
        assert_eq!(
            mesh(inside_out, 4, 4),
            Err(PrimitiveError::NegativeDimension)
        );
        let unbounded = SurfaceShape::Custom(|uv| uv.recip().extend(0.0));
        assert_eq!(mesh(unbounded, 4, 4), Err(PrimitiveError::NotFinite));
    }
}
