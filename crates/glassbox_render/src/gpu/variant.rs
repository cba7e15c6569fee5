use super::library::Library;
use crate::{
    assembly::{clusters::CLUSTER_SIZE, records::DrawFlags},
    heap,
    shade::lights::MAX_LIGHTS,
};
use bevy::shader::ShaderDefVal;

/// The threads in a workgroup of a kernel that gives one thread to each item.
pub const GROUP_SIZE: u32 = 64;

bitflags::bitflags! {
    /// What is compiled into a shader only when it is in use. The names are shader definitions.
    #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Features: u32 {
        /// The adapter has `atomicMax` for 64 bits.
        const ATOMICS_64_BIT = 1;
        /// The adapter is a software one.
        const CPU_ADAPTER = 1 << 1;
        /// Triangles and fragments are counted.
        const INSTRUMENTED = 1 << 2;
        /// The first triangles, the fill rule, the sub-pixel bits and the depth settings are read.
        const RASTER_SWITCHES = 1 << 3;
        /// The rows, the interpolation, the texture filter and the haze are read.
        const SHADE_SWITCHES = 1 << 4;
        /// Triangles are drawn as their edges or corners.
        const STROKED_TRIANGLES = 1 << 5;
        /// Another camera than the view's own does the culling.
        const SECOND_EYE = 1 << 6;
        /// The view shows a camera's scene from outside.
        const OUTSIDE_VIEW = 1 << 7;
        /// Fragments are compared with the finished visibility buffer, not written to it.
        const MARKS_FIGHTS = 1 << 8;
        /// The camera has a vertex program.
        const VERTEX_PROGRAM = 1 << 9;
        /// The camera has a fragment program.
        const FRAGMENT_PROGRAM = 1 << 10;
        /// The terms of the lighting are worked out one by one.
        const SPLITS_TERMS = 1 << 11;
        /// The direction of the strongest light is worked out.
        const NEEDS_STRONGEST_LIGHT = 1 << 12;
        /// `Shading::Pbr`.
        const SHADING_PBR = 1 << 13;
        /// `Shading::Unlit`.
        const SHADING_UNLIT = 1 << 14;
        /// `Shading::Flat`.
        const SHADING_FLAT = 1 << 15;
        /// `Shading::Gouraud`.
        const SHADING_GOURAUD = 1 << 16;
        /// `Shading::BlinnPhong`.
        const SHADING_BLINN_PHONG = 1 << 17;
        /// The colour target holds values past 1.
        const FLOAT_TARGET = 1 << 18;
        /// The prepass has a normal texture.
        const WRITES_NORMALS = 1 << 19;
        /// The prepass has a motion vector texture.
        const WRITES_MOTION = 1 << 20;
        /// Clusters are tested against the depth pyramid.
        const OCCLUSION = 1 << 21;
        /// All the draws of a bin have one material, whose slot is in a uniform.
        const ONE_MATERIAL = 1 << 22;
        /// The view has four samples, and its textures one.
        const AVERAGES_SAMPLES = 1 << 23;
        /// Of Bevy's lighting, only ambient light and directional lights are used.
        const LIT_BY_SUNS = 1 << 24;
        /// Some of those cast shadows.
        const SUN_SHADOWS = 1 << 25;
        /// A bin has one draw, whose records the vertex shader loads.
        const ONE_DRAW = 1 << 26;
        /// The view has one bin, which is shaded everywhere and writes depth itself.
        const ONLY_BIN = 1 << 27;
        /// The view has one draw, so an id need not be looked up.
        const SKIPS_LINKS = 1 << 28;
        /// The adapter is a software one with subgroup operations.
        const CPU_SUBGROUPS = 1 << 29;
    }
}

/// What a shader of the library is specialised for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    /// What is compiled in.
    pub features: Features,
    pub(crate) samples: u32,
    pub(crate) library: Library,
    /// The flags that every draw has.
    pub(crate) flags_of_all: DrawFlags,
    /// The flags that must be read from each draw. No draw counts as having any other.
    pub(crate) flags_of_some: DrawFlags,
}

impl Variant {
    /// For a shader that does not read the scene.
    pub const PLAIN: Self = Self {
        features: Features::empty(),
        samples: 1,
        library: Library(0),
        flags_of_all: DrawFlags::empty(),
        flags_of_some: DrawFlags::empty(),
    };

    /// The same with more compiled in.
    pub fn with(self, features: Features) -> Self {
        Self {
            features: self.features | features,
            ..self
        }
    }

    /// `group` is where the shader has its [`Bindings`](super::Bindings).
    pub(super) fn shader_defs(&self, group: u32) -> Vec<ShaderDefVal> {
        let numbers = [
            ("GLASSBOX_GROUP", group),
            ("SAMPLES", self.samples),
            ("FLAGS_OF_ALL", self.flags_of_all.bits()),
            ("FLAGS_OF_SOME", self.flags_of_some.bits()),
            ("HEAP_ROW", heap::ROW),
            ("CLUSTER_SIZE", CLUSTER_SIZE as u32),
            ("GROUP_SIZE", GROUP_SIZE),
            ("MAX_LIGHTS", MAX_LIGHTS as u32),
        ];
        (numbers.into_iter())
            .map(|(name, value)| ShaderDefVal::UInt(name.into(), value))
            .chain(self.features.iter_names().map(|(name, _)| name.into()))
            .collect()
    }
}
