//! Names that stay the same each time a scene is opened, and what each thing was like at first.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bevy_glassbox::prelude::ParametricSurface;

use super::{AddedAs, deleting, read, vertices};
use crate::{scene::description::Object, viewer::hierarchy::family};

#[derive(Component)]
pub struct Label {
    /// No other in its scene has it.
    pub name: String,
    pub at_first: Object,
    /// Empty for a surface, whose formula gives them.
    pub first_positions: Arc<[Vec3]>,
}

/// Those of one scene.
#[derive(Resource, Default)]
pub struct Labels {
    /// In the order in which they were given. Some may have been despawned since.
    pub entities: Vec<Entity>,
    by_name: HashMap<String, Entity>,
    /// The last number that was put after each name.
    numbers: HashMap<String, u32>,
    /// Shared by the instances of a mesh.
    positions: HashMap<AssetId<Mesh>, Arc<[Vec3]>>,
}

impl Labels {
    pub fn find(&self, world: &World, name: &str) -> Option<Entity> {
        let entity = self.by_name.get(name).copied();
        entity.filter(|&it| world.get_entity(it).is_ok())
    }

    /// Labels `root` and all that is under it, as far as they have names.
    pub fn adopt(&mut self, world: &mut World, root: Entity) {
        self.label(world, root, "");
        let prefix = match world.entity(root).get_components::<(&Label, &AddedAs)>() {
            Ok((label, _)) => format!("{}/", label.name),
            Err(_) => String::new(),
        };
        for member in family(world, root).into_iter().skip(1) {
            self.label(world, member, &prefix);
        }
    }

    fn label(&mut self, world: &mut World, entity: Entity, prefix: &str) {
        let found = world.entity(entity);
        let Some(name) = found.get::<Name>().filter(|_| !found.contains::<Label>()) else {
            return;
        };
        let name = self.free_name(world, format!("{prefix}{name}"));
        let first_positions = self.first_positions(world, found);
        let at_first = Object {
            // It suits the view that a scene opens with, which a capture does not keep.
            shadow_distance: None,
            ..read(world, entity)
        };
        if found.contains::<AddedAs>() {
            world.entity_mut(entity).insert(Name::new(name.clone()));
        }
        self.by_name.insert(name.clone(), entity);
        self.entities.push(entity);
        world.entity_mut(entity).insert(Label {
            name,
            at_first,
            first_positions,
        });
    }

    fn first_positions(&mut self, world: &World, entity: EntityRef) -> Arc<[Vec3]> {
        if entity.contains::<ParametricSurface>() {
            return default();
        }
        let positions = || Arc::from_iter(vertices::positions(world, entity.id()).iter());
        match vertices::mesh(world, entity).and(entity.get::<Mesh3d>()) {
            Some(mesh) => (self.positions.entry(mesh.id()).or_insert_with(positions)).clone(),
            None => positions(),
        }
    }

    fn free_name(&mut self, world: &World, wanted: String) -> String {
        let mut name = wanted.clone();
        while self.find(world, &name).is_some() {
            let number = self.numbers.entry(wanted.clone()).or_insert(1);
            *number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }

    /// What has been added, changed and deleted, but for the `camera`.
    pub fn changes(&self, world: &World, camera: Entity) -> Vec<Object> {
        let entities = self.entities.iter().filter(|&&entity| entity != camera);
        let changes = entities.filter_map(|&entity| change(world, world.get_entity(entity).ok()?));
        changes.collect()
    }
}

fn change(world: &World, entity: EntityRef) -> Option<Object> {
    let label = entity.get::<Label>()?;
    let name = label.name.clone();
    if deleting::is_gone(world, entity.id()) {
        let is_with_parent =
            (entity.get::<ChildOf>()).is_some_and(|it| deleting::is_gone(world, it.parent()));
        let is_edit = !is_with_parent && !entity.contains::<AddedAs>();
        return is_edit.then(|| Object {
            name,
            ..Object::deletion()
        });
    }
    let change = Object {
        add: entity.get::<AddedAs>().map(|added| added.0.clone()),
        vertices: vertices::moved(world, entity.id(), &label.first_positions),
        ..read(world, entity.id()).unlike(&label.at_first)
    };
    let change = Object {
        name,
        ..Some(change).filter(|change| *change != default())?
    };
    // An example that is broken on purpose has numbers that a file would be refused for.
    change.check().is_ok().then_some(change)
}
