//! The enlarged picture, and what the pointer does on it.

use super::{
    State,
    coverage::Tested,
    overlay::{self, OUTLINES_FROM, Overlay, SAMPLES_FROM},
    view::Placement,
};
use crate::ui::{Inspected, Slot, history, tag, theme, widgets};
use bevy::math::{self, URect, UVec2, Vec2};
use bevy_egui::egui::{Align2, CursorIcon, Frame, Margin, Response, Sense, Ui, UiBuilder};
use glassbox_probe::{Look, Neighborhood};

/// Scrolling by this many points doubles the zoom.
const SCROLL_TO_DOUBLE: f32 = 90.0;

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State, grid: UVec2) {
    let canvas = ui.max_rect();
    let response = ui.allocate_rect(canvas, Sense::click_and_drag());
    follow_selection(inspected, state, state.view.goal(canvas, grid));
    let seconds = ui.input(|input| input.stable_dt);
    let before = state.view.advance(seconds, canvas, grid);
    steer(ui, &response, inspected, state, before);
    let placement = state.view.advance(0.0, canvas, grid);

    ui.painter().rect_filled(canvas, 0.0, theme::BACKDROP);
    let picture = placement.pixels_to_screen(URect::from_corners(UVec2::ZERO, grid));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(canvas));
    inside.shrink_clip_rect(canvas.intersect(picture));
    let (look, ..) = state.look(inspected);
    // Always the whole canvas, as an image of another size would have to be made anew.
    let (visible, enlargement) = (placement.visible(), enlargement(inspected, grid));
    let region = math::Rect::from_corners(visible.min * enlargement, visible.max * enlargement);
    (inspected.pictures).paint_region(&inside, Slot::Loupe, look, Some(region), canvas);

    let is_close = !state.hides_overlay && placement.scale > OUTLINES_FROM;
    let near = is_close.then(|| inspected.neighborhood(placement.probed_pixels()));
    let near = near.flatten();
    let overlay = Overlay {
        painter: inside.painter().clone(),
        placement,
    };
    if is_close {
        overlay.grid();
    }
    annotate(&overlay, inspected, state, near);
    let sampled = near.filter(|_| placement.scale > SAMPLES_FROM);
    let is_framed = near.is_some_and(overlay::is_framed);
    legend(ui, look, sampled.is_some(), is_framed);

    let response = response.on_hover_cursor(CursorIcon::Crosshair);
    let pointed = response.hover_pos().map(|it| placement.to_grid(it));
    let words = (sampled.zip(pointed)).and_then(|(near, at)| describe_sample(inspected, near, at));
    if let Some(words) = words {
        tag::in_corner(&ui.painter_at(canvas), canvas, Align2::LEFT_TOP, &words);
    }
}

/// Pixels of the viewport to one of the grid.
fn enlargement(inspected: &Inspected, grid: UVec2) -> Vec2 {
    inspected.readings.size.as_vec2() / grid.as_vec2()
}

/// The point of the grid in the middle of the selected pixel.
pub fn selected_point(inspected: &Inspected, grid: UVec2) -> Option<Vec2> {
    let pixel = inspected.inspector.pixel?;
    Some(((pixel.as_vec2() + 0.5) / enlargement(inspected, grid)).floor() + 0.5)
}

/// Closes in on a pixel that was selected somewhere else, and stays on it when the grid changes.
fn follow_selection(inspected: &Inspected, state: &mut State, goal: Placement) {
    let followed = inspected.inspector.pixel.map(|pixel| (pixel, goal.grid));
    let before = std::mem::replace(&mut state.followed, followed);
    if std::mem::take(&mut state.is_placed) {
        return;
    }
    let Some(centre) = selected_point(inspected, goal.grid).filter(|_| before != followed) else {
        return;
    };
    state.clicked = None;
    if before.map(|(pixel, _)| pixel) == inspected.inspector.pixel {
        state.view.jump_to(Placement { centre, ..goal });
    } else {
        state.view.glide_to(close_in(goal, centre));
    }
}

/// The zoom stays if it shows samples already.
fn close_in(placement: Placement, centre: Vec2) -> Placement {
    Placement {
        centre,
        scale: match placement.scale > SAMPLES_FROM {
            true => placement.scale,
            false => placement.close_up_scale(),
        },
        ..placement
    }
}

