//! The only code that knows Bevy's render internals, a module to a concern.

pub(crate) mod bevy_material;
mod cameras;
mod disabling;
mod earlier_depth;
mod faults;
mod formats;
mod instances;
mod late_views;
mod lights;
mod materials;
mod meshes;
mod nodes;
mod poses;
mod shadows;
mod support;
mod takeover;
mod textures;
mod ui;
mod vertex_output;
mod wireframes;

use crate::frame::FrameSystems;
use bevy::{
    core_pipeline::{Core3d, Core3dSystems, core_3d::main_opaque_pass_3d, upscaling::upscaling},
    pbr::{
        EARLY_SHADOW_PASS, check_views_need_specialization, collect_gpu_culled_meshes,
        init_material_pipeline, per_view_shadow_pass,
    },
    prelude::*,
    render::{
        ExtractSchedule, GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems,
        erased_render_asset::prepare_erased_assets,
        init_gpu_resource,
        mesh::RenderMesh,
        render_asset::{AssetExtractionSystems, prepare_assets},
        view::collect_visible_cpu_culled_entities,
    },
};

pub(crate) fn register(app: &mut App) {
    app.init_resource::<vertex_output::BevyMeshlets>()
        .add_message::<disabling::Toggled>()
        .add_systems(PreStartup, disabling::watch_disabling)
        .add_systems(
            Last,
            (
                vertex_output::supply_vertex_output,
                faults::warn_beyond_hardware,
            ),
        );

    ui::present_before_ui(app.sub_app_mut(RenderApp));
    app.sub_app_mut(RenderApp)
        .init_resource::<wireframes::Wireframed>()
        .init_gpu_resource::<earlier_depth::EarlierDepthTests>()
        .add_systems(
            RenderStartup,
            init_gpu_resource::<bevy_material::BevyMaterial>.after(init_material_pipeline),
        )
        .add_systems(
            ExtractSchedule,
            (
                cameras::extract_views.in_set(FrameSystems::Extract),
                materials::extract_materials,
                instances::extract_instances,
                poses::extract_poses,
                faults::warn_of_faults,
            )
                .chain()
                .after(AssetExtractionSystems),
        )
        .add_systems(
            Render,
            (
                (
                    (
                        meshes::pack_meshes.before(prepare_assets::<RenderMesh>),
                        materials::yield_to_custom_materials,
                        materials::read_bindings
                            .after(prepare_erased_assets::<MeshMaterial3d<StandardMaterial>>),
                        (late_views::read_view_keys, shadows::add_shadow_views)
                            .chain()
                            .after(check_views_need_specialization),
                    )
                        .before(FrameSystems::Plan),
                    (
                        (
                            (wireframes::find_wireframed, takeover::take_culled_meshes).chain(),
                            shadows::take_casters,
                        )
                            .before(collect_visible_cpu_culled_entities),
                        late_views::skip_tone_mapping,
                        wireframes::renew_pipelines,
                        late_views::skip_multisampling,
                    )
                        .after(FrameSystems::Plan),
                )
                    .in_set(RenderSystems::PrepareAssets),
                takeover::take_unculled_meshes
                    .in_set(RenderSystems::PrepareMeshes)
                    .after(collect_gpu_culled_meshes),
                earlier_depth::prepare.in_set(RenderSystems::PrepareViews),
                wireframes::take_surfaces.in_set(RenderSystems::QueueSweep),
                late_views::read_motion
                    .in_set(RenderSystems::PrepareResources)
                    .before(FrameSystems::Buffers),
            ),
        )
        .configure_sets(
            Core3d,
            (
                (FrameSystems::Rasterize, FrameSystems::Depth)
                    .chain()
                    .before(Core3dSystems::Prepass),
                FrameSystems::Shade
                    .in_set(Core3dSystems::MainPass)
                    .before(main_opaque_pass_3d),
                FrameSystems::Present
                    .after(Core3dSystems::PostProcess)
                    .before(upscaling),
            ),
        )
        .add_systems(
            Core3d,
            (
                (nodes::rasterize, earlier_depth::test)
                    .chain()
                    .in_set(FrameSystems::Rasterize),
                shadows::draw_shadows
                    .after(FrameSystems::Depth)
                    .before(Core3dSystems::Prepass)
                    .before(per_view_shadow_pass::<EARLY_SHADOW_PASS>),
                nodes::write_prepass.in_set(FrameSystems::Depth),
                nodes::shade.in_set(FrameSystems::Shade),
                nodes::present.in_set(FrameSystems::Present),
            ),
        );
}
