//! The part of the render target that NDC is stretched over.

use super::{fields::Fields, part};
use crate::{
    settings::Setting,
    ui::{
        Inspected,
        widgets::{self, Alternative},
    },
};
use bevy::math::{URect, UVec2};
use bevy_egui::egui::Ui;
use glassbox_spaces::WindowY;

const WINDOW_YS: [Alternative<WindowY>; 2] = [
    (
        WindowY::Down,
        "Down",
        "Rows are counted from the top, as in Bevy and Direct3D.",
    ),
    (
        WindowY::Up,
        "Up",
        "Rows are counted from the bottom, as in OpenGL.",
    ),
];

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let Some(target) = inspected.chain.map(|chain| chain.target_size) else {
        return;
    };
    let settings = &mut *inspected.settings;
    let tooltip = "Which way the window's y is written. The picture stays the same; a program \
        that mixes the two up draws it upside down.";
    let usual = settings.convention.window_y();
    let edited = part(Some(usual), settings.window_y, |window_y| {
        widgets::choice(ui, "Window y", tooltip, window_y, &WINDOW_YS);
    });
    settings.window_y = edited.unwrap_or(settings.window_y);

    let viewport = &mut settings.viewport;
    let tooltip = "Draws into a part of the window, as a split screen does.";
    widgets::row(ui, ("Viewport", tooltip), viewport, |ui, rect| {
        let mut partial = rect.is_some();
        let checkbox = ui.checkbox(&mut partial, "Part of the window");
        let middle = URect::from_corners(target / 8, target - target / 8);
        let changed = checkbox.on_hover_text(tooltip).changed();
        changed.then_some(partial.then_some(middle))
    });
    let Some(rect) = viewport.get() else {
        return;
    };
    inspected.requests.viewport_controls = true;
    let before = viewport.original().flatten();
    let label = (
        "Corner",
        "Its top left, in pixels from the window's top left.",
    );
    let corner = part(before.map(|it| it.min), rect.min, |it| {
        pixels(ui, label, it)
    });
    let label = ("Size", "Its width and height in pixels.");
    let size = part(before.map(|it| it.size()), rect.size(), |it| {
        pixels(ui, label, it)
    });
    if corner.or(size).is_some() {
        let (corner, size) = (corner.unwrap_or(rect.min), size.unwrap_or(rect.size()));
        viewport.set(Some(within(target, corner, size)));
    }
}

fn pixels(ui: &mut Ui, label: (&str, &str), setting: &mut Setting<UVec2>) {
    widgets::row(ui, label, setting, |ui, pixels| {
        let mut pixels = pixels.as_vec2();
        let edited = Fields::new(2.0, label.1).coordinates(ui, pixels.as_mut());
        edited.then_some(pixels.round().as_uvec2())
    });
}

/// At least a pixel, and all inside the target: wgpu refuses any other.
fn within(target: UVec2, corner: UVec2, size: UVec2) -> URect {
    let target = target.max(UVec2::ONE);
    let size = size.clamp(UVec2::ONE, target);
    let corner = corner.min(target - size);
    URect::from_corners(corner, corner + size)
}
