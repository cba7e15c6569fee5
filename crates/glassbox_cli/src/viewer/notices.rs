//! What the viewer tells the user. Each notice takes the place of the last.

use bevy::prelude::*;
use bevy_glassbox::{
    inspector::{AppMenus, Notice},
    prelude::*,
};

use crate::messages;

/// The rest are on standard error.
const MOST_REMARKS: usize = 5;

pub fn busy(world: &mut World, text: String) {
    world.resource_mut::<AppMenus>().notice = Some(Notice::Busy(text));
}

/// With none, takes down the last notice.
pub fn remarks(world: &mut World, mut remarks: Vec<String>) {
    let more = remarks.len().saturating_sub(MOST_REMARKS);
    if more > 0 {
        remarks.truncate(MOST_REMARKS);
        remarks.push(format!("And {more} more."));
    }
    let remarks = Some(remarks.join("\n")).filter(|text| !text.is_empty());
    world.resource_mut::<AppMenus>().notice = remarks.map(Notice::Warning);
}

pub fn cannot_open(world: &mut World, cause: &anyhow::Error) {
    messages::report(cause);
    error(world, format!("Cannot open {cause:#}"));
}

/// Opens the inspector, which is where notices are shown.
pub fn error(world: &mut World, text: String) {
    world.resource_mut::<AppMenus>().notice = Some(Notice::Error(text));
    world.resource_mut::<Inspector>().open = true;
}
