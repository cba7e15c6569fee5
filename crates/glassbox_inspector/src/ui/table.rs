//! Rows of numbers that can be clicked.

use super::{figures, theme, widgets};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Response, ScrollArea, Sense, Ui, pos2, vec2,
};

/// Unless the style asks for lower controls than this.
pub const ROW_HEIGHT: f32 = 16.0;
const NAME_WIDTH: f32 = 58.0;
const PADDING: f32 = 4.0;
/// A long table fills the panel, within these numbers of rows.
const FEWEST_ROWS: u32 = 5;
const MOST_ROWS: u32 = 24;

pub type Cell = (String, Color32);

/// Coordinates in the colours of their axes.
pub fn coordinates(values: &[f32]) -> Vec<Cell> {
    let cells = figures::denoised(values).into_iter().zip(theme::AXES);
    let cells = cells.map(|(value, (_, color))| (figures::entry(value), color));
    cells.collect()
}

/// The headings for [`coordinates`].
pub fn axes(count: usize) -> Vec<Cell> {
    let axes = theme::AXES.iter().take(count);
    axes.map(|&(axis, color)| (axis.into(), color)).collect()
}

/// A name on the left, and this many columns of equal width.
#[derive(Clone, Copy)]
pub struct Table {
    pub columns: usize,
}

impl Table {
    /// Runs `rows` with no gaps between them.
    pub fn show(self, ui: &mut Ui, rows: impl FnOnce(&mut Ui, Self)) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows(ui, self);
        });
    }

    /// A row that is only read, such as the headings.
    pub fn plain_row(self, ui: &mut Ui, name: &str, cells: &[Cell]) -> Response {
        self.paint(ui, (name, theme::MUTED), cells, None)
    }

    pub fn row(self, ui: &mut Ui, name: &str, cells: &[Cell], selected: bool) -> Response {
        let row = self.paint(ui, (name, theme::TEXT), cells, Some(selected));
        row.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// The column in which `row` was clicked. The name counts as the first.
    pub fn clicked_column(self, row: &Response) -> Option<usize> {
        let pointer = widgets::clicked_at(row)?;
        let along = pointer.x - row.rect.left() - NAME_WIDTH;
        let column = (along / self.column_width(row.rect.width())) as usize;
        Some(column.min(self.columns.saturating_sub(1)))
    }

    fn column_width(self, row_width: f32) -> f32 {
        (row_width - NAME_WIDTH - PADDING) / self.columns as f32
    }

    fn paint(
        self,
        ui: &mut Ui,
        (name, color): (&str, Color32),
        cells: &[Cell],
        selected: Option<bool>,
    ) -> Response {
        let sense = selected.map_or(Sense::hover(), |_| Sense::click());
        let height = ROW_HEIGHT.min(ui.spacing().interact_size.y);
        let size = vec2(ui.available_width().max(0.0), height);
        let (rect, response) = ui.allocate_exact_size(size, sense);
        let painter = ui.painter();
        match selected {
            Some(true) => _ = painter.rect_filled(rect, 2.0, theme::SELECTED),
            Some(false) if response.hovered() => _ = painter.rect_filled(rect, 2.0, theme::RAISED),
            _ => {}
        }
        let start = rect.left_center() + vec2(PADDING, 0.0);
        let font = FontId::proportional(12.5);
        painter.text(start, Align2::LEFT_CENTER, name, font, color);
        for (column, (text, color)) in cells.iter().enumerate() {
            let along = NAME_WIDTH + (column + 1) as f32 * self.column_width(rect.width());
            let end = pos2(rect.left() + along, start.y);
            let font = FontId::monospace(11.5);
            painter.text(end, Align2::RIGHT_CENTER, text, font, *color);
        }
        response
    }
}

/// Within [`Table::show`]: calls `row` for those of `count` rows that are in view, and scrolls to
/// `selected` when it changes.
pub fn scrolled(
    ui: &mut Ui,
    name: &str,
    count: u32,
    selected: Option<u32>,
    mut row: impl FnMut(&mut Ui, u32),
) {
    let id = ui.make_persistent_id(name);
    let (followed, offset): (Option<u32>, f32) =
        ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let room = (ui.available_height() / ROW_HEIGHT) as u32;
    let height = count.min(room.clamp(FEWEST_ROWS, MOST_ROWS)) as f32 * ROW_HEIGHT;
    let mut area = (ScrollArea::vertical().id_salt(name))
        .min_scrolled_height(height)
        .max_height(height);
    if let Some(selected) = selected.filter(|_| selected != followed) {
        let top = selected as f32 * ROW_HEIGHT;
        // A row that was clicked is in view already, and stays under the pointer.
        if top + ROW_HEIGHT <= offset || top >= offset + height {
            let last = count as f32 * ROW_HEIGHT - height;
            area = area.vertical_scroll_offset((top - height / 2.0).clamp(0.0, last));
        }
    }
    let shown = area.show_rows(ui, ROW_HEIGHT, count as usize, |ui, in_view| {
        in_view.for_each(|index| row(ui, index as u32));
    });
    ui.data_mut(|data| data.insert_temp(id, (selected, shown.state.offset.y)));
}
