//! Runs one example after another in the same app.
//!
//! A plugin cannot be taken out of an app again. So an example's plugin is added to an empty one,
//! and the schedules that it fills are run on the host's world for as long as it is open.

use bevy::{ecs::entity::EntityHashSet, prelude::*};
use bevy_glassbox::inspector::Page;

use crate::{Choices, Example, examples::broken_scenes};

/// Lets an app [open](Example::open) and [close](close_example) the examples.
pub struct HostPlugin;

impl Plugin for HostPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Choices>()
            .add_plugins(broken_scenes::scenes::plugin)
            .add_systems(Update, update);
    }
}

/// On all that the open example has spawned.
#[derive(Component, Default)]
pub struct Prop;

/// The open example's `Update`.
#[derive(Resource)]
struct Running(Schedule);

impl Example {
    /// Closes the last example and spawns this one, with its own camera. Needs [`HostPlugin`].
    pub fn open(&self, world: &mut World, choices: Choices) {
        close_example(world);
        world.insert_resource(choices);
        let mut app = App::empty();
        (self.plugin)(&mut app);
        let mut schedules = app.world_mut().resource_mut::<Schedules>();

        let mut spawned = world.query_filtered::<Entity, Or<(With<Transform>, With<Page>)>>();
        let before: EntityHashSet = spawned.iter(world).collect();
        if let Some(mut startup) = schedules.remove(Startup) {
            startup.run(world);
        }
        let new = spawned.iter(world).filter(|it| !before.contains(it));
        for entity in Vec::from_iter(new) {
            world.entity_mut(entity).insert(Prop);
        }
        if let Some(update) = schedules.remove(Update) {
            world.insert_resource(Running(update));
        }
    }
}

/// Despawns the open example, if there is one, and stops its systems.
pub fn close_example(world: &mut World) {
    world.remove_resource::<Running>();
    world.insert_resource(Choices::default());
    world.insert_resource(ClearColor::default());
    despawn_all::<Prop>(world);
}

pub(crate) fn despawn_all<C: Component>(world: &mut World) {
    let mut marked = world.query_filtered::<Entity, With<C>>();
    for entity in Vec::from_iter(marked.iter(world)) {
        // A child is gone with its parent.
        world.try_despawn(entity).ok();
    }
}

fn update(world: &mut World) {
    world.try_resource_scope(|world, mut running: Mut<Running>| running.0.run(world));
}
