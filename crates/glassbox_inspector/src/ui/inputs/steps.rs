//! A mesh's list of transform steps, which can be edited and reordered.

use super::{fields::Fields, speed_for, subject};
use crate::ui::{Inspected, theme, widgets};
use bevy::math::{Mat4, Vec3};
use bevy_egui::egui::{Align, Button, Layout, Margin, Ui};
use glassbox_spaces::Step;
use std::f32::consts::FRAC_PI_6;

/// Each does something that can be seen, but for the matrix.
const NEW_STEPS: [Step; 6] = [
    Step::Scale(Vec3::new(1.5, 1.0, 1.0)),
    Step::Rotate {
        axis: Vec3::Z,
        angle: FRAC_PI_6,
    },
    Step::Translate(Vec3::X),
    Step::Shear {
        xy: 0.5,
        xz: 0.0,
        yx: 0.0,
        yz: 0.0,
        zx: 0.0,
        zy: 0.0,
    },
    Step::Reflect { normal: Vec3::X },
    Step::Matrix(Mat4::IDENTITY),
];

enum Rearrangement {
    Swap(usize, usize),
    Remove(usize),
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let speed = speed_for(subject(inspected).1);
    let Some(setting) = inspected.selected.as_mut().map(|it| &mut it.settings.steps) else {
        return;
    };
    let tooltip = "They act on each vertex from the top down, before the scale, rotation and \
        position. Matrices do not commute: another order gives another result.";
    widgets::row(ui, ("Steps", tooltip), setting, |ui, mut steps| {
        let added = add_menu(ui)?;
        steps.push(added);
        Some(steps)
    });

    let mut steps = setting.get();
    let (count, mut edited, mut rearrangement) = (steps.len(), false, None);
    let card = widgets::well(Margin::symmetric(6, 3));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().button_padding.y = 1.0;
        for (place, step) in steps.iter_mut().enumerate() {
            card.show(ui, |ui| {
                ui.horizontal(|ui| {
                    let (name, meaning) = describe(step);
                    ui.label(format!("{}. {name}", place + 1))
                        .on_hover_text(meaning);
                    edited |= angle(ui, step);
                    rearrangement = rearrangement.take().or(buttons(ui, place, count));
                });
                edited |= numbers(ui, step, speed);
            });
        }
    });
    match rearrangement {
        Some(Rearrangement::Swap(one, other)) => steps.swap(one, other),
        Some(Rearrangement::Remove(place)) => _ = steps.remove(place),
        None if edited => {}
        None => return,
    }
    setting.set(steps);
}

fn describe(step: &Step) -> (&'static str, &'static str) {
    match step {
        Step::Scale(_) => ("Scale", "By a factor along each axis."),
        Step::Rotate { .. } => (
            "Rotate",
            "About an axis through the origin: anticlockwise when the axis points at you.",
        ),
        Step::Translate(_) => (
            "Translate",
            "Moves points, which have w = 1, and leaves directions, which have w = 0.",
        ),
        Step::Shear { .. } => (
            "Shear",
            "Adds to the coordinate of each row a multiple of the other two.",
        ),
        Step::Reflect { .. } => (
            "Reflect",
            "Across the plane through the origin that has this normal.",
        ),
        Step::Matrix(_) => (
            "Matrix",
            "Any affine matrix. Its bottom row is 0, 0, 0, 1, and its last column translates.",
        ),
    }
}

fn add_menu(ui: &mut Ui) -> Option<Step> {
    let menu = ui.menu_button("Add a step", |ui| {
        let clicked = NEW_STEPS.into_iter().filter(|step| {
            let (name, meaning) = describe(step);
            ui.button(name).on_hover_text(meaning).clicked()
        });
        // Not the first alone, or the entries after it would not be shown.
        clicked.fold(None, |_, step| Some(step))
    });
    menu.inner.flatten()
}

fn buttons(ui: &mut Ui, place: usize, count: usize) -> Option<Rearrangement> {
    let earlier = Rearrangement::Swap(place, place.saturating_sub(1));
    let later = Rearrangement::Swap(place, place + 1);
    let mut chosen = None;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (icon, tooltip, possible, action) in [
            ("🗙", "Remove this step.", true, Rearrangement::Remove(place)),
            ("⏷", "Apply this step later.", place + 1 < count, later),
            ("⏶", "Apply this step earlier.", place > 0, earlier),
        ] {
            let button = ui.add_enabled(possible, Button::new(icon));
            if button.on_hover_text(tooltip).clicked() {
                chosen = Some(action);
            }
        }
    });
    chosen
}

fn angle(ui: &mut Ui, step: &mut Step) -> bool {
    let (_, meaning) = describe(step);
    let Step::Rotate { angle, .. } = step else {
        return false;
    };
    let mut degrees = angle.to_degrees();
    let edited = Fields::degrees(meaning).one(ui, &mut degrees, theme::TEXT, 56.0);
    if edited {
        *angle = degrees.to_radians();
    }
    widgets::note(ui, "about");
    edited
}

fn numbers(ui: &mut Ui, step: &mut Step, speed: f32) -> bool {
    let (_, meaning) = describe(step);
    let fields = Fields::new(0.01, meaning);
    let mut edited = false;
    match step {
        Step::Translate(by) => edited = Fields { speed, ..fields }.coordinates(ui, by.as_mut()),
        Step::Scale(vector)
        | Step::Rotate { axis: vector, .. }
        | Step::Reflect { normal: vector } => edited = fields.coordinates(ui, vector.as_mut()),
        Step::Shear {
            xy,
            xz,
            yx,
            yz,
            zx,
            zy,
        } => {
            let rows = [[(xy, 1), (xz, 2)], [(yx, 0), (yz, 2)], [(zx, 0), (zy, 1)]];
            for (terms, (axis, color)) in rows.into_iter().zip(theme::AXES) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.colored_label(color, format!("{axis} gains"));
                    for ((factor, other), joint) in terms.into_iter().zip([" +", ""]) {
                        let (other, color) = theme::AXES[other];
                        edited |= fields.one(ui, factor, color, 56.0);
                        ui.colored_label(color, format!("{other}{joint}"));
                    }
                });
            }
        }
        Step::Matrix(matrix) => {
            let mut rows = matrix.transpose().to_cols_array_2d();
            for (row, (_, color)) in rows.iter_mut().zip(theme::AXES).take(3) {
                edited |= fields.row(ui, row.iter_mut().map(|entry| (entry, color)));
            }
            *matrix = Mat4::from_cols_array_2d(&rows).transpose();
        }
    }
    edited
}
