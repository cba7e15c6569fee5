use super::{Page, counted, formula, numbers, ratio};
use crate::ui::{
    Inspected, program,
    widgets::{self, Alternative, Scale},
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use glassbox_render::Shading;

pub(super) const PAGE: Page = Page {
    name: "Shade",
    looks: &[(
        Look::Shaded,
        "Shaded",
        "The lit picture, before post-processing.",
    )],
    headline: |readings| counted(readings, |counts| counts.shaded),
    unit: "points shaded",
    explanation: "The lighting model gives a colour to each triangle that is still seen in a \
        pixel. A surface gets the most light when its normal n points along l, towards the light.",
};

const MODELS: [Alternative<Shading>; 3] = [
    (
        Shading::Pbr,
        "PBR",
        "Bevy's physically based lighting, with its exposure and tone mapping.",
    ),
    (
        Shading::Lambert,
        "Lambert",
        "Matte surfaces: brightness depends only on the angle to the light.",
    ),
    (
        Shading::Unlit,
        "Unlit",
        "The base colour alone. Without light, shapes look flat.",
    ),
];

#[derive(Default)]
pub struct State {
    program: program::State,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let glassbox = inspected.settings.glassbox.get();
    let model = match inspected.settings.shading.get() {
        Shading::Lambert if glassbox => "colour = base · max(n · l, floor)",
        Shading::Unlit if glassbox => "colour = base",
        _ => "colour = Σ brdf · light · max(n · l, 0)",
    };
    formula(ui, model);
    numbers(ui, inspected, |ui, counts| {
        let pixels = counts.size.as_u64vec2().element_product();
        widgets::count(ui, "Runs of the lighting model", counts.shaded);
        ratio(ui, "Runs per pixel", counts.shaded, pixels);
    });

    widgets::section(ui, "Controls");
    let settings = &mut *inspected.settings;
    ui.add_enabled_ui(glassbox, |ui| {
        let tooltip = "How light and surface make a colour.";
        widgets::choice(ui, "Model", tooltip, &mut settings.shading, &MODELS);
    });
    let lambert = settings.shading.get() == Shading::Lambert;
    ui.add_enabled_ui(glassbox && lambert, |ui| {
        widgets::number(
            ui,
            "Ambient floor",
            "The least light that a surface gets. At zero, what faces away from the light is black.",
            &mut settings.lighting.ambient_floor,
            Scale::Linear(0.0..=1.0),
        );
    });
    if !lambert {
        widgets::note(ui, "Only Lambert has an ambient floor.");
    }
    program::show(ui, inspected, program::Kind::Fragment, &mut state.program);
}
