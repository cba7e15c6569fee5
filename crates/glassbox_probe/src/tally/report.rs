use super::{
    record::Record,
    renderer::{Drawer, Renderer},
};
use bevy::{asset::UntypedAssetId, prelude::*};
use glassbox_render::{LeftToBevy, internals::DrawList};
use std::sync::Arc;

/// What became of every mesh entity in one frame of a camera's real renderer, Bevy's or Glassbox's.
///
/// Its question is a number, and each number is measured once: ask another to measure again. The
/// camera needs [`Listed`](glassbox_render::internals::Listed) if it has neither `Glassbox` nor
/// `Preview`.
pub struct Tally {
    /// The question that this answers.
    pub number: u32,
    /// The camera's view matrix in that frame.
    pub view_from_world: Mat4,
    /// Its projection matrix.
    pub clip_from_view: Mat4,
    /// The later cameras that clear part of its viewport, and which pixels of the target.
    /// [`MeshTally::painted_over`] counts the first four.
    pub covers: Vec<(Entity, URect)>,
    /// Whether a pipeline was still compiling, so that the picture may lack something.
    pub is_compiling: bool,
    pub(super) list: Arc<DrawList>,
    pub(super) renderer: Renderer,
    pub(super) words: Vec<u32>,
}

impl crate::Answer for Tally {
    type Question = u32;
}

/// The corners of a mesh, as a camera sees them.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Extent {
    /// The least of each coordinate, in view space.
    pub min: Vec3,
    /// The greatest.
    pub max: Vec3,
    /// How far right of and above the view axis they lie, in radians.
    pub angles: Rect,
}

/// One mesh entity in a [`Tally`]. A line or a point counts as a triangle.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct MeshTally {
    /// All its triangles. The next six add up to this.
    pub triangles: u32,
    /// Triangles behind the camera.
    pub behind: u32,
    /// Triangles beyond a side of the clip volume.
    pub beside: u32,
    /// Triangles between the eye and the near plane.
    pub too_near: u32,
    /// Triangles beyond the far plane.
    pub too_far: u32,
    /// Triangles in view that face the way that is culled.
    pub culled: u32,
    /// The other triangles.
    pub kept: u32,
    /// Triangles whose corners lie in a line.
    pub no_area: u32,
    /// Triangles that face the way that is culled, in view or not.
    pub facing_away: u32,
    /// Triangles whose winding and normals point opposite ways.
    pub against_normals: u32,
    /// Whether it is the anticlockwise triangles that are culled.
    pub culls_anticlockwise: bool,
    /// Whether any normal has a length.
    pub has_normals: bool,
    /// Whether the camera is outside its `VisibilityRange`.
    pub is_out_of_range: bool,
    /// Where it is.
    pub extent: Extent,
    /// How squarely its best triangle faces the eye: a cosine, and 0 for edge-on.
    pub squareness: f32,
    /// The greatest red, green or blue of its vertex colours; 1 without them.
    pub vertex_color: f32,
    /// Their greatest alpha.
    pub vertex_alpha: f32,
    /// Pixels in which it shows.
    pub shown: u32,
    /// Those of them that show the back of a triangle.
    pub shown_from_behind: u32,
    /// Pixels in which nothing is in front of it, yet it was not drawn.
    pub unwritten: u32,
    /// Pixels in which some part of it is behind something.
    pub hidden: u32,
    /// Pixels in which another mesh is at the same depth.
    pub contested: u32,
    /// Pixels in which it showed, until a later camera cleared them.
    pub painted_over: u32,
    /// If it made no fragment: the pixels that it would show without face culling.
    pub if_unculled: u32,
    /// The same without the near and far planes.
    pub if_unclipped: u32,
    /// A mesh at the same depth.
    pub rival: Option<Entity>,
    /// A mesh in front of it.
    pub occluder: Option<Entity>,
    /// The mean of the brightest channel of its pixels: 0 to 1, about as sRGB has it.
    pub brightness: f32,
    /// The most that one of its pixels differs from those around it, on the same scale.
    pub contrast: f32,
    /// Whether one of its pixels is beside a pixel where nothing is drawn.
    pub borders_background: bool,
}

impl Tally {
    /// `None` for a mesh that is not loaded, or malformed. One that is hidden or on another layer is
    /// measured, as if its pixels went unwritten, only if the camera is `Listed`.
    pub fn of(&self, entity: Entity) -> Option<MeshTally> {
        let list = &self.list;
        let (index, draw) = match list.index_of(entity) {
            Some(index) => (index, &list.draws[index]),
            None => {
                let place = list.unseen_index_of(entity)?;
                (list.draws.len() + place, &list.unseen[place])
            }
        };
        let record: &Record = bytemuck::cast_slice(&self.words).get(index)?;
        Some(record.decode(draw, list))
    }

    /// Who drew an entity, or why nobody did.
    pub fn drawer(&self, entity: Entity) -> Drawer<'_> {
        self.renderer.drawer(&self.list, entity)
    }

    /// The material that Bevy's renderer has for an entity, unless it is a `StandardMaterial`.
    pub fn material(&self, entity: Entity) -> Option<UntypedAssetId> {
        self.renderer.material(entity)
    }

    /// Why Glassbox cannot draw an entity.
    pub fn left_to_bevy(&self, entity: Entity) -> Option<LeftToBevy> {
        let left = &self.list.left_to_bevy;
        let place = left.binary_search_by_key(&entity.index_u32(), |(it, _)| it.index_u32());
        Some(left[place.ok()?])
            .filter(|it| it.0 == entity)
            .map(|it| it.1)
    }
}
