//! The state of an example's page, as text that a file can hold.

use std::{collections::BTreeMap, str::FromStr};

use bevy::prelude::*;

/// What the user has chosen on the open example's page, by name.
#[derive(Resource, Debug, Default, Clone, PartialEq)]
pub struct Choices(
    /// An example ignores a name that it does not know, and a value that it cannot read.
    pub BTreeMap<String, String>,
);

impl Choices {
    pub(crate) fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.0.get(name)?.parse().ok()
    }

    pub(crate) fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.to_owned(), value.to_string());
    }

    /// Lets `edit` change one, and gives what it is afterwards.
    pub(crate) fn edit<T>(&mut self, name: &str, default: T, edit: impl FnOnce(&mut T)) -> T
    where
        T: FromStr + ToString + PartialEq + Copy,
    {
        let before = self.get(name).unwrap_or(default);
        let mut after = before;
        edit(&mut after);
        if after != before {
            self.set(name, after);
        }
        after
    }
}
