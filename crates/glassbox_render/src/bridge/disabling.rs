//! Queries skip a disabled entity, so nothing reports it as changed. Observers do, for Bevy's
//! `Disabled` and for every disabling component of the app's own.

use bevy::{ecs::entity_disabling::DefaultQueryFilters, prelude::*};

/// An entity has been disabled, or enabled again.
#[derive(Message)]
pub(super) struct Toggled(pub Entity);

pub(super) fn watch_disabling(filters: Res<DefaultQueryFilters>, mut commands: Commands) {
    for component in filters.disabling_ids() {
        let disabled = Observer::new(|on: On<Add>, mut toggled: MessageWriter<Toggled>| {
            toggled.write(Toggled(on.entity));
        });
        let enabled = Observer::new(|on: On<Remove>, mut toggled: MessageWriter<Toggled>| {
            toggled.write(Toggled(on.entity));
        });
        commands.spawn_batch([disabled, enabled].map(|it| it.with_component(component)));
    }
}
