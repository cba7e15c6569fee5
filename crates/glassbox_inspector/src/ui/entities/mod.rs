//! The Entities panel: the problems first, then who draws each mesh, each with its verdict.

mod rows;

use super::{Inspected, figures, theme, verdict, widgets};
use bevy::prelude::{Entity, default};
use bevy_egui::egui::{
    Button, Color32, Rect, RichText, ScrollArea, Sense, TextEdit, TextStyle, TextWrapMode, Ui,
    UiBuilder, WidgetText, text::LayoutJob, vec2,
};
use rows::Row;

/// Listing a large scene is too slow for every frame.
const REFRESH_SECONDS: f64 = 0.5;
const ROW_HEIGHT: f32 = 20.0;
const PADDING: f32 = 4.0;

#[derive(Default)]
pub struct State {
    search: String,
    listing: Option<Listing>,
    /// The selected entity, once the list has scrolled to it.
    revealed: Option<Entity>,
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
    rows: Vec<Row>,
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let search = TextEdit::singleline(&mut state.search)
        .hint_text("Search")
        .margin(vec2(6.0, 4.0))
        .desired_width(f32::INFINITY);
    ui.add(search).on_hover_text(
        "Finds meshes by name, by why they are not seen, or by why Bevy draws them.",
    );

    let now = ui.input(|input| input.time);
    let fresh = state.listing.as_ref().is_some_and(|listing| {
        listing.search == state.search && (0.0..REFRESH_SECONDS).contains(&(now - listing.made_at))
    });
    // A camera with no picture lists nothing, and its verdicts say why.
    let has_no_picture = inspected.readings.inactive || inspected.readings.size.min_element() == 0;
    let nothing = has_no_picture.then(default);
    if !fresh && let Some(drawn) = nothing.as_ref().or_else(|| inspected.drawn()) {
        state.listing = Some(Listing {
            made_at: now,
            search: state.search.clone(),
            rows: rows::rows(drawn, inspected, &state.search),
        });
    }
    match &state.listing {
        Some(listing) if !listing.rows.is_empty() => {
            list(ui, inspected, &listing.rows, &mut state.revealed);
        }
        _ if inspected.readings.inactive => widgets::placeholder(ui, "The camera is not active."),
        None => widgets::placeholder(ui, "Waiting for a frame."),
        Some(listing) if listing.search.trim().is_empty() => {
            widgets::placeholder(ui, "This camera has no mesh to draw.");
        }
        Some(_) => widgets::placeholder(ui, "No mesh matches."),
    }
}

fn list(ui: &mut Ui, inspected: &mut Inspected, rows: &[Row], revealed: &mut Option<Entity>) {
    let selected = inspected.inspector.selection.map(|it| it.entity);
    let newly_selected = selected.filter(|_| std::mem::replace(revealed, selected) != selected);
    let scroll = ScrollArea::vertical().auto_shrink(false);
    scroll.show_viewport(ui, |ui, in_view| {
        let (corner, size) = (ui.max_rect().min, vec2(ui.available_width(), ROW_HEIGHT));
        let rect = |place| Rect::from_min_size(corner + vec2(0.0, place as f32 * ROW_HEIGHT), size);
        ui.set_height(rows.len() as f32 * ROW_HEIGHT);
        if let Some(mesh) = newly_selected
            && let Some(place) = rows.iter().position(|row| *row == Row::Mesh(mesh))
        {
            ui.scroll_to_rect(rect(place), None);
        }
        let first = ((in_view.top() / ROW_HEIGHT) as usize).saturating_sub(1);
        let end = (in_view.bottom() / ROW_HEIGHT).ceil() as usize;
        for (place, row) in rows.iter().enumerate().take(end).skip(first) {
            show_row(ui, inspected, *row, rect(place));
        }
    });
}

fn show_row(ui: &mut Ui, inspected: &mut Inspected, row: Row, rect: Rect) {
    match row {
        Row::Problems(count) => {
            let (text, color) = match count {
                0 => ("No problems".to_owned(), theme::MUTED),
                _ => (
                    format!("Problems: {}", figures::thousands(count as u64)),
                    theme::ERROR,
                ),
            };
            let tooltip = "Meshes that a likely mistake keeps from being seen. Being off screen, \
                           hidden or behind something is only a state.";
            small_text(ui, rect, text, color, tooltip);
        }
        Row::Cause(cause) => {
            let tooltip = format!(
                "The {} stage loses these. Click one to go there.",
                cause.stage()
            );
            small_text(ui, rect, format!("{cause}:"), theme::ERROR, &tooltip);
        }
        Row::Heading(title, count) => {
            let text = format!("{title}: {}", figures::thousands(count as u64));
            small_text(
                ui,
                rect,
                text,
                theme::MUTED,
                "Mesh entities. Each ends with the pixels that it shows in, or why it shows in none.",
            );
        }
        Row::Reason(why) => {
            let rect = rect.with_max_y(rect.bottom() + ROW_HEIGHT);
            let tooltip = format!(
                "Bevy's own passes draw each of these, because {why}. It is still in the picture, \
                 but the stages' settings do not reach it."
            );
            small_text(ui, rect, format!("Because {why}:"), theme::NOTICE, &tooltip);
        }
        Row::Blank => {}
        Row::Mesh(mesh) => mesh_row(ui, inspected, mesh, rect),
    }
}

fn mesh_row(ui: &mut Ui, inspected: &mut Inspected, mesh: Entity, rect: Rect) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(mesh));
    ui.spacing_mut().button_padding = vec2(PADDING, 0.0);
    ui.spacing_mut().icon_spacing = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;

    let name = inspected.name(mesh);
    let selected = (inspected.inspector.selection).is_some_and(|it| it.entity == mesh);
    let verdict = inspected.readings.verdict(mesh);
    let mut label = RichText::new(&name).size(13.0);
    if verdict.is_some_and(|it| !it.is_visible()) && !selected {
        label = label.color(theme::MUTED);
    }
    let width = |text: &RichText| {
        let extend = Some(TextWrapMode::Extend);
        let text = WidgetText::from(text.clone());
        let text = text.into_galley(&ui, extend, f32::INFINITY, TextStyle::Button);
        text.size().x
    };
    // Only a problem's mark may cut the name. The tooltip has what is left out.
    let room = rect.width() - 3.0 * PADDING - width(&label);
    let has_problem = verdict.is_some_and(|it| it.problem().is_some());
    let badge = (verdict.map(verdict::badge)).filter(|it| has_problem || width(it) <= room);
    let button = Button::selectable(selected, label).right_text(badge.unwrap_or_default());
    let response = ui.add(button.truncate().min_size(rect.size()));
    let response = response.on_hover_ui(|ui| {
        ui.strong(format!("{name} ({mesh})"));
        if let Some(verdict) = verdict {
            verdict::tooltip(ui, verdict);
        }
    });
    if response.clicked() {
        verdict::select(inspected, mesh);
    }
}

/// As many lines of `text` as `rect` has rows.
fn small_text(ui: &Ui, rect: Rect, text: String, color: Color32, tooltip: &str) {
    let font = TextStyle::Small.resolve(ui.style());
    let mut job = LayoutJob::simple(text, font, color, rect.width());
    job.wrap.max_rows = (rect.height() / ROW_HEIGHT).round() as usize;
    let galley = ui.painter().layout_job(job);
    let corner = rect.left_center() - vec2(0.0, galley.size().y / 2.0);
    let id = ui.id().with(galley.text());
    ui.painter().galley(corner, galley, color);
    (ui.interact(rect, id, Sense::hover())).on_hover_text(tooltip);
}
