//! How the selected mesh is joined, and how much of the scene is drawn.

use crate::{
    settings::{MeshSettings, Setting},
    ui::{
        Inspected, inputs,
        selected_vertex::NOTHING_SELECTED,
        widgets::{self, Scale},
    },
};
use bevy::math::UVec2;
use bevy_egui::egui::{Button, ComboBox, DragValue, Slider, SliderClamping, Ui};
use glassbox_primitives::{ParametricSurface, Topology};
use glassbox_render::{LineWidth, PointRadius};

/// Playing takes this long, unless that is too slow for each triangle to be seen arriving.
const PLAY_SECONDS: f64 = 8.0;
const LEAST_PER_SECOND: f64 = 4.0;
/// Of the sliders; more can be typed.
const USUAL_CELLS: u32 = 128;

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    first_triangles(ui, inspected);
    let has_data = inspected.mesh_data().is_some();
    let Some(selected) = &mut inspected.selected else {
        return widgets::note(ui, NOTHING_SELECTED);
    };
    let settings = &mut *selected.settings;
    if let Some(setting) = &mut settings.topology {
        ui.add_enabled_ui(has_data, |ui| topology(ui, setting));
    }
    if let Some(setting) = &mut settings.cells {
        cells(ui, setting);
    }
    sizes(ui, settings);
    if !has_data {
        widgets::note(ui, crate::mesh_data::ONLY_ON_GPU);
    } else if settings.cells.is_none() && selected.primitive.is_none() {
        let text = "Only a ParametricSurface can be cut finer or coarser.";
        widgets::note(ui, text);
    }
}

fn first_triangles(ui: &mut Ui, inspected: &mut Inspected) {
    let all = inspected
        .readings
        .counts
        .map_or(0, |it| it.triangles_in_scene);
    let settings = &mut *inspected.settings;
    let (first, played) = (&mut settings.assembly.first_triangles, &mut settings.played);
    let before = first.get();
    let tooltip = "Draws only this many of the scene's triangles, in the order in which they are \
        submitted. The rest leave holes.";
    widgets::row(ui, ("Draw first", tooltip), first, |ui, first| {
        let mut count = first.unwrap_or(all);
        let slider = Slider::new(&mut count, 0..=all).clamping(SliderClamping::Edits);
        let slid = ui.add(slider.smart_aim(false)).on_hover_text(tooltip);
        slid.changed()
            .then_some(Some(count).filter(|count| *count < all))
    });
    if first.get() != before {
        *played = None;
    }

    let tooltip = "Draws the scene one triangle after another.";
    widgets::row(ui, ("Order", tooltip), &mut Setting::new(()), |ui, ()| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let label = if played.is_some() {
            "⏸ Hold"
        } else {
            "⏵ Play"
        };
        let button = ui.add_enabled(all > 0, Button::new(label).selected(played.is_some()));
        if button.on_hover_text(tooltip).clicked() {
            let drawn = before.filter(|count| *count < all).unwrap_or(0);
            *played = played.is_none().then_some(drawn as f64 / all as f64);
        }
        if ui
            .button("+1")
            .on_hover_text("Draws one triangle more.")
            .clicked()
        {
            *played = None;
            first.set(
                Some(before.map_or(1, |count| count.saturating_add(1))).filter(|it| *it < all),
            );
        }
        None
    });
}

/// Lets more triangles in while they are being played, whichever stage is shown.
pub fn play(ui: &Ui, inspected: &mut Inspected) {
    let settings = &mut *inspected.settings;
    let Some((share, counts)) = settings.played.zip(inspected.readings.counts) else {
        return;
    };
    let all = counts.triangles_in_scene as f64;
    let seconds = f64::from(ui.input(|input| input.stable_dt).min(0.25));
    let share = share + seconds / PLAY_SECONDS.min(all / LEAST_PER_SECOND);
    settings.played = Some(share).filter(|share| *share < 1.0);
    let first = settings.played.map(|share| (share * all) as u64);
    settings.assembly.first_triangles.set(first);
}

