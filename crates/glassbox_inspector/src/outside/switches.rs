//! The row of controls above the picture.

use super::progress::Progress;
use crate::Stage;
use bevy_egui::egui::{Button, ComboBox, Ui};
use glassbox_probe::OutsideLook;
use glassbox_spaces::Space;

const LOOKS: [(OutsideLook, &str, &str); 6] = [
    (OutsideLook::Lit, "Lit", "Base colours, simply lit."),
    (OutsideLook::Edges, "Edges", "The edges of every triangle."),
    (
        OutsideLook::Clipped,
        "Clipped",
        "Which triangles are whole, cut or outside.",
    ),
    (
        OutsideLook::Facing,
        "Facing",
        "Front and back, as the camera sees them.",
    ),
    (
        OutsideLook::Fates,
        "Fates",
        "What becomes of each triangle.",
    ),
    (
        OutsideLook::CulledBy,
        "Culled by",
        "Whether a triangle goes with its instance, with its cluster, or alone.",
    ),
];

/// The user's choices. What is `None` follows the stage, and a new stage starts afresh.
#[derive(Default)]
pub struct Switches {
    pub stage: Stage,
    pub look: Option<OutsideLook>,
    pub cut_to_volume: Option<bool>,
    pub survivors_only: Option<bool>,
    pub guides: Option<bool>,
}

pub struct Chosen {
    pub look: OutsideLook,
    pub cut_to_volume: bool,
    pub survivors_only: bool,
    pub guides: bool,
}

impl Switches {
    pub fn show(&mut self, ui: &mut Ui, stage: Stage, progress: Progress) -> Chosen {
        if stage != self.stage {
            *self = Self {
                stage,
                guides: self.guides,
                ..Self::default()
            };
        }
        // Once the divide starts, what is beside the eye flies out and would hide the cube.
        let dividing = progress > Space::Clip.into();
        let culled = !matches!(
            stage,
            Stage::Assembly | Stage::Vertex | Stage::Clip | Stage::Cull
        );
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            Chosen {
                look: self.choose_look(ui),
                cut_to_volume: toggle(
                    ui,
                    &mut self.cut_to_volume,
                    dividing,
                    "Cut away",
                    "Remove what is outside the clip volume, instead of dimming it.",
                ),
                survivors_only: toggle(
                    ui,
                    &mut self.survivors_only,
                    culled,
                    "Survivors",
                    "Leave out the triangles that are culled as outside or back-facing.",
                ),
                guides: toggle(
                    ui,
                    &mut self.guides,
                    true,
                    "Guides",
                    "The axes, the frustum, the rays and their labels.",
                ),
            }
        });
        row.inner
    }

    fn choose_look(&mut self, ui: &mut Ui) -> OutsideLook {
        let mut current = self.look.unwrap_or(match self.stage {
            Stage::Assembly | Stage::Raster => OutsideLook::Edges,
            Stage::Clip => OutsideLook::Clipped,
            Stage::Cull => OutsideLook::Facing,
            _ => OutsideLook::Lit,
        });
        let shown = LOOKS.iter().find(|(look, ..)| *look == current);
        let menu = ComboBox::from_id_salt("outside look")
            .width(92.0)
            .selected_text(shown.map_or("", |(_, name, _)| name))
            .show_ui(ui, |ui| {
                for (look, name, tooltip) in LOOKS {
                    let entry = ui.selectable_value(&mut current, look, name);
                    if entry.on_hover_text(tooltip).clicked() {
                        self.look = Some(look);
                    }
                }
            });
        menu.response
            .on_hover_text("What the colours in this view mean.");
        current
    }
}

fn toggle(ui: &mut Ui, choice: &mut Option<bool>, usual: bool, label: &str, tooltip: &str) -> bool {
    let on = choice.unwrap_or(usual);
    let button = ui.add(Button::new(label).selected(on));
    if button.on_hover_text(tooltip).clicked() {
        // Switching back to the usual lets it follow the stage and the space again.
        *choice = (on == usual).then_some(!on);
    }
    choice.unwrap_or(usual)
}
