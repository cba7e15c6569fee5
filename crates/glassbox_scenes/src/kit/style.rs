//! The colours, type and layout of the examples that have a page, and of the scene builder.

use bevy::prelude::{Color, ColorToPacked};
use bevy_egui::egui::{
    Align, Color32, FontId, Rect, Sense, TextStyle, Ui, UiBuilder, Vec2, Visuals, vec2,
};
use bevy_glassbox::inspector::colors::SELECTED;
pub use bevy_glassbox::inspector::colors::{ACCENT, AXES, NOTICE as CHOSEN, TEXT};
pub(crate) use bevy_glassbox::inspector::colors::{BACKDROP, LINE, MUTED, PANEL as PAGE};

/// Without its alpha.
pub(crate) fn color32(color: impl Into<Color>) -> Color32 {
    let [r, g, b] = color.into().to_srgba().to_u8_array_no_alpha();
    Color32::from_rgb(r, g, b)
}

/// The other way round.
pub(crate) fn color(color: Color32) -> Color {
    Color::srgb_u8(color.r(), color.g(), color.b())
}

/// A page is laid out at this size, and scaled to fit its room.
const SIZE: Vec2 = vec2(1280.0, 672.0);
const BODY: f32 = 15.0;

/// Clears `room`, and returns the page in the middle of it.
pub(crate) fn page(room: &mut Ui) -> Ui {
    let rect = room.max_rect();
    room.painter().rect_filled(rect, 0.0, PAGE);
    let scale = (rect.size() / SIZE).min_elem().max(0.25);
    let page = Rect::from_center_size(rect.center(), scale * SIZE);
    let mut ui = room.new_child(UiBuilder::new().max_rect(page));
    restyle(&mut ui, scale);
    ui
}

/// Fills this width of `room` from `side`, and returns that part. The picture shows in the rest.
pub fn side_panel(room: &mut Ui, side: Align, width: f32) -> Ui {
    let rect = room.max_rect();
    let scale = (rect.size() / SIZE).min_elem().max(0.8);
    let across = side.align_size_within_range(scale * width, rect.x_range());
    let panel = Rect::from_x_y_ranges(across, rect.y_range());
    room.painter().rect_filled(panel, 0.0, PAGE);
    // Or a drag on the panel would reach what lies under it.
    room.interact(panel, room.id().with(side), Sense::click_and_drag());
    let mut ui = room.new_child(
        UiBuilder::new()
            .id_salt(side)
            .max_rect(panel.shrink(14.0 * scale)),
    );
    restyle(&mut ui, scale);
    ui
}

fn restyle(ui: &mut Ui, scale: f32) {
    let style = ui.style_mut();
    style.visuals = Visuals::dark();
    style.visuals.override_text_color = Some(TEXT);
    style.visuals.weak_text_color = Some(MUTED);
    style.visuals.selection.bg_fill = SELECTED;
    style.visuals.widgets.inactive.bg_fill = LINE;
    style.visuals.widgets.inactive.weak_bg_fill = LINE;
    style.spacing.item_spacing = scale * vec2(8.0, 4.0);
    style.spacing.button_padding = scale * vec2(8.0, 3.0);
    style.spacing.interact_size = scale * vec2(52.0, 24.0);
    style.spacing.slider_width = scale * 130.0;
    style.text_styles.extend([
        (TextStyle::Heading, FontId::proportional(scale * 22.0)),
        (TextStyle::Body, FontId::proportional(scale * BODY)),
        (TextStyle::Button, FontId::proportional(scale * BODY)),
        (TextStyle::Monospace, FontId::monospace(scale * BODY)),
    ]);
}

/// How much larger than 1280 x 672 the page of `ui` is.
pub(crate) fn scale(ui: &Ui) -> f32 {
    TextStyle::Body.resolve(ui.style()).size / BODY
}

/// For text that is painted on a drawing.
pub(crate) fn label_font(ui: &Ui) -> FontId {
    FontId::proportional(14.0 * scale(ui))
}

/// A part of the page, by its left, top, width and height at 1280 x 672.
pub(crate) fn part(page: &mut Ui, name: &str, rect: [f32; 4]) -> Ui {
    let [left, top, width, height] = rect.map(|length| length * scale(page));
    let rect = Rect::from_min_size(page.max_rect().min + vec2(left, top), vec2(width, height));
    page.new_child(UiBuilder::new().id_salt(name).max_rect(rect))
}