fn topology(ui: &mut Ui, setting: &mut Setting<Topology>) {
    let tooltip =
        "How the same indices are joined. Under the wrong one, a surface turns to shards.";
    widgets::row(ui, ("Topology", tooltip), setting, |ui, current| {
        let mut chosen = current;
        let menu = ComboBox::from_id_salt("topology")
            .height(300.0)
            .width(130.0);
        let menu = menu.selected_text(current.name()).show_ui(ui, |ui| {
            for topology in Topology::ALL {
                ui.selectable_value(&mut chosen, topology, topology.name())
                    .on_hover_text(pattern(topology));
            }
        });
        menu.response.on_hover_text(pattern(current));
        (chosen != current).then_some(chosen)
    });
}

fn pattern(topology: Topology) -> &'static str {
    match topology {
        Topology::Points => "Each vertex alone.",
        Topology::Lines => "Separate lines: 0-1, 2-3, and so on.",
        Topology::LineStrip => "One polyline: 0-1, 1-2, and so on.",
        Topology::LineLoop => "A polyline that returns to its first vertex.",
        Topology::Triangles => "Separate triangles: 0-1-2, 3-4-5, and so on.",
        Topology::TriangleStrip => "Each vertex with the two before it: 0-1-2, 1-3-2, and so on.",
        Topology::TriangleFan => "Triangles around the first vertex: 0-1-2, 0-2-3, and so on.",
        Topology::Polygon => "One flat outline, split into triangles and filled even-odd.",
    }
}

fn cells(ui: &mut Ui, setting: &mut Setting<UVec2>) {
    let tooltip = "How finely the surface is cut. With too few cells its outline has corners; with \
        too many, triangles get smaller than pixels.";
    let mut cells = setting.get();
    for (axis, label) in ["Cells along u", "Cells along v"].into_iter().enumerate() {
        let before = setting.original().map(|cells| cells[axis]);
        let edited = inputs::part(before, cells[axis], |part| {
            widgets::row(ui, (label, tooltip), part, |ui, mut count| {
                let slider = Slider::new(&mut count, 1..=USUAL_CELLS).logarithmic(true);
                let slider = slider.clamping(SliderClamping::Never).show_value(false);
                let slid = ui.add(slider).on_hover_text(tooltip).changed();
                let limit = ParametricSurface::MAX_CELLS;
                let field = DragValue::new(&mut count).range(1..=limit).speed(0.2);
                (ui.add(field.update_while_editing(false)).changed() || slid).then_some(count)
            });
        });
        cells[axis] = edited.unwrap_or(cells[axis]);
    }
    if cells != setting.get() {
        setting.set(cells);
    }
}

fn sizes(ui: &mut Ui, settings: &mut MeshSettings) {
    match settings.topology.as_ref().map(Setting::get) {
        Some(Topology::Points) => {
            let label = (
                "Point radius",
                "In pixels. Without it a point is one pixel.",
            );
            let radius = |it: Option<PointRadius>| it.map_or(0.5, |it| it.0);
            size(ui, label, &mut settings.point_radius, radius, PointRadius);
        }
        Some(topology) if !topology.is_filled() => {
            let label = (
                "Line width",
                "In pixels. Without it a line is one pixel wide.",
            );
            let width = |it: Option<LineWidth>| it.map_or(1.0, |it| it.0);
            size(ui, label, &mut settings.line_width, width, LineWidth);
        }
        _ => {}
    }
}

/// Edits a component that holds a number of pixels, and may be absent.
fn size<C: Copy + PartialEq>(
    ui: &mut Ui,
    (label, tooltip): (&str, &str),
    setting: &mut Setting<Option<C>>,
    pixels: impl Fn(Option<C>) -> f32,
    component: impl Fn(f32) -> C,
) {
    let before = setting.original().map(&pixels);
    let edited = inputs::part(before, pixels(setting.get()), |part| {
        widgets::number(ui, label, tooltip, part, Scale::Logarithmic(0.5..=64.0));
    });
    match edited {
        Some(_) if edited == before => setting.reset(),
        Some(pixels) => setting.set(Some(component(pixels))),
        None => {}
    }
}
