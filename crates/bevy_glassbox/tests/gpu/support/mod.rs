pub mod compare;
pub mod scenes;

use bevy::{
    camera::{RenderTarget, ScalingMode},
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_glassbox::{prelude::*, probe::Answer};
use glassbox_headless::{Headless, HeadlessSettings};
use image::RgbaImage;

pub const RASTERIZERS: [Rasterizer; 3] =
    [Rasterizer::Hardware, Rasterizer::Compute, Rasterizer::Auto];
pub const SAMPLE_COUNTS: [Msaa; 2] = [Msaa::Off, Msaa::Sample4];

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
        Self::with_settings(default(), width, height)
    }

    /// As on WebGPU: no optional features, 64-bit atomics among them, and wgpu's default limits.
    pub fn on_least_adapter(width: u32, height: u32) -> Self {
        let settings = HeadlessSettings {
            disabled_features: wgpu::Features::all(),
            limits: Some(wgpu::Limits::default()),
        };
        let rig = Self::with_settings(settings, width, height);
        let device = rig
            .world()
            .resource::<bevy::render::renderer::RenderDevice>();
        assert!(
            !device
                .features()
                .contains(wgpu::Features::SHADER_INT64_ATOMIC_MIN_MAX)
        );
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

pub fn triangles(positions: impl IntoIterator<Item = Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(positions))
}

pub fn indexed(positions: Vec<Vec3>, indices: Vec<u32>) -> Mesh {
    triangles(positions).with_inserted_indices(Indices::U32(indices))
}

/// A point of the window, for [`Rig::use_pixel_coordinates`].
pub fn at_pixel(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, -y, -50.0)
}

pub fn two_sided(color: impl Into<Color>) -> StandardMaterial {
    StandardMaterial {
        cull_mode: None,
        double_sided: true,
        ..StandardMaterial::from(color.into())
    }
}

pub fn random_vec3(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// A rectangle of the window, for [`Rig::use_pixel_coordinates`]. It is two triangles that face the camera.
pub fn window_rect(rect: Rect, distance: f32) -> Mesh {
    let at = |x, y: f32| vec3(x, -y, -distance);
    let (min, max) = (rect.min, rect.max);
    let corners = vec![
        at(min.x, min.y),
        at(min.x, max.y),
        at(max.x, max.y),
        at(max.x, min.y),
    ];
    indexed(corners, vec![0, 1, 2, 0, 2, 3])
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; 4])
}

/// Every pixel of a picture of `size`, row by row.
pub fn all_pixels(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

/// The entity at a pixel's first sample.
pub fn entity_at(pixels: &Pixels, x: u32, y: u32) -> Option<Entity> {
    pixels.at(uvec2(x, y))?[0].hit.map(|hit| hit.entity)
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        found.abs_diff_eq(expected, tolerance),
        "{found} is not {expected}"
    );
}
