//! A pixel's history as tables.

use bevy::prelude::*;
use bevy_glassbox::{
    batch::printable,
    probe::{Fragment, Terms},
};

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
        let columns = ["Triangle", "Distance", "Weights"];
        let mut rows = vec![Row::heading("Entity", columns, "Fate")];
        rows.extend(fragments.iter().map(|fragment| {
            let number = self.studio.number(fragment.id.entity);
            let number = number.map(|number| number.to_string()).unwrap_or_default();
            let weights = fragment
                .barycentric
                .to_array()
                .map(|weight| format!("{weight:.3}"));
            Row {
                label: format!("{number} {}", printable(self.name(fragment.id))),
                numbers: [
                    fragment.id.triangle.to_string(),
                    decimal(fragment.distance),
                    weights.join(" "),
                ],
                note: format!(
                    "{}: {}",
                    fate_name(fragment.fate),
                    printable(&self.reason(fragment))
                ),
            }
        }));
        report::table(&rows)
    }
}

fn surface(winner: &Fragment) -> String {
    report::table(&[
        Row::heading("Visible surface", ["x", "y", "z"], ""),
        Row::decimals("  position", &winner.position.to_array(), "in the world"),
        Row::decimals("  normal", &winner.normal.to_array(), "as interpolated"),
        Row::decimals("  uv", &winner.uv.to_array(), ""),
    ])
}

fn lighting(terms: Terms) -> String {
    report::table(&[
        Row::heading("Its linear colour", ["red", "green", "blue"], ""),
        Row::decimals("  base", &terms.base.to_array(), "before any light"),
        Row::decimals("  ambient", &terms.ambient.to_array(), ""),
        Row::decimals("  diffuse", &terms.diffuse.to_array(), ""),
        Row::decimals("  specular", &terms.specular.to_array(), ""),
        Row::decimals("  emissive", &terms.emissive.to_array(), ""),
        Row::decimals(
            "  written",
            &terms.color.to_array(),
            "the last four's sum, after haze and tone mapping",
        ),
    ])
}
