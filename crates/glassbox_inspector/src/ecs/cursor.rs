//! Frees a grabbed cursor while the inspector is open.

use super::host::Host;
use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorIcon, CursorOptions, PrimaryWindow},
};

/// The cursor as the app wants it.
pub struct Saved {
    grab: Option<(CursorGrabMode, bool)>,
    icon: Option<CursorIcon>,
}

pub fn free_while_open(
    mut commands: Commands,
    host: Res<Host>,
    window: Single<(Entity, &mut CursorOptions, Option<&CursorIcon>), With<PrimaryWindow>>,
    mut saved: Local<Option<Saved>>,
) {
    let (window, mut cursor, icon) = window.into_inner();
    if host.context().is_some() {
        let saved = saved.get_or_insert_with(|| Saved {
            grab: None,
            icon: icon.cloned(),
        });
        // On every frame, because many games grab the cursor again on any click.
        if cursor.grab_mode != CursorGrabMode::None || !cursor.visible {
            saved.grab = Some((cursor.grab_mode, cursor.visible));
            (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
        }
    } else if let Some(saved) = saved.take() {
        if let Some(grab) = saved.grab {
            (cursor.grab_mode, cursor.visible) = grab;
        }
        // egui leaves behind the icon of whatever was under the pointer.
        match saved.icon {
            Some(icon) => commands.entity(window).try_insert(icon),
            None => commands.entity(window).try_remove::<CursorIcon>(),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Inspector, InspectorHasPointer, ecs::host};
    use bevy_egui::EguiManagedTextures;

    #[test]
    fn a_locked_cursor_is_freed_and_locked_again() {
        let mut app = App::new();
        app.init_resource::<Inspector>()
            .init_resource::<InspectorHasPointer>()
            .init_resource::<Host>()
            .init_resource::<EguiManagedTextures>()
            .add_systems(Update, (host::place, free_while_open).chain());
        app.world_mut().spawn(Camera3d::default());
        let locked = CursorOptions {
            grab_mode: CursorGrabMode::Locked,
            visible: false,
            ..default()
        };
        let window = (Window::default(), PrimaryWindow, locked);
        let window = app.world_mut().spawn(window).id();
        let mut cursor_when = |open| {
            app.world_mut().resource_mut::<Inspector>().open = open;
            app.update();
            let cursor = app.world().get::<CursorOptions>(window).unwrap();
            (cursor.grab_mode, cursor.visible)
        };

        assert_eq!(cursor_when(true), (CursorGrabMode::None, true));
        assert_eq!(cursor_when(true), (CursorGrabMode::None, true));
        assert_eq!(cursor_when(false), (CursorGrabMode::Locked, false));
    }
}
