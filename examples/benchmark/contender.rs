use crate::{Case, Lighting, Options, lambert, scenes::Scene};
use anyhow::Result;
use bevy::{camera::RenderTarget, prelude::*};
use bevy_glassbox::{
    formats::FormatsPlugin,
    headless::{Headless, HeadlessSettings},
    prelude::*,
};
use image::RgbaImage;
use std::time::{Duration, Instant};

const SIZE: UVec2 = UVec2::new(1920, 1080);

#[derive(Clone, Copy, PartialEq)]
pub enum Renderer {
    Bevy,
    Glassbox,
}

/// An app that draws one case with one renderer.
pub struct Contender {
    app: Headless,
    scene: Scene,
    camera: Entity,
    target: Handle<Image>,
}

impl Contender {
    pub fn new(renderer: Renderer, case: Case, options: &Options) -> Result<Self> {
        let mut settings = HeadlessSettings::default();
        if options.no_64_bit_atomics {
            settings.disabled_features = wgpu::Features::SHADER_INT64_ATOMIC_MIN_MAX;
        }
        let mut app = match renderer {
            Renderer::Bevy => Headless::new((FormatsPlugin, lambert::plugin))?,
            Renderer::Glassbox => Headless::with_settings(settings, GlassboxPlugins)?,
        };
        case.scene.spawn(&mut app, options.models.as_deref())?;
        if (renderer, case.lighting) == (Renderer::Bevy, Lighting::Lambert) {
            app.world_mut()
                .run_system_cached(lambert::replace_materials)?;
        }

        let target = app.target(SIZE)?;
        let world = app.world_mut();
        world.insert_resource(ClearColor(Color::NONE));
        world.spawn((
            DirectionalLight::default(),
            Transform::default().looking_to(-lambert::TOWARDS_LIGHT, Vec3::Y),
        ));
        let mut camera = world.spawn((
            Camera3d::default(),
            RenderTarget::from(target.clone()),
            Msaa::from_samples(case.samples as u32),
            case.scene.camera_at(0.0),
        ));
        if renderer == Renderer::Glassbox {
            let shading = match case.lighting {
                Lighting::Lambert => Shading::Lambert,
                Lighting::Pbr => Shading::Pbr,
            };
            camera.insert((Glassbox::default(), shading));
        }
        let camera = camera.id();
        app.complete_frame()?;
        Ok(Self {
            app,
            scene: case.scene,
            camera,
            target,
        })
    }

    /// Draws the frame that is `progress` of the way along the camera's path.
    pub fn time_frame(&mut self, progress: f32) -> Result<Duration> {
        let place = self.scene.camera_at(progress);
        self.app.world_mut().entity_mut(self.camera).insert(place);
        let start = Instant::now();
        self.app.frame()?;
        Ok(start.elapsed())
    }

    pub fn picture(&mut self) -> Result<RgbaImage> {
        Ok(self.app.read(&self.target)?)
    }
}
