//! Whether a mesh has a material, and Bevy a pipeline for the two.

use super::{Case, assets};
use crate::{Cause, Finding, words};
use bevy::{ecs::component::ComponentInfo, prelude::*, shader::ShaderImport};
use glassbox_probe::{Drawer, PipelineFault};

const COMPONENT: &str = "MeshMaterial3d<";

/// The fields of Bevy's vertex structs that exist only with an attribute.
const OPTIONAL_FIELDS: [(&str, &str); 6] = [
    ("normal", "NORMAL"),
    ("uv", "UV_0"),
    ("uv_b", "UV_1"),
    ("tangent", "TANGENT"),
    ("world_tangent", "TANGENT"),
    ("color", "COLOR"),
];

/// What is wrong with every entity that has these components.
///
/// A `MaterialPlugin` registers its component's type. A material without one can be told from no
/// material only by its name, which Bevy keeps with its `debug` feature.
pub(super) fn of_type(world: &World, entity: EntityRef) -> Option<Finding> {
    let registry = world.get_resource::<AppTypeRegistry>()?.read();
    let components = Vec::from_iter(world.inspect_entity(entity.id()).ok()?);
    let is_registered = |info: &&ComponentInfo| {
        let registration = info.type_id().and_then(|id| registry.get(id));
        registration.is_some_and(|it| {
            it.type_info()
                .type_path_table()
                .short_path()
                .starts_with(COMPONENT)
        })
    };
    if components.iter().any(is_registered) {
        return None;
    }
    let names = Vec::from_iter(
        components
            .iter()
            .map(|info| info.name().shortname().to_string()),
    );
    let material = names
        .iter()
        .find_map(|name| name.strip_prefix(COMPONENT)?.strip_suffix('>'));
    Some(match material {
        Some(material) => Finding::problem(
            Cause::MaterialPluginMissing,
            format!("nothing draws a `{material}`, as its plugin was never added."),
            format!("Add `MaterialPlugin::<{material}>::default()` to the app."),
        ),
        None if names.iter().any(|name| name == "Mesh3d") => Finding::problem(
            Cause::NoMaterial,
            "it has a `Mesh3d` and no `MeshMaterial3d`.",
            "Insert `MeshMaterial3d(materials.add(Color::WHITE))`.",
        ),
        None => Finding::problem(
            Cause::NoMaterial,
            "it has no material of a type that Bevy knows.",
            "Insert a `MeshMaterial3d`. If it has a custom one, add that material's \
             `MaterialPlugin`.",
        ),
    })
}

pub(super) fn check(case: &mut Case, of_type: Option<&Finding>) {
    let finding = match (of_type, case.drawer) {
        (Some(finding), _) => Some(finding.clone()),
        // Bevy's own shader fails for a mesh without positions, and that is the mesh's fault.
        _ if case.mesh.is_some_and(|mesh| mesh.fault.is_some()) => None,
        (None, Some(Drawer::Faulty(fault))) => Some(of_pipeline(case.world, fault)),
        _ => None,
    };
    let revealed = case.would_cover("Once it is drawn");
    case.report(finding.map(|mut finding| {
        finding.detail += &revealed;
        finding
    }));
}

fn of_pipeline(world: &World, fault: &PipelineFault) -> Finding {
    let files = |shaders: &[Handle<Shader>]| {
        let own = shaders
            .iter()
            .filter_map(Handle::path)
            .find(|path| path.source().as_str() != Some("embedded"));
        own.map_or(String::new(), |path| format!(" ({path})"))
    };
    match fault {
        PipelineFault::Specialize(message) => {
            let named = message
                .split_once("attribute: ")
                .and_then(|(_, rest)| rest.split_once(" ("));
            Finding::problem(
                Cause::MissingAttribute,
                format!(
                    "its material needs the attribute {}, which its mesh lacks.",
                    named.map_or(message.as_str(), |it| it.0)
                ),
                "Give the mesh that attribute with `Mesh::insert_attribute`.",
            )
        }
        PipelineFault::Compile(message, shaders) => {
            let is_read =
                |field: &str| message.contains(&format!("invalid field accessor `{field}`"));
            match OPTIONAL_FIELDS.iter().find(|(field, _)| is_read(field)) {
                Some((field, attribute)) => Finding::problem(
                    Cause::MissingAttribute,
                    format!(
                        "its shader{} reads `{field}`, which Bevy provides only for a mesh with \
                         `Mesh::ATTRIBUTE_{attribute}`.",
                        files(shaders)
                    ),
                    "Give the mesh that attribute with `Mesh::insert_attribute`.",
                ),
                None => Finding::problem(
                    Cause::ShaderError,
                    format!(
                        "its shader{} did not compile: {}.",
                        files(shaders),
                        words::one_line(message)
                    ),
                    "Mend the shader. Bevy's log shows the line.",
                ),
            }
        }
        PipelineFault::Waiting(shaders) => {
            let unloaded = shaders
                .iter()
                .find_map(|shader| assets::unavailable(world, "shader", shader));
            unloaded
                .or_else(|| unknown_import(world, shaders))
                .unwrap_or_else(|| {
                    Finding::state(
                        Cause::AssetLoading,
                        "its pipeline is still compiling.",
                        assets::WAIT,
                    )
                })
        }
    }
}

/// Bevy waits for ever for an import that no shader defines.
fn unknown_import(world: &World, shaders: &[Handle<Shader>]) -> Option<Finding> {
    let (all, server) = (
        world.resource::<Assets<Shader>>(),
        world.resource::<AssetServer>(),
    );
    let mut imports = shaders
        .iter()
        .filter_map(|it| all.get(it))
        .flat_map(|it| &it.imports);
    let unknown = imports.find(|&import| !all.iter().any(|(_, it)| it.import_path == *import))?;
    let is_loading = match unknown {
        ShaderImport::AssetPath(path) => server
            .get_path_id(path)
            .is_some_and(|id| server.load_state(id).is_loading()),
        // Bevy's own modules load during the first frames.
        ShaderImport::Custom(_) => world
            .get_resource::<bevy::diagnostic::FrameCount>()
            .is_some_and(|count| count.0 < 30),
    };
    (!is_loading).then(|| {
        Finding::problem(
            Cause::ShaderError,
            format!(
                "its shader imports `{}`, which no loaded shader defines.",
                unknown.module_name()
            ),
            "Mend the `#import`, or load the file that defines it and keep its handle.",
        )
    })
}
