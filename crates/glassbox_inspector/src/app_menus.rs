//! The app's own menus in the toolbar, and its word to the user.

use std::sync::Arc;

use bevy::prelude::*;

/// What the app adds to the inspector. It may replace any of it at any time.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_inspector::{AppMenus, MenuItem};
/// # let mut app = App::new();
/// let quit = MenuItem::button("Quit", "Closes the game.", |world| {
///     world.write_message(AppExit::Success);
/// });
/// let menus = vec![("Game".into(), vec![quit])];
/// app.insert_resource(AppMenus { menus, notice: None });
/// ```
#[derive(Resource, Default)]
pub struct AppMenus {
    /// Each with its title, at the left of the toolbar.
    pub menus: Vec<(String, Vec<MenuItem>)>,
    /// Floats over the panels. It is set to `None` when the user dismisses it.
    pub notice: Option<Notice>,
}

/// A few words from the app.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// Work in progress, with a spinner. The user cannot dismiss it.
    Busy(String),
    /// It was done, but not wholly.
    Warning(String),
    /// It was not done.
    Error(String),
}

/// One row of a menu.
pub struct MenuItem {
    pub(crate) label: String,
    pub(crate) tooltip: String,
    pub(crate) kind: ItemKind,
    pub(crate) action: Action,
}

/// Is given what was typed, if anything.
pub(crate) type Action = Arc<dyn Fn(&mut World, &str) + Send + Sync>;

pub(crate) enum ItemKind {
    Button { selected: bool },
    Field,
}

impl MenuItem {
    /// Runs `action` when it is clicked.
    pub fn button(
        label: impl Into<String>,
        tooltip: impl Into<String>,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::choice(label, tooltip, false, action)
    }

    /// A button that is one of several, and is highlighted while `selected`.
    pub fn choice(
        label: impl Into<String>,
        tooltip: impl Into<String>,
        selected: bool,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self {
            kind: ItemKind::Button { selected },
            ..Self::field(label, tooltip, move |world, _| action(world))
        }
    }

    /// A line of text, which shows `hint` while it is empty. Enter runs `action` with the text.
    pub fn field(
        hint: impl Into<String>,
        tooltip: impl Into<String>,
        action: impl Fn(&mut World, &str) + Send + Sync + 'static,
    ) -> Self {
        Self {
            label: hint.into(),
            tooltip: tooltip.into(),
            kind: ItemKind::Field,
            action: Arc::new(action),
        }
    }
}
