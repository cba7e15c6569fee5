//! glTF: packs a file and all that it names into one sound GLB, for Bevy's loader to read.
//!
//! That loader trusts its input, fails on a `#` or a backslash in a name, draws nothing for want of
//! one texture, and knows neither fans nor loops.

mod accessors;
mod cameras;
mod document;
mod extensions;
mod json;
mod meshes;
mod mirrors;
mod nodes;
mod textures;
mod uri;

use std::sync::{Arc, Mutex};

use bevy::{
    gltf::{
        DefaultGltfImageSampler, GltfError, GltfLoader, GltfLoaderSettings, GltfPlugin,
        extensions::GltfExtensionHandlers,
    },
    image::CompressedImageFormats,
    prelude::*,
};

use crate::{error::FormatError, loader::Load};
use document::Document;

/// Bevy's loader, set up as the app's own is.
pub(crate) struct BevyLoader(GltfLoader);

impl BevyLoader {
    pub(crate) fn of(app: &App) -> Option<Self> {
        let plugin = *app.get_added_plugins::<GltfPlugin>().first()?;
        let sampler = app.world().get_resource::<DefaultGltfImageSampler>();
        Some(Self(GltfLoader {
            supported_compressed_formats: CompressedImageFormats::NONE,
            custom_vertex_attributes: plugin.custom_vertex_attributes.clone(),
            default_sampler: sampler.map_or_else(
                || Arc::new(Mutex::new(plugin.default_sampler.clone())),
                DefaultGltfImageSampler::get_internal,
            ),
            default_convert_coordinates: plugin.convert_coordinates,
            extensions: (app.world().get_resource::<GltfExtensionHandlers>()?.0).clone(),
            default_skinned_mesh_bounds_policy: plugin.skinned_mesh_bounds_policy,
        }))
    }

    pub(crate) async fn read(
        &self,
        load: &mut Load<'_, '_>,
        file: Vec<u8>,
        settings: &GltfLoaderSettings,
    ) -> Result<Gltf, FormatError> {
        let document = Document::read(load, &file).await;
        let mut document = document.map_err(|error| error.or_plainer(&file))?;
        drop(file);
        meshes::check_and_mend(&mut document)?;
        nodes::check(&document)?;
        mirrors::mend(&mut document)?;
        textures::embed(load, &mut document).await;

        let (loader, glb) = (self.marking_cameras().await, document.pack()?);
        let gltf = match GltfLoader::load_gltf(&loader, &glb, load.context, settings).await {
            Ok(gltf) => gltf,
            Err(error @ GltfError::ImageError(_)) => {
                let culprit = textures::first_corrupt(&document, load.limits);
                return Err(culprit.unwrap_or_else(|| invalid(error)));
            }
            Err(error) => return Err(invalid(error)),
        };
        for (mesh, contents) in document.root.meshes.iter().enumerate() {
            for primitive in 0..contents.primitives.len() {
                let label = GltfAssetLabel::Primitive { mesh, primitive }.to_string();
                if let Some(mesh) = load
                    .context
                    .get_labeled(label)
                    .and_then(|asset| asset.get())
                {
                    load.limits.check_mesh(mesh)?;
                }
            }
        }
        Ok(gltf)
    }

    /// With a list of handlers of its own, so that the app's other glTF files are left as they are.
    async fn marking_cameras(&self) -> GltfLoader {
        let mut handlers = self.0.extensions.read().await.clone();
        handlers.push(Box::new(cameras::MarkCameras));
        GltfLoader {
            custom_vertex_attributes: self.0.custom_vertex_attributes.clone(),
            default_sampler: self.0.default_sampler.clone(),
            extensions: Arc::new(handlers.into()),
            ..self.0
        }
    }
}

fn invalid(fault: impl ToString) -> FormatError {
    FormatError::InvalidGltf(fault.to_string())
}