fn steer(
    ui: &Ui,
    response: &Response,
    inspected: &mut Inspected,
    state: &mut State,
    now: Placement,
) {
    if let Some(pointer) = response.hover_pos() {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        let factor = (scroll / SCROLL_TO_DOUBLE).exp2() * pinch;
        if factor != 1.0 {
            state.view.jump_to(now.zoomed(factor, pointer));
        }
    }
    if response.dragged() {
        let centre = now.to_grid(now.canvas.center() - response.drag_delta());
        state.view.jump_to(Placement { centre, ..now });
    }
    let clicked = widgets::clicked_at(response);
    if let Some(point) = clicked.map(|pointer| now.to_grid(pointer))
        && point.cmpge(Vec2::ZERO).all()
        && point.cmplt(now.grid.as_vec2()).all()
    {
        let middle = (point.floor() + 0.5) * enlargement(inspected, now.grid);
        inspected.select_pixel(middle.as_uvec2());
        state.followed = Some((middle.as_uvec2(), now.grid));
        state.clicked = (now.scale > SAMPLES_FROM).then_some(point);
        if now.scale <= SAMPLES_FROM {
            state.view.glide_to(close_in(now, point.floor() + 0.5));
        }
    }
}

fn annotate(overlay: &Overlay, inspected: &Inspected, state: &State, near: Option<&Neighborhood>) {
    let focus = history::focus(inspected).filter(|_| !state.hides_overlay);
    if let Some(near) = near {
        overlay.outlines(near);
    }
    if let Some(history) = inspected.history() {
        overlay.selected_pixel(history.grid_pixel);
    }
    if let Some((history, fragment)) = focus
        && let Some(shape) = fragment.shape
    {
        overlay.explained(shape, history.grid_pixel);
    }
    if let Some(near) = near.filter(|_| overlay.placement.scale > SAMPLES_FROM) {
        overlay.samples(near, focus.map(|(_, fragment)| fragment.id));
    }
    if let Some((history, fragment)) = focus {
        let all = Tested::all(history, fragment);
        if let Some(chosen) = state.chosen(&all) {
            overlay.edge_values(&all, chosen.index);
        }
    }
}

/// Of the sample nearest to `point`, in the same pixel.
fn describe_sample(inspected: &Inspected, near: &Neighborhood, point: Vec2) -> Option<String> {
    let samples = overlay::samples(near).filter(|(at, _)| at.floor() == point.floor());
    let (at, winner) =
        samples.min_by(|(a, _), (b, _)| a.distance(point).total_cmp(&b.distance(point)))?;
    let name = winner.map(|winner| history::words::triangle_name(inspected, winner.id));
    let name = name.as_deref().unwrap_or("no triangle");
    Some(format!("({}, {}) shows {name}", at.x, at.y))
}

/// Over the foot of the canvas.
fn legend(ui: &mut Ui, look: Look, has_samples: bool, is_framed: bool) {
    let mut entries = look.legend().to_vec();
    if has_samples {
        entries.extend(
            [
                (overlay::OWN, "this triangle"),
                (overlay::OTHER, "another"),
                (overlay::EMPTY, "none"),
                (overlay::TIE, "on an edge"),
            ]
            .map(|(color, meaning)| (widgets::srgba(color), meaning)),
        );
    } else if is_framed {
        entries.push((
            widgets::srgba(theme::ACCENT),
            "edges are drawn in this frame",
        ));
    }
    if entries.is_empty() {
        return;
    }
    // How many lines it takes is known from the frame before. At first, one.
    let (id, canvas) = (ui.id().with("legend"), ui.max_rect());
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(18.0);
    let place = Align2::LEFT_BOTTOM.align_size_within_rect([canvas.width(), height].into(), canvas);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
    ui.spacing_mut().interact_size.y = 14.0;
    let frame = Frame::new().fill(theme::RAISED);
    let shown = (frame.inner_margin(Margin::symmetric(6, 2))).show(&mut ui, |ui| {
        widgets::legend(ui, &entries);
    });
    ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
}
