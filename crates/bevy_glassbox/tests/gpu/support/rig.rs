use super::{
    adapter::{assert_no_better_than_asked, cut_down_to, features, test_app},
    shaders::save_variants,
};
use bevy::{
    camera::{RenderTarget, ScalingMode},
    prelude::*,
};
use bevy_glassbox::{
    prelude::*,
    probe::{Answer, Fragment, Picture, TracedTriangle, TriangleId},
};
use glassbox_headless::{Headless, HeadlessSettings};
use image::RgbaImage;

/// An app with one `Glassbox` camera, at the origin with one sample, on a transparent background.
#[derive(Deref, DerefMut)]
pub struct Rig {
    #[deref]
    app: Headless,
    pub camera: Entity,
    pub size: UVec2,
    target: Handle<Image>,
}

impl Rig {
    pub fn new(width: u32, height: u32) -> Self {
        Self::in_app(test_app(GlassboxPlugins), width, height)
    }

    /// As on WebGPU: no optional features, 64-bit atomics among them, and wgpu's default limits.
    pub fn on_least_adapter(width: u32, height: u32) -> Self {
        let rig = Self::with_settings(cut_down_to(wgpu::Features::empty()), width, height);
        assert!(features(&rig).is_empty());
        rig
    }

    pub fn with_settings(settings: HeadlessSettings, width: u32, height: u32) -> Self {
        Self::in_app(
            Headless::with_settings(settings, GlassboxPlugins).unwrap(),
            width,
            height,
        )
    }

    pub fn in_app(mut app: Headless, width: u32, height: u32) -> Self {
        assert_no_better_than_asked(&app);
        let size = UVec2::new(width, height);
        let target = app.target(size).unwrap();
        app.insert_resource(ClearColor(Color::NONE));
        let camera = (
            Camera3d::default(),
            Glassbox::default(),
            Msaa::Off,
            RenderTarget::from(target.clone()),
        );
        let camera = app.world_mut().spawn(camera).id();
        Self {
            app,
            camera,
            size,
            target,
        }
    }

    /// Puts components on the camera.
    pub fn set(&mut self, components: impl Bundle) -> &mut Self {
        let camera = self.camera;
        self.world_mut().entity_mut(camera).insert(components);
        self
    }

    pub fn unset<B: Bundle>(&mut self) -> &mut Self {
        let camera = self.camera;
        self.world_mut().entity_mut(camera).remove::<B>();
        self
    }

    pub fn look(&mut self, eye: Vec3, target: Vec3) -> &mut Self {
        self.set(Transform::from_translation(eye).looking_at(target, Vec3::Y))
    }

    /// Makes the world's (x, -y) the window's (x, y), for z from -100 to 0.
    pub fn use_pixel_coordinates(&mut self) -> &mut Self {
        self.set(Projection::Orthographic(OrthographicProjection {
            viewport_origin: Vec2::new(0.0, 1.0),
            scaling_mode: ScalingMode::WindowSize,
            near: 0.0,
            far: 100.0,
            ..OrthographicProjection::default_3d()
        }))
    }

    pub fn spawn(
        &mut self,
        mesh: impl Into<Mesh>,
        material: impl Into<StandardMaterial>,
        more: impl Bundle,
    ) -> Entity {
        let world = self.world_mut();
        let mesh = Mesh3d(world.add_asset(mesh.into()));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(material.into()));
        world.spawn((mesh, material, more)).id()
    }

    /// A white directional light.
    pub fn light_from(&mut self, direction: Vec3) -> Entity {
        let facing = Transform::default().looking_to(-direction, Vec3::Y);
        self.world_mut()
            .spawn((DirectionalLight::default(), facing))
            .id()
    }

    pub fn picture(&mut self) -> RgbaImage {
        self.complete_frame().unwrap();
        self.app.read(&self.target).unwrap()
    }

    /// Draws exactly one frame.
    pub fn next_picture(&mut self) -> RgbaImage {
        self.frame().unwrap();
        self.app.read(&self.target).unwrap()
    }

    /// The same scene as Bevy's renderer draws it.
    pub fn bevy_picture(&mut self) -> RgbaImage {
        let picture = self.unset::<Glassbox>().picture();
        self.set(Glassbox::default());
        picture
    }

    /// What a probe's view draws into an image of `size`. The view is there for one complete frame.
    pub fn picture_by<B: Bundle>(
        &mut self,
        size: UVec2,
        view: impl FnOnce(Handle<Image>) -> B,
    ) -> RgbaImage {
        let mut image = Picture::image(size);
        image.texture_descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let target = self.world_mut().add_asset(image);
        let view = self.world_mut().spawn(view(target.clone())).id();
        self.complete_frame().unwrap();
        self.world_mut().despawn(view);
        self.read(&target).unwrap()
    }

    pub fn ask<T: Answer<Question = ()>>(&mut self) -> T {
        self.ask_about(())
    }

    pub fn ask_about<T: Answer>(&mut self, question: T::Question) -> T {
        let camera = self.camera;
        self.set(Probe::<T>::new(question));
        let answer = self.frames_until(|world| world.get_mut::<Probe<T>>(camera)?.take());
        self.unset::<Probe<T>>();
        answer.unwrap()
    }

    #[track_caller]
    pub fn trace(&mut self, entity: Entity, triangle: u32) -> TracedTriangle {
        let report = self.ask_about::<TriangleReport>(TriangleId { entity, triangle });
        report.triangle.unwrap()
    }

    /// The fragment that shows at a pixel.
    #[track_caller]
    pub fn winner_at(&mut self, x: u32, y: u32) -> Fragment {
        let history = self.ask_about::<PixelHistory>(uvec2(x, y));
        history.winner().unwrap().clone()
    }

    /// Asserts that our pipeline drew exactly `entities`, and left nothing to Bevy.
    #[track_caller]
    pub fn assert_drew(&mut self, entities: &[Entity]) {
        let mut drawn = self.ask::<Drawn>();
        assert_eq!(drawn.by_bevy, []);
        let mut expected = entities.to_vec();
        expected.sort();
        drawn.by_glassbox.sort();
        assert_eq!(drawn.by_glassbox, expected);
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            save_variants(&self.app);
        }
    }
}
