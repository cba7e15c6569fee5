use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use std::f32::consts::{PI, TAU};

/// Rolling hills, 100 units square, of `scale` times 4 million triangles.
pub fn terrain(scale: f32) -> Mesh {
    surface(UVec2::splat((1415.0 * scale.sqrt()).ceil() as u32), |uv| {
        let Vec2 { x, y: z } = (uv - 0.5) * 100.0;
        let waves = [(0.11, 2.5), (0.37, 0.7), (1.3, 0.15), (4.1, 0.03)];
        let height =
            waves.map(|(rate, size)| size * ops::sin(x * rate + rate) * ops::cos(z * rate * 1.2));
        Vec3::new(x, height.iter().sum(), z)
    })
}

/// A knobbly ball about 1 unit across, of 100,000 triangles.
pub fn knobbly_ball() -> Mesh {
    surface(UVec2::new(250, 200), |uv| {
        let (around, down) = (uv.x * TAU, uv.y * PI);
        let direction = Vec3::new(
            ops::sin(around) * ops::sin(down),
            ops::cos(down),
            ops::cos(around) * ops::sin(down),
        );
        direction * (0.45 + 0.07 * (direction * 9.0).map(ops::sin).element_product())
    })
}

/// A grid of `cells` over the unit square, bent by `point`.
fn surface(cells: UVec2, point: impl Fn(Vec2) -> Vec3) -> Mesh {
    let corners = (0..=cells.y).flat_map(|y| (0..=cells.x).map(move |x| UVec2::new(x, y)));
    let positions: Vec<_> = corners
        .map(|corner| point(corner.as_vec2() / cells.as_vec2()))
        .collect();
    let row = cells.x + 1;
    let indices = (0..cells.y)
        .flat_map(|y| (0..cells.x).map(move |x| y * row + x))
        .flat_map(|first| [0, row, 1, 1, row, row + 1].map(|step| first + step));
    Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_computed_area_weighted_normals()
}

/// The same triangles in random order.
pub fn shuffled(mut mesh: Mesh) -> Mesh {
    if let Some(Indices::U32(indices)) = mesh.indices_mut() {
        fastrand::Rng::with_seed(1).shuffle(indices.as_chunks_mut::<3>().0);
    }
    mesh
}

/// A texture of `color` and white.
pub fn stripes(color: Color) -> Image {
    let colors = [color.to_srgba(), Srgba::WHITE].map(Srgba::to_u8_array);
    let pixels = image::RgbaImage::from_fn(64, 64, |x, y| colors[(x + y) as usize / 8 % 2].into());
    Image::from_dynamic(pixels.into(), true, default())
}
