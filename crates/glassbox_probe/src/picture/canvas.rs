//! Which part of its source a picture shows, and in what colours.

use super::{Look, Picture};
use crate::palette::{BACKGROUND, ShaderLegend, shader_legend};
use bevy::{prelude::*, render::render_resource::ShaderType};
use glassbox_render::internals::Frame;

/// `Canvas` in `canvas.wgsl`.
#[derive(ShaderType)]
pub(super) struct Canvas {
    /// From a pixel of the source, with its depth, to view space.
    view_from_window: Mat4,
    legend: ShaderLegend,
    background: Vec4,
    /// The corners of the source's viewport.
    bounds: Vec4,
    /// Where the picture's top left corner is in the source.
    origin: Vec2,
    /// Pixels of the source to one of the picture.
    scale: Vec2,
    /// The one to show in grey; more than 3 for all.
    channel: u32,
}

impl Canvas {
    /// The source is the camera's target, or the raster grid of `frame`.
    pub fn new(picture: &Picture, size: UVec2, viewport: URect, frame: Option<&Frame>) -> Self {
        let whole = Rect::from_corners(Vec2::ZERO, viewport.size().as_vec2());
        let region = picture
            .region
            .filter(|region| region.size().is_finite())
            .unwrap_or(whole);
        let source = frame
            .map_or(viewport, |frame| frame.view.viewport)
            .as_rect();
        let shrink = source.size() / whole.size();
        Self {
            view_from_window: frame.map_or(Mat4::IDENTITY, |frame| {
                frame.view.view_from_window().as_mat4()
            }),
            legend: shader_legend(picture.look.legend()),
            background: BACKGROUND.to_vec4(),
            bounds: vec4(source.min.x, source.min.y, source.max.x, source.max.y),
            origin: source.min + region.min * shrink,
            scale: region.size() * shrink / size.as_vec2(),
            channel: match picture.look {
                Look::Channel(channel) => channel.min(3).into(),
                _ => u32::MAX,
            },
        }
    }
}
