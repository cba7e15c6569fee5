//! How a draw is really drawn, as the bits that `tallies.wgsl` names.

use bevy::render::render_resource::*;

pub(super) const NOT_DRAWN: u32 = 0;
pub(super) const BY_GLASSBOX: u32 = 1;
const BY_BEVY: u32 = 2;
const DROPS_CLOCKWISE: u32 = 4;
const DROPS_ANTICLOCKWISE: u32 = 8;
const WRITES_NO_DEPTH: u32 = 16;
const IGNORES_DEPTH: u32 = 32;

pub(super) fn of(descriptor: &RenderPipelineDescriptor) -> u32 {
    let primitive = descriptor.primitive;
    let drops = primitive.cull_mode.map_or(0, |face| {
        match (face == Face::Back) == (primitive.front_face == FrontFace::Ccw) {
            true => DROPS_CLOCKWISE,
            false => DROPS_ANTICLOCKWISE,
        }
    });
    let depth = descriptor.depth_stencil.as_ref();
    let writes = depth.is_some_and(|depth| depth.depth_write_enabled == Some(true));
    let compare = depth.and_then(|depth| depth.depth_compare);
    let ignores = compare.is_none_or(|compare| compare == CompareFunction::Always);
    BY_BEVY | drops | (WRITES_NO_DEPTH * u32::from(!writes)) | (IGNORES_DEPTH * u32::from(ignores))
}
