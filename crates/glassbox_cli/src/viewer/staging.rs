//! Takes a scene from its files into the world, a step a frame, and keeps it hidden until it is whole.
//!
//! An example cannot be hidden, and cannot fail: it is spawned only as the scene is shown.

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::batch::scene::{self, Framing, OpenedModel};

use super::{
    animations::Animations,
    objects::{self, Labels},
};
use crate::scene::{
    SceneDescription, SceneMesh, View,
    description::{Kind, Lights, Object},
    showcase,
};

/// The name of the entity above the built-in scene's meshes.
pub const STILL_LIFE: &str = "Still life";

pub struct Staging {
    pub scene: SceneDescription,
    /// Above all that the scene adds.
    pub root: Entity,
    pub models: Vec<OpenedModel>,
    pub animations: Animations,
    pub labels: Labels,
    /// Those that name nothing under `root`.
    pub other_edits: Vec<Object>,
    /// What the user should know of the scene, a line for each.
    pub remarks: Vec<String>,
    /// For a scene with no camera of its own.
    framing: Framing,
    aspect_ratio: f32,
    meshes: Vec<SceneMesh>,
    step: Step,
}

/// Each after the first waits a frame, for the meshes' global transforms.
enum Step {
    Reading,
    Spawned,
    Moved,
}

impl Staging {
    pub fn start(
        world: &mut World,
        scene: SceneDescription,
        framing: Framing,
        aspect_ratio: f32,
    ) -> Result<Self> {
        let own_lights = !matches!(scene.lights(), Lights::Single(_));
        let mut models = Vec::new();
        for object in &scene.objects {
            if let Some(Kind::Model(path)) = &object.add {
                models.push(OpenedModel::new(world, path, own_lights)?);
            }
        }
        let place = Transform::from_translation(Vec3::ZERO - scene.origin.unwrap_or_default());
        Ok(Self {
            scene,
            root: world.spawn((place, Visibility::Hidden)).id(),
            models,
            animations: default(),
            labels: default(),
            other_edits: Vec::new(),
            remarks: Vec::new(),
            framing,
            aspect_ratio,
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
            Step::Spawned => match self.bring_to_origin(world) {
                true => Step::Moved,
                false => return self.frame(world).map(Some),
            },
            Step::Moved => return self.frame(world).map(Some),
        };
        Ok(None)
    }

    fn spawn(&mut self, world: &mut World) -> Result<()> {
        let mut models = self.models.iter();
        for object in &self.scene.objects {
            let Some(kind) = &object.add else {
                continue;
            };
            let entity = objects::spawn(world, self.root, kind);
            if !object.name.is_empty() {
                world
                    .entity_mut(entity)
                    .insert(Name::new(object.name.clone()));
            }
            if matches!(kind, Kind::Model(_))
                && let Some(model) = models.next()
            {
                let (color, animations) = (object.color, &mut self.animations);
                let remarks = objects::spawn_model(world, entity, model, color, animations)?;
                self.remarks.extend(remarks);
            }
            self.labels.adopt(world, entity);
            objects::apply(world, entity, object);
        }
        if self.scene.is_showcase() {
            let group = (
                Name::new(STILL_LIFE),
                Transform::IDENTITY,
                Visibility::default(),
            );
            let group = world.spawn((group, ChildOf(self.root))).id();
            showcase::spawn(world, group);
            self.labels.adopt(world, group);
        }
        for edit in self.scene.objects.iter().filter(|it| it.add.is_none()) {
            match self.labels.find(world, &edit.name) {
                Some(entity) => objects::apply(world, entity, edit),
                None => self.other_edits.push(edit.clone()),
            }
        }
        self.meshes = SceneMesh::all_under(world, self.root, "");
        Ok(())
    }

    /// Gives whether the scene was moved. One with a camera of its own stays where that sees it.
    fn bring_to_origin(&mut self, world: &mut World) -> bool {
        let scene = &mut self.scene;
        if scene.camera.is_some() || scene.origin.is_some() || scene.example().is_some() {
            return false;
        }
        scene.origin = scene::bring_to_origin(world, self.root, &self.meshes);
        self.remarks.extend(scene.origin.map(|origin| {
            format!(
                "The scene is too far from the origin for 32-bit floats, so world coordinates \
                 here are measured from {origin}."
            )
        }));
        scene.origin.is_some()
    }

    fn frame(&self, world: &mut World) -> Result<View> {
        scene::keep_sheared_meshes_in_view(world, self.meshes.iter().map(|mesh| mesh.entity));
        let framing = match self.scene.camera {
            Some(place) => Framing {
                eye: Some(place.eye),
                target: Some(place.target),
                up: Dir3::new(place.up)?,
                ..default()
            },
            None => Framing {
                origin: self.scene.origin.unwrap_or_default(),
                ..self.framing
            },
        };
        Ok(framing.view(|| scene::outline(world, &self.meshes), self.aspect_ratio)?)
    }
}

/// Without its folder.
pub fn file_name(model: &OpenedModel) -> String {
    let name = model.path().file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
