//! The reasons why a mesh may not be seen, and their names.

use std::fmt;

/// Why a mesh cannot be seen, or not properly. In the order of the pipeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It has a `Mesh3d` and no material.
    NoMaterial,
    /// Its material's `MaterialPlugin` was never added.
    MaterialPluginMissing,
    /// Its material's pipeline did not compile.
    ShaderError,
    /// Its material needs a vertex attribute that its mesh lacks.
    MissingAttribute,
    /// Its mesh, material, texture or scene will never load.
    AssetMissing,
    /// Something that it needs is still on its way.
    AssetLoading,
    /// Its mesh or a texture is kept from the GPU.
    AssetUsage,
    /// Its mesh is empty or malformed.
    BadMesh,
    /// It or an ancestor is hidden, or it is outside its `VisibilityRange`.
    Hidden,
    /// It shares no render layer with the camera.
    Layers,
    /// No camera's picture of it reaches the screen.
    NoCamera,
    /// An ancestor has no `Transform`.
    BrokenHierarchy,
    /// A transform is not finite, has no size, or has a rotation that is not of unit length.
    BadTransform,
    /// It is so far out that floats cannot place it to a pixel.
    FarFromOrigin,
    /// Bevy culls it by bounds that its vertices have left.
    StaleBounds,
    /// It is behind the camera.
    BehindCamera,
    /// It is beyond a side of the picture.
    OffScreen,
    /// The near plane cuts it off.
    TooNear,
    /// The far plane cuts it off.
    TooFar,
    /// Its triangles face the way that is culled.
    BackFacing,
    /// The camera is inside it, and sees only the backs of its triangles.
    CameraInside,
    /// It falls between the samples.
    TooSmall,
    /// It is seen from its side, or its triangles have no area.
    EdgeOn,
    /// Something is in front of it.
    Occluded,
    /// Another mesh is at the same depth.
    ZFighting,
    /// Its alpha leaves nothing of it.
    Transparent,
    /// It is lit, and has no normals.
    NoNormals,
    /// No light reaches it.
    NoLight,
    /// Its material gives back no light.
    BlackMaterial,
    /// It is the colour of what is around it.
    SameAsBackground,
}

impl Cause {
    /// In the order of the pipeline.
    pub const ALL: [Self; 30] = [
        Self::NoMaterial,
        Self::MaterialPluginMissing,
        Self::ShaderError,
        Self::MissingAttribute,
        Self::AssetMissing,
        Self::AssetLoading,
        Self::AssetUsage,
        Self::BadMesh,
        Self::Hidden,
        Self::Layers,
        Self::NoCamera,
        Self::BrokenHierarchy,
        Self::BadTransform,
        Self::FarFromOrigin,
        Self::StaleBounds,
        Self::BehindCamera,
        Self::OffScreen,
        Self::TooNear,
        Self::TooFar,
        Self::BackFacing,
        Self::CameraInside,
        Self::TooSmall,
        Self::EdgeOn,
        Self::Occluded,
        Self::ZFighting,
        Self::Transparent,
        Self::NoNormals,
        Self::NoLight,
        Self::BlackMaterial,
        Self::SameAsBackground,
    ];

    /// Its name for scripts, such as `back-facing`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoMaterial => "no-material",
            Self::MaterialPluginMissing => "material-plugin-missing",
            Self::ShaderError => "shader-error",
            Self::MissingAttribute => "missing-attribute",
            Self::AssetMissing => "asset-missing",
            Self::AssetLoading => "asset-loading",
            Self::AssetUsage => "asset-usage",
            Self::BadMesh => "bad-mesh",
            Self::Hidden => "hidden",
            Self::Layers => "layers",
            Self::NoCamera => "no-camera",
            Self::BrokenHierarchy => "broken-hierarchy",
            Self::BadTransform => "bad-transform",
            Self::FarFromOrigin => "far-from-origin",
            Self::StaleBounds => "stale-bounds",
            Self::BehindCamera => "behind-camera",
            Self::OffScreen => "off-screen",
            Self::TooNear => "too-near",
            Self::TooFar => "too-far",
            Self::BackFacing => "back-facing",
            Self::CameraInside => "camera-inside",
            Self::TooSmall => "too-small",
            Self::EdgeOn => "edge-on",
            Self::Occluded => "occluded",
            Self::ZFighting => "z-fighting",
            Self::Transparent => "transparent",
            Self::NoNormals => "no-normals",
            Self::NoLight => "no-light",
            Self::BlackMaterial => "black-material",
            Self::SameAsBackground => "same-as-background",
        }
    }

    /// The name of the stage that loses the mesh, such as `Cull`.
    pub fn stage(self) -> &'static str {
        let first_causes = [
            (Self::SameAsBackground, "Present"),
            (Self::Transparent, "Shade"),
            (Self::Occluded, "Depth"),
            (Self::TooSmall, "Raster"),
            (Self::BackFacing, "Cull"),
            (Self::StaleBounds, "Clip"),
            (Self::BrokenHierarchy, "Vertex"),
        ];
        let reached = first_causes.iter().find(|(first, _)| self >= *first);
        reached.map_or("Assembly", |(_, stage)| stage)
    }
}

/// Its name for people, such as "Camera inside".
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match self {
            Self::BackFacing | Self::EdgeOn | Self::ZFighting => self.name().to_owned(),
            _ => self.name().replace('-', " "),
        };
        f.pad(&(name[..1].to_uppercase() + &name[1..]))
    }
}
