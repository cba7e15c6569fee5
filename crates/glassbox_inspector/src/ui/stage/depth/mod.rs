//! The Depth stage's page.

mod controls;
mod plot;
mod precision;

use super::{
    Page, counted, numbers,
    pixel_tabs::{self, Tab},
    ratio,
};
use crate::ui::{
    Inspected,
    enlarge::Enlarge,
    figures::{self, entry},
    history::{self, words},
    widgets,
};
use bevy_egui::egui::Ui;
use glassbox_probe::{Fragment, FragmentFate, Look, PixelHistory, Reason};
use glassbox_render::{Depth, DepthDirection, DepthTest};
use precision::DepthCurve;

pub(super) const PAGE: Page = Page {
    name: "Depth",
    looks: &[
        (
            Look::Depth,
            "Distance",
            "Depth turned back into distance, from the nearest sample to the farthest.",
        ),
        (
            Look::RawDepth,
            "Raw",
            "The number in the depth buffer. Under perspective it is nearly the same everywhere.",
        ),
        (
            Look::ZFighting,
            "Z-fighting",
            "Samples where two triangles are too close for the depth buffer to tell apart.",
        ),
    ],
    headline: |readings| counted(readings, |counts| counts.visible_samples),
    unit: "fragments kept",
    explanation: "Each sample keeps only its nearest fragment, so triangles can come in any \
        order. The buffer holds z / w in steps, and surfaces less than a step apart fight.",
};

#[derive(Default)]
pub struct State {
    pub(super) tabs: pixel_tabs::State,
    plot: Enlarge,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let (depth, focus) = (inspected.settings.depth.get(), history::focus(inspected));
    widgets::formula(ui, &comparison(depth, focus));
    let curve = (inspected.chain).map(|chain| DepthCurve::new(chain.clip_from_view));
    let tab = (state.tabs).show(ui, |visit| inspected.settings.depth.visit(visit));
    match (tab, focus) {
        (Tab::Controls, _) => {
            controls::show(ui, inspected);
            if let Some(curve) = curve {
                let distance = focus.map(|(_, fragment)| fragment.distance);
                precision(ui, inspected, &mut state.plot, curve, distance);
            }
        }
        (Tab::Pixel, Some((history, fragment))) => pixel(ui, inspected, curve, history, fragment),
        (Tab::Pixel, None) => widgets::note(ui, history::why_empty(inspected)),
        (Tab::Counts, _) => counts(ui, inspected),
    }
}

fn precision(
    ui: &mut Ui,
    inspected: &Inspected,
    enlarge: &mut Enlarge,
    curve: DepthCurve,
    distance: Option<f32>,
) {
    let title = "Step size against distance";
    ui.horizontal(|ui| {
        ui.label(title).on_hover_text(
            "How far apart two surfaces must be, in scene units, to store different depths. \
             Lower is better; moving the near plane out lowers it.",
        );
        enlarge.button(ui);
    });
    let depth = inspected.settings.depth.get();
    let scene = inspected.readings.counts.and_then(|it| it.distances);
    let height = 0.22 * ui.ctx().content_rect().height();
    enlarge.show(ui, title, height.clamp(170.0, 300.0), |ui, height| {
        plot::show(ui, height, curve, depth, scene, distance);
    });
}

fn counts(ui: &mut Ui, inspected: &Inspected) {
    numbers(ui, inspected, |ui, counts| {
        let (tested, kept) = (counts.fragments, counts.visible_samples);
        widgets::count(ui, "Fragments tested", tested);
        widgets::count(ui, "Hidden", tested.saturating_sub(kept));
        widgets::count(ui, "Kept", kept);
        ratio(ui, "Tested for each one kept", tested, kept);
        if let Some((nearest, farthest)) = counts.distances {
            let [nearest, farthest] = [nearest, farthest].map(entry);
            widgets::reading(ui, "Distances", format!("{nearest} to {farthest}"));
        }
    });
}

/// The fragment that beat this one, or the closest of those that it beat.
fn rival<'a>(history: &'a PixelHistory, fragment: &Fragment) -> Option<&'a Fragment> {
    let mut all = history.fragments.iter();
    match fragment.reason {
        Reason::LostTo(id) | Reason::TiedWith(id) | Reason::DrawnOver(id) => {
            all.find(|other| other.id == id)
        }
        Reason::Won => {
            let gap = |other: &&Fragment| (other.depth - fragment.depth).abs();
            let beaten = all.filter(|other| other.fate == FragmentFate::Hidden);
            beaten.min_by(|a, b| gap(a).total_cmp(&gap(b)))
        }
        _ => None,
    }
}

