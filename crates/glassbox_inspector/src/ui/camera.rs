//! The Camera panel: the large live picture, in which a click selects.

use super::{
    Inspected,
    pictures::{self, Slot},
    stage, tag, theme, widgets,
};
use bevy::math::UVec2;
use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, Label, Layout, Painter, Pos2, Rect, RichText, Sense, Shape,
    Stroke, Ui, Vec2, vec2,
};
use glassbox_probe::{Look, TracedTriangle};

/// Returns whether the pointer is on the picture, or dragging from it.
pub fn show(ui: &mut Ui, inspected: &mut Inspected) -> bool {
    if inspected.readings.inactive {
        widgets::placeholder(ui, "This camera is not active, so it draws nothing.");
        return false;
    }
    let look = choose_look(ui, inspected);
    let shown = ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        selection(ui, inspected);
        if let Some(why) = inspected.impossible {
            widgets::error(ui, format!("The last good picture stays, because {why}."));
        }
        let room = ui.available_rect_before_wrap();
        picture(ui, inspected, look, room)
    });
    shown.inner
}

/// Offers the finished picture and the looks of the current stage, and gives the chosen one.
fn choose_look(ui: &mut Ui, inspected: &mut Inspected) -> Look {
    let ((finished, ..), mut looks) = (inspected.finished(), inspected.looks());
    if inspected.is_preview() {
        looks.insert(
            1,
            (Look::Presented, "Bevy's", "What the app's window shows."),
        );
    }

    let chosen = &mut inspected.pictures.camera_look;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        if let Some(look) = widgets::segments(ui, chosen.unwrap_or(finished), &looks) {
            *chosen = (look != finished).then_some(look);
        }
    });
    let look = chosen.unwrap_or(finished);
    // A scope, so that the picture keeps its id.
    ui.scope(|ui| {
        let meaning = looks.iter().find(|(other, ..)| *other == look);
        if !look.legend().is_empty() {
            widgets::legend(ui, look.legend());
        } else if let Some((.., meaning)) = meaning.filter(|_| look != finished) {
            ui.label(RichText::new(*meaning).small().weak());
        }
    });
    look
}

fn picture(ui: &Ui, inspected: &mut Inspected, look: Look, room: Rect) -> bool {
    let size = inspected.readings.size.max(UVec2::ONE);
    let rect = pictures::letterbox(room, size);
    let picture = ui.interact(rect, ui.id().with("picture"), Sense::click_and_drag());
    let picture = picture.on_hover_cursor(CursorIcon::Crosshair);
    if let Some(pointer) = widgets::clicked_at(&picture) {
        let pixel = pictures::share_of(rect, pointer) * size.as_vec2();
        inspected.select_pixel(pixel.as_uvec2().min(size - 1));
    }

    inspected.pictures.paint(ui, Slot::Camera, look, rect);
    let painter = ui.painter_at(rect);
    if let Some((triangle, selection)) = inspected.triangle().zip(inspected.inspector.selection) {
        mark_triangle(&painter, rect, triangle, selection.corner);
    }
    if let Some(pixel) = inspected.inspector.pixel {
        let share = (pixel.as_vec2() + 0.5) / size.as_vec2();
        crosshair(&painter, rect.lerp_inside([share.x, share.y]));
    }
    stage::paint_over_picture(&painter, inspected, rect);
    if inspected.is_preview() && look != Look::Presented {
        tag::in_corner(&painter, rect, Align2::LEFT_TOP, "Preview only");
    }
    if inspected.readings.paused {
        tag::in_corner(&painter, rect, Align2::RIGHT_TOP, "Paused");
    }

    if ui.input(|input| input.pointer.any_down()) {
        picture.is_pointer_button_down_on()
    } else {
        picture.contains_pointer()
    }
}

/// Light on dark, so that it shows on any picture.
fn outlined(color: Color32) -> [Stroke; 2] {
    [(3.0, Color32::from_black_alpha(180)), (1.2, color)].map(Stroke::from)
}

fn mark_triangle(painter: &Painter, rect: Rect, triangle: &TracedTriangle, corner: usize) {
    let place = |clip| pictures::project(rect, clip);
    let outline: Vec<_> = (triangle.polygon.iter())
        .filter_map(|corner| place(corner.clip))
        .collect();
    let [dark, light] = outlined(theme::MARK);
    for stroke in [dark, light] {
        // Edge by edge: a sliver's corners would be mitred into long spikes.
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            painter.add(Shape::line_segment([*from, *to], stroke));
        }
    }
    if let Some(vertex) = triangle.corners.get(corner).and_then(|it| place(it.clip)) {
        painter.circle(vertex, 3.0, theme::MARK, Stroke::new(1.0, dark.color));
    }
}

fn crosshair(painter: &Painter, centre: Pos2) {
    for stroke in outlined(Color32::WHITE) {
        for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            painter.line_segment([centre + 5.0 * way, centre + 12.0 * way], stroke);
        }
    }
}

/// One line that says what is selected, with a button that lets go of it.
fn selection(ui: &mut Ui, inspected: &mut Inspected) {
    let mut parts = Vec::new();
    if let Some(UVec2 { x, y }) = inspected.inspector.pixel {
        parts.push(format!("Pixel ({x}, {y})"));
    }
    if let Some(selection) = inspected.inspector.selection {
        let element = inspected
            .mesh_data()
            .map_or("Triangle", |it| it.element().0);
        parts.push(format!("{element} {}", selection.triangle));
        let traced = inspected.triangle();
        let corner = traced.and_then(|it| it.corners.get(selection.corner));
        parts.extend(corner.map(|corner| format!("Vertex {}", corner.index)));
        parts.push(inspected.name(selection.entity));
    }
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let tooltip = "Select nothing.";
        if !parts.is_empty() && ui.small_button("Clear").on_hover_text(tooltip).clicked() {
            (inspected.inspector.selection, inspected.inspector.pixel) = (None, None);
        }
        let text = if inspected.readings.app_picks {
            RichText::new("The app has its own Probe<Picked>, so a click finds no triangle.")
                .color(theme::NOTICE)
        } else if parts.is_empty() {
            RichText::new("Click the picture to follow a pixel and its triangle.").weak()
        } else {
            RichText::new(parts.join(" · "))
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(text.small()).truncate());
        });
    });
}
