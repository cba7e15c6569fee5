//! The Compare panel: one paused frame as Glassbox draws it and as Bevy does.

mod layers;

use super::{Comparing, Inspected, figures, pictures, tag, theme, widgets};
use crate::comparison::{Comparison, TOLERANCE};
use bevy::math::{self, UVec2, Vec2};
use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, Label, Layout, Rect, Response, RichText, Sense, Stroke, Ui,
    pos2, vec2,
};
use layers::{DIFFERENCES, Layer, View};
use std::sync::Arc;

/// The closest zoom shows this many rows.
const FEWEST_ROWS: f32 = 8.0;

pub struct State {
    shows_difference: bool,
    /// The share of the width that shows Glassbox's picture.
    wipe: f32,
    /// The part that is shown, with the whole picture from 0 to 1.
    region: math::Rect,
    hovered: Option<UVec2>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            shows_difference: false,
            wipe: 0.5,
            region: math::Rect::new(0.0, 0.0, 1.0, 1.0),
            hovered: None,
        }
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let Comparing::Done(comparison) = &inspected.readings.comparing else {
        return introduction(ui, inspected);
    };
    ui.horizontal(|ui| {
        let views = [
            (false, "Wipe", "Drag the line. Scroll to zoom, drag to pan."),
            (true, "Difference", "The largest difference in each pixel."),
        ];
        if let Some(view) = widgets::segments(ui, state.shows_difference, &views) {
            state.shows_difference = view;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            take_button(ui, inspected, "Take again");
        });
    });
    summary(ui, comparison);
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        let readout = RichText::new(readout(comparison, state.hovered)).small();
        ui.add(Label::new(readout.weak()).truncate());
        if state.shows_difference {
            widgets::legend(ui, &DIFFERENCES.map(|(_, color, words)| (color, words)));
        }
        let rect = pictures::letterbox(ui.available_rect_before_wrap(), comparison.size());
        let response = ui.interact(rect, ui.id().with("picture"), Sense::click_and_drag());
        state.navigate(ui, &response, comparison.size());
        if let Some(pixel) = state.hovered.filter(|_| response.clicked()) {
            inspected.select_pixel(pixel);
        }
        state.paint(ui, rect, comparison);
    });
}

fn introduction(ui: &mut Ui, inspected: &mut Inspected) {
    ui.add_space(8.0);
    ui.label(
        "This pauses the scene, and draws it once with Glassbox and once with Bevy's own renderer. \
         With the default settings the two should match, so what differs is what your changes do.",
    );
    match inspected.readings.comparing {
        Comparing::Busy => {
            ui.horizontal(|ui| {
                ui.spinner();
                widgets::note(ui, "Drawing both pictures…");
            });
        }
        Comparing::Failed(why) => {
            take_button(ui, inspected, "Try again");
            widgets::error(ui, why);
        }
        _ => take_button(ui, inspected, "Pause and compare"),
    }
}

fn take_button(ui: &mut Ui, inspected: &mut Inspected, text: &str) {
    let tooltip = "Pauses the scene and takes both pictures. They do not follow later changes.";
    inspected.requests.compare |= ui.button(text).on_hover_text(tooltip).clicked();
}

fn summary(ui: &mut Ui, comparison: &Comparison) {
    let share = 100.0 * comparison.differing as f64 / comparison.difference.len() as f64;
    ui.label(match (comparison.differing, comparison.largest) {
        (_, 0) => "The two pictures are identical.".to_owned(),
        (0, largest) => format!("No pixel differs by more than {largest} of 255."),
        (differing, _) => format!(
            "Off by more than {TOLERANCE} of 255: {} of the pixels ({share:.2}%).",
            figures::thousands(differing)
        ),
    });
}

fn readout(comparison: &Comparison, pixel: Option<UVec2>) -> String {
    let Some(UVec2 { x, y }) = pixel.filter(|at| at.cmplt(comparison.size()).all()) else {
        return "Scroll to zoom. Click a pixel to select it.".to_owned();
    };
    let [ours, theirs] = [&comparison.glassbox, &comparison.bevy].map(|picture| {
        let [r, g, b, _] = picture[(x, y)].0;
        format!("{r} {g} {b}")
    });
    format!("({x}, {y})    Glassbox {ours}    Bevy {theirs}")
}

impl State {
    fn navigate(&mut self, ui: &Ui, picture: &Response, size: UVec2) {
        let mut extent = self.region.size();
        let dragged = picture.drag_delta() / picture.rect.size();
        let mut corner = self.region.min - Vec2::new(dragged.x, dragged.y) * extent;
        self.hovered = picture.hover_pos().map(|pointer| {
            let share = pictures::share_of(picture.rect, pointer);
            let under = corner + share * extent;
            let zoom = ui.input(|it| it.zoom_delta() * (0.003 * it.smooth_scroll_delta.y).exp());
            let least = (FEWEST_ROWS / size.y as f32).min(1.0);
            extent = Vec2::splat((extent.x / zoom).clamp(least, 1.0));
            if zoom != 1.0 {
                corner = under - share * extent;
            }
            (under * size.as_vec2()).as_uvec2().min(size - 1)
        });
        if corner.is_finite() && (corner != self.region.min || extent != self.region.size()) {
            let corner = corner.clamp(Vec2::ZERO, (1.0 - extent).max(Vec2::ZERO));
            self.region = math::Rect::from_corners(corner, corner + extent);
        }
    }

    fn paint(&mut self, ui: &Ui, rect: Rect, comparison: &Arc<Comparison>) {
        let Some((rect, cells)) = pictures::on_pixel_grid(ui, rect) else {
            return;
        };
        // egui refuses to load a larger texture.
        let cells = cells.min(UVec2::splat(ui.input(|it| it.max_texture_side) as u32));
        let size = comparison.size().as_vec2();
        let region = math::Rect::from_corners(self.region.min * size, self.region.max * size);
        let draw = |layer, within: Rect| {
            let view = View {
                layer,
                region,
                cells,
            };
            let texture = layers::texture(ui, comparison, view);
            (ui.painter_at(within)).image(texture.id(), rect, pictures::WHOLE, Color32::WHITE);
        };
        if self.shows_difference {
            return draw(Layer::Difference, rect);
        }

        let (left, right) = rect.split_left_right_at_fraction(self.wipe);
        draw(Layer::Glassbox, left);
        draw(Layer::Bevy, right);
        tag::in_corner(&ui.painter_at(left), left, Align2::LEFT_TOP, "Glassbox");
        tag::in_corner(&ui.painter_at(right), right, Align2::RIGHT_TOP, "Bevy");
        let middle = pos2(left.right(), rect.center().y);
        let dark = Stroke::new(1.5, theme::BACKDROP);
        (ui.painter()).vline(middle.x, rect.y_range(), Stroke::new(1.5, theme::STRONG));
        ui.painter().circle(middle, 6.0, theme::STRONG, dark);

        let handle = Rect::from_center_size(middle, vec2(16.0, rect.height()));
        let handle = ui.interact(handle, ui.id().with("wipe"), Sense::drag());
        let handle = handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        if let Some(pointer) = handle.interact_pointer_pos() {
            self.wipe = pictures::share_of(rect, pointer).x.clamp(0.0, 1.0);
        }
    }
}
