//! The camera's projection.

use super::{fields::Fields, part, slider, subject};
use crate::{
    settings::{LensKind, LensSettings, depths_mut},
    ui::{
        Inspected, theme,
        widgets::{self, Alternative},
    },
};
use bevy::prelude::Transform;
use bevy_egui::egui::{Button, Ui};
use glassbox_spaces::{Chain, Lens, Planes};

const KINDS: [Alternative<LensKind>; 3] = [
    (
        LensKind::FieldOfView,
        "Field of view",
        "A perspective given by one angle, as by gluPerspective.",
    ),
    (
        LensKind::Frustum,
        "Frustum",
        "A perspective given by six numbers, as by glFrustum. It may be off centre.",
    ),
    (
        LensKind::Orthographic,
        "Orthographic",
        "A box given by six numbers, as by glOrtho. Size does not depend on distance.",
    ),
];

const CUSTOM: &str = "The app computes this projection itself. Choose a lens to replace it.";

/// The kind of lens, and all its numbers.
pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let Some(chain) = inspected.chain else {
        return;
    };
    choose_kind(ui, inspected, &chain);
    let settings = &mut inspected.settings.lens;
    let are_sides_impossible = settings.get().is_some_and(|mut lens| {
        let (near, far) = depths_mut(&mut lens);
        (*near, *far) = (1.0, 2.0);
        lens.projection().is_err()
    });
    // A scope, so that the ids of the depths do not depend on the kind.
    ui.scope(|ui| {
        sides(ui, settings);
        if are_sides_impossible {
            widgets::refusal(ui, settings);
        }
    });
    near_and_far(ui, inspected, !are_sides_impossible);
}

fn choose_kind(ui: &mut Ui, inspected: &mut Inspected, chain: &Chain) {
    let (distance, _) = subject(inspected);
    let settings = &mut *inspected.settings;
    let diagonal = Lens::isometric_rotation();
    let rotation = Transform::from_matrix(chain.view_from_world.inverse()).rotation;
    let original = settings.lens.original().flatten();
    let tooltip = "How the space in front of the camera is mapped to clip space.";

    // A copy, so that a refusal is told under the numbers that caused it.
    let (before, now) = (settings.lens.original(), settings.lens.get());
    let edited = part(before, now, |setting| {
        widgets::row(ui, ("Lens", tooltip), setting, |ui, lens| {
            let like = |kind: LensKind| kind.lens_like(lens, chain.clip_from_view, distance);
            let kinds = KINDS.map(|(kind, name, tooltip)| (Some(kind), name, tooltip));
            let kind = lens.map(LensKind::of);
            ui.spacing_mut().item_spacing = [2.0; 2].into();
            ui.spacing_mut().button_padding.x = 5.0;
            let chosen = widgets::segments(ui, kind, &kinds).flatten();

            let parallel = lens.is_some_and(|lens| !lens.is_perspective());
            let isometric = parallel && rotation.angle_between(diagonal) < 2e-3;
            let tooltip = "Orthographic, with the camera swung onto a cube's diagonal, so that \
                the three axes are equally shortened.";
            let button = ui.add(Button::new("Isometric").selected(isometric));
            if button.on_hover_text(tooltip).clicked() {
                (settings.transform).orbit_to(diagonal, chain.view_from_world, distance);
                return Some(Some(like(LensKind::Isometric)));
            }
            let chosen = chosen.filter(|chosen| Some(*chosen) != kind)?;
            let own = original.filter(|own| LensKind::of(*own) == chosen);
            Some(Some(own.unwrap_or_else(|| like(chosen))))
        });
    });
    if let Some(lens) = edited {
        settings.lens.set(lens);
    }
}

fn sides(ui: &mut Ui, settings: &mut LensSettings) {
    let Some(mut lens) = settings.get() else {
        return;
    };
    let original = settings.after_reset().flatten();
    let original = original.filter(|own| LensKind::of(*own) == LensKind::of(lens));
    match &mut lens {
        Lens::FieldOfView { fov, .. } => {
            let tooltip = "The fov, from the bottom of the picture to the top. A wide one \
                stretches the edges, and at 180° the canvas would be endless.";
            let before = match original {
                Some(Lens::FieldOfView { fov, .. }) => Some(fov.to_degrees()),
                _ => None,
            };
            let edited = part(before, fov.to_degrees(), |degrees| {
                slider(ui, ("Angle", tooltip), degrees, (0.0..=180.0, "°"));
            });
            // A reset gives the app's own radians, which may not survive the trip through degrees.
            *fov = match original {
                Some(Lens::FieldOfView { fov, .. }) if edited == before => fov,
                _ => edited.map_or(*fov, f32::to_radians),
            };
        }
        Lens::Frustum(planes) | Lens::Orthographic(planes) => {
            four_sides(ui, planes, original.map(|own| own.planes(1.0)));
        }
        // The camera reads it back as an orthographic box.
        Lens::Isometric { .. } => {}
    }
    if Some(lens) != settings.get() {
        settings.set(Some(lens));
    }
}

