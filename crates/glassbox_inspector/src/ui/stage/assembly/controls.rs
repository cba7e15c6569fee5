//! How the selected mesh is joined, and how much of the scene is drawn.

use crate::{
    settings::{MeshSettings, Setting},
    ui::{
        Inspected, inputs, playback,
        selected_vertex::NOTHING_SELECTED,
        widgets::{self, Scale},
    },
};
use bevy::math::UVec2;
use bevy_egui::egui::{ComboBox, DragValue, Slider, SliderClamping, Ui};
use glassbox_primitives::{ParametricSurface, Topology};
use glassbox_render::{LineWidth, PointRadius};

/// Of the sliders; more can be typed.
const USUAL_CELLS: u32 = 128;

pub const FIXED_TRIANGLES: &str = "This mesh has only its triangles, and no formula to cut finer \
    or coarser. Select a shape that has one, or spawn yours as a ParametricSurface: a sphere, \
    torus, cylinder, cone, plane or formula of your own.";

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    ui.horizontal(|ui| playback::label_and_buttons(ui, inspected));
    ui.horizontal(|ui| playback::slider(ui, inspected));
    let has_data = inspected.mesh_data().is_some();
    let Some(selected) = &mut inspected.selected else {
        return widgets::note(ui, NOTHING_SELECTED);
    };
    let settings = &mut *selected.settings;
    if let Some(setting) = &mut settings.topology {
        ui.add_enabled_ui(has_data, |ui| topology(ui, setting));
    }
    // A scope, so that the ids of the cells do not depend on the topology.
    ui.scope(|ui| sizes(ui, settings));
    if let Some(setting) = &mut settings.cells {
        widgets::section(ui, "Tessellation");
        cells(ui, setting);
    }
    if !has_data {
        widgets::note(ui, crate::mesh_data::ONLY_ON_GPU);
    } else if settings.cells.is_none() && selected.primitive.is_none() {
        widgets::section(ui, "Tessellation");
        widgets::note(ui, FIXED_TRIANGLES);
    }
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
    for (axis, label) in ["Cells in u", "Cells in v"].into_iter().enumerate() {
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
