//! Takes a thing out of the scene, in a way that can be undone.
//!
//! Its entities stay, so that the earlier steps of the history still find them. They lose what
//! makes them a mesh or a light.

use bevy::prelude::*;
use bevy_glassbox::prelude::Inspector;

use crate::viewer::hierarchy::{family, lineage};

/// On what the user deleted. All that is under it is gone with it.
#[derive(Component)]
pub struct Deleted;

#[derive(Component)]
struct Stowed<C: Component>(C);

pub fn is_gone(world: &World, entity: Entity) -> bool {
    lineage(world, entity).any(|it| world.entity(it).contains::<Deleted>())
}

pub(super) fn set(world: &mut World, root: Entity, is_deleted: bool) {
    match is_deleted {
        true => world.entity_mut(root).insert(Deleted),
        false => world.entity_mut(root).remove::<Deleted>(),
    };
    for member in family(world, root) {
        let is_gone = is_gone(world, member);
        let entity = &mut world.entity_mut(member);
        stow::<Mesh3d>(entity, is_gone);
        stow::<DirectionalLight>(entity, is_gone);
        stow::<PointLight>(entity, is_gone);
        stow::<SpotLight>(entity, is_gone);
        let selection = &mut world.resource_mut::<Inspector>().selection;
        selection.take_if(|it| is_gone && it.entity == member);
    }
}

fn stow<C: Component>(entity: &mut EntityWorldMut, is_gone: bool) {
    if is_gone {
        if let Some(component) = entity.take::<C>() {
            entity.insert(Stowed(component));
        }
    } else if let Some(Stowed(component)) = entity.take::<Stowed<C>>() {
        entity.insert(component);
    }
}
