//! The asset loaders, which hand a file to the reader of its format.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    gltf::GltfLoaderSettings,
    prelude::*,
};

use crate::{
    Format, Model,
    error::FormatError,
    gltf::BevyLoader,
    limits::Limits,
    obj, ply,
    side_files::SideFile,
    side_limits::{AssetFolder, Spent},
    stl,
};

/// One file being loaded.
pub(crate) struct Load<'a, 'context> {
    pub context: &'a mut LoadContext<'context>,
    pub limits: Limits,
    pub folder: &'a AssetFolder,
    pub spent: Spent,
    warnings: Vec<String>,
}

impl<'a, 'context> Load<'a, 'context> {
    fn new(
        context: &'a mut LoadContext<'context>,
        limits: Limits,
        folder: &'a AssetFolder,
    ) -> Self {
        Self {
            context,
            limits,
            folder,
            spent: Spent::default(),
            warnings: Vec::new(),
        }
    }

    /// A file that the model itself names.
    pub(crate) fn beside(&self, name: &str) -> SideFile {
        SideFile::new(self.context.path().path(), name)
    }

    /// Held back until the load succeeds, so that a refusal stays one line.
    pub(crate) fn warn(&mut self, warning: String) {
        self.warnings.push(warning.replace(char::is_control, " "));
    }

    fn log_warnings(self) -> Vec<String> {
        for warning in &self.warnings {
            warn!("{}: {warning}", self.context.path());
        }
        self.warnings
    }

    fn format(&self) -> Option<Format> {
        Format::of(self.context.path().path())
    }

    async fn read_scene(&mut self, file: Vec<u8>) -> Result<WorldAsset, FormatError> {
        let parts = match self.format() {
            Some(Format::Obj) => obj::read(self, &file).await,
            Some(Format::Stl) => stl::read(self, &file),
            Some(Format::Ply) => ply::read(self, &file),
            // Bevy asks the only loader of a type, whatever the extension.
            Some(Format::Gltf) | None => return Err(FormatError::UnknownFormat),
        };
        let parts = parts.map_err(|error| error.or_plainer(&file))?;
        drop(file);
        parts.into_scene(self).await
    }
}

/// Claims no extension, so that Bevy's loader keeps `.gltf` and `.glb`. It is chosen by type.
#[derive(TypePath)]
pub(crate) struct ModelLoader {
    pub limits: Limits,
    pub folder: AssetFolder,
    /// `None` in an app without `GltfPlugin`.
    pub gltf: Option<BevyLoader>,
}

impl AssetLoader for ModelLoader {
    type Asset = Model;
    type Settings = GltfLoaderSettings;
    type Error = FormatError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &GltfLoaderSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Model, FormatError> {
        let file = read_all(reader).await?;
        let mut load = Load::new(context, self.limits, &self.folder);
        let (scene, gltf) = match &self.gltf {
            Some(loader) if load.format() == Some(Format::Gltf) => {
                let gltf = loader.read(&mut load, file, settings).await?;
                let scene = gltf.default_scene.as_ref().or(gltf.scenes.first());
                (scene.ok_or(FormatError::NothingToDraw)?.clone(), Some(gltf))
            }
            _ => {
                let scene = load.read_scene(file).await?;
                (load.context.add_labeled_asset("Scene0", scene), None)
            }
        };
        Ok(Model {
            scene,
            gltf,
            warnings: load.log_warnings(),
        })
    }
}

#[derive(TypePath)]
pub(crate) struct SceneLoader {
    pub limits: Limits,
    pub folder: AssetFolder,
}

impl SceneLoader {
    pub(crate) const EXTENSIONS: &[&str] = &["obj", "OBJ", "stl", "STL", "ply", "PLY"];
}

impl AssetLoader for SceneLoader {
    type Asset = WorldAsset;
    type Settings = ();
    type Error = FormatError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WorldAsset, FormatError> {
        let mut load = Load::new(context, self.limits, &self.folder);
        let scene = load.read_scene(read_all(reader).await?).await?;
        load.log_warnings();
        Ok(scene)
    }

    fn extensions(&self) -> &[&str] {
        Self::EXTENSIONS
    }
}

async fn read_all(reader: &mut dyn Reader) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    reader.read_to_end(&mut file).await?;
    Ok(file)
}
