//! Where `GLASSBOX_TEST_SHADERS` names a folder, saves each variant of our shaders that a test
//! compiles there, as plain WGSL. The crate `shader_translation` reads them.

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
use std::{env, fs, hash::BuildHasher, path::PathBuf};

pub(super) fn save_variants(app: &App) {
    let Some(folder) = env::var_os("GLASSBOX_TEST_SHADERS").map(PathBuf::from) else {
        return;
    };
    let shaders = app.world().resource::<Assets<Shader>>();
    let device = app.world().resource::<RenderDevice>();
    let pipelines = app.sub_app(RenderApp).world().resource::<PipelineCache>();

    // Bevy keeps its own cache private, and this definition with it.
    let flags = wgpu::DownlevelFlags::all();
    let mut cache = ShaderCache::new((), device.features(), flags, as_wgsl);
    let storage_buffers = ShaderDefVal::UInt(
        "AVAILABLE_STORAGE_BUFFER_BINDINGS".into(),
        device.limits().max_storage_buffers_per_shader_stage,
    );
    for (id, shader) in shaders.iter() {
        cache.set_shader(id, shader.clone());
    }

    for (handle, defs) in pipelines.pipelines().flat_map(|it| stages(&it.descriptor)) {
        let path = shaders.get(handle).map(|shader| &shader.path);
        let Some(path) = path.filter(|path| path.starts_with("glassbox")) else {
            continue;
        };
        let defs = [defs, std::slice::from_ref(&storage_buffers)].concat();
        let file = folder.join(format!("{:016x}.wgsl", FixedHasher.hash_one((path, &defs))));
        if !file.exists() {
            let wgsl = cache.get(0, handle.id(), &defs).unwrap();
            let defs = Vec::from_iter(defs.iter().map(describe)).join(" ");
            fs::write(file, format!("// {path} {defs}\n{wgsl}")).unwrap();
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
