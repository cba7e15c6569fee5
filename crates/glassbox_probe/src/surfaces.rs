use crate::{
    Answer,
    inquiry::{Sheet, dispatch},
    probe::{self, CurrentQuestion, VISIBILITY},
    readback::read_back,
};
use bevy::{
    core_pipeline::Core3d,
    prelude::*,
    render::{RenderApp, renderer::RenderContext},
};
use glassbox_render::internals::{Bindings, FrameSystems, GROUP_SIZE, Gpu, Kernel, Slot::*};

/// The interpolated values at the centre of each pixel, row by row from the top, and zero where
/// Glassbox drew nothing. With four samples, they are those of the first sample's triangle.
#[derive(Debug, Default, Clone)]
pub struct Surfaces {
    /// Of the raster grid: the viewport, unless `Raster::rows` is set.
    pub size: UVec2,
    /// Unit vectors in the world, on the side that the camera sees, before any normal map.
    pub normals: Vec<Vec3>,
    /// Before the material's UV transform.
    pub uvs: Vec<Vec2>,
}

impl Answer for Surfaces {
    type Question = ();
}

/// The visibility buffer, the normals and the UVs.
const READ: Kernel = Kernel(
    ("surfaces.wgsl", "read_surfaces"),
    Bindings::with_scene("glassbox_surfaces", &[Read, Written, Written]),
);

pub(crate) fn register(app: &mut App) {
    probe::register::<Surfaces>(app, VISIBILITY, &[READ]);
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, answer.after(FrameSystems::Rasterize));
}

fn answer(question: CurrentQuestion<Surfaces>, gpu: Gpu, mut context: RenderContext) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (inbox, size) = (asked.inbox.clone(), frame.view.viewport.size());
    if frame.list.submitted.draws == 0 {
        let pixels = size.element_product() as usize;
        inbox.put(Surfaces {
            size,
            normals: vec![Vec3::ZERO; pixels],
            uvs: vec![Vec2::ZERO; pixels],
        });
    } else if let (Some(bands), [pipeline]) = (frame.bands(), &asked.kernels[..]) {
        let mut sheets = Vec::new();
        for band in bands {
            let words = 2 * u64::from(band.pixels.size().element_product());
            let [normals, uvs] = [(); 2].map(|()| Sheet::new(&gpu, &[], words));
            let bind_group = READ.1.bind_band(
                &gpu,
                band,
                [band.visibility.binding(), normals.binding(), uvs.binding()],
            );
            let groups = uvec2(
                band.pixels.width().div_ceil(GROUP_SIZE),
                band.pixels.height(),
            );
            dispatch(context.command_encoder(), pipeline, &bind_group, groups);
            sheets.extend([normals, uvs]);
        }
        let sources = Vec::from_iter(sheets.iter().map(Sheet::source));
        read_back(&mut context, &sources, move |parts| {
            inbox.put(decode(&parts, size))
        });
    }
}

/// `parts` holds each band's normals, then its UVs.
fn decode(parts: &[Vec<u32>], size: UVec2) -> Surfaces {
    let unpack = |&[x, y, z, _]: &[i16; 4]| vec3(x.into(), y.into(), z.into()).normalize_or_zero();
    let mut surfaces = Surfaces { size, ..default() };
    for [normals, uvs] in parts.as_chunks().0 {
        surfaces
            .normals
            .extend(bytemuck::cast_slice(normals).iter().map(unpack));
        surfaces.uvs.extend(bytemuck::cast_slice::<_, Vec2>(uvs));
    }
    surfaces
}
