//! The depth stage's switches.

use crate::ui::{
    Inspected,
    widgets::{self, Alternative},
};
use bevy_egui::egui::{Slider, SliderClamping, Ui};
use glassbox_render::{DepthDirection, DepthFormat, DepthTest};

const TESTS: [Alternative<DepthTest>; 3] = [
    (
        DepthTest::Nearest,
        "Nearest",
        "Near things hide far ones, as they should.",
    ),
    (
        DepthTest::Farthest,
        "Farthest",
        "Far things hide near ones, which turns the scene inside out.",
    ),
    (
        DepthTest::Off,
        "Off",
        "No depth test: each triangle paints over those before it, however far away it is.",
    ),
];

const DIRECTIONS: [Alternative<DepthDirection>; 2] = [
    (
        DepthDirection::Reversed,
        "Reversed",
        "1 at the near plane and 0 far away, where floats lie closest together.",
    ),
    (
        DepthDirection::Forward,
        "Forward",
        "0 at the near plane and 1 far away, which wastes a float's finest steps.",
    ),
];

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let depth = &mut inspected.settings.depth;
    let tooltip = "Which of a sample's fragments is kept. Without a depth test, the order of \
                   drawing decides what hides what.";
    widgets::choice(ui, "Test", tooltip, &mut depth.test, &TESTS);

    let tooltip = "Which end of the range is the near plane. Forward, a float is no better than \
                   24 bits far away.";
    widgets::choice(ui, "Direction", tooltip, &mut depth.direction, &DIRECTIONS);

    let tooltip = "How depth is stored: in 1 to 24 bits of equal steps or, at the right end, as \
                   a float. With too few, close surfaces flicker through each other.";
    widgets::row(ui, ("Format", tooltip), &mut depth.format, |ui, format| {
        const FLOAT: u8 = DepthFormat::MAX_BITS + 1;
        let mut bits = match format {
            DepthFormat::Float => FLOAT,
            DepthFormat::Bits(bits) => bits.min(DepthFormat::MAX_BITS),
        };
        let slider = Slider::new(&mut bits, 1..=FLOAT)
            .clamping(SliderClamping::Edits)
            .smart_aim(false)
            .custom_formatter(|bits, _| match bits as u8 {
                FLOAT => "float".to_owned(),
                1 => "1 bit".to_owned(),
                bits => format!("{bits} bits"),
            })
            .custom_parser(|text| match text.trim() {
                "float" => Some(FLOAT.into()),
                bits => bits
                    .trim_end_matches(char::is_alphabetic)
                    .trim()
                    .parse()
                    .ok(),
            });
        let changed = ui.add(slider).on_hover_text(tooltip).changed();
        changed.then_some(match bits {
            FLOAT => DepthFormat::Float,
            bits => DepthFormat::Bits(bits),
        })
    });
}
