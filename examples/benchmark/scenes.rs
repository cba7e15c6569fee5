use crate::{Lighting, shapes};
use anyhow::{Context, Result};
use bevy::{asset::AssetPath, mesh::skinning::SkinnedMesh, prelude::*};
use bevy_glassbox::headless::Headless;
use clap::ValueEnum;
use std::path::Path;

#[derive(ValueEnum, Debug, Clone, Copy, PartialEq)]
pub enum Scene {
    Terrain,
    Shuffled,
    Rewritten,
    Copies,
    Bunnies,
    Cubes,
    Moving,
    Materials,
    Foxes,
    Hidden,
    OffScreen,
    Helmet,
    Level,
    Cube,
    Walls,
}

impl Scene {
    pub fn title(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain of 4 million triangles",
            Self::Shuffled => "The same, in random order",
            Self::Rewritten => "The same, rewritten every frame",
            Self::Moving => "100,000 cubes, all moving",
            Self::Materials => "1,000 textured materials",
            Self::Foxes => "100 skinned foxes",
            Self::Hidden => "100 balls behind a wall",
            Self::OffScreen => "The wall, with the balls off screen",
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
            Self::Foxes => Some("gltf/Fox.glb"),
            Self::Level => Some("gltf/zdm2.glb"),
            _ => None,
        }
    }

    /// The Lambert material has no textures, so it cannot stand in for those that have.
    pub fn suits(self, lighting: Lighting) -> bool {
        lighting == Lighting::Pbr
            || !matches!(
                self,
                Self::Helmet | Self::Level | Self::Foxes | Self::Materials
            )
    }

    /// The camera swings a fifth of a turn about what it looks at as `progress` goes from 0 to 1.
    pub fn camera_at(self, progress: f32, scale: f32) -> Transform {
        let (target, from_target) = match self {
            Self::Terrain | Self::Shuffled | Self::Rewritten => {
                (vec3(0.0, -8.0, 0.0), vec3(0.0, 56.0, 70.0))
            }
            Self::Hidden | Self::OffScreen => (Vec3::NEG_Y, vec3(0.0, 7.5, 9.5)),
            Self::Copies | Self::Bunnies | Self::Foxes => {
                (Vec3::NEG_Y, vec3(0.0, 7.5, 9.5) * scale.sqrt())
            }
            Self::Materials => (Vec3::ZERO, vec3(0.0, 10.0, 26.0) * scale.sqrt()),
            Self::Cubes | Self::Moving => (Vec3::ZERO, vec3(0.0, 70.0, 190.0) * scale.sqrt()),
            Self::Helmet => (vec3(0.0, 0.36, 0.0), vec3(0.0, 0.15, 0.9)),
            Self::Level => (vec3(0.0, 4.0, 0.0), vec3(0.0, 0.5, 4.0)),
            Self::Cube | Self::Walls => (Vec3::ZERO, vec3(0.0, 1.2, 2.5)),
        };
        let swing = Quat::from_rotation_y(0.2 + progress * 1.25);
        Transform::from_translation(target + swing * from_target).looking_at(target, Vec3::Y)
    }

    pub fn spawn(self, app: &mut Headless, models: Option<&Path>, scale: f32) -> Result<()> {
        let across = |count: f32| (count * scale.sqrt()).round().max(1.0) as u32;
        let field = uvec3(across(10.0), 1, across(10.0));
        match self {
            Self::Shuffled => copies(app, shapes::shuffled(shapes::terrain(scale)), [Vec3::ZERO]),
            Self::Hidden | Self::OffScreen => {
                let lift = Vec3::Y * if self == Self::Hidden { 0.0 } else { 50.0 };
                let places = lattice(field, 10.0 / field.x as f32).map(|place| place + lift);
                copies(app, shapes::knobbly_ball(), places);
                copies(app, Cuboid::new(11.5, 2.0, 11.5).into(), [Vec3::ZERO]);
            }
            Self::Materials => textured_balls(app.world_mut(), field.with_y(10)),
            Self::Foxes => {
                let model = self.load(app, models)?;
                for place in lattice(field, 1.1) {
                    let place = Transform::from_translation(place).with_scale(Vec3::splat(0.009));
                    app.world_mut()
                        .spawn((WorldAssetRoot(model.clone()), place));
                }
            }
            Self::Terrain | Self::Rewritten => copies(app, shapes::terrain(scale), [Vec3::ZERO]),
            Self::Copies => copies(app, shapes::knobbly_ball(), lattice(field, 1.1)),
            Self::Cubes | Self::Moving => copies(
                app,
                Cuboid::default().into(),
                lattice(uvec3(across(100.0), 10, across(100.0)), 2.0),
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
                copies(app, mesh, lattice(field, 1.1));
            }
            Self::Helmet | Self::Level => {
                let model = self.load(app, models)?;
                app.world_mut().spawn(WorldAssetRoot(model));
            }
        }
        Ok(())
    }

    /// Changes what moves in the scene, before the frame is timed.
    pub fn animate(self, world: &mut World, progress: f32) {
        match self {
            Self::Moving => {
                for mut transform in world
                    .query_filtered::<&mut Transform, With<Mesh3d>>()
                    .iter_mut(world)
                {
                    transform.rotation = Quat::from_rotation_y(progress + transform.translation.x);
                }
            }
            Self::Foxes => {
                let joints = Vec::from_iter(
                    world
                        .query::<&SkinnedMesh>()
                        .iter(world)
                        .flat_map(|skin| skin.joints[2..].to_vec()),
                );
                for joint in joints {
                    world
                        .entity_mut(joint)
                        .modify_component(|joint: &mut Transform| joint.rotate_local_z(0.02));
                }
            }
            Self::Rewritten => {
                for (_, mesh) in world.resource_mut::<Assets<Mesh>>().iter_mut() {
                    mesh.translate_by(Vec3::Y * 0.01);
                }
            }
            _ => {}
        }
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

/// Each with a material and a texture of its own.
fn textured_balls(world: &mut World, count: UVec3) {
    let mesh = Mesh3d(world.add_asset(Sphere::new(0.8).mesh().uv(32, 18)));
    for (place, number) in lattice(count, 2.0).zip(0..) {
        let texture = world.add_asset(shapes::stripes(Color::hsl(
            number as f32 * 37.0 % 360.0,
            0.7,
            0.5,
        )));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(texture));
        world.spawn((mesh.clone(), material, Transform::from_translation(place)));
    }
}
