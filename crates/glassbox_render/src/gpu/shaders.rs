use crate::{assembly::clusters::CLUSTER_SIZE, heap};
use bevy::{prelude::*, shader::ShaderDefVal};

/// The pipeline's shaders. They are added at once, not through the asset server, so that they are
/// there for the first frame.
#[derive(Resource, Clone)]
pub(crate) struct Shaders {
    pub cull: Handle<Shader>,
    pub clusters: Handle<Shader>,
    pub tiles: Handle<Shader>,
    pub hardware: Handle<Shader>,
    pub resolve: Handle<Shader>,
    pub shade: Handle<Shader>,
    _modules: Vec<Handle<Shader>>,
}

impl Shaders {
    pub fn load(assets: &mut Assets<Shader>) -> Self {
        macro_rules! add {
            ($path:literal) => {
                assets.add(Shader::from_wgsl(
                    include_str!(concat!("../", $path)),
                    concat!("glassbox_render/", $path),
                ))
            };
        }
        Self {
            cull: add!("cull/cull.wgsl"),
            clusters: add!("raster/clusters.wgsl"),
            tiles: add!("raster/tiles.wgsl"),
            hardware: add!("raster/hardware.wgsl"),
            resolve: add!("depth/resolve.wgsl"),
            shade: add!("shade/shade.wgsl"),
            _modules: vec![
                add!("heap/heap.wgsl"),
                add!("view/view.wgsl"),
                add!("assembly/assembly.wgsl"),
                add!("vertex/vertex.wgsl"),
                add!("clip/clip.wgsl"),
                add!("cull/fate.wgsl"),
                add!("raster/counters.wgsl"),
                add!("raster/coverage.wgsl"),
                add!("raster/grid.wgsl"),
                add!("raster/rounds.wgsl"),
                add!("raster/setup.wgsl"),
                add!("raster/work.wgsl"),
                add!("interpolate/interpolate.wgsl"),
                add!("depth/depth_test.wgsl"),
                add!("depth/visibility.wgsl"),
                add!("shade/bins.wgsl"),
                add!("shade/lambert.wgsl"),
                add!("bridge/bevy_material.wgsl"),
            ],
        }
    }
}

/// What any shader that imports Glassbox's modules needs. `group` is where it has the
/// [`Bindings`](super::Bindings).
pub fn shader_defs(group: u32, samples: u32) -> Vec<ShaderDefVal> {
    [
        ("GLASSBOX_GROUP", group),
        ("SAMPLES", samples),
        ("HEAP_ROW", heap::ROW),
        ("CLUSTER_SIZE", CLUSTER_SIZE as u32),
    ]
    .map(|(name, value)| ShaderDefVal::UInt(name.into(), value))
    .into()
}
