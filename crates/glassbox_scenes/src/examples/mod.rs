//! One module to an example. Each has a `plugin`, which adds systems to `Startup` and `Update`.

pub mod box_corners;
pub mod broken_scenes;
pub mod cameras;
pub mod clipping;
pub mod color;
pub mod custom_shader;
pub mod depth;
pub mod flatland;
pub mod interpolation;
#[expect(dead_code, reason = "the file is a whole program, with a `main`")]
mod minimal;
pub mod primitives;
pub mod projections;
pub mod rasterization;
pub mod retro;
pub mod shading;
pub mod skinning;
pub mod spaces;
pub mod transforms;
pub mod vectors;

use bevy::prelude::*;

/// A scene that teaches one thing.
#[derive(Debug)]
pub struct Example {
    /// As `cargo run --example` and a tour's file know it.
    pub name: &'static str,
    /// For a menu.
    pub title: &'static str,
    /// One sentence on what it shows.
    pub summary: &'static str,
    pub(crate) plugin: fn(&mut App),
}

impl Example {
    /// In the order of a course.
    pub const ALL: &[Self] = &[
        Self {
            name: "minimal",
            title: "Minimal",
            summary: "One cube, one light and a camera.",
            plugin: |app| _ = app.add_systems(Startup, minimal::setup),
        },
        Self {
            name: "vectors",
            title: "Vectors",
            summary: "Drag two vectors, and read their lengths, angle, dot product and cross product.",
            plugin: vectors::plugin,
        },
        Self {
            name: "box",
            title: "Box",
            summary: "Where the corners of a box land in a picture, and why.",
            plugin: box_corners::plugin,
        },
        Self {
            name: "flatland",
            title: "Flatland",
            summary: "The whole pipeline with one dimension less.",
            plugin: flatland::plugin,
        },
        Self {
            name: "primitives",
            title: "Primitives",
            summary: "Points, lines, triangles, polygons and surfaces.",
            plugin: primitives::plugin,
        },
        Self {
            name: "transforms",
            title: "Transforms",
            summary: "The order of steps, a shear, a mirror and a hierarchy.",
            plugin: transforms::plugin,
        },
        Self {
            name: "skinning",
            title: "Skinning",
            summary: "An arm that bends with its joints.",
            plugin: skinning::plugin,
        },
        Self {
            name: "spaces",
            title: "Spaces",
            summary: "One vertex's way from its mesh to a pixel.",
            plugin: spaces::plugin,
        },
        Self {
            name: "projections",
            title: "Projections",
            summary: "One colonnade through four lenses.",
            plugin: projections::plugin,
        },
        Self {
            name: "clipping",
            title: "Clipping",
            summary: "Triangles that are kept, cut, dropped and culled.",
            plugin: clipping::plugin,
        },
        Self {
            name: "rasterization",
            title: "Rasterization",
            summary: "Which pixels a triangle gets, in a picture of 24 rows.",
            plugin: rasterization::plugin,
        },
        Self {
            name: "interpolation",
            title: "Interpolation",
            summary: "How a triangle's corners are mixed across it.",
            plugin: interpolation::plugin,
        },
        Self {
            name: "depth",
            title: "Depth",
            summary: "What the depth buffer solves, and how it fails when short of bits.",
            plugin: depth::plugin,
        },
        Self {
            name: "shading",
            title: "Shading",
            summary: "Light for each triangle, at each vertex or at each pixel.",
            plugin: shading::plugin,
        },
        Self {
            name: "custom_shader",
            title: "Custom shader",
            summary: "A vertex program and a fragment program to edit.",
            plugin: custom_shader::plugin,
        },
        Self {
            name: "color",
            title: "Colour",
            summary: "Formats, palettes and dithering.",
            plugin: color::plugin,
        },
        Self {
            name: "retro",
            title: "Retro",
            summary: "The look of a mid-1990s console.",
            plugin: retro::plugin,
        },
        Self {
            name: "cameras",
            title: "Cameras",
            summary: "A split screen, half by Glassbox and half by Bevy.",
            plugin: cameras::plugin,
        },
        Self {
            name: "broken_scenes",
            title: "Broken scenes",
            summary: "Each way in which a mesh goes missing, with its verdict and its fix.",
            plugin: broken_scenes::plugin,
        },
    ];

    /// The one with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|example| example.name == name)
    }
}
