//! A part of a narrow panel that can move to a window of its own.

use super::widgets;
use bevy_egui::egui::{Button, Id, ScrollArea, Ui, Window, vec2};

/// In the panel.
const TALLEST: f32 = 600.0;

#[derive(Default)]
pub struct Enlarge {
    open: bool,
}

impl Enlarge {
    pub fn button(&mut self, ui: &mut Ui) {
        let button = ui.add(Button::new("Enlarge").selected(self.open));
        let button = button.on_hover_text("Show this in a window that you can move and resize.");
        self.open ^= button.clicked();
    }

    /// Gives `contents` the height that it may fill: at least `height` in the panel.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        title: &str,
        height: f32,
        contents: impl FnOnce(&mut Ui, f32),
    ) {
        if !self.open {
            let room = ui.available_height().min(TALLEST);
            ui.scope(|ui| contents(ui, height.max(room)));
            return;
        }
        widgets::note(ui, "This is in its own window.");
        // At first it leaves the strip and the Camera panel in view.
        let screen = ui.ctx().content_rect();
        Window::new(title)
            .id(Id::new(("glassbox_inspector_enlarged", title)))
            .open(&mut self.open)
            .collapsible(false)
            .default_pos(screen.lerp_inside(vec2(0.005, 0.29)))
            .default_size(screen.size() * vec2(0.41, 0.66))
            .show(ui.ctx(), |ui| {
                // Without it, contents a little taller than they are told would grow for ever.
                let height = ui.available_height();
                ScrollArea::vertical().show(ui, |ui| contents(ui, height));
            });
    }
}
