//! The stage strip: the whole pipeline at a glance, a card to a stage.

use super::{
    Inspected,
    pictures::{self, Slot},
    theme,
};
use crate::Stage;
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke,
    StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

const GAP: f32 = 12.0;
const PADDING: f32 = 4.0;
const TITLE_HEIGHT: f32 = 22.0;
const COUNT_HEIGHT: f32 = 35.0;
/// The share of the window's height that a thumbnail may take.
const MAX_THUMBNAIL_HEIGHT: f32 = 0.095;

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let cards = Stage::ALL.len() as f32;
    let width = ui.available_width().max(0.0);
    let card_width = ((width - GAP * (cards - 1.0)) / cards).max(2.0 * PADDING);
    let room = vec2(
        card_width - 2.0 * PADDING,
        ui.ctx().viewport_rect().height() * MAX_THUMBNAIL_HEIGHT,
    );
    let room = Rect::from_min_size(Pos2::ZERO, room);
    let thumbnail_height = pictures::letterbox(room, inspected.readings.size).height();
    let height = match inspected.inspector.presenting {
        // Large text leaves no room for more than the names.
        true => TITLE_HEIGHT + 2.0,
        false => (TITLE_HEIGHT + thumbnail_height + COUNT_HEIGHT).round(),
    };
    let (strip, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());

    // All the clicks first, so that no card is painted as selected after another was chosen.
    let cards = Stage::ALL.map(|stage| {
        let corner = strip.min + vec2(f32::from(stage as u8) * (card_width + GAP), 0.0);
        let rect = Rect::from_min_size(corner, vec2(card_width, height));
        (stage, interact(ui, rect, stage, inspected))
    });
    for (place, (stage, response)) in cards.into_iter().enumerate() {
        if place > 0 {
            let gap = response.rect.left_center() - vec2(GAP / 2.0, 0.0);
            arrow(ui.painter(), gap);
        }
        card(ui, &response, stage, inspected);
    }
}

fn interact(ui: &Ui, rect: Rect, stage: Stage, inspected: &mut Inspected) -> Response {
    let selected = stage == inspected.inspector.stage;
    let response = ui.interact(rect, ui.id().with(stage), Sense::click());
    if response.clicked() {
        inspected.inspector.stage = stage;
        let shown = &mut inspected.pictures.camera_look;
        if selected {
            *shown = stage.own_look().filter(|look| Some(*look) != *shown);
        }
    }
    let tooltip = match selected && stage.own_look().is_some() {
        true => "Click to switch the large picture between this one and the finished one.",
        false => stage.explanation(),
    };
    (response.on_hover_text(tooltip)).on_hover_cursor(CursorIcon::PointingHand)
}

fn card(ui: &Ui, response: &Response, stage: Stage, inspected: &mut Inspected) {
    let (rect, selected) = (response.rect, stage == inspected.inspector.stage);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, stage.name()));
    let (fill, outline) = if selected {
        (theme::SELECTED, theme::ACCENT)
    } else if response.hovered() || response.has_focus() {
        (theme::RAISED, theme::MUTED)
    } else {
        (theme::PANEL, theme::LINE)
    };
    let painter = ui.painter_at(rect);
    let outline = Stroke::new(1.0, outline);
    painter.rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);

    let line = |y: f32, text: &str, size: f32, color: Color32| {
        let centre = pos2(rect.center().x, y);
        fitted_text(&painter, centre, rect.width() - PADDING, text, size, color);
    };
    line(rect.top() + 12.0, stage.name(), 14.0, theme::STRONG);
    if inspected.inspector.presenting {
        return;
    }

    let room = Rect::from_min_max(
        rect.min + vec2(PADDING, TITLE_HEIGHT),
        rect.max - vec2(PADDING, COUNT_HEIGHT),
    );
    let thumbnail = pictures::letterbox(room, inspected.readings.size);
    if inspected.readings.inactive {
        painter.rect_filled(thumbnail, 0.0, theme::BACKDROP);
        line(thumbnail.center().y, "camera inactive", 12.0, theme::MUTED);
    } else if let Some(&(look, ..)) = stage.looks().first() {
        inspected
            .pictures
            .paint(ui, Slot::Thumbnail(stage), look, thumbnail);
    }

    let (number, unit) = stage.headline(inspected.readings);
    let unit_color = if selected { theme::TEXT } else { theme::MUTED };
    line(room.bottom() + 11.0, &number, 14.0, theme::STRONG);
    line(room.bottom() + 25.0, unit, 12.0, unit_color);
}

/// Centred text that is set smaller where it would be wider than `width`.
fn fitted_text(painter: &Painter, centre: Pos2, width: f32, text: &str, size: f32, color: Color32) {
    let natural = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), color);
    // Whole sizes only: each new size adds its glyphs to the font atlas.
    let size = (size * width / natural.size().x).floor().clamp(8.0, size);
    let font = FontId::proportional(size);
    painter.text(centre, Align2::CENTER_CENTER, text, font, color);
}

/// Painted, because egui's text font has no arrows.
fn arrow(painter: &Painter, centre: Pos2) {
    let corners = [vec2(-2.5, -4.5), vec2(3.0, 0.0), vec2(-2.5, 4.5)].map(|to| centre + to);
    painter.add(Shape::convex_polygon(
        corners.to_vec(),
        theme::MUTED,
        Stroke::NONE,
    ));
}
