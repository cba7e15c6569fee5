//! The colours, type and layout of the examples that are one egui page.

use bevy::prelude::Window;
use bevy_egui::egui::{
    Color32, Context, FontId, Id, LayerId, Rect, TextStyle, Ui, UiBuilder, Vec2, Visuals, vec2,
};

pub const PAGE: Color32 = Color32::from_rgb(0x1b, 0x1e, 0x25);
pub const BACKDROP: Color32 = Color32::from_rgb(0x12, 0x14, 0x19);
pub const LINE: Color32 = Color32::from_rgb(0x33, 0x39, 0x45);
pub const TEXT: Color32 = Color32::from_rgb(0xd5, 0xd9, 0xe0);
pub const MUTED: Color32 = Color32::from_rgb(0x9a, 0xa3, 0xb2);
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xf0);
pub const CHOSEN: Color32 = Color32::from_rgb(0xf0, 0xc0, 0x5a);
/// x, y, z and w, as in the inspector.
pub const AXES: [(&str, Color32); 4] = [
    ("x", Color32::from_rgb(0xf5, 0x8a, 0x78)),
    ("y", Color32::from_rgb(0x86, 0xdb, 0xa5)),
    ("z", Color32::from_rgb(0x82, 0xb1, 0xff)),
    ("w", TEXT),
];

pub const LABEL: FontId = FontId::proportional(14.0);

/// The page is laid out at this size, and zoomed to fit the window.
const SIZE: Vec2 = vec2(1280.0, 720.0);

pub fn zoom_to_fit(window: &Window) -> f32 {
    (vec2(window.width(), window.height()) / SIZE)
        .min_elem()
        .max(0.25)
}

/// Clears the window, and returns the page in the middle of it.
pub fn page(ctx: &Context) -> Ui {
    let window = ctx.viewport_rect();
    let page = Rect::from_center_size(window.center(), SIZE);
    let builder = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(page);
    let mut ui = Ui::new(ctx.clone(), Id::new("page"), builder);
    ctx.layer_painter(ui.layer_id())
        .rect_filled(window, 0.0, PAGE);

    let style = ui.style_mut();
    style.visuals = Visuals::dark();
    style.visuals.override_text_color = Some(TEXT);
    style.visuals.weak_text_color = Some(MUTED);
    style.visuals.selection.bg_fill = Color32::from_rgb(0x25, 0x48, 0x6b);
    style.visuals.widgets.inactive.bg_fill = LINE;
    style.visuals.widgets.inactive.weak_bg_fill = LINE;
    style.interaction.selectable_labels = false;
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.slider_width = 130.0;
    style.text_styles.extend([
        (TextStyle::Heading, FontId::proportional(22.0)),
        (TextStyle::Body, FontId::proportional(15.0)),
        (TextStyle::Button, FontId::proportional(15.0)),
        (TextStyle::Monospace, FontId::monospace(15.0)),
    ]);
    ui
}

/// A part of the page, by its left, top, width and height.
pub fn part(page: &mut Ui, name: &str, [left, top, width, height]: [f32; 4]) -> Ui {
    let rect = Rect::from_min_size(page.max_rect().min + vec2(left, top), vec2(width, height));
    page.new_child(UiBuilder::new().id_salt(name).max_rect(rect))
}
