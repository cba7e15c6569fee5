//! Paints one stage of a camera's frame into an image.

mod look;
mod paint;
mod pipeline;

pub use look::Look;

use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::{Core3d, Core3dSystems, upscaling::upscaling},
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::{
        Extract, ExtractSchedule, GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_resource::{
            SpecializedRenderPipelines, TextureDimension, TextureFormat, TextureUsages,
        },
    },
};
use glassbox_render::internals::{FrameSystems, Frames};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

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
    let layouts = pipeline::PictureLayouts::new(app);
    app.sub_app_mut(RenderApp)
        .insert_resource(layouts)
        .init_resource::<Pictures>()
        .init_gpu_resource::<paint::Paintings>()
        .init_gpu_resource::<SpecializedRenderPipelines<pipeline::PictureLayouts>>()
        .add_systems(
            ExtractSchedule,
            extract_pictures.after(FrameSystems::Extract),
        )
        .add_systems(
            Render,
            paint::prepare.in_set(RenderSystems::PrepareBindGroups),
        )
        .add_systems(
            Core3d,
            (
                paint::paint_stages
                    .after(Core3dSystems::MainPass)
                    .before(Core3dSystems::EarlyPostProcess),
                paint::paint_presented
                    .in_set(PaintPresented)
                    .after(Core3dSystems::PostProcess)
                    .before(upscaling),
            ),
        );
}

fn extract_pictures(
    source: Extract<Query<&Picture>>,
    mut pictures: ResMut<Pictures>,
    mut frames: ResMut<Frames>,
) {
    pictures.0 = source.iter().cloned().collect();
    // The depth picture takes its range from the summary of an instrumented frame.
    for picture in pictures
        .0
        .iter()
        .filter(|picture| picture.look.shader_def().is_some())
    {
        if let Some(frame) = frames.get_mut(&picture.camera) {
            frame.view.instrumented = true;
        }
    }
}
