//! The words that go with the picture: what the space is, and what the colours mean.

use super::{OutsideInput, morph::Morph};
use crate::ui::{theme, widgets::LegendEntry};
use bevy_egui::egui::{Align, Label, Layout, Painter, Rect, RichText, Ui, UiBuilder, vec2};
use glassbox_probe::OutsideLook;
use glassbox_spaces::Space;

pub const HEIGHT: f32 = 18.0;

const STEERING: &str = "Drag the picture to orbit. Right-drag or Shift-drag pans, the wheel zooms, and a double-click resets the view.";

pub fn show(ui: &mut Ui, rect: Rect, space: Space, morph: &Morph, input: &OutsideInput) {
    let text = match space {
        Space::Model if input.selected.is_none() => {
            "Select a mesh to see it alone, in its own space."
        }
        Space::Model => "Model space: the mesh alone, about its own origin.",
        Space::World => "World space: every mesh in its place, and the camera.",
        Space::View => "View space: the eye at the origin, looking down -z.",
        Space::Clip if morph.is_perspective() => {
            "Clip space, as x, y and w: in view where -w ≤ x, y ≤ w."
        }
        Space::Clip => "Clip space: orthographic, so w = 1 and this is the cube.",
        Space::Ndc if morph.is_perspective() && is_pressed_flat(input) => {
            "NDC: a close near plane flattens it all. In Clip, try Fit."
        }
        Space::Ndc if morph.is_perspective() => {
            "NDC: divided by w. The frustum is a box, the rays parallel."
        }
        Space::Ndc => "NDC: dividing by w = 1 changes nothing.",
        Space::Screen => "[0, 1] screen: flat. Depth only decides what is in front.",
        Space::Window => "Window space: stretched over the viewport, in pixels.",
    };
    let layout = Layout::right_to_left(Align::Center);
    ui.scope_builder(UiBuilder::new().max_rect(rect).layout(layout), |ui| {
        ui.label(RichText::new("?").small().color(theme::ACCENT))
            .on_hover_text(STEERING);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(text).small().weak()).truncate());
        });
    });
}

/// Whether what the camera looks at lies in the last tenth of the cube's depth.
fn is_pressed_flat(input: &OutsideInput) -> bool {
    let clip_from_world = input.chain.clip_from_view * input.chain.view_from_world;
    (0.0..0.1).contains(&clip_from_world.project_point3(input.focus.centre).z)
}

/// Paints the look's legend along the top of `picture`. Returns the places that it covers.
pub fn legend(painter: &Painter, picture: Rect, look: OutsideLook) -> Vec<Rect> {
    let inside = picture.shrink(4.0);
    let mut next = inside.min;
    let entries = look.legend().iter().map(|&entry| {
        let entry = LegendEntry::new(painter, entry);
        let size = entry.size() + vec2(2.0, 4.0);
        if next.x > inside.left() && next.x + size.x > inside.right() {
            next = inside.min + vec2(0.0, next.y - inside.top() + size.y);
        }
        let plate = Rect::from_min_size(next, size);
        next.x += size.x;
        painter.rect_filled(plate, 0.0, theme::BACKDROP.gamma_multiply(0.8));
        entry.paint(painter, plate.min + vec2(4.0, 2.0));
        plate
    });
    entries.collect()
}
