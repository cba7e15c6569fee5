//! The dialog that saves a panel as a PNG, and keeps out of the picture.

use super::Focus;
use crate::{
    Stage,
    ui::{Saving, Tab, dock::Dock, files::PathField, widgets},
};
use bevy::math::{URect, Vec2};
use bevy_egui::egui::{Area, ComboBox, Id, Key, Order, Pos2, Sense, Ui};
use std::path::PathBuf;

pub const TOOLTIP: &str = "Writes a panel as it is shown. For a large picture, fill the screen \
    with the panel first.";

/// egui takes a frame or two to drop a window and a tooltip.
const FRAMES_TO_CLEAR: u32 = 3;

/// A part of the window to save.
pub struct Slide {
    /// In physical pixels.
    pub region: URect,
    pub path: PathBuf,
}

pub struct Dialog {
    /// `None` while it is closed.
    panel: Option<Tab>,
    path: PathField,
    /// The dialog hides for this many more frames, and then the picture is taken.
    waiting: Option<(u32, PathBuf)>,
    pub saving: Saving,
}

impl Default for Dialog {
    fn default() -> Self {
        Self {
            panel: None,
            path: PathField::new("panel.png"),
            waiting: None,
            saving: Saving::NotAsked,
        }
    }
}

impl Dialog {
    pub fn open(&mut self, panel: Tab) {
        (self.panel, self.saving) = (Some(panel), Saving::NotAsked);
    }

    pub fn is_open(&self) -> bool {
        self.panel.is_some()
    }

    /// Nothing should float over the panels.
    pub fn is_posing(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        dock: &mut Dock,
        focus: &mut Focus,
        stage: Stage,
    ) -> Option<Slide> {
        let mut panel = self.panel?;
        dock.reveal(panel);
        focus.alone = focus.alone.map(|_| panel);
        if self.waiting.is_some() {
            return self.wait(ui, focus, panel);
        }
        let mut open = true;
        widgets::dialog(ui, "glassbox_inspector_slide", "Save a panel", 340.0)
            .open(&mut open)
            .show(ui.ctx(), |ui| {
                widgets::note(ui, TOOLTIP);
                let menu = ComboBox::from_id_salt("panel").selected_text(panel.title(stage));
                menu.show_ui(ui, |ui| {
                    for tab in Tab::ALL {
                        ui.selectable_value(&mut panel, tab, tab.title(stage));
                    }
                });
                let path = self.path.save_png(ui, &self.saving);
                self.waiting = path.map(|path| (FRAMES_TO_CLEAR, path));
            });
        self.panel = Some(panel).filter(|_| open && !widgets::is_hotkey(ui, Key::Escape));
        None
    }

    fn wait(&mut self, ui: &Ui, focus: &Focus, panel: Tab) -> Option<Slide> {
        // So that nothing under the pointer lights up.
        let screen = ui.ctx().viewport_rect();
        let cover = Area::new(Id::new("glassbox_inspector_cover")).order(Order::Foreground);
        (cover.fixed_pos(screen.min)).show(ui.ctx(), |ui| ui.allocate_rect(screen, Sense::CLICK));

        let (frames, path) = self.waiting.take()?;
        if frames > 0 {
            self.waiting = Some((frames - 1, path));
            return None;
        }
        let Some(rect) = focus.rect_of(panel) else {
            self.saving = Saving::Failed("the panel is not in view".into());
            return None;
        };
        self.saving = Saving::Busy;
        let pixel = |at: Pos2| (Vec2::new(at.x, at.y) * ui.pixels_per_point()).round();
        let [min, max] = [rect.min, rect.max].map(|corner| pixel(corner).as_uvec2());
        let region = URect::from_corners(min, max);
        Some(Slide { region, path })
    }
}
