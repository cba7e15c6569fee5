use crate::{Lighting, shapes};
use anyhow::{Context, Result};
use bevy::{asset::AssetPath, prelude::*};
use bevy_glassbox::headless::Headless;
use clap::ValueEnum;
use std::path::Path;

#[derive(ValueEnum, Debug, Clone, Copy, PartialEq)]
pub enum Scene {
    Terrain,
    Copies,
    Bunnies,
    Cubes,
    Helmet,
    Level,
    Cube,
    Walls,
}

impl Scene {
    pub fn title(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain of 4 million triangles",
            Self::Copies => "100 balls of 100,000 triangles",
            Self::Bunnies => "100 Stanford bunnies",
            Self::Cubes => "100,000 cubes",
            Self::Helmet => "FlightHelmet",
            Self::Level => "zdm2, from inside",
            Self::Cube => "One cube",
            Self::Walls => "Walls that fill the screen",
        }
    }

    /// Within the folder of models.
    pub fn model_path(self) -> Option<&'static str> {
        match self {
            Self::Bunnies => Some("obj/stanford-bunny.obj"),
            Self::Helmet => Some("gltf/FlightHelmet/FlightHelmet.gltf"),
            Self::Level => Some("gltf/zdm2.glb"),
            _ => None,
        }
    }

    /// The Lambert material has no textures, so glTF scenes keep their own materials.
    pub fn suits(self, lighting: Lighting) -> bool {
        lighting == Lighting::Pbr || !matches!(self, Self::Helmet | Self::Level)
    }

    /// The camera swings a fifth of a turn about what it looks at as `progress` goes from 0 to 1.
    pub fn camera_at(self, progress: f32) -> Transform {
        let (target, from_target) = match self {
            Self::Terrain => (vec3(0.0, -8.0, 0.0), vec3(0.0, 56.0, 70.0)),
            Self::Copies | Self::Bunnies => (vec3(0.0, -1.0, 0.0), vec3(0.0, 7.5, 9.5)),
            Self::Cubes => (Vec3::ZERO, vec3(0.0, 70.0, 190.0)),
            Self::Helmet => (vec3(0.0, 0.36, 0.0), vec3(0.0, 0.15, 0.9)),
            Self::Level => (vec3(0.0, 4.0, 0.0), vec3(0.0, 0.5, 4.0)),
            Self::Cube | Self::Walls => (Vec3::ZERO, vec3(0.0, 1.2, 2.5)),
        };
        let swing = Quat::from_rotation_y(0.2 + progress * 1.25);
        Transform::from_translation(target + swing * from_target).looking_at(target, Vec3::Y)
    }

    pub fn spawn(self, app: &mut Headless, models: Option<&Path>) -> Result<()> {
        match self {
            Self::Terrain => copies(app, shapes::terrain(), [Vec3::ZERO]),
            Self::Copies => copies(app, shapes::knobbly_ball(), lattice(uvec3(10, 1, 10), 1.1)),
            Self::Cubes => copies(
                app,
                Cuboid::default().into(),
                lattice(uvec3(100, 10, 100), 2.0),
            ),
            Self::Cube => copies(app, Cuboid::default().into(), [Vec3::ZERO]),
            Self::Walls => copies(
                app,
                Cuboid::from_length(7.0).into(),
                lattice(UVec3::splat(3), 7.5).filter(|&at| at != Vec3::ZERO),
            ),
            Self::Bunnies => {
                let model = self.load(app, models)?;
                let mesh = only_mesh(app, &model)?.scaled_by(Vec3::splat(6.5));
                copies(app, mesh, lattice(uvec3(10, 1, 10), 1.1));
            }
            Self::Helmet | Self::Level => {
                let model = self.load(app, models)?;
                app.world_mut().spawn(WorldAssetRoot(model));
            }
        }
        Ok(())
    }

    fn load(self, app: &mut Headless, models: Option<&Path>) -> Result<Handle<WorldAsset>> {
        let (folder, file) = models
            .zip(self.model_path())
            .context("this scene needs --models")?;
        let mut path = AssetPath::from_path_buf(std::path::absolute(folder.join(file))?);
        if file.starts_with("gltf") {
            path = GltfAssetLabel::Scene(0).from_asset(path);
        }
        let model = app.world().resource::<AssetServer>().load(path);
        app.wait_for(&model)?;
        Ok(model)
    }
}

fn only_mesh(app: &Headless, model: &Handle<WorldAsset>) -> Result<Mesh> {
    let find = || {
        let scene = &app
            .world()
            .resource::<Assets<WorldAsset>>()
            .get(model)?
            .world;
        let mesh = scene.try_query::<&Mesh3d>()?.single(scene).ok()?;
        app.world().resource::<Assets<Mesh>>().get(mesh).cloned()
    };
    find().context("the model should have one mesh")
}

/// Points `spacing` apart, centred on the origin.
fn lattice(count: UVec3, spacing: f32) -> impl Iterator<Item = Vec3> {
    (0..count.element_product()).map(move |n| {
        let cell = uvec3(n % count.x, n / count.x % count.y, n / (count.x * count.y));
        (cell.as_vec3() - (count - 1).as_vec3() / 2.0) * spacing
    })
}

fn copies(app: &mut Headless, mesh: Mesh, places: impl IntoIterator<Item = Vec3>) {
    let world = app.world_mut();
    let mesh = Mesh3d(world.add_asset(mesh));
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.55, 0.5, 0.4)));
    world.spawn_batch((places.into_iter()).map(|place| {
        (
            mesh.clone(),
            material.clone(),
            Transform::from_translation(place),
        )
    }));
}
