//! The Meshes panel: who draws each visible mesh, and why.

use super::{Inspected, theme, widgets};
use bevy::prelude::Entity;
use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use glassbox_probe::Drawn;
use glassbox_render::LeftToBevy;
use std::fmt::Write;

/// Sorting and searching a large scene is too slow for every frame.
const REFRESH_SECONDS: f64 = 0.25;
const ROW_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub struct State {
    search: String,
    listing: Option<Listing>,
}

impl State {
    /// Drops the rows and keeps the search.
    pub fn clear(&mut self) {
        self.listing = None;
    }
}

struct Listing {
    made_at: f64,
    search: String,
    by_glassbox: usize,
    by_bevy: usize,
    /// Those that match the search, with those left to Bevy first.
    rows: Vec<(Entity, Option<LeftToBevy>)>,
}

impl Listing {
    fn new(drawn: &Drawn, inspected: &Inspected, search: &str, now: f64) -> Self {
        let by_bevy = drawn.by_bevy.iter().map(|&(mesh, why)| (mesh, Some(why)));
        let by_glassbox = drawn.by_glassbox.iter().map(|&mesh| (mesh, None));
        let mut rows: Vec<_> = by_bevy.chain(by_glassbox).collect();
        let needle = search.trim().to_lowercase();
        if !needle.is_empty() {
            let mut text = String::new();
            rows.retain(|&(mesh, why)| {
                text.clear();
                write_name(&mut text, inspected, mesh);
                text.push('\n');
                write_drawer(&mut text, why);
                text.to_lowercase().contains(&needle)
            });
        }
        rows.sort_unstable_by_key(|(mesh, why)| (why.is_none(), mesh.index_u32()));
        Self {
            made_at: now,
            search: search.to_owned(),
            by_glassbox: drawn.by_glassbox.len(),
            by_bevy: drawn.by_bevy.len(),
            rows,
        }
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, list: &mut State) {
    let search = TextEdit::singleline(&mut list.search)
        .hint_text("Search names and reasons")
        .margin(vec2(6.0, 4.0))
        .desired_width(f32::INFINITY);
    ui.add(search);

    let now = ui.input(|input| input.time);
    let fresh = list.listing.as_ref().is_some_and(|listing| {
        listing.search == list.search && (0.0..REFRESH_SECONDS).contains(&(now - listing.made_at))
    });
    if let Some(drawn) = inspected.drawn().filter(|_| !fresh) {
        list.listing = Some(Listing::new(drawn, inspected, &list.search, now));
    }
    let Some(listing) = &list.listing else {
        return widgets::placeholder(ui, "Waiting for a frame.");
    };

    widgets::count(ui, "Drawn by Glassbox", listing.by_glassbox as u64);
    widgets::count(ui, "Left to Bevy", listing.by_bevy as u64);
    ui.separator();
    if listing.by_glassbox + listing.by_bevy == 0 {
        return widgets::placeholder(ui, "This camera sees no mesh.");
    } else if listing.rows.is_empty() {
        return widgets::placeholder(ui, "No mesh matches the search.");
    }
    let rows = ScrollArea::vertical().auto_shrink(false);
    rows.show_rows(ui, ROW_HEIGHT, listing.rows.len(), |ui, in_view| {
        for &(mesh, why) in listing.rows.get(in_view).unwrap_or_default() {
            row(ui, inspected, mesh, why);
        }
    });
}

fn row(ui: &mut Ui, inspected: &Inspected, mesh: Entity, why: Option<LeftToBevy>) {
    let (mut name, mut drawer) = (String::new(), String::new());
    write_name(&mut name, inspected, mesh);
    write_drawer(&mut drawer, why);
    let color = why.map_or(theme::MUTED, |_| theme::NOTICE);
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_height(ROW_HEIGHT);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(name).truncate());
        ui.add(Label::new(RichText::new(drawer).small().color(color)).truncate());
    });
}

fn write_name(text: &mut String, inspected: &Inspected, mesh: Entity) {
    match (inspected.lookup.name_of)(mesh) {
        Some(name) => text.push_str(name),
        None => _ = write!(text, "Entity {mesh}"),
    }
}

fn write_drawer(text: &mut String, why: Option<LeftToBevy>) {
    match why {
        Some(why) => _ = write!(text, "Bevy, because {why}"),
        None => text.push_str("Glassbox"),
    }
}
