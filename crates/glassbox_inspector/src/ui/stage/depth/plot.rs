//! The plot of depth precision against distance. Both axes hold logarithms.

use super::precision::DepthCurve;
use crate::ui::{figures::entry, hues, theme, widgets};
use bevy_egui::egui::{Color32, TextStyle, Ui};
use egui_plot::{GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, Points, Polygon};
use glassbox_render::{Depth, DepthDirection, DepthFormat};

/// Of the two lines that the legend may take.
const LEGEND_HEIGHT: f32 = 40.0;
/// For the half of the last distance that sticks out of the plot.
const OVERHANG: f32 = 16.0;
const POINTS: u32 = 240;
const IN_USE: Color32 = theme::STRONG;
const SCENE: Color32 = theme::SELECTED;

/// What the camera's own setting is compared with.
const OTHERS: [(&str, DepthFormat, DepthDirection, Color32); 3] = [
    (
        "16 bits",
        DepthFormat::Bits(16),
        DepthDirection::Forward,
        hues::BRIGHT_PURPLE,
    ),
    (
        "forward float",
        DepthFormat::Float,
        DepthDirection::Forward,
        hues::BRIGHT_ORANGE,
    ),
    (
        "reversed float",
        DepthFormat::Float,
        DepthDirection::Reversed,
        hues::BRIGHT_SKY,
    ),
];

/// `scene` is the nearest and the farthest distance that was drawn, and `pixel` the selected one.
pub fn show(
    ui: &mut Ui,
    height: f32,
    curve: DepthCurve,
    depth: Depth,
    scene: Option<(f32, f32)>,
    pixel: Option<f32>,
) {
    let Some([first, last]) = decades(curve, scene) else {
        return widgets::note(ui, "This projection has no depth in front of the camera.");
    };
    let point = |x: f64, format, direction| {
        let y = curve.step(10_f64.powf(x), format, direction).log10();
        y.is_finite().then_some([x, y])
    };
    let series = |format, direction| -> Vec<_> {
        let xs = (0..=POINTS).map(|at| first + (last - first) * f64::from(at) / f64::from(POINTS));
        xs.filter_map(|x| point(x, format, direction)).collect()
    };
    let in_use = series(depth.format, depth.direction);
    let others = OTHERS.map(|(name, format, way, color)| (name, series(format, way), color));
    let all = (others.iter().flat_map(|(_, points, _)| points)).chain(&in_use);
    let (low, high) = all.fold((f64::MAX, f64::MIN), |(low, high), [_, y]| {
        (low.min(*y), high.max(*y))
    });
    let within = |distance: f32| f64::from(distance).log10().max(first).min(last);

    let plot = Plot::new("depth precision")
        .height((height - LEGEND_HEIGHT).max(60.0))
        .width((ui.available_width() - OVERHANG).max(60.0))
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .set_margin_fraction([0.0, 0.04].into())
        .grid_spacing(10.0..=150.0)
        .grid_color(theme::LINE)
        .x_grid_spacer(marks)
        .y_grid_spacer(marks)
        .x_axis_formatter(|mark, _| power_of_ten(mark.value))
        .y_axis_formatter(|mark, _| power_of_ten(mark.value))
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint {
                plot_name,
                position,
                ..
            } => {
                let [distance, step] = [position.x, position.y].map(|it| 10_f32.powf(it as f32));
                let [distance, step] = [distance, step].map(entry);
                Some(format!("{plot_name}\nat {distance}: steps of {step}"))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
    ui.scope(|ui| {
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        plot.show(ui, |plot| {
            if let Some((nearest, farthest)) = scene {
                let [left, right] = [nearest, farthest].map(within);
                let corners = vec![[left, low], [right, low], [right, high], [left, high]];
                let band = Polygon::new("scene", corners).stroke((1.0, SCENE));
                plot.polygon(
                    band.fill_color(SCENE.gamma_multiply(0.6))
                        .allow_hover(false),
                );
            }
            plot.line(Line::new("in use", in_use).stroke((3.0, IN_USE)));
            for (name, points, color) in others {
                let line = Line::new(name, points).stroke((1.5, color));
                plot.line(line.style(LineStyle::dashed_dense()));
            }
            let selected = pixel.and_then(|it| point(within(it), depth.format, depth.direction));
            let selected = Points::new("this pixel", Vec::from_iter(selected));
            plot.points(selected.radius(4.5).color(theme::MARK));
        });
    });

    let others = OTHERS.map(|(name, _, _, color)| (color, name));
    let marks = [(SCENE, "the scene"), (theme::MARK, "this pixel")];
    let entries = [(IN_USE, "in use")].into_iter().chain(others).chain(marks);
    let entries = entries.map(|(it, name)| (widgets::srgba(it), name));
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        widgets::legend(ui, &entries.collect::<Vec<_>>());
    });
}

/// The logarithms of the distances to plot: from the near plane to the far one, or where there is
/// none, to well beyond the scene.
fn decades(curve: DepthCurve, scene: Option<(f32, f32)>) -> Option<[f64; 2]> {
    let (near, far) = (curve.distance(1.0), curve.distance(0.0));
    let beyond_scene = scene.map_or(0.0, |(_, farthest)| 3.0 * f64::from(farthest));
    let last = match far.is_finite() && far > near {
        // Not the far plane itself, where a float's steps shrink to nothing.
        true => far - 0.02 * (far - near),
        false => beyond_scene.max(1e4 * near),
    };
    // An orthographic near plane may be at the camera or behind it.
    let first = if near > 0.0 { near } else { last / 1e4 };
    (0.0 < first && first < last && last.is_finite()).then(|| [first, last].map(f64::log10))
}

/// About four whole powers of ten.
fn marks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let step_size = ((high - low) / 5.0).ceil().max(1.0);
    let values = (0..6).map(|place| ((low / step_size).ceil() + f64::from(place)) * step_size);
    let values = values.filter(|value| *value <= high);
    values.map(|value| GridMark { value, step_size }).collect()
}

fn power_of_ten(exponent: f64) -> String {
    match exponent.round() as i32 {
        exponent @ -2..=3 => 10_f64.powi(exponent).to_string(),
        exponent => format!("1e{exponent}"),
    }
}
