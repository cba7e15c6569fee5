//! The scene's lights, and the controls of the chosen one.

use crate::{
    settings::{LightKind, LightSettings, Setting, Turn},
    ui::{
        Inspected, inputs, readout,
        stage::tabs,
        theme,
        widgets::{self, Scale},
    },
};
use bevy::prelude::Entity;
use bevy_egui::egui::{Button, RichText, ScrollArea, Slider, SliderClamping, Ui};

const ROWS_IN_VIEW: f32 = 3.5;

#[derive(Default)]
pub struct State {
    chosen: Option<Entity>,
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let lights = inspected.lights.list().to_vec();
    let chosen = lights.iter().find(|(_, it)| Some(*it) == state.chosen);
    let Some(&(kind, chosen)) = chosen.or(lights.first()) else {
        return widgets::note(ui, "The scene has no directional, point or spot light.");
    };

    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let row = ui.spacing().interact_size.y;
        let area = ScrollArea::vertical().max_height(ROWS_IN_VIEW * row);
        let area = area.min_scrolled_height(ROWS_IN_VIEW * row);
        area.show_rows(ui, row, lights.len(), |ui, in_view| {
            for &(kind, light) in &lights[in_view] {
                if entry(ui, inspected, kind, light, light == chosen) {
                    state.chosen = Some(light);
                }
            }
        });
    });
    if let Some(settings) = inspected.lights.settings(chosen) {
        ui.push_id(chosen, |ui| controls(ui, kind, settings));
    }
}

/// Returns whether it was clicked.
fn entry(
    ui: &mut Ui,
    inspected: &mut Inspected,
    kind: LightKind,
    light: Entity,
    chosen: bool,
) -> bool {
    let (kind, tooltip) = match kind {
        LightKind::Directional => ("directional", "Parallel rays, as from the sun."),
        LightKind::Point => ("point", "Shines all ways from one place."),
        LightKind::Spot => ("spot", "Shines in a cone from one place."),
    };
    let mut name = RichText::new(inspected.name(light));
    if let Some(settings) = inspected.lights.settings(light) {
        let changed = tabs::any_changed(|visit| settings.visit(visit));
        name = name.color(if changed { theme::NOTICE } else { theme::TEXT });
        if !settings.on.get() {
            name = name.strikethrough();
        }
    }
    let size = [ui.available_width(), ui.spacing().interact_size.y];
    let button = Button::selectable(chosen, name).truncate();
    let button = button.right_text(RichText::new(kind).small().weak());
    ui.add_sized(size, button).on_hover_text(tooltip).clicked()
}

fn controls(ui: &mut Ui, kind: LightKind, light: &mut LightSettings) {
    let tooltip = "Switch the others off to see what one light adds.";
    widgets::checkbox(ui, "Light", "On", tooltip, &mut light.on);
    let tooltip = "A surface can only send back the channels that the light has.";
    widgets::row(ui, ("Colour", tooltip), &mut light.color, |ui, color| {
        readout::edit(ui, color.into()).map(Into::into)
    });
    intensity(ui, kind, &mut light.intensity);
    if kind != LightKind::Point {
        direction(ui, &mut light.transform.turn);
    }
    if kind != LightKind::Directional {
        let tooltip = "Twice as far away, a surface gets a quarter of the light.";
        inputs::vector(
            ui,
            ("Position", tooltip),
            &mut light.transform.position,
            0.03,
        );
        let tooltip = "Its light is cut off at this distance. Too short, and the edge shows.";
        let scale = Scale::Logarithmic(0.1..=1000.0);
        widgets::number(ui, "Range", tooltip, &mut light.range, scale);
    }
    if kind == LightKind::Spot {
        cone(ui, light);
    }
}

fn intensity(ui: &mut Ui, kind: LightKind, setting: &mut Setting<f32>) {
    let (label, field, most) = match kind {
        LightKind::Directional => ("Lux", "illuminance", 2e5),
        LightKind::Point | LightKind::Spot => ("Lumens", "intensity", 1e8),
    };
    let tooltip = &format!(
        "How bright it is: its {field}. Only PBR has an exposure: in the other models the \
         strongest light always counts in full, so dimming the only one changes nothing."
    );
    widgets::row(ui, (label, tooltip), setting, |ui, mut value| {
        let slider = Slider::new(&mut value, 1.0..=most).clamping(SliderClamping::Edits);
        // Written out, Bevy's usual million lumens would not fit.
        let slider = slider
            .logarithmic(true)
            .custom_formatter(|value, _| match value < 1e5 {
                true => format!("{value:.0}"),
                false => format!("{value:.1e}"),
            });
        let changed = ui.add(slider).on_hover_text(tooltip).changed();
        (changed && value.is_finite()).then_some(value)
    });
}

fn direction(ui: &mut Ui, setting: &mut Setting<Turn>) {
    let turn = "Swings it about the y axis. A surface that faces away gets nothing from it.";
    let tilt = "At -90° it shines straight down, and at 0° it only grazes the ground.";
    for (label, tooltip, axis, most) in [("Turn", turn, 1, 180.0), ("Tilt", tilt, 0, 90.0)] {
        let angle = |turn: Turn| turn.degrees()[axis].to_radians();
        let edited = inputs::part(
            setting.original().map(angle),
            angle(setting.get()),
            |part| {
                widgets::number(ui, label, tooltip, part, Scale::Degrees(-most..=most));
            },
        );
        if let Some(edited) = edited {
            let mut degrees = setting.get().degrees();
            degrees[axis] = edited.to_degrees();
            match setting.original() {
                // Rounding must not leave it marked as changed.
                Some(original) if original.degrees().abs_diff_eq(degrees, 1e-3) => setting.reset(),
                _ => setting.set(Turn::from_degrees(degrees)),
            }
        }
    }
}

/// Neither angle passes the other, as Bevy requires.
fn cone(ui: &mut Ui, light: &mut LightSettings) {
    let (inner, outer) = (&mut light.inner_angle, &mut light.outer_angle);
    let before = (inner.get(), outer.get());
    let tooltip = "From the axis to the edge of the beam. Outside it there is no light.";
    widgets::number(
        ui,
        "Outer angle",
        tooltip,
        outer,
        Scale::Degrees(1.0..=89.0),
    );
    let tooltip = "Where the beam starts to fade. At the outer angle, its edge is hard.";
    widgets::number(
        ui,
        "Inner angle",
        tooltip,
        inner,
        Scale::Degrees(0.0..=89.0),
    );
    if (inner.get(), outer.get()) != before && inner.get() > outer.get() {
        inner.set(outer.get());
    }
}
