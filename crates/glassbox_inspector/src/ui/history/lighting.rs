//! The sum that made a visible fragment's colour.

use super::{focus, values, words};
use crate::ui::{Inspected, figures, widgets};
use bevy::{color::LinearRgba, math::Vec3};
use bevy_egui::egui::{Grid, Label, RichText, ScrollArea, Ui};
use glassbox_probe::{Fragment, PixelHistory, Terms};

pub fn show(ui: &mut Ui, inspected: &Inspected, history: &PixelHistory) {
    let focused = focus(inspected).map(|(_, fragment)| fragment);
    let mut candidates = focused.into_iter().chain(history.winner());
    let Some((fragment, terms)) = candidates.find_map(|it| Some((it, it.terms?))) else {
        let text = match history.winner().and_then(|winner| winner.left_to_bevy) {
            Some(why) => format!("Bevy lights this pixel, because {why}."),
            None => "No fragment is lit at this pixel.".to_owned(),
        };
        return widgets::placeholder(ui, &text);
    };
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(caption(inspected, fragment, &terms)).truncate());
        sum(ui, &terms);
    });
}

fn caption(inspected: &Inspected, fragment: &Fragment, terms: &Terms) -> String {
    let mut text = words::triangle_name(inspected, fragment.id);
    let is_lit = terms.ambient + terms.diffuse + terms.specular != Vec3::ZERO;
    if is_lit && terms.to_light != Vec3::ZERO {
        let cosine = terms.normal.dot(terms.to_light);
        text += &format!(", with n · l = {cosine:.3} for the strongest light");
    }
    if terms.haze > 0.0 {
        text += &format!(", in {:.0}% haze", 100.0 * terms.haze);
    }
    text
}

fn sum(ui: &mut Ui, terms: &Terms) {
    let lit = terms.ambient + terms.diffuse + terms.specular + terms.emissive;
    let columns = [
        ("Base", terms.base, "The material's colour and texture."),
        ("Ambient", terms.ambient, "Light from all around."),
        ("+ Diffuse", terms.diffuse, "The lights, scattered evenly."),
        ("+ Specular", terms.specular, "The lights' highlights."),
        ("+ Emissive", terms.emissive, "The surface's own glow."),
        ("= Lit", lit, "The sum of the four."),
        (
            "Written",
            terms.color,
            "After haze, fog, tone mapping and the fragment program.",
        ),
    ];
    let grid = Grid::new("terms").min_row_height(16.0).min_col_width(8.0);
    grid.spacing([18.0, 2.0]).show(ui, |ui| {
        ui.label("");
        for (name, color, tooltip) in columns {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.label(RichText::new(name).small()).on_hover_text(tooltip);
                values::chip(ui, LinearRgba::rgb(color.x, color.y, color.z), 14.0);
            });
        }
        ui.end_row();
        for (channel, name) in ["R", "G", "B"].into_iter().enumerate() {
            widgets::note(ui, name);
            for (_, color, _) in columns {
                ui.monospace(figures::entry(color[channel]));
            }
            ui.end_row();
        }
    });
}
