//! A pixel's history as tables.

use bevy::prelude::*;
use bevy_glassbox::probe::{Fragment, Terms};

use super::{Pixel, fate_name};
use crate::report::{self, Row, decimal};

impl Pixel<'_> {
    pub(super) fn table(&self) -> String {
        let history = &self.history;
        let (at, color) = (history.pixel, Srgba::from(history.presented).to_hex());
        let mut parts = vec![format!("Pixel {},{} is {color}.\n", at.x, at.y)];
        parts.push(match history.fragments[..] {
            [] => "No triangle covers it.\n".into(),
            _ => self.fragments(&history.fragments),
        });
        if history.omitted > 0 {
            parts.push(format!(
                "{} more fragments are not listed.\n",
                history.omitted
            ));
        }
        if let Some(winner) = history.winner() {
            parts.push(surface(winner));
            parts.extend(winner.terms.map(lighting));
        }
        parts.join("\n")
    }

    fn fragments(&self, fragments: &[Fragment]) -> String {
        let mut rows = vec![Row {
            label: "Entity".into(),
            numbers: ["Triangle", "Distance", "Weights"].map(String::from),
            note: "Fate".into(),
        }];
        rows.extend(fragments.iter().map(|fragment| {
            let number = self.studio.number(fragment.id.entity);
            let number = number.map(|number| number.to_string()).unwrap_or_default();
            let weights = fragment
                .barycentric
                .to_array()
                .map(|weight| format!("{weight:.3}"));
            Row {
                label: format!("{number} {}", self.name(fragment.id)),
                numbers: [
                    fragment.id.triangle.to_string(),
                    decimal(fragment.distance),
                    weights.join(" "),
                ],
                note: format!("{}: {}", fate_name(fragment.fate), self.reason(fragment)),
            }
        }));
        report::table(&rows)
    }
}

fn surface(winner: &Fragment) -> String {
    report::table(&[
        heading("Visible surface", ["x", "y", "z"]),
        row("  position", &winner.position.to_array(), "in the world"),
        row("  normal", &winner.normal.to_array(), "as interpolated"),
        row("  uv", &winner.uv.to_array(), ""),
    ])
}

fn lighting(terms: Terms) -> String {
    report::table(&[
        heading("Its linear colour", ["red", "green", "blue"]),
        row("  base", &terms.base.to_array(), "before any light"),
        row("  ambient", &terms.ambient.to_array(), ""),
        row("  diffuse", &terms.diffuse.to_array(), ""),
        row("  specular", &terms.specular.to_array(), ""),
        row("  emissive", &terms.emissive.to_array(), ""),
        row(
            "  written",
            &terms.color.to_array(),
            "the last four's sum, after haze and tone mapping",
        ),
    ])
}

fn heading(label: &str, columns: [&str; 3]) -> Row<3> {
    Row {
        label: label.into(),
        numbers: columns.map(String::from),
        note: String::new(),
    }
}

fn row(label: &str, values: &[f32], note: &str) -> Row<3> {
    Row {
        label: label.into(),
        numbers: std::array::from_fn(|at| values.get(at).copied().map(decimal).unwrap_or_default()),
        note: note.into(),
    }
}
