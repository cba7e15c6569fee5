//! What the panels edit: copies of components that remember what the app had set.

mod app_changes;
mod camera;
mod lens;
mod lights;
mod mesh;
mod setting;
mod stages;
mod transform;
mod undo;

pub use app_changes::AppChanges;
pub use camera::CameraSettings;
pub use lens::{LensKind, LensSettings, depths_mut};
pub use lights::{LightKind, LightSettings, Lights};
pub use mesh::MeshSettings;
pub use setting::{Setting, Visitor};
pub use transform::{TransformSettings, Turn};
pub use undo::{Undo, UndoRequest};

use bevy::{ecs::component::Mutable, prelude::*};

/// Lets `edit` change a component, or its default where there is none. An unchanged component is
/// neither added nor marked as changed.
fn edit_component<C>(entity: &mut EntityWorldMut, edit: impl FnOnce(&mut C))
where
    C: Component<Mutability = Mutable> + Clone + PartialEq + Default,
{
    let before = entity.get::<C>().cloned().unwrap_or_default();
    let mut after = before.clone();
    edit(&mut after);
    if after != before {
        match entity.get_mut::<C>() {
            Some(mut component) => *component = after,
            None => _ = entity.insert(after),
        }
    }
}

/// For a component that may be absent: `None` stands for that.
fn sync_optional<C: Component + Clone + PartialEq>(
    entity: &mut EntityWorldMut,
    setting: &mut Setting<Option<C>>,
) {
    let mut component = entity.get::<C>().cloned();
    setting.sync(&mut component);
    if component.as_ref() != entity.get::<C>() {
        match component {
            Some(component) => entity.insert(component),
            None => entity.remove::<C>(),
        };
    }
}

/// For a component that cannot be compared whole. It is marked as changed only by an edit.
pub fn sync_field<C, T: Clone + PartialEq>(
    setting: &mut Setting<T>,
    component: &mut Mut<C>,
    field: impl FnOnce(&mut C) -> &mut T,
) {
    let mut field = component.reborrow().map_unchanged(field);
    let mut value = field.clone();
    setting.sync(&mut value);
    field.set_if_neq(value);
}
