//! Presenter mode, one panel filling the screen, and their keys.

mod focus;
mod repaint;
mod slide;

pub use focus::Focus;
pub(super) use focus::show_alone;
pub use repaint::repaint;
pub use slide::Slide;

use super::{Tab, dock::Dock, widgets};
use crate::{Inspector, Stage};
use bevy_egui::egui::{Button, Context, Key, Ui, Vec2, vec2};
use focus::Request;

/// The window is zoomed until it is this many points wide or high.
const ROOM: Vec2 = vec2(960.0, 540.0);
const LEAST_ZOOM: f32 = 1.2;

#[derive(Default)]
pub struct Presenter {
    /// The context that is zoomed, and the zoom that it had.
    zoomed: Option<(Context, f32)>,
    pub focus: Focus,
    pub slides: slide::Dialog,
}

impl Presenter {
    /// Enlarges everything to suit the window, from the next frame on.
    pub fn zoom(&mut self, ctx: &Context, is_presenting: bool) {
        if !is_presenting || self.zoomed.as_ref().is_some_and(|(old, _)| old != ctx) {
            self.give_zoom_back();
        }
        if is_presenting {
            (self.zoomed).get_or_insert_with(|| (ctx.clone(), ctx.zoom_factor()));
            let window = ctx.viewport_rect().size() * ctx.zoom_factor();
            // In steps: each new size adds its glyphs to the font atlas.
            let zoom = ((window / ROOM).min_elem() * 12.0).round() / 12.0;
            ctx.set_zoom_factor(zoom.max(LEAST_ZOOM));
        }
    }

    /// The context may be the app's own.
    pub fn give_zoom_back(&mut self) {
        if let Some((ctx, zoom)) = self.zoomed.take() {
            ctx.set_zoom_factor(zoom);
        }
    }

    /// After the dock has been shown.
    pub fn show(&mut self, ui: &Ui, dock: &mut Dock, stage: Stage) -> Option<Slide> {
        let focus = &mut self.focus;
        let pointed = focus.pointed(ui);
        let by_key =
            |key, request: fn(_) -> _| widgets::is_hotkey(ui, key).then(|| request(pointed));
        let request = (focus.request.take())
            .or_else(|| by_key(Key::F6, Request::Fill))
            .or_else(|| by_key(Key::F7, Request::Save));
        match request {
            Some(Request::Fill(tab)) => focus.alone = focus.alone.xor(Some(tab)),
            Some(Request::Save(tab)) => self.slides.open(tab),
            None => {}
        }
        if !self.slides.is_open() && widgets::is_hotkey(ui, Key::Escape) {
            focus.alone = None;
        }
        self.slides.show(ui, dock, focus, stage)
    }
}

/// F5, and the keys that step through the stages while there is no tour to step through.
pub fn keys(ui: &Ui, inspector: &mut Inspector, has_tour: bool) {
    inspector.presenting ^= widgets::is_hotkey(ui, Key::F5);
    if inspector.presenting && !has_tour {
        let place = widgets::turn_pages(ui, inspector.stage as usize, Stage::ALL.len());
        inspector.stage = Stage::ALL[place];
    }
}

pub fn menu(ui: &mut Ui, inspector: &mut Inspector, focus: &mut Focus) {
    let menu = ui.menu_button("Presenter", |ui| {
        ui.set_min_width(230.0);
        let mode = Button::selectable(inspector.presenting, "Presenter mode").shortcut_text("F5");
        let tooltip = "Large text, thick lines and a light theme. Page Up and Page Down step \
            through the tour, or else through the stages.";
        inspector.presenting ^= ui.add(mode).on_hover_text(tooltip).clicked();

        let save = ui.add(Button::new("Save a panel as a PNG…").shortcut_text("F7"));
        if save.on_hover_text(slide::TOOLTIP).clicked() {
            (focus.request, inspector.page) = (Some(Request::Save(Tab::Camera)), None);
        }
        widgets::section(ui, "Fill the screen with (F6)");
        for tab in Tab::ALL {
            let tooltip = "Or point at a panel and press F6. Esc brings the others back.";
            let button = ui.button(tab.title(inspector.stage));
            if button.on_hover_text(tooltip).clicked() {
                (focus.alone, inspector.page) = (Some(tab), None);
            }
        }
    });
    (menu.response).on_hover_text("For a projector, and for slides.");
}

#[cfg(test)]
mod tests;
