//! The names that other crates' enums have in a file. The compiler checks that none is missing.

use glassbox_probe::{Look, OutsideLook};
use glassbox_settings::storage::within;
use glassbox_spaces::{Convention, Space, WindowY};
use serde::{Deserialize, Deserializer, Serialize};

macro_rules! names {
    ($($names:ident for $name:literal $variants:tt)+) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(remote = $name, rename = $name)]
        pub enum $names $variants
    )+};
}

names! {
    SpaceName for "Space" { Model, World, View, Clip, Ndc, Screen, Window }
    ConventionName for "Convention" { Bevy, OpenGl, Direct3d }
    WindowYName for "WindowY" { Down, Up }
    OutsideLooks for "OutsideLook" { Lit, Edges, Clipped, Facing, Fates, CulledBy }
    Looks for "Look" {
        Triangles, Vertices, Clipped, Facing, Rasterizer, TriangleSize, Overdraw, Barycentrics,
        Normals, Uv, VertexColors, MipLevel, AffineError, Depth, RawDepth, ZFighting, Shaded,
        Presented, Channel(#[serde(deserialize_with = "channel")] u8)
    }
}

fn channel<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within(from, 0..=3)
}

#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(transparent)]
pub struct LookName(#[serde(with = "Looks")] pub Look);

#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(transparent)]
pub struct OutsideLookName(#[serde(with = "OutsideLooks")] pub OutsideLook);
