//! Puts a [`FileCamera`] on each node that has a camera.

use bevy::{
    asset::LoadContext,
    camera::ScalingMode,
    gltf::extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler},
    prelude::*,
};
use gltf::camera::Projection as Lens;

use crate::FileCamera;

pub(super) struct MarkCameras;

impl GltfExtensionHandler for MarkCameras {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(Self)
    }

    fn on_gltf_node(
        &mut self,
        _: &mut LoadContext,
        node: &gltf::Node,
        entity: &mut EntityWorldMut,
    ) {
        let Some(camera) = node.camera() else {
            return;
        };
        if let (None, Some(name)) = (node.name(), camera.name()) {
            entity.insert(Name::new(name.to_owned()));
        }
        entity.insert(FileCamera(projection(camera.projection())));
    }
}

fn projection(lens: Lens) -> Projection {
    match lens {
        Lens::Perspective(lens) => Projection::Perspective(PerspectiveProjection {
            fov: lens.yfov(),
            near: lens.znear(),
            near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -lens.znear()),
            // Bevy culls by it, so "none" must still be a number.
            far: lens.zfar().unwrap_or(1e30),
            ..default()
        }),
        // The magnifications are half sizes.
        Lens::Orthographic(lens) => Projection::Orthographic(OrthographicProjection {
            near: lens.znear(),
            far: lens.zfar(),
            scaling_mode: ScalingMode::AutoMin {
                min_width: 2.0 * lens.xmag().abs(),
                min_height: 2.0 * lens.ymag().abs(),
            },
            ..OrthographicProjection::default_3d()
        }),
    }
}
