//! Places labels beside their points, inside the picture and clear of each other.

use crate::ui::tag::Tag;
use bevy_egui::egui::{Align2, FontId, Painter, Pos2, Rect, Vec2, text::LayoutJob, vec2};

pub const FONT: FontId = FontId::proportional(12.0);

/// Where there is no room for all, the earlier ranks stay.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Selection,
    Axis,
    Detail,
    Scenery,
}

pub struct Label {
    pub point: Pos2,
    pub text: LayoutJob,
    pub rank: Rank,
    pub opacity: f32,
}

pub fn paint(painter: &Painter, picture: Rect, mut labels: Vec<Label>, mut taken: Vec<Rect>) {
    labels.sort_by_key(|label| label.rank);
    for label in labels {
        let tag = Tag(painter.layout_job(label.text));
        let free = places(label.point, tag.size(), picture)
            .find(|place| !taken.iter().any(|other| other.intersects(*place)));
        let Some(place) = free else {
            continue;
        };
        taken.push(place);
        let mut painter = painter.clone();
        painter.multiply_opacity(label.opacity);
        tag.paint(&painter, place);
    }
}

/// The four places diagonally next to `point`, starting with the one away from the middle.
fn places(point: Pos2, size: Vec2, picture: Rect) -> impl Iterator<Item = Rect> {
    let outwards = point - picture.center();
    let (x, y) = (outwards.x.signum(), outwards.y.signum());
    [vec2(x, y), vec2(x, -y), vec2(-x, y), vec2(-x, -y)]
        .into_iter()
        .map(move |side| {
            let center = point + side * (0.5 * size + vec2(4.0, 2.0));
            let center = center
                .min(picture.max - 0.5 * size)
                .max(picture.min + 0.5 * size);
            Align2::CENTER_CENTER.anchor_size(center, size)
        })
}
