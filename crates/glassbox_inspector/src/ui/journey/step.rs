//! The step that leads into one space: its arithmetic, and the numbers that feed it.

use super::sheets::Sheet;
use crate::ui::{
    Inspected, figures::brief, inputs, matrix, selected_vertex::SelectedVertex, widgets,
};
use bevy::math::{Mat3, Mat4, Vec4, Vec4Swizzles};
use bevy_egui::egui::Ui;
use glassbox_spaces::{Chain, Space, Trace, to_unreal_axes};

pub fn arithmetic(ui: &mut Ui, inspected: &Inspected, vertex: &SelectedVertex, sheet: Sheet) {
    let Some(chain) = inspected.written_chain() else {
        return;
    };
    let space = sheet.nearest(inspected.inspector.space);
    // A scope, so that the ids of the controls do not depend on what the arithmetic shows.
    ui.scope(|ui| match sheet {
        Sheet::Point => of_point(ui, &chain, &vertex.trace, space),
        Sheet::Normal => of_normal(ui, &chain, vertex, space),
        Sheet::Unreal => to_unreal(ui, &vertex.trace, space),
    });
}

pub fn inputs(ui: &mut Ui, inspected: &mut Inspected, vertex: &SelectedVertex, sheet: Sheet) {
    let space = sheet.nearest(inspected.inspector.space);
    ui.push_id(space, |ui| match space {
        Space::Model if sheet == Sheet::Point => position(ui, inspected, vertex.index),
        Space::World => {
            inputs::transform::of_mesh(ui, inspected);
            inputs::steps::show(ui, inspected);
        }
        Space::View => inputs::transform::of_camera(ui, inspected),
        Space::Clip => inputs::lens::show(ui, inspected),
        Space::Window => inputs::viewport::show(ui, inspected),
        Space::Model | Space::Ndc | Space::Screen => {}
    });
}

/// `matrix` times one named vector, giving another.
fn product(ui: &mut Ui, title: &str, matrix: Mat4, from: (&str, Vec4), to: (&str, Vec4)) {
    let (times, equals) = (format!("· {}", from.0), format!("= {}", to.0));
    let vectors = [(&*times, &from.1.as_ref()[..]), (&*equals, to.1.as_ref())];
    matrix::show(ui, title, Some(matrix), &vectors);
}

fn of_point(ui: &mut Ui, chain: &Chain, trace: &Trace, space: Space) {
    let (model, world) = (("model", trace.model), ("world", trace.world));
    let (view, clip) = (("view", trace.view), ("clip", trace.clip));
    match (space, trace.divided) {
        (Space::Model, _) => widgets::note(
            ui,
            "Where the journey starts: the mesh's own coordinates, after any skinning, morphing \
             and vertex program. Click a row to see the step into that space.",
        ),
        (Space::World, _) => product(ui, "Model matrix", chain.world_from_local, model, world),
        (Space::View, _) => product(ui, "View matrix", chain.view_from_world, world, view),
        (Space::Clip, _) => product(ui, "Projection", chain.clip_from_view, view, clip),
        (Space::Ndc, _) | (_, None) => divide(ui, trace),
        (Space::Screen, Some(divided)) => {
            let [x, y, _] = divided.ndc.to_array().map(operand);
            let [across, down] = divided.screen.to_array().map(brief);
            let lines = format!("x = (1 + {x}) / 2 = {across}\ny = (1 - {y}) / 2 = {down}");
            widgets::formula(ui, &lines);
            widgets::note(ui, "From 0 to 1 across the viewport, from its top left.");
        }
        (Space::Window, Some(divided)) => {
            let ndc = ("NDC", divided.ndc.extend(1.0));
            let window = ("window", divided.window.extend(1.0));
            product(ui, "Viewport", chain.window_from_ndc, ndc, window);
        }
    }
}

/// In brackets if it is negative.
fn operand(value: f32) -> String {
    match value < 0.0 {
        true => format!("({})", brief(value)),
        false => brief(value),
    }
}

/// The divide by w, and what comes of it for a vertex that is not in view.
pub fn divide(ui: &mut Ui, trace: &Trace) {
    let Some(divided) = trace.divided else {
        return widgets::warning(
            ui,
            "w is 0: the vertex is level with the eye, and has no image.",
        );
    };
    let w = operand(trace.clip.w);
    let lines = [("x", 0), ("y", 1), ("z", 2)].map(|(name, axis)| {
        let (clip, ndc) = (brief(trace.clip[axis]), brief(divided.ndc[axis]));
        format!("{name} / w = {clip} / {w} = {ndc}")
    });
    widgets::formula(ui, &lines.join("\n"));
    if trace.clip.w < 0.0 {
        let text = "w is negative: the vertex is behind the eye, and the divide would mirror it \
            into view. That is why clipping comes first.";
        widgets::warning(ui, text);
    } else if !trace.inside {
        widgets::warning(ui, "It is outside the clip volume, so it is not drawn.");
    } else if trace.clip.w == 1.0 {
        widgets::note(ui, "w is 1, so the divide changes nothing.");
    } else {
        widgets::note(ui, "w is the depth, so the divide makes far things small.");
    }
}

fn of_normal(ui: &mut Ui, chain: &Chain, vertex: &SelectedVertex, space: Space) {
    let normal = match vertex.normal.map(|normal| chain.trace_normal(normal)) {
        Some(Ok(normal)) => normal,
        Some(Err(why)) => return widgets::warning(ui, format!("No normal: {why}.")),
        None => return,
    };
    let (model, world) = (("model", normal.model), ("world", normal.world));
    let tooltip = "The inverse transpose of the matrix that moves points, so that the normal stays \
        square to its surface under shear and uneven scale. The result is brought back to length 1.";
    let shown = ui.scope(|ui| match space {
        Space::Model => widgets::note(ui, "The normal as the mesh gives it, at length 1."),
        Space::World => {
            let matrix = Mat4::from_mat3(normal.normal_matrix);
            product(ui, "Normal matrix", matrix, model, world);
        }
        _ => {
            let linear = Mat4::from_mat3(Mat3::from_mat4(chain.view_from_world));
            let matrix = linear.inverse().transpose();
            product(ui, "View, unmoved", matrix, world, ("view", normal.view));
        }
    });
    shown.response.on_hover_text(tooltip);
}

fn to_unreal(ui: &mut Ui, trace: &Trace, space: Space) {
    let point = match space {
        Space::World => trace.world,
        _ => trace.view,
    };
    let [x, y, z] = to_unreal_axes(point.xyz()).to_array().map(brief);
    let lines = format!("forward x = -z = {x}\nright   y =  x = {y}\nup      z =  y = {z}");
    widgets::formula(ui, &lines);
}

fn position(ui: &mut Ui, inspected: &mut Inspected, index: u32) {
    let stored = inspected.mesh_data().and_then(|mesh| mesh.position(index));
    let Some((selected, stored)) = inspected.selected.as_mut().zip(stored) else {
        return widgets::note(ui, crate::mesh_data::ONLY_ON_GPU);
    };
    if (selected.primitive).is_some_and(|it| index as usize >= it.points.len()) {
        return widgets::note(ui, "This vertex was made where the outline crosses itself.");
    }
    let speed = inputs::speed_for(selected.bounds.map_or(1.0, |bounds| bounds.radius));
    let tooltip = "Moves this vertex in the mesh, for every entity that shares the mesh. Where a \
        corner is several vertices, as on a cube, the surface tears.";
    let setting = selected.settings.vertex(index, stored);
    inputs::vector(ui, ("As stored", tooltip), setting, speed);
}
