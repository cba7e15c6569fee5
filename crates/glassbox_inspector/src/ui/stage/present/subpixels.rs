//! The finished picture under a magnifying glass: a red, a green and a blue lamp to each pixel.

use crate::ui::{Content, Inspected, Slot, enlarge::Enlarge, history, readout, widgets};
use bevy::math::{self, UVec2, Vec2};
use bevy_egui::egui::{
    Color32, Mesh, Rect, Sense, Slider, StrokeKind, Ui, emath::GuiRounding, pos2, vec2,
};
use glassbox_probe::Look;

const HEIGHT: f32 = 110.0;
/// What a window keeps under the picture.
const FOOT: f32 = 90.0;
const SLOT: Slot = Slot::Named("subpixels");
const LAMPS: [Color32; 3] = [Color32::RED, Color32::GREEN, Color32::BLUE];

pub struct State {
    /// The width of a lamp, in physical pixels. Whole, or the lamps would be uneven.
    lamp: u32,
    enlarge: Enlarge,
}

impl Default for State {
    fn default() -> Self {
        Self {
            lamp: 6,
            enlarge: Enlarge::default(),
        }
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let State { lamp, enlarge } = state;
    ui.horizontal(|ui| {
        enlarge.button(ui);
        ui.spacing_mut().slider_width = (ui.available_width() - 56.0).clamp(40.0, 220.0);
        let mut zoom = 3 * *lamp;
        let slider = Slider::new(&mut zoom, 3..=60).step_by(3.0).suffix("×");
        let tooltip = "The magnification. At the least, the lamps melt into colours again.";
        ui.add(slider).on_hover_text(tooltip);
        *lamp = (zoom / 3).max(1);
    });
    enlarge.show(ui, "Sub-pixels", HEIGHT + FOOT, |ui, height| {
        glass(ui, inspected, *lamp, (height - FOOT).max(HEIGHT));
        match inspected.history() {
            Some(history) => {
                let [r, g, b, _] = readout::Displayed::of(history.presented).bytes();
                widgets::reading(ui, "The marked pixel", format!("R {r}  G {g}  B {b}"));
            }
            None => widgets::note(ui, history::why_empty(inspected)),
        }
        let lesson = "Most displays make each pixel of a red, a green and a blue lamp. There is no \
            yellow or white one: the eye adds them up.";
        widgets::note(ui, lesson);
    });
}

/// As many `cells` as the picture has, around `centre` as far as its edges allow.
fn region(picture: UVec2, centre: UVec2, cells: UVec2) -> math::URect {
    let cells = cells.min(picture);
    let min = centre.saturating_sub(cells / 2).min(picture - cells);
    math::URect::from_corners(min, min + cells)
}

fn glass(ui: &mut Ui, inspected: &mut Inspected, lamp: u32, height: f32) {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 0.0, Color32::BLACK);

    let (picture, selected) = (inspected.readings.size, inspected.inspector.pixel);
    let side = 3.0 * lamp as f32 / ui.pixels_per_point();
    // Odd, so that one pixel is in the middle.
    let cells = (Vec2::new(room.width(), room.height()) / side)
        .ceil()
        .as_uvec2()
        | UVec2::ONE;
    let region = region(picture, selected.unwrap_or(picture / 2), cells);
    if region.is_empty() {
        return;
    }
    let cells = region.size().as_vec2();
    let corner = room.center() - side * vec2(cells.x, cells.y) / 2.0;
    let corner = corner.round_to_pixels(ui.pixels_per_point());
    let cell = |at: Vec2| Rect::from_min_size(corner + side * vec2(at.x, at.y), vec2(side, side));

    let content = Content::Look(Look::Presented, Some(region.as_rect()));
    inspected.pictures.ask(SLOT, content, region.size());
    if let Some(&texture) = inspected.pictures.ready.get(&SLOT) {
        let gap = (lamp / 4) as f32 / ui.pixels_per_point();
        let mut mesh = Mesh::with_texture(texture);
        for index in 0..region.size().element_product() {
            let at = UVec2::new(index % region.width(), index / region.width()).as_vec2();
            let texel = (at + 0.5) / cells;
            let texel = Rect::from_pos(pos2(texel.x, texel.y));
            let first = Rect::from_min_size(cell(at).min, vec2(side / 3.0 - gap, side - 2.0 * gap));
            // Multiplying by a pure colour leaves one channel.
            for (place, color) in LAMPS.into_iter().enumerate() {
                let lamp = first.translate(vec2(place as f32 * side / 3.0, 0.0));
                mesh.add_rect_with_uv(lamp, texel, color);
            }
        }
        painter.add(mesh);
    }

    if let Some(pixel) = selected {
        let marked = cell(pixel.as_vec2() - region.min.as_vec2());
        painter.rect_stroke(marked, 0.0, (1.5, Color32::WHITE), StrokeKind::Outside);
    }
    if let Some(pointer) = widgets::clicked_at(&response) {
        let at = (pointer - corner) / side;
        let pixel = region.min + Vec2::new(at.x, at.y).as_uvec2();
        inspected.select_pixel(pixel.min(region.max - 1));
    }
}
