//! Each part of the colour: alone in the picture, and in numbers for the selected pixel.

use super::{lit, nothing_lit};
use crate::{
    settings::Setting,
    ui::{
        Inspected, figures,
        readout::{self, CHANNELS},
        table::Table,
        theme,
        widgets::{self, Alternative},
    },
};
use bevy::prelude::{ColorToComponents, LinearRgba, Srgba, Vec3};
use bevy_egui::egui::{Rect, Ui, vec2};
use glassbox_probe::Terms;
use glassbox_render::Term;

const TERMS: [Alternative<Term>; 8] = [
    (Term::All, "All", "The finished colour."),
    (
        Term::Base,
        "Base",
        "The material's colour, before any light.",
    ),
    (
        Term::Ambient,
        "Ambient",
        "Light from everywhere. Without it, shadows are black.",
    ),
    (
        Term::Diffuse,
        "Diffuse",
        "The lights' light, scattered evenly. It shows the shape.",
    ),
    (
        Term::Specular,
        "Specular",
        "The highlights, which move with the eye. Only Blinn-Phong and PBR have them.",
    ),
    (
        Term::Emissive,
        "Emissive",
        "The surface's own glow. Most materials have none.",
    ),
    (
        Term::Haze,
        "Haze share",
        "The share of the colour that is haze.",
    ),
    (
        Term::NotFinite,
        "Not finite",
        "Pixels whose colour is not a number, or is infinite. Blur and bloom spread them.",
    ),
];

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let terms = lit(inspected).map(|(_, terms)| terms);
    let shown = &mut inspected.settings.lighting.show;
    let tooltip =
        "Draws one part of the colour alone. In the sum, it is hard to tell which is wrong.";
    widgets::wide_choice(ui, "Show", tooltip, shown, &TERMS);
    ui.scope(|ui| match shown.get() {
        Term::Haze => widgets::legend(ui, &[(Srgba::BLACK, "clear"), (Srgba::WHITE, "all haze")]),
        Term::NotFinite => {
            let (magenta, grey) = (Srgba::rgb(1.0, 0.0, 1.0), Srgba::rgb(0.35, 0.35, 0.35));
            widgets::legend(ui, &[(magenta, "NaN or infinite"), (grey, "a number")]);
        }
        _ => {}
    });
    let Some(terms) = terms else {
        return nothing_lit(ui, inspected);
    };
    if !terms.color.is_finite() {
        let causes = "Look for a zero normal, a division by zero or the root of a negative";
        widgets::error(ui, format!("This pixel is not a finite number. {causes}."));
    }
    // The last column holds a swatch.
    Table { columns: 4 }.show(ui, |ui, table| rows(ui, table, &terms, shown));
    let sum = "In linear colour. What is written is the sum of the four rows above it, after haze, \
        any tone mapping and the fragment program.";
    widgets::note(ui, sum);
}

/// A click on a row shows that term alone.
fn rows(ui: &mut Ui, table: Table, terms: &Terms, shown: &mut Setting<Term>) {
    let headings = CHANNELS.map(|(name, color)| (name.to_owned(), color));
    table.plain_row(ui, "This pixel", &headings[..3]);
    let rows: [(Term, &str, Vec3); 6] = [
        (Term::Base, "base", terms.base),
        (Term::Ambient, "ambient", terms.ambient),
        (Term::Diffuse, "diffuse", terms.diffuse),
        (Term::Specular, "specular", terms.specular),
        (Term::Emissive, "emissive", terms.emissive),
        (Term::All, "written", terms.color),
    ];
    for (term, name, color) in rows {
        let cells = (color.to_array()).map(|value| (figures::entry(value), theme::TEXT));
        let row = table.row(ui, name, &cells, term == shown.get());
        let centre = row.rect.right_center() - vec2(20.0, 0.0);
        let swatch = Rect::from_center_size(centre, vec2(32.0, 12.0));
        readout::paint_swatch(ui, swatch, LinearRgba::from_vec3(color));
        if row.clicked() {
            shown.set(term);
        }
    }
}
