//! The viewer's menus in the inspector's toolbar. One that would be empty is left out.

use bevy::prelude::*;
use bevy_glassbox::inspector::{AppMenus, MenuItem};
use glassbox_scenes::Example;

use super::{
    animations::{self, Animations},
    builder,
    cameras::{self, Cameras},
    dialog, files, opening, second_window,
    shown::Shown,
};
use crate::{scene::SceneDescription, tour};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, rebuild);
}

fn rebuild(
    mut app_menus: ResMut<AppMenus>,
    animations: Option<Res<Animations>>,
    cameras: Option<Res<Cameras>>,
    shown: Option<Res<Shown>>,
) {
    let has_changed = animations.as_ref().is_some_and(Res::is_changed)
        || cameras.as_ref().is_some_and(Res::is_changed);
    if !has_changed && !app_menus.menus.is_empty() {
        return;
    }
    let menus = [
        ("File", Some(file_items(shown.as_deref()))),
        ("Examples", Some(example_items(shown.as_deref()))),
        ("Tour", Some(tour::menu_items())),
        ("View", cameras.as_deref().map(view_items)),
        ("Animation", animations.as_deref().and_then(animation_items)),
    ];
    app_menus.menus = (menus.into_iter())
        .filter_map(|(title, items)| Some((title.to_owned(), items?)))
        .collect();
}

fn file_items(shown: Option<&Shown>) -> Vec<MenuItem> {
    let open_typed =
        |world: &mut World, text: &str| files::open(world, vec![files::typed_path(text)]);
    let mut items = vec![
        MenuItem::button(
            "New scene",
            "An empty floor, and the Build page to put things on it.",
            |world| {
                opening::open_then(
                    world,
                    builder::adding::new_scene(),
                    default(),
                    builder::open,
                )
            },
        ),
        MenuItem::button(
            "Open… (Ctrl+O)",
            "glTF, GLB, OBJ, STL or PLY. You can also drop files on the window.",
            |world| dialog::show(world, files::open),
        ),
        MenuItem::field(
            "Or type a path and press Enter",
            "A path, from the folder that Glassbox was started in.",
            open_typed,
        ),
        MenuItem::button(
            "Built-in scene",
            "The scene that Glassbox shows when it is given no file.",
            |world| files::open(world, Vec::new()),
        ),
    ];
    if let Some(previous) = shown.and_then(|shown| shown.previous.clone()) {
        items.push(MenuItem::button(
            "Back to the scene before",
            "Opens it as you left it, with all that you added and moved.",
            move |world| opening::open(world, previous.clone()),
        ));
    }
    items
}

fn example_items(shown: Option<&Shown>) -> Vec<MenuItem> {
    let open_now = shown.and_then(|shown| shown.scene.example.as_deref());
    let items = Example::ALL.iter().map(|example| {
        let is_open = open_now == Some(example.name);
        MenuItem::choice(example.title, example.summary, is_open, |world| {
            opening::open(world, SceneDescription::of_example(example.name));
        })
    });
    items.collect()
}

fn view_items(cameras: &Cameras) -> Vec<MenuItem> {
    let tooltip = "Puts the camera back where it was when the scene opened.";
    let back = MenuItem::button("Reset the view", tooltip, |world| {
        cameras::look_through(world, None);
    });
    let in_files = cameras.in_files.iter().map(|&(node, ref name)| {
        let tooltip = "Looks through this camera of the file, and follows it until you drag.";
        let is_followed = cameras.followed == Some(node);
        MenuItem::choice(name, tooltip, is_followed, move |world| {
            cameras::look_through(world, Some(node));
        })
    });
    let tooltip = "The same scene through one more camera, with stage settings of its own.";
    let second = MenuItem::button("Open a second window", tooltip, second_window::open);
    [back, second].into_iter().chain(in_files).collect()
}

fn animation_items(animations: &Animations) -> Option<Vec<MenuItem>> {
    let clips = Some(&animations.clips).filter(|clips| !clips.is_empty())?;
    let playing = clips.iter().filter(|clip| clip.is_playing).count();
    let mut items = vec![MenuItem::choice(
        "Rest pose",
        "Plays nothing. Pause holds an animation where it is.",
        playing == 0,
        |world| animations::play(world, |_| false),
    )];
    if clips.len() > 1 {
        items.push(MenuItem::choice(
            "All together",
            "For a file with one animation to each object.",
            playing == clips.len(),
            |world| animations::play(world, |_| true),
        ));
    }
    items.extend(clips.iter().enumerate().map(|(number, clip)| {
        let play = move |world: &mut World| animations::play(world, |other| other == number);
        let tooltip = "Plays this one alone, over and over.";
        MenuItem::choice(&clip.name, tooltip, clip.is_playing, play)
    }));
    Some(items)
}
