//! The tables: a row to each space. A click on a row takes the outside view there.

use crate::ui::{
    Inspected,
    selected_vertex::{SelectedVertex, coordinates},
    table::{self, Table},
    theme,
    widgets::{self, Alternative},
};
use bevy::math::{Vec4, Vec4Swizzles};
use bevy_egui::egui::Ui;
use glassbox_spaces::{Space, to_unreal_axes};
use serde::{Deserialize, Serialize};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
pub enum Sheet {
    #[default]
    Point,
    Normal,
    Unreal,
}

pub const ALL: [Alternative<Sheet>; 3] = [
    (
        Sheet::Point,
        "Point",
        "The vertex's position. With w = 1, a translation moves it.",
    ),
    (
        Sheet::Normal,
        "Normal",
        "The vertex's normal, which is a direction. With w = 0, a translation leaves it alone.",
    ),
    (
        Sheet::Unreal,
        "Unreal",
        "The position in Unreal's left-handed axes: x forward, y right, z up.",
    ),
];

/// Of all three sheets, with their headings and the gaps between them.
const ALL_ROWS: f32 = 16.0;
const POINT_ROWS: f32 = 8.0;
const LEAST_ROW_HEIGHT: f32 = 13.0;

/// All the sheets where there is room, and otherwise the `chosen` one.
pub fn show(ui: &mut Ui, inspected: &mut Inspected, vertex: &SelectedVertex, chosen: &mut Sheet) {
    let has_room = ui.available_height() >= ALL_ROWS * LEAST_ROW_HEIGHT;
    let shown = *chosen;
    let squeezed = ui.available_height() / if has_room { ALL_ROWS } else { POINT_ROWS };
    Table { columns: 4 }.show(ui, |ui, table| {
        ui.spacing_mut().interact_size.y =
            squeezed.floor().clamp(LEAST_ROW_HEIGHT, table::ROW_HEIGHT);
        for (sheet, name, tooltip) in ALL.into_iter().filter(|it| has_room || it.0 == shown) {
            if has_room && sheet != Sheet::Point {
                ui.add_space(6.0);
            }
            let columns = if sheet == Sheet::Unreal { 3 } else { 4 };
            let headings = table.plain_row(ui, name, &table::axes(columns));
            headings.on_hover_text(tooltip);
            let rows = sheet.rows(inspected, vertex);
            let current = sheet.nearest(inspected.inspector.space);
            for (space, values) in &rows {
                let selected = sheet == shown && *space == current;
                let mut cells = table::coordinates(values);
                if *space > Space::Clip && !vertex.trace.inside {
                    cells
                        .iter_mut()
                        .for_each(|(_, color)| *color = theme::MUTED);
                }
                if table.row(ui, space.name(), &cells, selected).clicked() {
                    (*chosen, inspected.inspector.space) = (sheet, *space);
                }
            }
            if rows.is_empty() {
                widgets::note(ui, "This vertex has no normal.");
            }
        }
    });
}

impl Sheet {
    /// The space among its rows that is nearest to `space`.
    pub fn nearest(self, space: Space) -> Space {
        match self {
            Self::Point => space,
            Self::Normal => space.min(Space::View),
            Self::Unreal => space.clamp(Space::World, Space::View),
        }
    }

    fn rows(self, inspected: &Inspected, vertex: &SelectedVertex) -> Vec<(Space, Vec<f32>)> {
        let trace = &vertex.trace;
        match self {
            Self::Point => Space::ALL.map(|it| (it, coordinates(trace, it))).into(),
            Self::Normal => {
                let normal = inspected.chain.zip(vertex.normal);
                let normal = normal.and_then(|(chain, normal)| chain.trace_normal(normal).ok());
                let values = normal
                    .into_iter()
                    .flat_map(|it| [it.model, it.world, it.view]);
                let values = values.map(|direction| direction.to_array().into());
                Space::ALL.into_iter().zip(values).collect()
            }
            Self::Unreal => {
                let turned = |point: Vec4| to_unreal_axes(point.xyz()).to_array().into();
                vec![
                    (Space::World, turned(trace.world)),
                    (Space::View, turned(trace.view)),
                ]
            }
        }
    }
}