fn four_sides(ui: &mut Ui, planes: &mut Planes, original: Option<Planes>) {
    let tooltip = "The edges of the canvas, on the near plane. Unequal ones put the lens off \
        centre, and another shape than the viewport's stretches the picture.";
    let size = (planes.right - planes.left).max(planes.top - planes.bottom);
    let fields = Fields::new(super::speed_for(size.abs()) / 2.0, tooltip);
    let mut pair = |label, before, [low, high]: [&mut f32; 2], axis: usize| {
        let edited = part(before, [*low, *high], |setting| {
            widgets::row(ui, (label, tooltip), setting, |ui, mut pair| {
                let colored = pair.iter_mut().map(|side| (side, theme::AXES[axis].1));
                fields.row(ui, colored).then_some(pair)
            });
        });
        [*low, *high] = edited.unwrap_or([*low, *high]);
    };
    let before = original.map(|own| [own.left, own.right]);
    pair(
        "Left, right",
        before,
        [&mut planes.left, &mut planes.right],
        0,
    );
    let before = original.map(|own| [own.bottom, own.top]);
    pair(
        "Bottom, top",
        before,
        [&mut planes.bottom, &mut planes.top],
        1,
    );
}

/// The near and far planes, and why the lens is impossible if it is.
pub fn depths(ui: &mut Ui, inspected: &mut Inspected) {
    near_and_far(ui, inspected, true);
}

fn near_and_far(ui: &mut Ui, inspected: &mut Inspected, tells_refusal: bool) {
    let (distance, radius) = subject(inspected);
    let range = 0.0..=held_while_dragging(ui, 1.5 * (distance + radius));
    let settings = &mut inspected.settings.lens;
    let Some(mut lens) = settings.get() else {
        return widgets::note(ui, CUSTOM);
    };
    let before = settings.after_reset().flatten().map(|own| own.planes(1.0));
    let is_perspective = lens.is_perspective();
    let (near, far) = depths_mut(&mut lens);

    let tooltip = "What is closer is cut away. Without it w could be 0, and the divide would fail.";
    let edited = part(before.map(|own| own.near), *near, |near| {
        slider(ui, ("Near", tooltip), near, (range.clone(), ""));
    });
    *near = edited.unwrap_or(*near);
    let tooltip = "What is farther is cut away. A perspective can do without it: type inf.";
    let edited = part(before.map(|own| own.far), *far, |far| {
        slider(ui, ("Far", tooltip), far, (range, ""));
    });
    *far = edited.unwrap_or(*far);

    match tells_refusal {
        true => widgets::refusal(ui, settings),
        false => ui.skip_ahead_auto_ids(1),
    }
    ui.horizontal_wrapped(|ui| {
        let fit = ui.button("Fit to the scene").on_hover_text(
            "Moves near and far up to what is in view. With near close to the eye, the divide \
             presses the whole scene against the far side of the cube.",
        );
        settings.wants_fit |= fit.clicked();
        let endless = ui.add_enabled(
            is_perspective && far.is_finite(),
            Button::new("No far plane"),
        );
        if endless
            .on_hover_text("As in Bevy's own perspective.")
            .clicked()
        {
            *far = f32::INFINITY;
        }
    });
    if Some(lens) != settings.get() {
        settings.set(Some(lens));
    }
    if let Some(why) = inspected.impossible {
        widgets::error(
            ui,
            format!("The camera keeps its last good matrices: {why}."),
        );
    }
}

/// The planes change what is in view, and so the sliders' range, which would run away from a drag.
fn held_while_dragging(ui: &Ui, end: f32) -> f32 {
    let is_held = ui.input(|input| input.pointer.any_down());
    ui.data_mut(|data| {
        let kept = data.get_temp_mut_or(ui.id().with("depth range"), end);
        *kept = if is_held { *kept } else { end };
        *kept
    })
}
