//! The enlarged picture, and what the pointer does on it.

use super::{
    State,
    coverage::Tested,
    overlay::{self, OUTLINES_FROM, Overlay, SAMPLES_FROM},
    view::Placement,
};
use crate::ui::{Inspected, Slot, history, theme, widgets};
use bevy::{
    color::Srgba,
    math::{self, URect, UVec2, Vec2},
};
use bevy_egui::egui::{Align2, Color32, CursorIcon, Frame, Margin, Response, Sense, Ui, UiBuilder};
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
    legend(ui, look, sampled.is_some());

    let response = response.on_hover_cursor(CursorIcon::Crosshair);
    if let Some((near, pointer)) = sampled.zip(response.hover_pos()) {
        response.on_hover_ui_at_pointer(|ui| {
            describe_sample(ui, inspected, near, placement.to_grid(pointer));
        });
    }
}

/// Pixels of the viewport to one of the grid.
fn enlargement(inspected: &Inspected, grid: UVec2) -> Vec2 {
    inspected.readings.size.as_vec2() / grid.as_vec2()
}

/// The pixel of the grid that the selected pixel shows.
pub fn selected_pixel(inspected: &Inspected, grid: UVec2) -> Option<UVec2> {
    let pixel = inspected.inspector.pixel?;
    let measured = inspected.history().filter(|history| history.pixel == pixel);
    let estimate = ((pixel.as_vec2() + 0.5) / enlargement(inspected, grid)).as_uvec2();
    Some(measured.map_or(estimate, |history| history.grid_pixel))
}

/// Goes to a pixel that was selected somewhere else, and closes in unless it is close already.
fn follow_selection(inspected: &Inspected, state: &mut State, goal: Placement) {
    let pixel = inspected.inspector.pixel;
    if std::mem::replace(&mut state.followed, pixel) != pixel
        && let Some(pixel) = selected_pixel(inspected, goal.grid)
    {
        state.clicked = None;
        state.view.glide_to(close_in(goal, pixel));
    }
}

fn close_in(placement: Placement, pixel: UVec2) -> Placement {
    Placement {
        centre: pixel.as_vec2() + 0.5,
        scale: match placement.scale > OUTLINES_FROM {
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
    let clicked = response
        .interact_pointer_pos()
        .filter(|_| response.clicked());
    if let Some(point) = clicked.map(|pointer| now.to_grid(pointer))
        && point.cmpge(Vec2::ZERO).all()
        && point.cmplt(now.grid.as_vec2()).all()
    {
        let middle = (point.floor() + 0.5) * enlargement(inspected, now.grid);
        inspected.select_pixel(middle.as_uvec2());
        state.followed = inspected.inspector.pixel;
        state.clicked = (now.scale > SAMPLES_FROM).then_some(point);
        if now.scale <= OUTLINES_FROM {
            state.view.glide_to(close_in(now, point.as_uvec2()));
        }
    }
}

fn annotate(overlay: &Overlay, inspected: &Inspected, state: &State, near: Option<&Neighborhood>) {
    let focus = history::focus(inspected).filter(|_| !state.hides_overlay);
    if let Some(near) = near {
        overlay.outlines(near);
    }
    if let Some(pixel) = selected_pixel(inspected, overlay.placement.grid) {
        overlay.selected_pixel(pixel);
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

fn describe_sample(ui: &mut Ui, inspected: &Inspected, near: &Neighborhood, point: Vec2) {
    let samples = overlay::samples(near).filter(|(at, _)| at.floor() == point.floor());
    let nearest = samples.min_by(|(a, _), (b, _)| a.distance(point).total_cmp(&b.distance(point)));
    ui.label(match nearest {
        Some((at, winner)) => {
            let name = winner.map(|winner| history::words::triangle_name(inspected, winner.id));
            let name = name.as_deref().unwrap_or("no triangle");
            format!("The sample at {}, {} shows {name}.", at.x, at.y)
        }
        None => "Zoom in to see this pixel's samples.".to_owned(),
    });
    widgets::note(ui, "A solid edge owns its ties; a dashed one does not.");
}

/// Over the foot of the canvas.
fn legend(ui: &mut Ui, look: Look, has_samples: bool) {
    let entry = |color: Color32, meaning| (Srgba::rgb_u8(color.r(), color.g(), color.b()), meaning);
    let samples = [
        entry(overlay::OWN, "this triangle"),
        entry(overlay::OTHER, "another"),
        entry(overlay::EMPTY, "none"),
        entry(overlay::TIE, "on an edge"),
    ];
    let of_samples = if has_samples { &samples[..] } else { &[] };
    let entries = [look.legend(), of_samples].concat();
    if entries.is_empty() {
        return;
    }
    // How many lines it takes is known from the frame before.
    let (id, canvas) = (ui.id().with("legend"), ui.max_rect());
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let place = Align2::LEFT_BOTTOM.align_size_within_rect([canvas.width(), height].into(), canvas);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
    ui.spacing_mut().interact_size.y = 14.0;
    let frame = Frame::new().fill(theme::RAISED.gamma_multiply(0.92));
    let shown = (frame.inner_margin(Margin::symmetric(6, 2))).show(&mut ui, |ui| {
        widgets::legend(ui, &entries);
    });
    ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
}
