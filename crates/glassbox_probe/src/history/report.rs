use crate::{Answer, ClipPlane, Shape, TriangleId};
use bevy::{prelude::*, render::render_resource::ShaderType};
use glassbox_render::LeftToBevy;

/// All that happened at one pixel in one frame.
#[derive(Debug, Clone, PartialEq)]
pub struct PixelHistory {
    /// The question: a physical pixel of the viewport, from its top left.
    pub pixel: UVec2,
    /// The pixel of the raster grid that it shows: the same, unless `Raster::rows` is set. Every
    /// position below is in the grid's pixels, from its top left.
    pub grid_pixel: UVec2,
    /// Where the pixel's 1 or 4 samples are.
    pub samples: Vec<Vec2>,
    /// Every triangle over one of the samples, or that would be if it were not culled or clipped,
    /// in the order of submission. Empty for a pixel outside the viewport.
    pub fragments: Vec<Fragment>,
    /// How many more there were than [`Self::MAX_FRAGMENTS`]. A winner is never among them.
    pub omitted: u32,
    /// Triangles with a sample exactly on an edge that the fill rule did not give them.
    pub ties_lost: Vec<Fragment>,
    /// The camera's colour here after the main pass, with all samples and blending.
    pub shaded: LinearRgba,
    /// The same after post-processing and the present stage.
    pub presented: LinearRgba,
}

impl PixelHistory {
    /// The most fragments that are listed.
    pub const MAX_FRAGMENTS: usize = 1024;

    /// The visible fragment that holds the most samples; of equals, the last.
    pub fn winner(&self) -> Option<&Fragment> {
        (self.fragments.iter())
            .filter(|fragment| fragment.fate == FragmentFate::Visible)
            .max_by_key(|fragment| fragment.samples.iter().filter(|sample| sample.won).count())
    }
}

impl Answer for PixelHistory {
    type Question = UVec2;
}

/// One triangle at one pixel. Its values are those at the pixel's centre, where it is shaded.
#[derive(Debug, Clone, PartialEq)]
pub struct Fragment {
    /// Whose it is.
    pub id: TriangleId,
    /// How many triangles were submitted before it. One more is the `Assembly::first_triangles`
    /// that ends with it.
    pub order: u64,
    /// What became of it.
    pub fate: FragmentFate,
    /// Why.
    pub reason: Reason,
    /// Set if Bevy draws its mesh. Its fate then follows from its geometry and alpha mode alone.
    pub left_to_bevy: Option<LeftToBevy>,
    /// Whether the camera sees its front: the frozen camera, if there is one.
    pub is_front: bool,
    /// The part of it that the rasterizer tested here: for a clipped triangle, one triangle of the
    /// fan. `None` if clipping left nothing over the pixel.
    pub shape: Option<Shape>,
    /// One for each sample of the pixel.
    pub samples: Vec<Coverage>,
    /// Perspective-correct, in the triangle's own vertex order.
    pub barycentric: Vec3,
    /// The weights on the screen, which affine interpolation uses.
    pub affine: Vec3,
    /// Each corner's clip-space w, which turns one set of weights into the other.
    pub corner_w: Vec3,
    /// z / w: 1 at the near plane, falling towards 0.
    pub depth: f32,
    /// What the depth buffer holds for that, in the camera's `Depth` format and direction.
    pub stored_depth: f32,
    /// From the camera along the view axis, in scene units.
    pub distance: f32,
    /// In the world.
    pub position: Vec3,
    /// As interpolated, in the world: not normalized again, and zero for a mesh without normals.
    pub normal: Vec3,
    /// As interpolated, before the material's UV transform.
    pub uv: Vec2,
    /// As interpolated; white for a mesh without colours.
    pub color: LinearRgba,
    /// What the base colour texture's size calls for; 0 is full size. `None` without that texture.
    pub mip_level: Option<f32>,
    /// How its colour came about, if it is visible and Glassbox shaded it.
    pub terms: Option<Terms>,
}

/// One fragment at one sample.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Coverage {
    /// The edge functions of a [`Shape::Triangle`], in square pixels: positive inside, and exactly
    /// zero on the edge. Each is for the edge opposite the shape's corner of that number.
    pub edges: Vec3,
    /// Whether the sample is inside the shape, by the fill rule.
    pub covered: bool,
    /// Whether the sample shows this fragment.
    pub won: bool,
}

/// What became of a fragment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FragmentFate {
    /// At least one sample shows it.
    Visible,
    /// It lost the depth test.
    Hidden,
    /// Its triangle was culled.
    Culled,
    /// This part of its triangle was clipped away.
    Clipped,
    /// Its material dropped it.
    Discarded,
    /// It is mixed with what lies behind it.
    Blended,
}

/// Why a fragment met its fate.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It passed the depth test.
    Won,
    /// It lost the depth test to this triangle.
    LostTo(TriangleId),
    /// This triangle stored the same depth, and was submitted later.
    TiedWith(TriangleId),
    /// There is no depth test, and this triangle was submitted later.
    DrawnOver(TriangleId),
    /// It is behind the depth that the camera started with: an earlier camera's, or the clear value.
    BehindEarlierDepth,
    /// Its triangle faces the culled way.
    FacesAway,
    /// The frozen culling camera does not see its triangle.
    OutsideFrozenCamera,
    /// It is beyond this plane.
    Beyond(ClipPlane),
    /// Its alpha is below the material's cutoff.
    BelowCutoff,
    /// The entity's `VisibilityRange` fades it out here.
    FadedOut,
    /// Its material is blended or transmissive.
    SeeThrough,
    /// The fill rule gave the sample on its edge to a neighbour, or to nobody.
    FillRule,
}

/// The parts of a fragment's colour, linear and with Bevy's exposure under `Shading::Pbr`.
///
/// `ambient + diffuse + specular + emissive` is the lit colour; an unlit surface is all emissive.
#[derive(ShaderType, Debug, Default, Clone, Copy, PartialEq)]
pub struct Terms {
    /// The material's colour, with its texture and the vertex colour.
    pub base: Vec3,
    /// What the ambient floor adds; under `Pbr`, ambient light and environment maps.
    pub ambient: Vec3,
    /// The lights' light, scattered evenly.
    pub diffuse: Vec3,
    /// The lights' highlights.
    pub specular: Vec3,
    /// The surface's own glow.
    pub emissive: Vec3,
    /// The share of the colour that is haze, from 0 to 1.
    pub haze: f32,
    /// What was written: after haze, Bevy's fog and tone mapping, and the fragment program.
    pub color: Vec3,
    /// The unit normal that was lit, in the world.
    pub normal: Vec3,
    /// The unit vector towards the strongest light here; zero if there is none.
    pub to_light: Vec3,
    /// The unit vector towards the eye.
    pub to_eye: Vec3,
}
