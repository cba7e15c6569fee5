//! The Vertex journey panel: the selected vertex in every space, and the step into one of them.

mod sheets;
mod step;
#[cfg(test)]
mod tests;

use super::{
    Inspected, inputs,
    selected_vertex::{CORNERS, SelectedVertex},
    widgets,
};
use bevy_egui::egui::{
    Align, Label, Layout, Rect, RichText, ScrollArea, TextStyle, Ui, UiBuilder, vec2,
};
pub use sheets::Sheet;
pub use step::divide;

/// In a narrower panel the step goes under the tables.
const TWO_COLUMNS: f32 = 520.0;
/// From this width on, a step's inputs stand beside its arithmetic.
const THREE_COLUMNS: f32 = 880.0;
const WIDEST_TABLE: f32 = 290.0;
const WIDEST_ARITHMETIC: f32 = 420.0;
const GUTTER: f32 = 12.0;

#[derive(Default)]
pub struct State {
    pub(super) sheet: Sheet,
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let Some(vertex) = inspected.vertex() else {
        return widgets::placeholder(ui, inspected.why_untraced());
    };
    let style = ui.style_mut();
    style.spacing.item_spacing.y = 2.0;
    style.spacing.interact_size.y = 18.0;
    style.spacing.button_padding = vec2(6.0, 1.0);
    for text in [TextStyle::Body, TextStyle::Button] {
        style
            .text_styles
            .entry(text)
            .and_modify(|it| it.size = 13.0);
    }

    header(ui, inspected, &vertex, &mut state.sheet);
    ui.add_space(2.0);
    let room = ui.available_rect_before_wrap();
    let whole_step = |ui: &mut Ui, inspected: &mut Inspected, sheet| {
        step::arithmetic(ui, inspected, &vertex, sheet);
        step::inputs(ui, inspected, &vertex, sheet);
    };
    if room.width() < TWO_COLUMNS {
        sheets::show(ui, inspected, &vertex, &mut state.sheet);
        ui.add_space(4.0);
        return whole_step(ui, inspected, state.sheet);
    }
    let (table, rest) = split(room, (0.45 * room.width()).min(WIDEST_TABLE));
    ui.scope_builder(UiBuilder::new().max_rect(table), |ui| {
        sheets::show(ui, inspected, &vertex, &mut state.sheet);
    });
    let sheet = state.sheet;
    if room.width() < THREE_COLUMNS {
        return scrolled(ui, rest, |ui| whole_step(ui, inspected, sheet));
    }
    let (arithmetic, inputs) = split(rest, (0.52 * rest.width()).min(WIDEST_ARITHMETIC));
    ui.scope_builder(UiBuilder::new().max_rect(arithmetic), |ui| {
        step::arithmetic(ui, inspected, &vertex, sheet);
    });
    scrolled(ui, inputs, |ui| step::inputs(ui, inspected, &vertex, sheet));
}

/// A column of this width, and what is left beside it.
fn split(room: Rect, width: f32) -> (Rect, Rect) {
    let middle = room.left() + width;
    (room.with_max_x(middle), room.with_min_x(middle + GUTTER))
}

fn scrolled(ui: &mut Ui, column: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
        let area = ScrollArea::vertical().auto_shrink([false, true]);
        area.show(ui, contents);
    });
}

fn header(ui: &mut Ui, inspected: &mut Inspected, vertex: &SelectedVertex, sheet: &mut Sheet) {
    let Some(selection) = inspected.inspector.selection else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        let tooltip = "Follow this corner of the selected triangle.";
        let corners = [0, 1, 2].map(|corner| (corner, CORNERS[corner], tooltip));
        if let Some(corner) = widgets::segments(ui, selection.corner, &corners) {
            inspected.select_corner(selection.triangle, corner);
        }
        *sheet = widgets::segments(ui, *sheet, &sheets::ALL).unwrap_or(*sheet);
        inputs::convention(ui, inspected.settings);

        let title = format!(
            "Vertex {} of {}",
            vertex.index,
            inspected.name(selection.entity)
        );
        let size = vec2(ui.available_size_before_wrap().x.max(80.0), 18.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(title).strong()).truncate());
        });
    });
}
