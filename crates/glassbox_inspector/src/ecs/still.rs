//! Reads one of a camera's pictures back from the GPU, without waiting for it.

use bevy::{
    prelude::*,
    render::{
        MainWorld,
        gpu_readback::{Readback, ReadbackComplete},
        render_resource::{PipelineCache, TextureUsages},
        renderer::RenderDevice,
    },
};
use glassbox_probe::{Look, Picture};
use image::RgbaImage;
use std::time::Duration;

/// Bevy asks for some pipelines only once others are ready, so one calm frame proves nothing.
const CALM_FRAMES: u32 = 4;
/// A pipeline whose shader never comes stays in the queue, and the window does without it too.
const PATIENCE: Duration = Duration::from_secs(20);

/// On an entity that paints a picture until nothing is missing from it, and then reads it.
#[derive(Component)]
pub struct Still {
    size: UVec2,
    waited: Duration,
    calm_frames: u32,
    pixels: Option<RgbaImage>,
}

/// Whether the renderer was waiting for a pipeline. It is there only while a still needs to know.
#[derive(Resource)]
pub struct Compiling(bool);

/// Starts a still at the size of the camera's viewport. `None` if the camera draws nothing.
pub fn start(world: &mut World, camera: Entity, look: Look) -> Option<Entity> {
    let active = world.get::<Camera>(camera).filter(|it| it.is_active)?;
    let size = active.physical_viewport_size()?.max(UVec2::ONE);
    let mut image = Picture::image(size);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let picture = Picture {
        camera,
        look,
        region: None,
        target: world.add_asset(image),
    };
    let still = Still {
        size,
        waited: Duration::ZERO,
        calm_frames: 0,
        pixels: None,
    };
    let name = Name::new("Glassbox inspector still");
    Some(world.spawn((name, picture, still)).id())
}

pub enum Progress {
    Waiting,
    Done(RgbaImage),
    /// The app despawned it.
    Lost,
}

/// Despawns the still once it is done.
pub fn poll(world: &mut World, still: Entity) -> Progress {
    match world.get_mut::<Still>(still).map(|mut it| it.pixels.take()) {
        Some(Some(pixels)) => {
            world.despawn(still);
            Progress::Done(pixels)
        }
        Some(None) => Progress::Waiting,
        None => Progress::Lost,
    }
}

pub fn read_when_calm(
    mut commands: Commands,
    mut stills: Query<(Entity, &mut Still, &Picture), Without<Readback>>,
    compiling: Option<Res<Compiling>>,
    time: Res<Time<Real>>,
) {
    match (stills.is_empty(), &compiling) {
        (false, None) => commands.insert_resource(Compiling(true)),
        (true, Some(_)) => commands.remove_resource::<Compiling>(),
        _ => {}
    }
    let calm = compiling.is_some_and(|compiling| !compiling.0);
    for (entity, mut still, picture) in &mut stills {
        still.waited += time.delta();
        let counts = calm || still.waited > PATIENCE;
        still.calm_frames = if counts { still.calm_frames + 1 } else { 0 };
        if still.calm_frames >= CALM_FRAMES {
            let readback = Readback::texture(picture.target.clone());
            commands.entity(entity).try_insert(readback);
        }
    }
}

pub fn report_compiling(mut main_world: ResMut<MainWorld>, pipelines: Res<PipelineCache>) {
    if let Some(mut compiling) = main_world.get_resource_mut::<Compiling>() {
        compiling.0 = pipelines.waiting_pipelines().next().is_some();
    }
}

pub fn receive(readback: On<ReadbackComplete>, mut stills: Query<&mut Still>) {
    if let Ok(mut still) = stills.get_mut(readback.entity) {
        let row_bytes = 4 * still.size.x as usize;
        let rows = (readback.data).chunks_exact(RenderDevice::align_copy_bytes_per_row(row_bytes));
        let bytes = rows.flat_map(|row| &row[..row_bytes]).copied().collect();
        still.pixels = RgbaImage::from_raw(still.size.x, still.size.y, bytes);
    }
}
