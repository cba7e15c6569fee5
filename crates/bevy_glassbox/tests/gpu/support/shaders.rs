//! The variants of our shaders that an app has compiled, composed again as plain WGSL.

use bevy::{
    material::descriptor::PipelineDescriptor,
    platform::hash::FixedHasher,
    prelude::*,
    render::{RenderApp, render_resource::PipelineCache, renderer::RenderDevice},
    shader::{ShaderCache, ShaderCacheError, ShaderCacheSource, ShaderDefVal, ValidateShader},
};
use naga::{
    back::wgsl::{WriterFlags, write_string},
    valid::{Capabilities, ValidationFlags, Validator},
};
use std::{env, fs, hash::BuildHasher, path::PathBuf, sync::Arc};

/// One shader with one set of definitions.
pub struct Variant {
    shader: AssetId<Shader>,
    defs: Vec<ShaderDefVal>,
    /// Its path and its definitions.
    pub heading: String,
}

pub fn variants(app: &App) -> Vec<Variant> {
    let shaders = app.world().resource::<Assets<Shader>>();
    let limits = app.world().resource::<RenderDevice>().limits();
    let pipelines = app.sub_app(RenderApp).world().resource::<PipelineCache>();
    let stages = pipelines.pipelines().flat_map(|it| stages(&it.descriptor));
    let ours = stages.filter_map(|(handle, defs)| {
        let path = &shaders.get(handle)?.path;
        let mut defs = defs.to_vec();
        // Bevy gives this to every shader.
        defs.push(ShaderDefVal::UInt(
            "AVAILABLE_STORAGE_BUFFER_BINDINGS".into(),
            limits.max_storage_buffers_per_shader_stage,
        ));
        let words = Vec::from_iter(defs.iter().map(describe)).join(" ");
        path.starts_with("glassbox").then(|| Variant {
            shader: handle.id(),
            defs,
            heading: format!("{path} {words}"),
        })
    });
    ours.collect()
}

/// Composes shaders as a debug build of Bevy does, with checks that the workspace's build skips.
pub struct Composer(ShaderCache<String, ()>);

impl Composer {
    pub fn new(app: &App) -> Self {
        let features = app.world().resource::<RenderDevice>().features();
        let mut cache = ShaderCache::new((), features, wgpu::DownlevelFlags::all(), as_wgsl);
        cache.composer.validate = true;
        for (id, shader) in app.world().resource::<Assets<Shader>>().iter() {
            cache.set_shader(id, shader.clone());
        }
        Self(cache)
    }

    pub fn wgsl(&mut self, variant: &Variant) -> Arc<String> {
        let composed = self.0.get(0, variant.shader, &variant.defs);
        composed.unwrap_or_else(|error| {
            let message = match error {
                ShaderCacheError::ProcessShaderError(it) => it.emit_to_string(&self.0.composer),
                other => other.to_string(),
            };
            panic!("{}\n{message}", variant.heading)
        })
    }
}

/// Into the folder that `GLASSBOX_TEST_SHADERS` names, if any, for the crate `shader_translation`.
pub(super) fn save_variants(app: &App) {
    let Some(folder) = env::var_os("GLASSBOX_TEST_SHADERS").map(PathBuf::from) else {
        return;
    };
    let mut composer = Composer::new(app);
    for variant in variants(app) {
        let file = folder.join(format!(
            "{:016x}.wgsl",
            FixedHasher.hash_one(&variant.heading)
        ));
        if !file.exists() {
            let wgsl = composer.wgsl(&variant);
            fs::write(file, format!("// {}\n{wgsl}", variant.heading)).unwrap();
        }
    }
}

fn stages(pipeline: &PipelineDescriptor) -> Vec<(&Handle<Shader>, &[ShaderDefVal])> {
    match pipeline {
        PipelineDescriptor::ComputePipelineDescriptor(it) => vec![(&it.shader, &it.shader_defs)],
        PipelineDescriptor::RenderPipelineDescriptor(it) => {
            let vertex = (&it.vertex.shader, &*it.vertex.shader_defs);
            let fragment = (it.fragment.iter()).map(|it| (&it.shader, &*it.shader_defs));
            fragment.chain([vertex]).collect()
        }
    }
}

fn describe(def: &ShaderDefVal) -> String {
    match def {
        ShaderDefVal::Bool(name, true) => name.clone(),
        ShaderDefVal::Bool(name, _) | ShaderDefVal::Int(name, _) | ShaderDefVal::UInt(name, _) => {
            format!("{name}={}", def.value_as_string())
        }
    }
}

fn as_wgsl(
    _: &(),
    from: ShaderCacheSource,
    _: &ValidateShader,
) -> Result<String, ShaderCacheError> {
    let ShaderCacheSource::Naga(module) = from else {
        panic!("our shaders are all WGSL");
    };
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    Ok(write_string(&module, &info.unwrap(), WriterFlags::empty()).unwrap())
}
