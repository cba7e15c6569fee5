//! Every classic primitive, as an ordinary Bevy mesh.
//!
//! A GPU knows five ways to join vertices. This crate adds loops, fans, polygons and parametric
//! surfaces by turning them into those five, and offers all of them in two modes:
//!
//! - **Retained:** put a [`Primitive`] or a [`ParametricSurface`] on an entity, with a material.
//!   Its mesh follows your edits.
//! - **Immediate:** call [`Draw`] from a system, in every frame that should show the shape.
//!
//! ```
//! use bevy::prelude::*;
//! use glassbox_primitives::{Draw, Primitive, Topology};
//!
//! const CORNERS: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];
//!
//! fn retained(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
//!     commands.spawn((
//!         Primitive::new(Topology::Polygon, CORNERS),
//!         MeshMaterial3d(materials.add(Color::WHITE)),
//!     ));
//! }
//!
//! fn immediate(mut draw: Draw) {
//!     draw.line_loop(CORNERS, 3.0, Color::BLACK);
//! }
//! ```
//!
//! To size retained points and lines, add [`PointRadius`](glassbox_render::PointRadius) or
//! [`LineWidth`](glassbox_render::LineWidth) to the entity.
//!
//! Pictures are textured quads: an [`ImageQuad`], an [`IndexedSprite`] or [`TextQuads`]. They bring
//! their own material, and [`QuadStyle`] sizes them.

mod checks;
mod crossings;
mod draw;
mod error;
mod join;
mod mesh_data;
mod polygon;
mod primitive;
mod quads;
mod retained;
mod surface;
#[cfg(test)]
mod testing;
mod topology;

pub use draw::Draw;
pub use error::PrimitiveError;
pub use primitive::Primitive;
pub use quads::{ImageQuad, IndexedSprite, QuadStyle, SpritePalette, TextQuads};
pub use retained::InvalidPrimitive;
pub use surface::{ParametricSurface, SurfaceShape};
pub use topology::Topology;

use bevy::{asset::AssetEventSystems, camera::visibility::VisibilitySystems, prelude::*};
use glassbox_spaces::SpacesSystems;

/// Makes the meshes of [`Primitive`]s, [`ParametricSurface`]s, images, sprites, text and calls to
/// [`Draw`].
#[derive(Default)]
pub struct PrimitivesPlugin;

/// The systems in [`PostUpdate`] that make the meshes. What is edited or drawn before them shows
/// in the same frame, and what comes after them in the next.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct PrimitivesSystems;

impl Plugin for PrimitivesPlugin {
    fn build(&self, app: &mut App) {
        app.configure_sets(
            PostUpdate,
            // Bevy updates bounds from asset events, so they follow in the same frame too.
            PrimitivesSystems
                .before(AssetEventSystems)
                .before(VisibilitySystems::VisibilityPropagate)
                .before(SpacesSystems),
        )
        .add_plugins((retained::plugin, quads::plugin, draw::plugin));
    }
}
