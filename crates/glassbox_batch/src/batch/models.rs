//! Finds the models, and gives each a name of its own.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{self, Component, Path, PathBuf},
};

use glassbox_formats::Format;
use walkdir::{DirEntry, WalkDir};

/// One of several equal shares of the models, for runs that are given the same paths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Share `index` of `count`. They can be counted from 0 or from 1: 0 and `count` are the same
    /// share. `None` if there is no such share.
    pub fn new(index: usize, count: usize) -> Option<Self> {
        (count > 0 && index <= count).then_some(Self { index, count })
    }

    pub(super) fn of<T>(self, all: Vec<T>) -> Vec<T> {
        let first = self.index.checked_sub(1).unwrap_or(self.count - 1);
        all.into_iter().skip(first).step_by(self.count).collect()
    }
}

/// All of them.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

pub(super) struct Model {
    pub path: PathBuf,
    /// Of its folder of pictures.
    pub name: String,
}

/// Each once, in an order that is the same on every machine.
///
/// What cannot be read is listed too, and fails when it is opened.
pub(super) fn find(paths: &[PathBuf]) -> Vec<Model> {
    let mut seen = HashSet::new();
    let paths: Vec<_> = (paths.iter().flat_map(|path| files(path)))
        .filter(|path| seen.insert(identity(path)))
        .collect();
    let names = names(&paths);
    (paths.into_iter().zip(names))
        .map(|(path, name)| Model { path, name })
        .collect()
}

/// The same however the folder is spelled. A link to a file is a model of its own.
fn identity(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(path).ok()?;
    let resolved = || {
        Some(
            fs::canonicalize(path.parent()?)
                .ok()?
                .join(path.file_name()?),
        )
    };
    resolved().or(Some(path))
}

fn files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    // Such as `.git`, and the `._part.stl` that macOS leaves beside `part.stl`.
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_model = |path: &Path| Format::of(path).is_some();
    (WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter())
    .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry))
    .filter_map(|entry| match entry {
        Ok(entry) => {
            (entry.file_type().is_file() && is_model(entry.path())).then(|| entry.into_path())
        }
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => {
            (error.path().filter(|path| is_model(path) || path.is_dir())).map(Path::to_owned)
        }
    })
    .collect()
}

/// Names that differ in more than case, which some file systems ignore.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let stem = |path: &Path| match path.file_stem().unwrap_or_default().to_string_lossy() {
        dots if dots.trim_matches('.').is_empty() => "model".to_owned(),
        stem => stem.into_owned(),
    };
    let mut namesakes: HashMap<_, Vec<_>> = HashMap::new();
    for path in paths {
        namesakes
            .entry(stem(path).to_lowercase())
            .or_default()
            .push(path);
    }
    let long_names: HashMap<_, _> = (namesakes.values())
        .filter(|paths| paths.len() > 1)
        .flat_map(|paths| paths.iter().zip(names_with_folders(paths)))
        .collect();

    let mut taken = HashSet::new();
    (paths.iter())
        .map(|path| {
            let wanted = long_names.get(&path).cloned().unwrap_or_else(|| stem(path));
            let mut name = wanted.clone();
            let mut number = 1;
            while !taken.insert(name.to_lowercase()) {
                number += 1;
                name = format!("{wanted}-{number}");
            }
            name
        })
        .collect()
}

/// Each path, less the folders that they all start with, as one word.
fn names_with_folders(paths: &[&PathBuf]) -> Vec<String> {
    let parts: Vec<Vec<_>> = (paths.iter())
        .map(|path| {
            (path.components())
                .filter(|part| matches!(part, Component::Normal(_)))
                .map(|part| part.as_os_str().to_string_lossy())
                .collect()
        })
        .collect();
    let is_shared_folder =
        |&at: &usize| (parts.iter()).all(|path| at + 1 < path.len() && path[at] == parts[0][at]);
    let shared = (0..).take_while(is_shared_folder).count();
    (parts.iter())
        .map(|path| match path[shared..].join("-") {
            none if none.is_empty() => "model".to_owned(),
            name => name,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(paths: &[&str]) -> Vec<String> {
        names(&paths.iter().map(PathBuf::from).collect::<Vec<_>>())
    }

    #[test]
    fn namesakes_take_the_folders_that_tell_them_apart() {
        assert_eq!(
            named(&[
                "/p/nut.stl",
                "/p/left/bolt.stl",
                "/p/right/Bolt.stl",
                "/p/bolt.obj"
            ]),
            ["nut", "left-bolt.stl", "right-Bolt.stl", "bolt.obj"]
        );
    }

    #[test]
    fn no_two_models_share_a_folder_and_none_leaves_the_output() {
        assert_eq!(
            named(&["a-b/c.stl", "a/b/c.stl", "../c.stl", "c.stl", "...obj"]),
            ["a-b-c.stl", "a-b-c.stl-2", "c.stl", "c.stl-2", "model"]
        );
    }

    #[test]
    fn shards_from_0_or_from_1_take_each_model_once() {
        for indices in [0..3, 1..4] {
            let shares = indices.map(|index| Shard::new(index, 3).unwrap().of((0..7).collect()));
            let mut models: Vec<i32> = shares.flatten().collect();
            models.sort();
            assert_eq!(models, [0, 1, 2, 3, 4, 5, 6]);
        }
        assert_eq!([Shard::new(4, 3), Shard::new(0, 0)], [None; 2]);
    }
}
