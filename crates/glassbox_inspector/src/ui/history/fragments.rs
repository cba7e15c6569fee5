//! The table of a pixel's fragments, in the order in which they were drawn.

use super::{State, View, focus, values, words};
use crate::ui::{Inspected, figures, playback, theme, widgets};
use bevy_egui::egui::{
    Align, Button, CursorIcon, Label, Layout, RichText, Sense, Ui, WidgetText, vec2,
};
use egui_extras::{Column, TableBuilder};
use glassbox_probe::{Coverage, Fragment, PixelHistory};

const ROW_HEIGHT: f32 = 18.0;
const GAP: f32 = 6.0;
/// On the button that stops drawing at one fragment's triangle.
pub const DRAW_UP_TO: &str = "⏭";

#[derive(Clone, Copy)]
enum Field {
    Triangle,
    Fate,
    Reason,
    Samples,
    Distance,
    Stored,
    Barycentrics,
    Uv,
    Normal,
    Color,
    MipLevel,
    DrawUpTo,
}

/// How wide a column is.
#[derive(Clone, Copy)]
enum Width {
    Points(f32),
    /// Of what the other columns leave.
    Shares(f32),
}

impl Field {
    fn of(view: View) -> &'static [Self] {
        use Field::*;
        match view {
            View::Values => &[Triangle, Barycentrics, Uv, Normal, Color, MipLevel],
            _ => &[Triangle, Fate, Reason, Samples, Distance, Stored, DrawUpTo],
        }
    }

    /// With its tooltip and its width.
    fn heading(self) -> (&'static str, &'static str, Width) {
        use Width::*;
        match self {
            Self::Triangle => (
                "Triangle",
                "Its entity and its number in that mesh. The first to be drawn is on top.",
                Shares(3.0),
            ),
            Self::Fate => ("Fate", "What became of it at this pixel.", Points(60.0)),
            Self::Reason => ("Why", "The test that decided its fate.", Shares(4.0)),
            Self::Samples => (
                "Samples",
                "A disc for a sample that shows it, a ring for one that it only covers, and a \
                 speck for one that it misses.",
                Points(48.0),
            ),
            Self::Distance => (
                "Distance",
                "From the camera, along the view axis.",
                Points(54.0),
            ),
            Self::Stored => (
                "Stored depth",
                "The number that the depth test compares.",
                Points(100.0),
            ),
            Self::Barycentrics => (
                "Barycentrics",
                "The perspective-correct weights of its corners a, b and c.",
                Points(136.0),
            ),
            Self::Uv => ("UV", "Where its textures are read.", Points(116.0)),
            Self::Normal => (
                "Normal",
                "In the world, before it is made unit length again.",
                Points(130.0),
            ),
            Self::Color => ("Colour", "The mix of its vertex colours.", Points(40.0)),
            Self::MipLevel => (
                "Mip",
                "How many times its texture is halved for this distance.",
                Points(40.0),
            ),
            Self::DrawUpTo => ("", "", Points(18.0)),
        }
    }

    fn cell(self, ui: &mut Ui, inspected: &mut Inspected, fragment: &Fragment) {
        let mono = |text: String| RichText::new(text).monospace().into();
        let text: WidgetText = match self {
            Self::Triangle => return triangle(ui, inspected, fragment),
            Self::Fate => {
                let (fate, color) = words::fate(fragment);
                RichText::new(fate).color(color).into()
            }
            Self::Reason => words::reason(inspected, fragment).into(),
            Self::Samples => return samples(ui, &fragment.samples),
            Self::Distance => mono(figures::entry(fragment.distance)),
            Self::Stored => mono(figures::exact(fragment.stored_depth)),
            Self::Barycentrics => {
                let [a, b, c] = fragment.barycentric.to_array();
                mono(format!("{a:.3} {b:.3} {c:.3}"))
            }
            Self::Uv => mono(format!("{:.3} {:.3}", fragment.uv.x, fragment.uv.y)),
            Self::Normal => {
                let normal = fragment.normal.to_array();
                values::coordinates(ui, &normal, |value| format!("{value:+.2}")).into()
            }
            Self::Color => {
                values::chip(ui, fragment.color, 13.0);
                return;
            }
            Self::MipLevel => mono(values::mip_level(fragment)),
            Self::DrawUpTo => return draw_up_to(ui, inspected, fragment),
        };
        cut_to_fit(ui, text);
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, history: &PixelHistory, state: &mut State) {
    let mut rows: Vec<_> = history.fragments.iter().chain(&history.ties_lost).collect();
    rows.sort_by_key(|fragment| fragment.order);
    let focused = focus(inspected).map(|(_, fragment)| fragment.id);
    let fields = Field::of(state.view);

    ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let widths = widths(fields, ui.available_width());
    let mut table = TableBuilder::new(ui)
        .id_salt(state.view)
        .sense(Sense::click())
        .min_scrolled_height(ROW_HEIGHT)
        .auto_shrink(false)
        .cell_layout(Layout::left_to_right(Align::Center));
    for width in widths {
        table = table.column(Column::exact(width));
    }
    let follow = focused.map(|id| (history.pixel, id));
    if std::mem::replace(&mut state.followed, follow) != follow
        && let Some(place) = rows.iter().position(|row| Some(row.id) == focused)
    {
        table = table.scroll_to_row(place, None);
    }

    let table = table.header(ROW_HEIGHT, |mut header| {
        for (heading, tooltip, _) in fields.iter().map(|field| field.heading()) {
            let (_, cell) = header.col(|ui| cut_to_fit(ui, RichText::new(heading).small().weak()));
            if !tooltip.is_empty() {
                cell.on_hover_text(tooltip);
            }
        }
    });
    table.body(|body| {
        body.rows(ROW_HEIGHT, rows.len(), |mut row| {
            let fragment = rows[row.index()];
            row.set_selected(Some(fragment.id) == focused);
            for field in fields {
                row.col(|ui| field.cell(ui, inspected, fragment));
            }
            let row = row.response().on_hover_cursor(CursorIcon::PointingHand);
            let row = row.on_hover_ui_at_pointer(|ui| values::details(ui, inspected, fragment));
            if row.clicked() {
                inspected.select_triangle(fragment.id);
            }
        });
    });
}

