//! The only code that knows Bevy's render internals, a module to a concern.

pub(crate) mod bevy_material;
mod cameras;
mod instances;
mod lights;
mod materials;
mod meshes;
mod nodes;
mod support;
mod takeover;
mod vertex_output;

use crate::frame::FrameSystems;
use bevy::{
    core_pipeline::{Core3d, Core3dSystems, core_3d::main_opaque_pass_3d},
    pbr::check_views_need_specialization,
    prelude::*,
    render::{
        ExtractSchedule, Render, RenderApp, RenderSystems,
        erased_render_asset::prepare_erased_assets,
        mesh::RenderMesh,
        render_asset::{AssetExtractionSystems, prepare_assets},
        view::collect_visible_cpu_culled_entities,
    },
};

pub(crate) fn register(app: &mut App) {
    app.init_resource::<vertex_output::BevyMeshlets>()
        .add_systems(Last, vertex_output::supply_vertex_output);

    app.sub_app_mut(RenderApp)
        .add_systems(
            ExtractSchedule,
            (
                cameras::extract_views.in_set(FrameSystems::Extract),
                materials::extract_materials,
                instances::extract_instances,
            )
                .chain()
                .after(AssetExtractionSystems),
        )
        .add_systems(
            Render,
            (
                (
                    meshes::pack_meshes.before(prepare_assets::<RenderMesh>),
                    materials::read_bindings
                        .after(prepare_erased_assets::<MeshMaterial3d<StandardMaterial>>),
                    cameras::read_view_keys.after(check_views_need_specialization),
                )
                    .before(FrameSystems::Plan),
                takeover::take_meshes_from_bevy
                    .after(FrameSystems::Plan)
                    .before(collect_visible_cpu_culled_entities),
            )
                .in_set(RenderSystems::PrepareAssets),
        )
        .add_systems(
            Core3d,
            (
                nodes::rasterize
                    .in_set(FrameSystems::Rasterize)
                    .before(Core3dSystems::Prepass),
                nodes::shade
                    .in_set(Core3dSystems::MainPass)
                    .before(main_opaque_pass_3d),
            ),
        );
}
