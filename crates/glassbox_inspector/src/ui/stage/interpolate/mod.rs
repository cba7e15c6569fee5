//! The Interpolate stage's page.

mod weights;

pub use super::pixel_tabs::State;

use super::{Page, counted, numbers, pixel_tabs::Tab};
use crate::ui::{
    Inspected, history,
    widgets::{self, Alternative},
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use glassbox_render::{Interpolation, TextureFilter};

pub(super) const PAGE: Page = Page {
    name: "Interpolate",
    looks: &[
        (
            Look::Barycentrics,
            "Weights",
            "The barycentric weights of the three corners, as red, green and blue.",
        ),
        (
            Look::Normals,
            "Normal",
            "The mixed normal in the world, with x, y and z as red, green and blue.",
        ),
        (
            Look::Uv,
            "UV",
            "Where the texture is read: u as red and v as green, repeating.",
        ),
        (
            Look::VertexColors,
            "Colour",
            "The mix of the vertex colours. White for a mesh without any.",
        ),
        (
            Look::MipLevel,
            "Mip",
            "How many times the base colour texture is halved for each pixel.",
        ),
        (
            Look::AffineError,
            "Error",
            "How far affine weights are from perspective-correct ones.",
        ),
    ],
    headline: |readings| counted(readings, |counts| counts.fragments),
    unit: "fragments",
    explanation: "A fragment mixes its corners' values by how close it is to each on the screen (s). \
        Dividing by each corner's w undoes perspective, which would bend textures.",
};

const MODES: [Alternative<Interpolation>; 3] = [
    (
        Interpolation::Perspective,
        "Perspective",
        "By position on the triangle in space, which is right.",
    ),
    (
        Interpolation::Affine,
        "Affine",
        "By position on the screen. Textures bend along each diagonal, and swim as things move.",
    ),
    (
        Interpolation::Flat,
        "Flat",
        "The first corner alone, so each triangle has one normal, one UV and one colour.",
    ),
];

const FILTERS: [Alternative<TextureFilter>; 3] = [
    (
        TextureFilter::Sampler,
        "Sampler",
        "As each image's own sampler says.",
    ),
    (
        TextureFilter::NoMipmaps,
        "No mipmaps",
        "Always at full size, so that far surfaces shimmer.",
    ),
    (
        TextureFilter::Nearest,
        "Nearest",
        "The one nearest texel: near surfaces turn to squares, and far ones shimmer.",
    ),
];

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let fragment = history::focus(inspected).map(|(_, fragment)| fragment);
    let mode = inspected.settings.interpolate.mode.get();
    widgets::formula(ui, &weights::formula(mode, fragment));
    let tab = state.show(ui, |visit| inspected.settings.interpolate.visit(visit));
    match (tab, fragment) {
        (Tab::Controls, _) => {
            controls(ui, inspected);
            if let Some(fragment) = fragment {
                weights::sketch(ui, fragment);
            }
        }
        (Tab::Pixel, Some(fragment)) => weights::table(ui, inspected, fragment),
        (Tab::Pixel, None) => widgets::note(ui, history::why_empty(inspected)),
        (Tab::Counts, _) => numbers(ui, inspected, |ui, counts| {
            widgets::count(ui, "Fragments", counts.fragments);
            widgets::count(ui, "Seen, and so interpolated", counts.shaded);
        }),
    }
}

fn controls(ui: &mut Ui, inspected: &mut Inspected) {
    let settings = &mut inspected.settings.interpolate;
    let tooltip = "How the corners' normals, UVs and colours are mixed. Without the divide by w, \
                   textures bend.";
    widgets::choice(ui, "Mode", tooltip, &mut settings.mode, &MODES);
    let tooltip = "How a texture is read at the mixed UV. Without filtering it looks blocky \
                   nearby, and shimmers far away.";
    widgets::choice(ui, "Filter", tooltip, &mut settings.filter, &FILTERS);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Stage, ui::history::fixture::*};
    use glassbox_render::Interpolate;

    #[test]
    fn the_switches_reach_the_camera() {
        let mut harness = harness(Stage::Interpolate);
        harness.click("Affine");
        harness.click("No mipmaps");
        let expected = Interpolate {
            mode: Interpolation::Affine,
            filter: TextureFilter::NoMipmaps,
        };
        assert_eq!(harness.world.get(harness.camera), Some(&expected));
    }

    /// The shares are 11/16, 0 and 5/16, and the corners' w are 2, 2 and 4.
    #[test]
    fn the_formula_is_that_of_the_mode_with_the_pixels_numbers() {
        let mut harness = harness(Stage::Interpolate);
        assert!(harness.mentions("a: (0.688 / 2.000) / 0.422 = 0.815"));
        harness.click("Affine");
        assert!(harness.mentions("a: 0.688, where 0.815 is right"));
        harness.click("This pixel");
        assert!(harness.shows("12.7%"));
    }
}