fn widths(fields: &[Field], room: f32) -> Vec<f32> {
    let widths = || fields.iter().map(|field| field.heading().2);
    let (mut left, mut all_shares) = (room - GAP * fields.len() as f32, 0.0);
    for width in widths() {
        match width {
            Width::Points(points) => left -= points,
            Width::Shares(shares) => all_shares += shares,
        }
    }
    let points = widths().map(|width| match width {
        Width::Points(points) => points,
        Width::Shares(shares) => (left * shares / all_shares).max(60.0),
    });
    points.collect()
}

/// The row's tooltip has the whole text.
fn cut_to_fit(ui: &mut Ui, text: impl Into<WidgetText>) {
    ui.add(Label::new(text).truncate().show_tooltip_when_elided(false));
}

/// A long name gives way to the number, which tells the rows of one mesh apart.
fn triangle(ui: &mut Ui, inspected: &Inspected, fragment: &Fragment) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(4.0);
        widgets::note(ui, words::number(fragment.id));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            cut_to_fit(ui, inspected.name(fragment.id.entity));
        });
    });
}

fn samples(ui: &mut Ui, samples: &[Coverage]) {
    ui.spacing_mut().item_spacing.x = 0.0;
    for sample in samples {
        let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
        let (painter, centre) = (ui.painter(), rect.center());
        match (sample.won, sample.covered) {
            (true, _) => painter.circle_filled(centre, 4.0, theme::STRONG),
            (_, true) => painter.circle_stroke(centre, 3.3, (1.0, theme::TEXT)),
            _ => painter.circle_filled(centre, 1.2, theme::MUTED),
        };
    }
}

fn draw_up_to(ui: &mut Ui, inspected: &mut Inspected, fragment: &Fragment) {
    let tooltip = "Stop drawing after this triangle, to see the picture as it was then.";
    let button = ui.add(Button::new(DRAW_UP_TO).frame(false));
    if button.on_hover_text(tooltip).clicked() {
        playback::stop_at(inspected.settings, Some(fragment.order + 1));
    }
}
