//! The app's own pages, which take the place of the stages.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

/// A page of the app's own, with a button in the toolbar.
///
/// While [`Inspector::page`](crate::Inspector::page) names its entity, the inspector shrinks to its
/// toolbar. The page gets the rest of the window, and the app's picture shows wherever it paints
/// nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_egui::egui::Ui;
/// # use glassbox_inspector::Page;
/// fn show(In(mut ui): In<Ui>, time: Res<Time>) {
///     ui.label(format!("{:.0} s", time.elapsed_secs()));
/// }
///
/// # let mut world = World::new();
/// world.spawn(Page::new("Clock", "How long the game has run.", show));
/// ```
#[derive(Component, Clone)]
pub struct Page {
    pub(crate) title: &'static str,
    pub(crate) tooltip: &'static str,
    pub(crate) is_home: bool,
    pub(crate) show: Arc<dyn Fn(&mut World, Ui) + Send + Sync>,
}

impl Page {
    /// `show` runs in each frame that shows the page, unless a parameter such as `Single` skips it.
    pub fn new<M>(
        title: &'static str,
        tooltip: &'static str,
        show: impl IntoSystem<In<Ui>, (), M> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self {
            title,
            tooltip,
            is_home: false,
            show: Arc::new(move |world, ui| _ = world.run_system_cached_with(show, ui)),
        }
    }

    /// Makes it the app's main view. The inspector then has no button to close it, and its key
    /// switches between this page and the stages.
    #[must_use]
    pub fn home(self) -> Self {
        Self {
            is_home: true,
            ..self
        }
    }

    /// Whether it is the app's [main view](Self::home).
    pub fn is_home(&self) -> bool {
        self.is_home
    }
}
