//! Meshes that never reach the vertex stage.

use super::{materials::*, *};
use bevy::{
    asset::RenderAssetUsages,
    camera::{RenderTarget, visibility::VisibilityRange},
    mesh::{Indices, PrimitiveTopology},
};
use std::{convert::Infallible, future::pending};

pub const SCENES: &[BrokenScene] = &[
    BrokenScene {
        cause: Cause::NoMaterial,
        title: "A mesh alone",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.without::<MeshMaterial3d<StandardMaterial>>();
        },
        remedy: "Insert a material",
        fix: repaint,
    },
    BrokenScene {
        cause: Cause::MaterialPluginMissing,
        title: "A custom material without its plugin",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.custom(Forgotten {});
        },
        remedy: "Use its twin, whose plugin was added",
        fix: |set| {
            set.without::<MeshMaterial3d<Forgotten>>().custom(Glow {});
        },
    },
    BrokenScene {
        cause: Cause::ShaderError,
        title: "A typo in a shader",
        symptom: Symptom::Nothing,
        spoil: |set| {
            Draft::write(set.world, "", "golld");
            set.custom(Draft {});
        },
        remedy: "Mend the shader",
        fix: mend_shader,
    },
    BrokenScene {
        cause: Cause::ShaderError,
        title: "A misspelt import",
        symptom: Symptom::Nothing,
        spoil: |set| {
            Draft::write(set.world, "#import palete::gold", "gold()");
            set.custom(Draft {});
        },
        remedy: "Mend the shader",
        fix: mend_shader,
    },
    BrokenScene {
        cause: Cause::MissingAttribute,
        title: "A material that needs tangents",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.custom(Bumpy {});
        },
        remedy: "Insert tangents",
        fix: |set| {
            let tangents = vec![[1.0, 0.0, 0.0, 1.0]; 24];
            set.mesh(cube().with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, tangents));
        },
    },
    BrokenScene {
        cause: Cause::MissingAttribute,
        title: "A shader that reads UVs",
        symptom: Symptom::Nothing,
        spoil: |set| {
            Draft::write(set.world, "", "vec4(in.uv, 1.0, 1.0)");
            set.custom(Draft {})
                .mesh(cube().with_removed_attribute(Mesh::ATTRIBUTE_UV_0));
        },
        remedy: "Insert UVs",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::AssetMissing,
        title: "A texture with a bad path",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let texture: Handle<Image> = set.world.load_asset("textures/crate.png");
            set.material(texture);
        },
        remedy: "Use a texture that exists",
        fix: |set| {
            let texture = set.add(Image::default());
            set.material(texture);
        },
    },
    BrokenScene {
        cause: Cause::AssetMissing,
        title: "A mesh with a bad path",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let mesh = set.world.load_asset("models/crate.glb#Mesh0/Primitive0");
            set.subject(Mesh3d(mesh));
        },
        remedy: "Use a mesh that exists",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::AssetLoading,
        title: "A mesh that is slow to load",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let server = set.world.resource::<AssetServer>();
            let mesh = server.add_async(pending::<Result<Mesh, Infallible>>());
            set.subject(Mesh3d(mesh));
        },
        remedy: "Let it arrive",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::AssetUsage,
        title: "A mesh for the main world only",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let mut mesh = cube();
            mesh.asset_usage = RenderAssetUsages::MAIN_WORLD;
            set.mesh(mesh);
        },
        remedy: "Use RenderAssetUsages::default()",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::BadMesh,
        title: "No positions",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(cube().with_removed_attribute(Mesh::ATTRIBUTE_POSITION));
        },
        remedy: "Insert positions",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::BadMesh,
        title: "Too few normals",
        symptom: Symptom::Garbled,
        spoil: |set| {
            let mesh = cube().with_duplicated_vertices();
            set.mesh(mesh.with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; 6]));
        },
        remedy: "Give each vertex a normal",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::BadMesh,
        title: "An index out of range",
        symptom: Symptom::Garbled,
        spoil: |set| {
            set.mesh(square().with_inserted_indices(Indices::U32(vec![0, 1, 2, 0, 2, 333])));
        },
        remedy: "Mend the index",
        fix: |set| {
            set.mesh(square());
        },
    },
    BrokenScene {
        cause: Cause::BadMesh,
        title: "No triangles",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.mesh(cube().with_inserted_indices(Indices::U32(Vec::new())));
        },
        remedy: "Insert indices",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::BadMesh,
        title: "Four corners as a triangle list",
        symptom: Symptom::Garbled,
        spoil: |set| {
            set.mesh(four_corners(PrimitiveTopology::TriangleList));
        },
        remedy: "Make it a triangle strip",
        fix: |set| {
            set.mesh(four_corners(PrimitiveTopology::TriangleStrip));
        },
    },
    BrokenScene {
        cause: Cause::Hidden,
        title: "A hidden parent",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.parent((Transform::IDENTITY, Visibility::Hidden));
        },
        remedy: "Set Visibility::Inherited on the parent",
        fix: |set| {
            set.extra(Visibility::Inherited);
        },
    },
    BrokenScene {
        cause: Cause::Hidden,
        title: "Beyond its visibility range",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.subject(VisibilityRange::abrupt(0.0, 3.0));
        },
        remedy: "Widen the range",
        fix: |set| {
            set.subject(VisibilityRange::abrupt(0.0, 30.0));
        },
    },
    BrokenScene {
        cause: Cause::Layers,
        title: "A child left on layer 0",
        symptom: Symptom::Nothing,
        spoil: |set| {
            let layer = RenderLayers::layer(1);
            set.parent((Transform::IDENTITY, Visibility::default(), layer.clone()));
            set.put(set.cast.sun, layer.clone()).camera(layer);
        },
        remedy: "Put the child on layer 1",
        fix: |set| {
            set.subject(RenderLayers::layer(1));
        },
    },
    BrokenScene {
        cause: Cause::NoCamera,
        title: "An inactive camera",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.edit_camera(set.cast.camera, |camera| camera.is_active = false);
        },
        remedy: "Set is_active",
        fix: |set| {
            set.edit_camera(set.cast.camera, |camera| camera.is_active = true);
        },
    },
    BrokenScene {
        cause: Cause::NoCamera,
        title: "A later camera that clears",
        symptom: Symptom::Nothing,
        spoil: add_overlay,
        remedy: "Give it ClearColorConfig::None",
        fix: |set| {
            set.edit_camera(set.cast.extra, |camera| {
                camera.clear_color = ClearColorConfig::None
            });
        },
    },
];

fn mend_shader(set: &mut Set) {
    Draft::write(set.world, "", GOLD);
}

fn four_corners(topology: PrimitiveTopology) -> Mesh {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
    let corners = corners.map(|(x, y)| vec3(x, y, 0.0));
    Mesh::new(topology, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.to_vec())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; 4])
}

/// As a game adds a camera for its HUD.
fn add_overlay(set: &mut Set) {
    let first = set.world.entity(set.cast.camera);
    let target = first.get::<RenderTarget>().cloned().unwrap_or_default();
    let msaa = first.get::<Msaa>().copied().unwrap_or_default();
    let camera = Camera {
        order: 1,
        ..default()
    };
    set.extra((Name::new("HUD camera"), Camera2d, camera, target, msaa));
}
