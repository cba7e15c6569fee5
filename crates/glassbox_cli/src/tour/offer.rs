//! Offers the built-in tour, until the user has answered once.

use std::{env, fs, path::PathBuf};

use bevy::prelude::*;
use bevy_glassbox::inspector::Guide;

const OFFER: &str = "New to graphics, or to Glassbox? Follow eight points all the way to a lit \
    pixel, in about twenty short steps.";

/// An empty file, which exists once the offer has been answered.
#[derive(Resource)]
struct Marker(PathBuf);

pub fn offer_on_first_start(world: &mut World) {
    offer(
        world,
        state_folder().map(|it| it.join("glassbox/tour-offered")),
    );
}

pub(super) fn offer(world: &mut World, marker: Option<PathBuf>) {
    if !marker.as_ref().is_some_and(|marker| marker.exists()) {
        world.resource_mut::<Guide>().offer = Some(OFFER.into());
    }
    if let Some(marker) = marker {
        world.insert_resource(Marker(marker));
    }
}

pub fn withdraw(world: &mut World) {
    world.resource_mut::<Guide>().offer = None;
    if let Some(Marker(file)) = world.get_resource() {
        // If it cannot be written, the offer is only made again.
        _ = fs::create_dir_all(file.parent().unwrap_or(file)).and_then(|()| fs::write(file, ""));
    }
}

fn state_folder() -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"].map(env::var_os);
    let mut named = named.into_iter().flatten().map(PathBuf::from);
    (named.find(|folder| folder.is_absolute()))
        .or_else(|| Some(env::home_dir()?.join(".local/state")))
}
