//! Puts steps into global transforms.
//!
//! Bevy propagates first, and knows nothing of steps. Wherever it has overwritten an entity that
//! has them, or they have changed, that entity and all below it are computed again.

use bevy::{
    ecs::{entity::EntityHashSet, query::QueryData},
    prelude::*,
};

use super::AppliedSteps;
use crate::validity::determinant;

/// Put by the plugin on each entity that its own and its ancestors' steps mirror an odd number of
/// times. Glassbox then swaps its front and back, so that its outside stays in front.
///
/// A negative scale in a plain [`Transform`] does not count: it turns a mesh inside out, as in Bevy.
#[derive(Component, Debug, Default, Clone, Copy)]
pub struct Mirrored;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct TreeNode {
    transform: &'static Transform,
    steps: Option<&'static AppliedSteps>,
    global: &'static mut GlobalTransform,
    is_mirrored: Has<Mirrored>,
}

/// What an entity passes on to its children.
#[derive(Default, Clone, Copy)]
struct Placed {
    global: GlobalTransform,
    is_mirrored: bool,
}

impl Placed {
    fn child(self, transform: &Transform, steps: Option<&AppliedSteps>) -> Self {
        let global = self.global.mul_transform(*transform);
        match steps {
            None => Self { global, ..self },
            Some(steps) => Self {
                global: (global.affine() * steps.matrix).into(),
                is_mirrored: self.is_mirrored != (determinant(steps.matrix) < 0.0),
            },
        }
    }
}

type Affected = Or<(With<AppliedSteps>, With<Mirrored>)>;
type Rearranged = Or<(Changed<AppliedSteps>, Changed<ChildOf>, Changed<Children>)>;

#[expect(clippy::too_many_arguments, reason = "a system's queries")]
pub(crate) fn propagate_steps(
    mut commands: Commands,
    stepped: Query<Entity, With<AppliedSteps>>,
    rearranged: Query<Entity, (Affected, Rearranged)>,
    affected: Query<(), Affected>,
    mut orphaned: RemovedComponents<ChildOf>,
    parents: Query<&ChildOf>,
    children: Query<&Children>,
    mut nodes: Query<TreeNode>,
) {
    let mut stale: EntityHashSet = (stepped.iter())
        .filter(|&entity| is_stale(entity, &parents, &mut nodes))
        .chain(&rearranged)
        .chain(orphaned.read().filter(|&entity| affected.contains(entity)))
        .collect();
    let mut tops: Vec<_> = stale.iter().copied().collect();
    tops.sort_by_cached_key(|&entity| parents.iter_ancestors(entity).count());

    let mut pending = Vec::new();
    for top in tops {
        if stale.contains(&top) {
            pending.push((top, parent_of(top, &parents, &nodes)));
        }
        while let Some((entity, parent)) = pending.pop() {
            stale.remove(&entity);
            let Ok(mut node) = nodes.get_mut(entity) else {
                continue;
            };
            let placed = parent.child(node.transform, node.steps);
            if !same_bits(&node.global, &placed.global) {
                *node.global = placed.global;
            }
            if placed.is_mirrored && !node.is_mirrored {
                commands.entity(entity).try_insert(Mirrored);
            } else if node.is_mirrored && !placed.is_mirrored {
                commands.entity(entity).try_remove::<Mirrored>();
            }
            let below = children.get(entity).into_iter().flatten();
            pending.extend(below.map(|&child| (child, placed)));
        }
    }
}

/// Change detection is not enough: Bevy leaves a global transform untouched when its new value
/// without the steps happens to equal the old one with them.
fn is_stale(entity: Entity, parents: &Query<&ChildOf>, nodes: &mut Query<TreeNode>) -> bool {
    let parent = parent_of(entity, parents, nodes);
    nodes.get_mut(entity).is_ok_and(|node| {
        node.global.is_changed()
            || !same_bits(
                &node.global,
                &parent.child(node.transform, node.steps).global,
            )
    })
}

fn parent_of(entity: Entity, parents: &Query<&ChildOf>, nodes: &Query<TreeNode>) -> Placed {
    (parents.get(entity).ok())
        .and_then(|child_of| nodes.get(child_of.parent()).ok())
        .map_or_else(Placed::default, |parent| Placed {
            global: *parent.global,
            is_mirrored: parent.is_mirrored,
        })
}

/// Unlike `==`, finds that a NaN has not changed.
fn same_bits(a: &GlobalTransform, b: &GlobalTransform) -> bool {
    let bits = |global: &GlobalTransform| global.affine().to_cols_array().map(f32::to_bits);
    a == b || bits(a) == bits(b)
}