/// Always two lines: the test, and how it went for the selected fragment.
fn comparison(depth: Depth, focus: Option<(&PixelHistory, &Fragment)>) -> String {
    let (stored, [nearer, farther]) = match depth.direction {
        DepthDirection::Reversed => ("z / w", ["≥", "≤"]),
        DepthDirection::Forward => ("1 - z / w", ["≤", "≥"]),
    };
    let rule = match depth.test {
        DepthTest::Nearest => format!("keep if {stored} {nearer} buffer"),
        DepthTest::Farthest => format!("keep if {stored} {farther} buffer"),
        DepthTest::Off => "keep whatever comes last".to_owned(),
    };
    let Some((history, fragment)) = focus else {
        return format!("{rule}\nthen buffer = {stored}");
    };
    let own = figures::exact(fragment.stored_depth);
    let fate = words::fate(fragment).0.to_lowercase();
    match rival(history, fragment) {
        _ if depth.test == DepthTest::Off => {
            let place = figures::thousands(fragment.order + 1);
            format!("{rule}\ndrawn as number {place}: {fate}")
        }
        Some(rival) => {
            let sign = match fragment.stored_depth - rival.stored_depth {
                0.0 => "=",
                ..0.0 => "<",
                _ => ">",
            };
            let other = figures::exact(rival.stored_depth);
            format!("{rule}\n{own} {sign} {other}: {fate}")
        }
        None => format!("{rule}\n{own}: {fate}"),
    }
}

fn pixel(
    ui: &mut Ui,
    inspected: &Inspected,
    curve: Option<DepthCurve>,
    history: &PixelHistory,
    fragment: &Fragment,
) {
    let name = words::triangle_name(inspected, fragment.id);
    ui.label(format!("{name}: {}.", words::reason(inspected, fragment)));
    widgets::reading(ui, "Distance", entry(fragment.distance));
    widgets::reading(ui, "z / w", figures::exact(fragment.depth));
    widgets::reading(ui, "Stored", figures::exact(fragment.stored_depth));
    if let Some(curve) = curve {
        let depth = inspected.settings.depth.get();
        let step = curve.step(fragment.distance.into(), depth.format, depth.direction);
        widgets::reading(ui, "One step here", entry(step as f32));
    }
    if let Some(rival) = rival(history, fragment) {
        let gap = (rival.distance - fragment.distance).abs();
        widgets::reading(ui, "Gap to its rival", entry(gap));
        if rival.stored_depth == fragment.stored_depth {
            let rival = words::triangle_name(inspected, rival.id);
            widgets::warning(ui, format!("Z-fighting: {rival} stores the same depth."));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Stage, ui::history::fixture::*};
    use glassbox_render::DepthFormat;

    #[test]
    fn the_switches_reach_the_camera() {
        let mut harness = harness(Stage::Depth);
        for label in ["Farthest", "Forward"] {
            harness.click(label);
        }
        harness.click_at(harness.control("Format", 2.0));
        let expected = Depth {
            test: DepthTest::Farthest,
            format: DepthFormat::Bits(1),
            direction: DepthDirection::Forward,
        };
        assert_eq!(harness.world.get(harness.camera), Some(&expected));
        assert!(harness.mentions("keep if 1 - z / w ≥ buffer"));
    }

    #[test]
    fn bits_are_typed_with_or_without_their_unit() {
        let mut harness = harness(Stage::Depth);
        for (typed, format) in [
            ("12", DepthFormat::Bits(12)),
            ("16 bits", DepthFormat::Bits(16)),
            ("float", DepthFormat::Float),
        ] {
            harness.type_in_row(harness.in_stage("Format"), typed);
            assert_eq!(harness.settings.depth.format.get(), format);
        }
    }

    #[test]
    fn the_formula_compares_the_selected_fragment_with_its_rival() {
        let mut harness = harness(Stage::Depth);
        assert!(harness.shows("keep if z / w ≥ buffer\n0.05 > 0.025: visible"));
        harness.click("behind Square #0");
        assert!(harness.mentions("0.025 < 0.05: hidden"));
    }

    #[test]
    fn equal_stored_depths_are_called_z_fighting() {
        let mut harness = harness(Stage::Depth);
        let warning = "Z-fighting: Wall #4 stores the same depth.";
        harness.click("This pixel");
        assert!(!harness.shows(warning));
        harness.history.as_mut().unwrap().fragments[0].stored_depth = 0.05;
        harness.settle();
        assert!(harness.shows(warning));
    }
}
