//! Paints one stage of a camera's frame into an image.

mod canvas;
mod look;
mod paint;

pub use look::Look;

use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::{Core3d, Core3dSystems, upscaling::upscaling},
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::{
        Extract, ExtractSchedule, GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_resource::{TextureDimension, TextureFormat, TextureUsages},
        texture::GpuImage,
    },
};
use glassbox_render::internals::{FrameSystems, Frames};

pub(crate) const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

/// On an entity of its own: in each frame, paints what `camera` sees into `target`, stretched to
/// that image's size. It costs by the size of the image, not of the scene.
///
/// [`Look::Shaded`] and [`Look::Presented`] work for any `Camera3d`; the others need `Glassbox`
/// or `Preview`. With `Preview`, [`Look::Shaded`] is the preview, and [`Look::Presented`] Bevy's picture.
#[derive(Component, Debug, Clone)]
pub struct Picture {
    /// The camera to look through.
    pub camera: Entity,
    /// What to show.
    pub look: Look,
    /// An image made by [`Picture::image`].
    pub target: Handle<Image>,
    /// The part of the viewport to show, in its physical pixels from the top left; `None` for all
    /// of it. An enlarged pixel is a crisp square.
    pub region: Option<Rect>,
}

impl Picture {
    /// An image that a picture can be painted into.
    pub fn image(size: UVec2) -> Image {
        let size = size.max(UVec2::ONE).to_extents();
        let mut image =
            Image::new_uninit(size, TextureDimension::D2, FORMAT, RenderAssetUsages::all());
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        image.sampler = ImageSampler::linear();
        image
    }
}

/// In `Core3d`: paints [`Look::Presented`]. A UI that shows that picture draws after this set.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct PaintPresented;

#[derive(Resource, Default)]
struct Pictures(Vec<Picture>);

pub(crate) fn register(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Pictures>()
        .init_gpu_resource::<paint::Paintings>()
        .add_systems(
            ExtractSchedule,
            extract_pictures.after(FrameSystems::Extract),
        )
        .add_systems(
            Render,
            paint::prepare.in_set(RenderSystems::PrepareBindGroups),
        )
        .configure_sets(
            Core3d,
            PaintPresented
                .after(FrameSystems::Present)
                .before(upscaling),
        )
        .add_systems(
            Core3d,
            (
                paint::paint_stages
                    .after(Core3dSystems::MainPass)
                    .before(Core3dSystems::EarlyPostProcess),
                paint::paint_presented.in_set(PaintPresented),
            ),
        );
}

fn extract_pictures(
    source: Extract<Query<&Picture>>,
    mut pictures: ResMut<Pictures>,
    mut frames: ResMut<Frames>,
) {
    pictures.0 = source.iter().cloned().collect();
    for picture in &pictures.0 {
        if let Some(frame) = frames.get_mut(&picture.camera) {
            frame.view.probes.add(picture.look.needs());
        }
    }
}

/// Painting into any other image would be a validation error, which ends the app.
pub(crate) fn can_paint(image: &GpuImage) -> bool {
    let texture = &image.texture;
    (
        texture.mip_level_count(),
        texture.depth_or_array_layers(),
        texture.sample_count(),
    ) == (1, 1, 1)
        && texture.dimension() == TextureDimension::D2
        && texture.format() == FORMAT
        && texture.usage().contains(TextureUsages::RENDER_ATTACHMENT)
}
