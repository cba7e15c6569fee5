//! Changes that the app makes for the user, in the same history as the inspector's own.

use super::setting::AnySetting;
use bevy::prelude::*;

type Swap = Box<dyn FnMut(&mut World) + Send + Sync>;

/// Lets the toolbar's Undo and Redo take back what the user did on the app's pages and menus.
#[derive(Resource, Default)]
pub struct AppChanges {
    /// In the order in which they were made.
    changes: Vec<Change>,
    /// A step that has been undone or redone, and has yet to reach the world.
    due: Option<usize>,
    pub(crate) forgets: bool,
}

struct Change {
    swap: Swap,
    /// `None` until the gesture that made it ends.
    step: Option<usize>,
    is_undone: bool,
}

impl AppChanges {
    /// Records a change that has been made. Each call of `swap` must turn it round: the first
    /// undoes it, the second does it again, and so on. All the changes of one drag are one step.
    pub fn push(&mut self, swap: impl FnMut(&mut World) + Send + Sync + 'static) {
        self.changes.push(Change {
            swap: Box::new(swap),
            step: None,
            is_undone: false,
        });
    }

    /// Empties the history, the inspector's own edits too, and takes the marks off the changed
    /// settings. Their values stay. Call it when one scene replaces another.
    pub fn forget_all(&mut self) {
        *self = Self {
            forgets: true,
            ..default()
        };
    }

    pub(crate) fn carry_out(&mut self, world: &mut World) {
        let Some(step) = self.due.take() else {
            return;
        };
        let changes = self.changes.iter_mut();
        let mut changes: Vec<_> = changes.filter(|it| it.step == Some(step)).collect();
        if changes.first().is_some_and(|first| !first.is_undone) {
            changes.reverse();
        }
        for change in changes {
            (change.swap)(world);
            change.is_undone = !change.is_undone;
        }
    }
}

/// They are no settings, so they have no mark and no reset.
impl AnySetting for AppChanges {
    fn is_changed(&self) -> bool {
        false
    }

    fn was_edited(&self) -> bool {
        !self.changes.is_empty()
    }

    fn reset(&mut self) {}

    fn is_refused(&self) -> bool {
        false
    }

    fn withdraw(&mut self) {}

    fn has_unrecorded_edit(&self) -> bool {
        self.changes.last().is_some_and(|last| last.step.is_none())
    }

    fn record(&mut self, step: usize) {
        self.changes.retain(|change| change.step < Some(step));
        for change in &mut self.changes {
            change.step.get_or_insert(step);
        }
    }

    fn swap(&mut self, step: usize) {
        self.due = Some(step);
    }
}
