//! Divides a stage's page, so that each part fits a small window.

use crate::{
    settings::Visitor,
    ui::{theme, widgets::Alternative},
};
use bevy_egui::egui::{
    Align2, CursorIcon, Rect, Sense, TextStyle, Ui, WidgetInfo, WidgetType, vec2,
};

const HEIGHT: f32 = 24.0;

/// A row of underlined words across the panel, with a mark on each that holds a changed setting.
pub fn show<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    tabs: &[Alternative<T>],
    mut is_changed: impl FnMut(T) -> bool,
) {
    let (row, all) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (painter, font) = (ui.painter(), TextStyle::Button.resolve(ui.style()));
    let width_of = |name: &str| {
        let text = painter.layout_no_wrap(name.to_owned(), font.clone(), theme::TEXT);
        text.size().x
    };
    let words: f32 = tabs.iter().map(|(_, name, _)| width_of(name)).sum();
    let padding = ((row.width() - words) / tabs.len() as f32).max(4.0);
    painter.hline(row.x_range(), row.bottom(), (1.0, theme::LINE));

    let mut corner = row.min;
    let mut responses = Vec::new();
    for &(tab, name, tooltip) in tabs {
        let rect = Rect::from_min_size(corner, vec2(width_of(name) + padding, HEIGHT));
        corner.x = rect.right();
        let response = ui.interact(rect, all.id.with(name), Sense::click());
        if response.clicked() {
            *current = tab;
        }
        responses.push((response.on_hover_text(tooltip)).on_hover_cursor(CursorIcon::PointingHand));
    }
    for (&(tab, name, _), response) in tabs.iter().zip(responses) {
        let (chosen, rect) = (*current == tab, response.rect);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, name));
        let lit = chosen || response.hovered() || response.has_focus();
        let color = if lit { theme::STRONG } else { theme::MUTED };
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            name,
            font.clone(),
            color,
        );
        if is_changed(tab) {
            let dot = rect.center() + vec2(width_of(name) / 2.0 + 4.0, -5.0);
            painter.circle_filled(dot, 2.5, theme::NOTICE);
        }
        if chosen {
            painter.hline(rect.x_range(), rect.bottom(), (2.0, theme::ACCENT));
        }
    }
}

/// Whether the user has changed any of the settings that `visit` goes over.
pub fn any_changed(visit: impl FnOnce(Visitor)) -> bool {
    let mut is_changed = false;
    visit(&mut |setting| is_changed |= setting.is_changed());
    is_changed
}
