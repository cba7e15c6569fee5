//! The lighting model, and its formula with the selected pixel's numbers.

use super::{angle, lit, nothing_lit};
use crate::ui::{
    Inspected,
    stage::{numbers, ratio},
    widgets::{self, Alternative, Scale},
};
use bevy_egui::egui::Ui;
use glassbox_probe::Terms;
use glassbox_render::{Lighting, Shading};

const MODELS: [Alternative<Shading>; 6] = [
    (
        Shading::Unlit,
        "Unlit",
        "The base colour alone. Without light, shapes look flat.",
    ),
    (
        Shading::Flat,
        "Flat",
        "Light is worked out once for each triangle, so every facet shows.",
    ),
    (
        Shading::Gouraud,
        "Gouraud",
        "Light is worked out at each vertex and mixed between them. What falls between the \
        vertices is missed.",
    ),
    (
        Shading::Lambert,
        "Lambert",
        "Light is worked out at each pixel. Matte: only the angle to the light counts.",
    ),
    (
        Shading::BlinnPhong,
        "Blinn-Phong",
        "Lambert, and a highlight where the normal lies halfway between the light and the eye.",
    ),
    (
        Shading::Pbr,
        "PBR",
        "Bevy's physically based lighting, with its shadows, exposure and tone mapping.",
    ),
];

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let tooltip = "How light and surface make a colour. Without light, nothing shows the shape.";
    let shading = &mut inspected.settings.shading;
    widgets::wide_choice(ui, "Shading", tooltip, shading, &MODELS);
    let shading = shading.get();
    ui.scope(|ui| controls(ui, inspected, shading));

    let terms = lit(inspected).map(|(_, terms)| terms);
    let worked = terms.map(|terms| work_out(shading, &inspected.settings.lighting.get(), &terms));
    match &worked {
        Some(worked) => widgets::formula(ui, &format!("{}\n{}", rule(shading), worked.line)),
        None => widgets::formula(ui, rule(shading)),
    }
    if let Some(drawn) = worked.and_then(|worked| worked.drawn) {
        let why = "other lights add to it, or this one is coloured or fades here";
        widgets::note(ui, format!("It comes to {drawn:.3}: {why}."));
    }
    match terms {
        Some(_) if shading == Shading::Unlit => {}
        Some(terms) => angle::show(ui, &terms),
        None => nothing_lit(ui, inspected),
    }

    numbers(ui, inspected, |ui, counts| {
        let pixels = counts.size.as_u64vec2().element_product();
        widgets::count(ui, "Runs of the model", counts.shaded);
        ratio(ui, "Runs per pixel", counts.shaded, pixels);
    });
}

/// Only those that `shading` uses.
fn controls(ui: &mut Ui, inspected: &mut Inspected, shading: Shading) {
    let lighting = &mut inspected.settings.lighting;
    if !matches!(shading, Shading::Unlit | Shading::Pbr) {
        widgets::number(
            ui,
            "Light floor",
            "The least light that a surface gets. At zero, what faces away from the light is black.",
            &mut lighting.ambient_floor,
            Scale::Linear(0.0..=1.0),
        );
    }
    if shading == Shading::BlinnPhong {
        widgets::number(
            ui,
            "Specular",
            "How bright the highlight is: k in the formula. At zero, everything looks like chalk.",
            &mut lighting.specular,
            Scale::Linear(0.0..=1.0),
        );
        widgets::number(
            ui,
            "Shininess",
            "How tight the highlight is: s in the formula, where h is halfway between the light \
            and the eye. At 1 it washes out the whole lit side.",
            &mut lighting.shininess,
            Scale::Logarithmic(1.0..=512.0),
        );
    }
}

fn rule(shading: Shading) -> &'static str {
    match shading {
        Shading::Unlit => "colour = base",
        Shading::Flat | Shading::Lambert => "colour = base × max(n·l, floor)",
        Shading::Gouraud => "colour = base × the corners' light",
        Shading::BlinnPhong => "colour = base × max(n·l, floor)\n       + k × (n·h)^s",
        Shading::Pbr => "colour = ambient + diffuse\n       + specular + emissive",
    }
}

/// A [`rule`] filled in, for the base colour's strongest channel.
struct Worked {
    line: String,
    /// What the GPU got, where that is not what the rule gives for one white light.
    drawn: Option<f32>,
}

fn work_out(shading: Shading, lighting: &Lighting, terms: &Terms) -> Worked {
    let channel = terms.base.max_position();
    let name = ["red", "green", "blue"][channel];
    let parts = [terms.ambient, terms.diffuse, terms.specular, terms.emissive];
    let parts @ [ambient, diffuse, specular, emissive] = parts.map(|part| part[channel]);
    let (base, floor) = (terms.base[channel], lighting.ambient_floor);
    let facing = terms.normal.dot(terms.to_light);
    let matte = format!("{base:.2} × max({facing:.2}, {floor:.2})");

    // An unlit material is all glow, whatever the model.
    let glows_only = ambient + diffuse + specular == 0.0 && emissive > 0.0;
    let drawn = match shading {
        Shading::Pbr | Shading::Unlit => parts.iter().sum(),
        _ => ambient + diffuse + specular,
    };
    let (sum, value) = match shading {
        Shading::Unlit => return plain(format!("{name:>6} = {base:.3}")),
        _ if glows_only => return plain(format!("{name:>6} = {emissive:.3}, its own glow")),
        Shading::Flat | Shading::Lambert => (matte, base * facing.max(floor)),
        Shading::Gouraud => {
            let light = drawn / base.max(f32::MIN_POSITIVE);
            (format!("{base:.2} × {light:.2}"), drawn)
        }
        Shading::BlinnPhong => {
            let half = (terms.to_light + terms.to_eye).normalize_or_zero();
            let along = terms.normal.dot(half).max(0.0);
            let along = if facing > 0.0 { along } else { 0.0 };
            let (k, s) = (lighting.specular, lighting.shininess);
            let sum = format!("{matte}\n       + {k:.2} × {along:.3}^{s:.0}");
            (sum, base * facing.max(floor) + k * along.powf(s))
        }
        Shading::Pbr => {
            let sum =
                format!("{ambient:.3} + {diffuse:.3}\n       + {specular:.3} + {emissive:.3}");
            (sum, drawn)
        }
    };
    Worked {
        line: format!("{name:>6} = {sum}\n       = {value:.3}"),
        drawn: ((drawn - value).abs() > 0.005).then_some(drawn),
    }
}

fn plain(line: String) -> Worked {
    Worked { line, drawn: None }
}
