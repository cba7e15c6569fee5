//! Takes a scene from its files into the world, a step a frame, and keeps it hidden until it is whole.

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::batch::scene::{self, Framing, OpenedModel};

use super::animations::Animations;
use crate::{
    options::SceneOptions,
    scene::{SceneMesh, View, showcase},
};

pub struct Staging {
    pub options: SceneOptions,
    /// Above all that the scene spawns.
    pub stage: Entity,
    pub models: Vec<OpenedModel>,
    pub animations: Animations,
    /// What the user should know of the scene, a line for each.
    pub remarks: Vec<String>,
    meshes: Vec<SceneMesh>,
    step: Step,
}

/// Each after the first waits a frame, for the meshes' global transforms.
enum Step {
    Reading,
    Spawned,
    MovedFrom(Vec3),
}

impl Staging {
    pub fn start(world: &mut World, options: SceneOptions) -> Result<Self> {
        let own_lights = options.look.light.is_none();
        let models = (options.models.iter())
            .map(|file| OpenedModel::new(world, &file.path, own_lights))
            .collect::<Result<_, _>>()?;
        let stage = (Name::new("Scene"), Transform::IDENTITY, Visibility::Hidden);
        Ok(Self {
            options,
            stage: world.spawn(stage).id(),
            models,
            animations: default(),
            remarks: Vec::new(),
            meshes: Vec::new(),
            step: Step::Reading,
        })
    }

    /// The place in `models` of the first that is still being read.
    pub fn first_unread(&self, world: &World) -> Result<Option<usize>> {
        let mut first = None;
        for (number, model) in self.models.iter().enumerate() {
            if model.contents(world)?.is_none() {
                first = first.or(Some(number));
            }
        }
        Ok(first)
    }

    /// Call once a frame, until it gives the view that frames the scene.
    pub fn advance(&mut self, world: &mut World) -> Result<Option<View>> {
        self.step = match self.step {
            Step::Reading if self.first_unread(world)?.is_some() => Step::Reading,
            Step::Reading => {
                self.spawn(world)?;
                Step::Spawned
            }
            Step::Spawned => match scene::bring_to_origin(world, self.stage, &self.meshes) {
                Some(origin) => {
                    self.remarks.push(format!(
                        "The scene is too far from the origin for 32-bit floats, so world \
                         coordinates here are measured from {origin}."
                    ));
                    Step::MovedFrom(origin)
                }
                None => return self.frame(world, Vec3::ZERO).map(Some),
            },
            Step::MovedFrom(origin) => return self.frame(world, origin).map(Some),
        };
        Ok(None)
    }

    fn spawn(&mut self, world: &mut World) -> Result<()> {
        let parent = (
            Name::new("Models"),
            self.options.placement.0.clone(),
            Visibility::default(),
            ChildOf(self.stage),
        );
        let parent = world.spawn(parent).id();
        if self.models.is_empty() {
            showcase::spawn(world, parent);
            self.meshes = SceneMesh::all_under(world, parent, "Built-in scene");
        }
        for model in &self.models {
            let (root, meshes) = model.spawn(world, parent)?;
            self.meshes.extend(meshes);
            let Some(contents) = model.contents(world)? else {
                continue;
            };
            let name = file_name(model);
            (self.remarks).extend((contents.warnings.iter()).map(|line| format!("{name}: {line}")));
            let clips = contents.gltf.as_ref().map(Animations::clips_of);
            self.animations.add(world, root, clips.unwrap_or_default());
        }
        scene::paint_uncolored(world, &self.meshes, self.options.look.color);
        scene::show_points_and_lines(world, &self.meshes);
        Ok(())
    }

    fn frame(&self, world: &mut World, origin: Vec3) -> Result<View> {
        scene::keep_sheared_meshes_in_view(world, self.meshes.iter().map(|mesh| mesh.entity));
        let camera = &self.options.camera;
        let framing = Framing {
            origin,
            ..camera.framing()
        };
        Ok(framing.view(
            || scene::outline(world, &self.meshes),
            camera.aspect_ratio(),
        )?)
    }
}

/// Without its folder.
pub fn file_name(model: &OpenedModel) -> String {
    let name = model.path().file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
