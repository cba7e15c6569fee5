//! An entity's relatives.

use bevy::prelude::*;

/// `entity`, its parent, and so on.
pub fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&it| world.get(it).map(ChildOf::parent))
}

/// `root` and all that is under it, depth first.
pub fn family(world: &mut World, root: Entity) -> Vec<Entity> {
    let mut children = world.query::<&Children>();
    let mut family = vec![root];
    family.extend(children.query(world).iter_descendants_depth_first(root));
    family
}
