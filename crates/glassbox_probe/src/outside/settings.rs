use crate::palette::{BLUE, GREEN, GREY, ORANGE, PURPLE, YELLOW};
use bevy::prelude::*;

/// On an entity of its own: in each frame, draws `camera`'s scene from another place into `target`.
///
/// It goes through the same rasterizer as the camera's picture, and also shows the meshes that are
/// left to Bevy. The camera needs `Glassbox` or `Preview`.
#[derive(Component, Debug, Clone)]
pub struct OutsideView {
    /// The camera whose scene and stages are shown.
    pub camera: Entity,
    /// An image made by [`Picture::image`](crate::Picture::image).
    pub target: Handle<Image>,
    /// From where, and how.
    pub scene: OutsideScene,
}

/// How an [`OutsideView`] shows the scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OutsideScene {
    /// Reshapes the world; it may be projective, as the camera's own `clip_from_world` is. What it
    /// gives a negative w is not drawn.
    pub display_from_world: Mat4,
    /// The outside camera: a reversed-depth perspective with no far plane.
    pub clip_from_display: Mat4,
    /// How far `display_from_world` has flattened the camera's depth, from 0 to 1. Near 1, the
    /// camera's own depth decides what is in front.
    pub flatness: f32,
    /// Draw this entity alone.
    pub only: Option<Entity>,
    /// Tint this entity.
    pub selected: Option<Entity>,
    /// Cut away what is outside the camera's clip volume. Otherwise it is dimmed.
    pub cut_to_volume: bool,
    /// Leave out the triangles that the camera culls as outside or back-facing.
    pub survivors_only: bool,
    /// What the colours mean.
    pub look: OutsideLook,
    /// Behind the meshes. `None` is nearly black.
    pub background: Option<LinearRgba>,
    /// Of the triangles' edges, in pixels.
    pub edge_width: f32,
}

/// What the colours of an [`OutsideView`] mean. All are as the camera judges, not as seen from outside.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OutsideLook {
    /// Base colours, simply lit.
    #[default]
    Lit,
    /// The same, with the edges of every triangle.
    Edges,
    /// Whole, cut and outside triangles.
    Clipped,
    /// Front and back faces.
    Facing,
    /// Each triangle's [`Fate`](crate::Fate).
    Fates,
    /// Whether a triangle is dropped with its instance, with its cluster, or alone; or is in a
    /// cluster that others hide.
    CulledBy,
}

impl OutsideLook {
    /// What the false colours mean; empty where there are none. The shader is given these colours.
    pub fn legend(self) -> &'static [(Srgba, &'static str)] {
        match self {
            Self::Lit | Self::Edges => &[],
            Self::Clipped => &[(BLUE, "whole"), (ORANGE, "cut"), (GREY, "outside")],
            Self::Facing => &[(BLUE, "front face"), (ORANGE, "back face")],
            Self::Fates => &[
                (GREY, "outside"),
                (ORANGE, "back-facing"),
                (YELLOW, "too small"),
                (BLUE, "rasterized"),
            ],
            Self::CulledBy => &[
                (BLUE, "kept"),
                (PURPLE, "instance"),
                (GREEN, "cluster"),
                (ORANGE, "triangle"),
                (YELLOW, "occluded"),
            ],
        }
    }
}
