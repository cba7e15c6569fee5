//! The edge functions, with the selected pixel's numbers.

use crate::ui::{
    Inspected,
    figures::entry,
    history,
    loupe::coverage::{self, EDGES, Tested},
    selected_vertex::CORNERS,
    table::Table,
    theme, widgets,
};
use bevy_egui::egui::Ui;
use glassbox_probe::Shape;

pub fn formula(ui: &mut Ui, inspected: &Inspected) {
    let all = history::focus(inspected).map(|(history, fragment)| Tested::all(history, fragment));
    let text = match all.as_deref().and_then(Tested::most_telling) {
        Some(tested) => filled_in(tested),
        // As many lines as with numbers, so that the controls stay where they are.
        None => "ab = (b - a) × (p - a)\ninside if ab, bc, ca > 0".to_owned(),
    };
    widgets::formula(ui, &text);
}

fn filled_in(tested: Tested) -> String {
    match tested.shape {
        Shape::Triangle { corners, .. } => {
            let edge = tested.deciding_edge();
            let [from, to] = coverage::ends(corners, edge);
            let (along, out) = (corners[to] - corners[from], tested.position - corners[from]);
            let (name, from, to) = (EDGES[edge].0, CORNERS[from], CORNERS[to]);
            let value = entry(tested.coverage.edges[edge]);
            format!(
                "{name} = ({to} - {from}) × (p - {from}) = {value}\n\
                 ({:.1}, {:.1}) × ({:.1}, {:.1})",
                along.x, along.y, out.x, out.y
            )
        }
        Shape::Stroke {
            start, end, radius, ..
        } => {
            let distance = entry(coverage::distance_to_segment(tested.position, start, end));
            format!("inside if distance < radius\ndistance {distance}, radius {radius}")
        }
    }
}

/// A row for each sample.
pub fn table(ui: &mut Ui, inspected: &Inspected) {
    let Some((history, fragment)) = history::focus(inspected) else {
        return widgets::note(ui, history::why_empty(inspected));
    };
    ui.label(history::words::triangle_name(inspected, fragment.id));
    let all = Tested::all(history, fragment);
    let Some(telling) = Tested::most_telling(&all) else {
        return widgets::note(ui, "Clipping left nothing of it here.");
    };
    if let Shape::Triangle { .. } = telling.shape {
        Table { columns: 4 }.show(ui, |ui, table| {
            let mut headings = EDGES.map(|(name, color)| (name.into(), color)).to_vec();
            headings.push(("inside".into(), theme::MUTED));
            table.plain_row(ui, "Sample", &headings);
            for tested in &all {
                let values = tested.coverage.edges.to_array().into_iter().zip(EDGES);
                let values = values.map(|(value, (_, color))| (entry(value), color));
                let inside = if tested.coverage.covered { "yes" } else { "no" };
                let cells: Vec<_> = values.chain([(inside.into(), theme::TEXT)]).collect();
                let row = table.plain_row(ui, &(tested.index + 1).to_string(), &cells);
                row.on_hover_text(tested.verdict(inspected));
            }
        });
    } else {
        widgets::note(ui, telling.verdict(inspected));
    }
}
