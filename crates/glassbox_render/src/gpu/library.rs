//! The WGSL files. They are added at once, not through the asset server, so that they are there for
//! the first frame.
//!
//! A shader module has one text in a whole app, yet each camera may have programs of its own. So
//! such a camera gets a copy of every file, with the import paths renamed.

use bevy::{asset::uuid::Uuid, platform::hash::FixedHasher, prelude::*, shader::ValidateShader};
use std::hash::BuildHasher;

/// Adds WGSL files, by their paths from the calling crate's `src`, to an `App`.
#[doc(hidden)]
#[macro_export]
macro_rules! add_shaders {
    ($app:expr, [$($path:literal),* $(,)?]) => {
        $crate::internals::ShaderFiles::add(
            $app,
            &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)))),*],
        )
    };
}

/// One copy of the files. The default is the one for views without programs.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Library(pub u32);

impl Library {
    pub fn handle(self, path: &str) -> Handle<Shader> {
        Uuid::from_u64_pair(FixedHasher.hash_one(("glassbox", path)), self.0.into()).into()
    }

    /// Adds or replaces one file. Bevy then compiles the pipelines that import it again.
    pub fn set(self, shaders: &mut Assets<Shader>, path: &str, text: &str) {
        let mut shader = match self.0 {
            0 => Shader::from_wgsl(text.to_owned(), format!("glassbox/{path}")),
            copy => Shader::from_wgsl(
                text.replace("glassbox::", &format!("glassbox_{copy}::")),
                format!("glassbox_{copy}/{path}"),
            ),
        };
        if self != Self::default() {
            // A user's program may index past the end of an array.
            shader.validate_shader = ValidateShader::Enabled;
        }
        shaders
            .insert(&self.handle(path), shader)
            .expect("an id made from a UUID is never stale");
    }
}

/// The path and the text of each file.
#[derive(Resource, Default)]
pub struct ShaderFiles(Vec<(&'static str, &'static str)>);

impl ShaderFiles {
    /// See `add_shaders!`.
    pub fn add(app: &mut App, files: &[(&'static str, &'static str)]) {
        let world = app.world_mut();
        world.get_resource_or_init::<Self>().0.extend(files);
        let mut shaders = world.resource_mut::<Assets<Shader>>();
        for (path, text) in files {
            Library::default().set(&mut shaders, path, text);
        }
    }

    pub(crate) fn copy_to(&self, library: Library, shaders: &mut Assets<Shader>) {
        for (path, text) in &self.0 {
            library.set(shaders, path, text);
        }
    }
}
