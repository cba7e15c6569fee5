//! One value that both the app and the user may change.

use bevy::prelude::*;

/// A copy of one field of a component. It follows the component until the user edits it.
#[derive(Debug, Default, Clone, Copy)]
pub struct Setting<T> {
    value: T,
    /// What the app had before the user's first edit.
    original: Option<T>,
    /// The component has yet to be given `value`.
    pending: bool,
}

impl<T: Copy + PartialEq> Setting<T> {
    pub fn new(value: T) -> Self {
        Self {
            value,
            original: None,
            pending: false,
        }
    }

    pub fn get(&self) -> T {
        self.value
    }

    /// The value that [`reset`](Self::reset) goes back to, if the user has changed this setting.
    pub fn original(&self) -> Option<T> {
        self.original.filter(|original| *original != self.value)
    }

    /// An edit by the user.
    pub fn set(&mut self, value: T) {
        if value != self.value {
            self.original = self.original().or(Some(self.value));
            self.value = value;
            self.pending = true;
        }
    }

    pub fn reset(&mut self) {
        if let Some(original) = self.original() {
            self.set(original);
        }
        self.original = None;
    }

    /// The user's edit since the last call.
    pub fn take_edit(&mut self) -> Option<T> {
        std::mem::take(&mut self.pending).then_some(self.value)
    }

    /// Takes on the component's value, which is not an edit.
    pub fn follow(&mut self, value: T) {
        self.original = self.original();
        self.value = value;
    }

    /// Writes the user's edit to `field` if there is one, and otherwise follows `field`.
    pub fn sync(&mut self, mut field: Mut<T>) {
        if let Some(value) = self.take_edit() {
            field.set_if_neq(value);
        }
        self.follow(*field);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reset_goes_back_to_before_the_first_edit() {
        let mut setting = Setting::new(1);
        setting.set(2);
        setting.set(3);
        assert_eq!(setting.original(), Some(1));

        setting.reset();
        assert_eq!((setting.take_edit(), setting.original()), (Some(1), None));
        assert_eq!(setting.take_edit(), None);
    }

    #[test]
    fn the_apps_own_changes_are_not_marked() {
        let mut setting = Setting::new(1);
        setting.set(2);
        setting.set(1);
        setting.take_edit();
        setting.follow(5);
        assert_eq!((setting.get(), setting.original()), (5, None));
        assert_eq!(setting.take_edit(), None);
    }
}
