//! A pixel on the diagonal of a square, in front of a wall: worked out by hand, for the tests.

use crate::{
    Stage,
    ui::harness::{Harness, entity},
};
use bevy::prelude::*;
use glassbox_probe::{
    Coverage, Fragment, FragmentFate, PixelHistory, Reason, Shape, Terms, TriangleId,
};

pub const PIXEL: UVec2 = UVec2::new(102, 102);

/// The square's upper right half, whose left edge is the diagonal.
pub const UPPER: Shape = Shape::Triangle {
    corners: [vec2(100.0, 100.0), vec2(108.0, 100.0), vec2(108.0, 108.0)],
    owns_ties: [false, true, true],
};

/// Its lower left half, with the corners the other way round.
pub const LOWER: Shape = Shape::Triangle {
    corners: [vec2(100.0, 100.0), vec2(100.0, 108.0), vec2(108.0, 108.0)],
    owns_ties: [false, false, true],
};

pub fn square(triangle: u32) -> TriangleId {
    let entity = entity(700);
    TriangleId { entity, triangle }
}

pub fn wall(triangle: u32) -> TriangleId {
    let entity = entity(701);
    TriangleId { entity, triangle }
}

pub fn history() -> PixelHistory {
    let on_diagonal = |won| Coverage {
        edges: vec3(44.0, 0.0, 20.0),
        covered: won,
        won,
    };
    let upper = Fragment {
        id: square(0),
        order: 10,
        fate: FragmentFate::Visible,
        reason: Reason::Won,
        left_to_bevy: None,
        is_front: true,
        shape: Some(UPPER),
        samples: vec![on_diagonal(true)],
        barycentric: vec3(22.0, 0.0, 5.0) / 27.0,
        affine: vec3(44.0, 0.0, 20.0) / 64.0,
        corner_w: vec3(2.0, 2.0, 4.0),
        depth: 0.05,
        stored_depth: 0.05,
        distance: 2.0,
        position: Vec3::ZERO,
        normal: Vec3::Z,
        uv: vec2(0.25, 0.75),
        color: LinearRgba::WHITE,
        mip_level: Some(1.5),
        terms: Some(Terms {
            ambient: Vec3::splat(0.125),
            diffuse: Vec3::splat(0.5),
            ..default()
        }),
    };
    let lower = Fragment {
        id: square(1),
        order: 11,
        fate: FragmentFate::Hidden,
        reason: Reason::FillRule,
        shape: Some(LOWER),
        samples: vec![on_diagonal(false)],
        terms: None,
        ..upper.clone()
    };
    let hidden = Fragment {
        id: wall(4),
        order: 4,
        reason: Reason::LostTo(square(0)),
        shape: None,
        samples: vec![Coverage {
            edges: Vec3::ONE,
            covered: true,
            won: false,
        }],
        depth: 0.025,
        stored_depth: 0.025,
        distance: 4.0,
        ..lower.clone()
    };
    PixelHistory {
        pixel: PIXEL,
        grid_pixel: PIXEL,
        samples: vec![PIXEL.as_vec2() + 0.5],
        fragments: vec![hidden, upper],
        omitted: 0,
        ties_lost: vec![lower],
        shaded: LinearRgba::WHITE,
        presented: LinearRgba::WHITE,
    }
}

/// The inspector on `stage`, with that pixel selected.
pub fn harness(stage: Stage) -> Harness {
    let mut harness = Harness::on_stage(stage);
    harness.names.insert(square(0).entity, "Square".into());
    harness.names.insert(wall(0).entity, "Wall".into());
    harness.inspector.pixel = Some(PIXEL);
    harness.history = Some(history());
    harness.settle();
    harness
}
