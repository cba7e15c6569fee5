//! One value that both the app and the user may change.

use std::{convert::Infallible, error::Error};

/// A copy of one field of a component. It follows the component until the user edits it.
#[derive(Debug, Default)]
pub struct Setting<T> {
    value: T,
    /// What the app had before the user's first edit.
    original: Option<T>,
    /// The component has yet to be given `value`.
    pending: bool,
    /// An edit that was impossible. It stays in the control, and out of the component.
    refused: Option<(T, Box<dyn Error + Send + Sync>)>,
    /// What it was before the edits that are in no step yet.
    unrecorded: Option<T>,
    /// For each step that changed it, the value on the other side of that step.
    steps: Vec<(usize, T)>,
    /// How an app's code names the field, such as `Cull::faces`.
    pub rust_name: Option<&'static str>,
}

/// A [`Setting`] of any type.
pub trait AnySetting {
    fn is_changed(&self) -> bool;
    /// Whether there is anything to reset, undo or redo.
    fn was_edited(&self) -> bool;
    fn reset(&mut self);
    fn is_refused(&self) -> bool;
    /// Takes a refused edit out of the control.
    fn withdraw(&mut self);
    fn has_unrecorded_edit(&self) -> bool;
    /// Makes the edits so far `step`, and forgets the undone steps from there on.
    fn record(&mut self, step: usize);
    /// Undoes `step`, or redoes it.
    fn swap(&mut self, step: usize);
}

/// Is called with each setting of a group.
pub type Visitor<'a> = &'a mut dyn FnMut(&mut dyn AnySetting);

impl<T: Clone + PartialEq> AnySetting for Setting<T> {
    fn is_changed(&self) -> bool {
        self.is_changed()
    }

    fn was_edited(&self) -> bool {
        self.is_changed() || self.pending || self.unrecorded.is_some() || !self.steps.is_empty()
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn is_refused(&self) -> bool {
        self.refused.is_some()
    }

    fn withdraw(&mut self) {
        self.refused = None;
    }

    fn has_unrecorded_edit(&self) -> bool {
        self.unrecorded.is_some()
    }

    fn record(&mut self, step: usize) {
        self.steps.retain(|(earlier, _)| *earlier < step);
        (self.steps).extend(self.unrecorded.take().map(|before| (step, before)));
    }

    fn swap(&mut self, step: usize) {
        if let Some((_, other)) = self.steps.iter_mut().find(|(at, _)| *at == step) {
            let other = std::mem::replace(other, self.value.clone());
            self.set(other);
            self.unrecorded = None;
        }
    }
}

impl<T: Clone + PartialEq> Setting<T> {
    pub fn new(value: T) -> Self {
        Self {
            value,
            original: None,
            pending: false,
            refused: None,
            unrecorded: None,
            steps: Vec::new(),
            rust_name: None,
        }
    }

    pub fn named(rust_name: &'static str, value: T) -> Self {
        Self {
            rust_name: Some(rust_name),
            ..Self::new(value)
        }
    }

    /// What the control shows.
    pub fn get(&self) -> T {
        let refused = self.refused.as_ref().map(|(value, _)| value);
        refused.unwrap_or(&self.value).clone()
    }

    /// The value that [`reset`](Self::reset) goes back to, if the user has changed this setting.
    pub fn original(&self) -> Option<T> {
        let original = self.original.clone();
        original.filter(|original| *original != self.value)
    }

    /// As [`original`](Self::original), but also while the user's only edit is a refused one.
    pub fn after_reset(&self) -> Option<T> {
        let kept = self.refused.as_ref().map(|_| self.value.clone());
        self.original().or(kept)
    }

    pub fn is_changed(&self) -> bool {
        self.original().is_some() || self.refused.is_some()
    }

    /// Why what the control shows was not applied.
    pub fn refusal(&self) -> Option<&dyn Error> {
        self.refused.as_ref().map(|(_, why)| &**why as &dyn Error)
    }

    /// An edit by the user.
    pub fn set(&mut self, value: T) {
        self.refused = None;
        if value != self.value {
            let original = self.original();
            let before = std::mem::replace(&mut self.value, value);
            self.unrecorded.get_or_insert_with(|| before.clone());
            self.original = original.or(Some(before));
            self.pending = true;
        }
    }

    pub fn reset(&mut self) {
        if let Some(original) = self.original() {
            self.set(original);
        }
        (self.original, self.refused) = (None, None);
    }

    /// Gives `write` the user's edit since the last call, if there is one. Follow afterwards.
    pub fn apply<E: Error + Send + Sync + 'static>(
        &mut self,
        write: impl FnOnce(T) -> Result<(), E>,
    ) {
        if std::mem::take(&mut self.pending)
            && let Err(why) = write(self.value.clone())
        {
            self.refused = Some((self.value.clone(), Box::new(why)));
        }
    }

    /// Takes on the component's value, which is not an edit. An edit that is waiting stays.
    pub fn follow(&mut self, value: T) {
        if !self.pending {
            self.original = self.original();
            self.value = value;
            self.unrecorded.take_if(|before| *before == self.value);
            // A refused first edit has changed nothing, so there is nothing to go back to.
            if self.refused.is_some() {
                self.original = self.original();
            }
        }
    }

    /// Writes the user's edit to `field` if there is one, and otherwise follows `field`.
    pub fn sync(&mut self, field: &mut T) {
        self.sync_checked(field, |_| Ok::<_, Infallible>(()));
    }

    /// As [`sync`](Self::sync), for an edit that `check` may refuse.
    pub fn sync_checked<Checked, E: Error + Send + Sync + 'static>(
        &mut self,
        field: &mut T,
        check: impl FnOnce(&T) -> Result<Checked, E>,
    ) {
        self.apply(|value| check(&value).map(|_| *field = value));
        self.follow(field.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reset_goes_back_to_before_the_first_edit() {
        let (mut setting, mut field) = (Setting::new(1), 1);
        setting.set(2);
        setting.set(3);
        setting.sync(&mut field);
        assert_eq!((field, setting.original()), (3, Some(1)));

        setting.reset();
        setting.sync(&mut field);
        assert_eq!((field, setting.original()), (1, None));
    }

    #[test]
    fn resetting_the_apps_own_nan_is_no_edit() {
        let mut setting = Setting::new(f32::NAN);
        setting.reset();
        assert!(!setting.was_edited());
    }

    #[test]
    fn the_apps_own_changes_are_not_marked() {
        let mut setting = Setting::new(1);
        setting.set(2);
        setting.set(1);
        setting.sync(&mut 1);
        setting.sync(&mut 5);
        assert_eq!((setting.get(), setting.is_changed()), (5, false));
    }

    #[test]
    fn a_refused_edit_stays_in_the_control_until_it_is_reset() {
        let (mut setting, mut field) = (Setting::new(1), 1);
        setting.set(300);
        setting.sync_checked(&mut field, |value| u8::try_from(*value));
        assert_eq!((field, setting.get()), (1, 300));
        assert!(setting.refusal().is_some() && setting.is_changed());

        setting.reset();
        assert_eq!((setting.get(), setting.is_changed()), (1, false));
    }
}
