//! Colours, type and spacing.

use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontId, Margin, Stroke, Style, TextStyle, Visuals,
    style::ScrollStyle, vec2,
};
use std::sync::{Arc, LazyLock};

/// Behind a drawing.
pub const BACKDROP: Color32 = Color32::from_rgb(0x12, 0x14, 0x19);
/// Behind a panel or a page.
pub const PANEL: Color32 = Color32::from_rgb(0x1b, 0x1e, 0x25);
pub const RAISED: Color32 = Color32::from_rgb(0x29, 0x2e, 0x38);
/// Of grids and frames.
pub const LINE: Color32 = Color32::from_rgb(0x33, 0x39, 0x45);
/// Of most text.
pub const TEXT: Color32 = Color32::from_rgb(0xd5, 0xd9, 0xe0);
pub const STRONG: Color32 = Color32::from_rgb(0xf4, 0xf6, 0xf9);
/// Of hints.
pub const MUTED: Color32 = Color32::from_rgb(0x9a, 0xa3, 0xb2);
/// Of headings and outlines.
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xf0);
/// Behind what is selected.
pub const SELECTED: Color32 = Color32::from_rgb(0x25, 0x48, 0x6b);
/// For a changed setting, and for a mesh that is left to Bevy.
pub const NOTICE: Color32 = Color32::from_rgb(0xf0, 0xc0, 0x5a);
/// The selected triangle and vertex, over a picture.
pub const MARK: Color32 = Color32::from_rgb(0xff, 0xe0, 0x40);
/// For what went wrong.
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x8f, 0x8f);

/// Behind a task that is done.
pub const DONE: Color32 = Color32::from_rgb(0x1f, 0x4f, 0x38);

/// For what clipping makes.
pub const CUT: Color32 = Color32::from_rgb(0xe8, 0x9b, 0xe0);

/// x, y, z and w, wherever they appear.
pub const AXES: [(&str, Color32); 4] = [
    ("x", Color32::from_rgb(0xf5, 0x8a, 0x78)),
    ("y", Color32::from_rgb(0x86, 0xdb, 0xa5)),
    ("z", Color32::from_rgb(0x82, 0xb1, 0xff)),
    ("w", TEXT),
];

/// What each colour becomes in presenter mode.
pub const LIGHT: [(Color32, Color32); 16] = [
    (BACKDROP, Color32::from_rgb(0xec, 0xef, 0xf4)),
    (PANEL, Color32::from_rgb(0xff, 0xff, 0xff)),
    (RAISED, Color32::from_rgb(0xdd, 0xe2, 0xea)),
    (LINE, Color32::from_rgb(0xbc, 0xc4, 0xd1)),
    (TEXT, Color32::from_rgb(0x1c, 0x21, 0x2b)),
    (STRONG, Color32::from_rgb(0x05, 0x07, 0x0b)),
    (MUTED, Color32::from_rgb(0x4a, 0x54, 0x64)),
    (ACCENT, Color32::from_rgb(0x0b, 0x5c, 0xad)),
    (SELECTED, Color32::from_rgb(0xb5, 0xd6, 0xf7)),
    (NOTICE, Color32::from_rgb(0x96, 0x55, 0x00)),
    (ERROR, Color32::from_rgb(0xb8, 0x14, 0x1c)),
    (DONE, Color32::from_rgb(0xbc, 0xe8, 0xcc)),
    (CUT, Color32::from_rgb(0x9c, 0x21, 0x90)),
    (AXES[0].1, Color32::from_rgb(0xbf, 0x26, 0x10)),
    (AXES[1].1, Color32::from_rgb(0x0a, 0x73, 0x35)),
    (AXES[2].1, Color32::from_rgb(0x1a, 0x50, 0xc8)),
];

pub const RADIUS: u8 = 4;

static STYLE: LazyLock<Arc<Style>> = LazyLock::new(|| Arc::new(style()));

/// Runs `draw` under the inspector's style, and puts the app's back.
///
/// A style on our `Ui` alone would miss tooltips, menus and floating panels, which take theirs
/// from the context.
pub fn scoped<R>(ctx: &Context, draw: impl FnOnce() -> R) -> R {
    let apps_style = ctx.global_style();
    ctx.set_global_style(STYLE.clone());
    let result = draw();
    ctx.set_global_style(apps_style);
    result
}

fn style() -> Style {
    let mut style = Style {
        visuals: visuals(),
        ..Style::default()
    };
    style.text_styles.extend([
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.slider_width = 130.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll = ScrollStyle::thin();
    style
}

fn visuals() -> Visuals {
    let mut visuals = Visuals {
        panel_fill: PANEL,
        window_fill: PANEL,
        window_stroke: Stroke::new(1.0, LINE),
        extreme_bg_color: BACKDROP,
        weak_text_color: Some(MUTED),
        slider_trailing_fill: true,
        ..Visuals::dark()
    };
    visuals.text_cursor.stroke.color = STRONG;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, STRONG);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    widgets.hovered.bg_stroke = Stroke::new(1.0, MUTED);
    widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, RAISED, TEXT),
        (&mut widgets.hovered, LINE, STRONG),
        (&mut widgets.active, SELECTED, STRONG),
        (&mut widgets.open, LINE, STRONG),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(RADIUS);
    }
    visuals
}

pub fn dock_style() -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(&STYLE);
    style.tab_bar.height = 24.0;
    style.tab.tab_body.inner_margin = Margin::symmetric(10, 6);
    style.tab.tab_body.stroke = Stroke::NONE;
    style.tab.inactive.text_color = MUTED;
    // The theme's own colours, which presenter mode knows.
    let tabs = &mut style.tab;
    for tab in [
        &mut tabs.inactive,
        &mut tabs.inactive_with_kb_focus,
        &mut tabs.hovered,
    ] {
        tab.bg_fill = BACKDROP;
    }
    tabs.inactive.outline_color = RAISED;
    style.separator.width = 3.0;
    // The least size of a panel.
    style.separator.extra = 60.0;
    style.separator.color_idle = BACKDROP;
    style.separator.color_hovered = LINE;
    style.separator.color_dragged = ACCENT;
    style
}
