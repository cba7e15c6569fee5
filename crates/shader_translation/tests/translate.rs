//! Translates the shader variants that the GPU tests saved in `GLASSBOX_TEST_SHADERS`, as wgpu
//! would on a Mac and on Windows. Run it with `scripts/check-platforms`.

use naga::{
    Module, TypeInner,
    back::hlsl,
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};
use std::{collections::BTreeSet, env, error::Error, fs, path::Path};
use walkdir::WalkDir;

type Outcome = Result<(), Box<dyn Error>>;

/// The path, with `/` between its parts, and the text of each WGSL file under `folder`.
fn wgsl_files(folder: impl AsRef<Path>) -> Vec<(String, String)> {
    (WalkDir::new(folder).into_iter())
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "wgsl"))
        .map(|path| {
            let text = fs::read_to_string(&path).unwrap();
            (path.to_string_lossy().replace('\\', "/"), text)
        })
        .collect()
}

fn variants() -> Vec<(String, String)> {
    let folder = env::var_os("GLASSBOX_TEST_SHADERS").expect("GLASSBOX_TEST_SHADERS is set");
    let variants = wgsl_files(folder);
    assert!(!variants.is_empty(), "the GPU tests saved no shaders");
    variants
}

/// A variant's first line: `//`, the path of its shader, and its definitions.
fn heading(variant: &str) -> &str {
    variant.lines().next().unwrap_or_default()
}

fn assert_all_translate(allowed: Capabilities, translate: fn(&Module, &ModuleInfo) -> Outcome) {
    let attempt = |wgsl: &str| -> Outcome {
        let module = naga::front::wgsl::parse_str(wgsl).map_err(|it| it.emit_to_string(wgsl))?;
        let info = Validator::new(ValidationFlags::all(), allowed).validate(&module);
        translate(&module, &info.map_err(|it| it.emit_to_string(wgsl))?)
    };
    let variants = variants();
    let failures = Vec::from_iter(variants.iter().filter_map(|(path, wgsl)| {
        let error = attempt(wgsl).err()?;
        Some(format!("{path} {}\n{error}", heading(wgsl)))
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    println!("{} variants translate", variants.len());
}

/// HLSL needs the length of each array of textures, which wgpu would take from the pipeline's layout.
fn sized_binding_arrays(module: &Module) -> hlsl::BindingMap {
    let arrays = (module.global_variables.iter())
        .filter(|(_, it)| matches!(module.types[it.ty].inner, TypeInner::BindingArray { .. }));
    let target = hlsl::BindTarget {
        binding_array_size: Some(16),
        ..Default::default()
    };
    (arrays.filter_map(|(_, it)| Some((it.binding?, target)))).collect()
}

#[test]
fn every_variant_translates_to_hlsl() {
    assert_all_translate(hlsl::supported_capabilities(), |module, info| {
        let options = hlsl::Options {
            // The first with 64-bit atomics.
            shader_model: hlsl::ShaderModel::V6_6,
            binding_map: sized_binding_arrays(module),
            ..Default::default()
        };
        let all_entry_points = hlsl::PipelineOptions::default();
        let mut writer = hlsl::Writer::new(String::new(), &options, &all_entry_points);
        for name in writer.write(module, info, None)?.entry_point_names {
            name?;
        }
        Ok(())
    });
}

#[cfg(feature = "msl")]
#[test]
fn every_variant_translates_to_msl() {
    use naga::back::msl;

    assert_all_translate(msl::supported_capabilities(), |module, info| {
        let options = msl::Options {
            // The first with 64-bit atomics.
            lang_version: (2, 4),
            ..Default::default()
        };
        let all_entry_points = msl::PipelineOptions::default();
        let (_, translation) = msl::write_string(module, info, &options, &all_entry_points)?;
        for name in translation.entry_point_names {
            name?;
        }
        Ok(())
    });
}

/// The definitions have millions of combinations. This shows that those saved leave none out.
#[test]
fn the_variants_have_every_shader_and_every_definition() {
    let variants = variants();
    let headings = variants.iter().map(|(_, wgsl)| heading(wgsl));
    let words = BTreeSet::from_iter(headings.flat_map(str::split_whitespace));

    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let sources = ["glassbox_render", "glassbox_probe"].map(|it| wgsl_files(crates.join(it)));
    let mut wanted = BTreeSet::new();
    for (path, wgsl) in sources.iter().flatten() {
        let stages = ["@vertex", "@fragment", "@compute"];
        // A caller only serves to check a user's program, and never reaches the GPU.
        if stages.iter().any(|stage| wgsl.contains(stage)) && !path.ends_with("_caller.wgsl") {
            let (_, in_crate) = path.rsplit_once("/src/").unwrap();
            wanted.insert(format!("glassbox/{in_crate}"));
        }
        let conditions = (wgsl.lines().map(str::trim)).filter(|line| line.starts_with('#'));
        let names = conditions.filter_map(|line| Some(line.split_once("def ")?.1));
        wanted.extend(names.map(String::from));
    }
    assert!(wanted.contains("ATOMICS_64_BIT") && wanted.contains("glassbox/shade/shade.wgsl"));
    wanted.retain(|word| !words.contains(word.as_str()));
    assert!(wanted.is_empty(), "no GPU test compiles {wanted:?}");
}
