//! The Clip stage's page.

mod cut;
#[cfg(test)]
mod tests;

use super::{Page, counted, numbers, tabs};
use crate::{
    settings::Setting,
    ui::{
        Inspected,
        figures::{self, brief},
        inputs, journey, matrix,
        widgets::{self, Alternative},
    },
};
use bevy::math::{Rect, Vec4};
use bevy_egui::egui::Ui;
use glassbox_probe::{ClipPlane, Look};
use glassbox_spaces::Convention;
use serde::{Deserialize, Serialize};

pub(super) const PAGE: Page = Page {
    name: "Clip",
    looks: &[(
        Look::Clipped,
        "Clipped",
        "Triangles that are cut, against whole ones.",
    )],
    headline: |readings| counted(readings, |counts| counts.fates.outside),
    unit: "triangles outside",
    explanation: "Triangles outside the volume that the camera sees are dropped, and those that \
        cross it are cut. Only then is it safe to divide by w.",
};

/// In NDC: opposite planes stay this far apart.
const LEAST_GAP: f32 = 0.01;

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
pub enum Tab {
    #[default]
    Planes,
    Cut,
    Divide,
    Viewport,
}

const TABS: [Alternative<Tab>; 4] = [
    (Tab::Planes, "Planes", "The six planes of the clip volume."),
    (
        Tab::Cut,
        "Cut",
        "What the planes leave of the selected triangle.",
    ),
    (Tab::Divide, "Divide", "From clip space to NDC."),
    (Tab::Viewport, "Viewport", "From NDC to pixels."),
];

#[derive(Default)]
pub struct State {
    pub(super) tab: Tab,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    widgets::formula(ui, &clip_test(inspected));
    let settings = &inspected.settings;
    tabs::show(ui, &mut state.tab, &TABS, |tab| match tab {
        Tab::Planes => settings.lens.is_changed() || settings.clip.sides.is_changed(),
        Tab::Viewport => settings.viewport.is_changed(),
        Tab::Cut | Tab::Divide => false,
    });
    match state.tab {
        Tab::Planes => {
            ui.spacing_mut().item_spacing.y = 3.0;
            inputs::lens::depths(ui, inspected);
            sides(ui, &mut inspected.settings.clip.sides);
        }
        Tab::Cut => {
            cut::show(ui, inspected);
            numbers(ui, inspected, |ui, counts| {
                widgets::count(ui, "Triangles submitted", counts.triangles);
                widgets::count(ui, "Wholly outside", counts.fates.outside);
                widgets::count(ui, "Cut, and drawn in part", counts.cut);
            });
        }
        Tab::Divide => {
            ui.horizontal_wrapped(|ui| inputs::convention(ui, inspected.settings));
            match inspected.vertex() {
                Some(vertex) => journey::divide(ui, &vertex.trace),
                None => widgets::note(ui, inspected.why_untraced()),
            }
        }
        Tab::Viewport => {
            inputs::viewport::show(ui, inspected);
            if let Some(chain) = inspected.written_chain() {
                matrix::show(ui, "window_from_ndc", Some(chain.window_from_ndc), &[]);
            }
        }
    }
}

/// The rule, and the first plane that the selected vertex is beyond.
fn clip_test(inspected: &Inspected) -> String {
    let convention = inspected.settings.convention;
    let rule = match convention {
        Convention::OpenGl => "keep -w ≤ x, y, z ≤ w",
        Convention::Bevy | Convention::Direct3d => "keep -w ≤ x, y ≤ w, 0 ≤ z ≤ w",
    };
    let Some(clip) = inspected.vertex().map(|vertex| vertex.trace.clip) else {
        return rule.to_owned();
    };
    let sides = inspected.settings.clip.sides.get();
    let mut planes = ClipPlane::ALL.into_iter();
    let verdict = planes.find_map(|plane| beyond(plane, clip, sides, convention));
    let verdict = verdict.unwrap_or_else(|| format!("{}: in", figures::tuple(clip.as_ref())));
    format!("{rule}\n{verdict}")
}

/// The inequality that puts `clip` outside `plane`, if it is.
fn beyond(plane: ClipPlane, clip: Vec4, sides: Rect, convention: Convention) -> Option<String> {
    let (near, far) = convention.depth_range();
    let (axis, value, bound, is_upper) = match plane {
        ClipPlane::Near => ("z", clip.z, near, near > far),
        ClipPlane::Far => ("z", clip.z, far, far > near),
        ClipPlane::Left => ("x", clip.x, sides.min.x, false),
        ClipPlane::Right => ("x", clip.x, sides.max.x, true),
        ClipPlane::Bottom => ("y", clip.y, sides.min.y, false),
        ClipPlane::Top => ("y", clip.y, sides.max.y, true),
    };
    let bound = bound * clip.w;
    let (is_beyond, sign) = match is_upper {
        true => (value > bound, '>'),
        false => (value < bound, '<'),
    };
    let (value, bound, plane) = (brief(value), brief(bound), plane.name());
    is_beyond.then(|| format!("{axis} = {value} {sign} {bound}: out, by {plane}"))
}

fn sides(ui: &mut Ui, setting: &mut Setting<Rect>) {
    let tooltip = "Moves this plane inwards from the picture's edge, in NDC, so that what it cuts \
        can be seen. The projection stays as it is.";
    let numbers = |rect: Rect| [rect.min.x, rect.max.x, rect.min.y, rect.max.y];
    let (before, mut sides) = (setting.original().map(numbers), numbers(setting.get()));
    for (side, label) in ["Left", "Right", "Bottom", "Top"].into_iter().enumerate() {
        let edited = inputs::part(before.map(|it| it[side]), sides[side], |part| {
            part.rust_name = setting.rust_name;
            inputs::slider(ui, (label, tooltip), part, (-1.0..=1.0, ""));
        });
        if let Some(edited) = edited.filter(|edited| !edited.is_nan()) {
            let apart = match side % 2 {
                0 => edited.min(sides[side + 1] - LEAST_GAP),
                _ => edited.max(sides[side - 1] + LEAST_GAP),
            };
            sides[side] = apart.clamp(-1.0, 1.0);
            let [left, right, bottom, top] = sides;
            setting.set(Rect::new(left, bottom, right, top));
        }
    }
}
