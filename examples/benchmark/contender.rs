use crate::{Case, Lighting, lambert, scenes::Scene};
use anyhow::{Result, ensure};
use bevy::{
    camera::RenderTarget,
    core_pipeline::prepass::{DeferredPrepass, DepthPrepass},
    pbr::DefaultOpaqueRendererMethod,
    platform::collections::HashMap,
    prelude::*,
    render::{occlusion_culling::OcclusionCulling, renderer::RenderDevice},
    window::PrimaryWindow,
};
use bevy_glassbox::{
    formats::FormatsPlugin,
    headless::{Headless, HeadlessSettings},
    inspector::InspectorPlugin,
    prelude::*,
    probe::OutsideView,
};
use image::RgbaImage;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Renderer {
    Forward,
    OcclusionCulled,
    Deferred,
    /// Bevy's, in an app with Glassbox's plugins.
    ForwardBesidePlugins,
    /// Without the inspector's plugin.
    Glassbox,
    InspectorClosed,
    InspectorOpen,
}

/// An app that draws one case with one renderer.
pub struct Contender {
    app: Headless,
    scene: Scene,
    scale: f32,
    camera: Entity,
    target: Handle<Image>,
}

impl Renderer {
    fn is_glassbox(self) -> bool {
        matches!(
            self,
            Self::Glassbox | Self::InspectorClosed | Self::InspectorOpen
        )
    }

    fn app(self, case: Case) -> Result<Headless> {
        let mut settings = HeadlessSettings::default();
        if case.options.no_64_bit_atomics {
            settings.disabled_features = wgpu::Features::SHADER_INT64_ATOMIC_MIN_MAX;
        }
        Ok(match self {
            Self::Forward | Self::OcclusionCulled | Self::Deferred => {
                Headless::new((FormatsPlugin, lambert::plugin))?
            }
            Self::ForwardBesidePlugins => Headless::new((GlassboxPlugins, lambert::plugin))?,
            Self::Glassbox => Headless::with_settings(
                settings,
                GlassboxPlugins.build().disable::<InspectorPlugin>(),
            )?,
            Self::InspectorClosed | Self::InspectorOpen => Headless::with_settings(
                settings,
                (add_window(case.options.size()), GlassboxPlugins),
            )?,
        })
    }
}

impl Contender {
    pub fn new(renderer: Renderer, case: Case) -> Result<Self> {
        let (mut app, options) = (renderer.app(case)?, case.options);
        if renderer == Renderer::Deferred {
            app.insert_resource(DefaultOpaqueRendererMethod::deferred());
        }
        case.scene
            .spawn(&mut app, options.models.as_deref(), options.scale)?;
        if !renderer.is_glassbox() && options.shading == Lighting::Lambert {
            app.world_mut()
                .run_system_cached(lambert::replace_materials)?;
        }

        let target = app.target(options.size())?;
        let world = app.world_mut();
        world.insert_resource(ClearColor(Color::NONE));
        let mut sun = world.spawn((
            DirectionalLight {
                shadow_maps_enabled: options.shadows,
                ..default()
            },
            Transform::default().looking_to(-lambert::TOWARDS_LIGHT, Vec3::Y),
        ));
        if renderer == Renderer::OcclusionCulled {
            sun.insert(OcclusionCulling);
        }
        if options.lamp {
            let place = case.scene.camera_at(0.0, options.scale);
            let distance = place.translation.length();
            let lamp = PointLight {
                intensity: 1e4 * distance * distance,
                range: 4.0 * distance,
                ..default()
            };
            world.spawn((lamp, place));
        }
        let mut camera = world.spawn((
            Camera3d::default(),
            RenderTarget::from(target.clone()),
            Msaa::from_samples(case.samples as u32),
            case.scene.camera_at(0.0, options.scale),
        ));
        let shading = match options.shading {
            Lighting::Lambert => Shading::Lambert,
            Lighting::Pbr => Shading::Pbr,
        };
        match renderer {
            Renderer::Forward | Renderer::ForwardBesidePlugins => &mut camera,
            Renderer::OcclusionCulled => camera.insert((DepthPrepass, OcclusionCulling)),
            Renderer::Deferred => camera.insert((DepthPrepass, DeferredPrepass)),
            _ => camera.insert((Glassbox::default(), shading)),
        };
        let camera = camera.id();
        if renderer == Renderer::InspectorOpen {
            world.spawn(Camera2d);
            app.complete_frame()?;
            let mut inspector = app.world_mut().resource_mut::<Inspector>();
            (inspector.open, inspector.camera) = (true, Some(camera));
            // The thumbnails compile their pipelines in turn.
            (0..20).try_for_each(|_| app.frame())?;
            let world = app.world_mut();
            ensure!(
                world.query::<&OutsideView>().iter(world).count() == 1,
                "the inspector did not open"
            );
        }
        app.complete_frame()?;
        Ok(Self {
            app,
            scene: case.scene,
            scale: options.scale,
            camera,
            target,
        })
    }

    /// Draws the frame that is `progress` of the way along the camera's path.
    pub fn time_frame(&mut self, progress: f32) -> Result<Duration> {
        let place = self.scene.camera_at(progress, self.scale);
        self.app.world_mut().entity_mut(self.camera).insert(place);
        self.scene.animate(self.app.world_mut(), progress);
        let start = Instant::now();
        self.app.frame()?;
        Ok(start.elapsed())
    }

    /// The same, after every mesh has been replaced by a copy.
    pub fn time_new_meshes(&mut self, progress: f32) -> Result<Duration> {
        self.app.world_mut().run_system_cached(
            |mut entities: Query<&mut Mesh3d>, mut meshes: ResMut<Assets<Mesh>>| {
                let mut copies = HashMap::new();
                for mut mesh in &mut entities {
                    let copy = copies.entry(mesh.id()).or_insert_with_key(|&id| {
                        meshes.get(id).cloned().map(|mesh| meshes.add(mesh))
                    });
                    mesh.0 = copy.clone().unwrap_or_default();
                }
            },
        )?;
        self.time_frame(progress)
    }

    /// All that the app holds on the GPU, if the backend tells.
    pub fn mebibytes(&self) -> Option<u64> {
        let device = self.app.world().resource::<RenderDevice>().wgpu_device();
        Some(device.generate_allocator_report()?.total_allocated_bytes >> 20)
    }

    pub fn picture(&mut self) -> Result<RgbaImage> {
        Ok(self.app.read(&self.target)?)
    }
}

/// It has no surface, so the inspector's panels are laid out and fed, but egui's own pass is not drawn.
fn add_window(size: UVec2) -> impl Plugin {
    move |app: &mut App| {
        let window = Window {
            resolution: size.into(),
            ..default()
        };
        app.world_mut().spawn((window, PrimaryWindow));
    }
}
