//! What is drawn over the enlarged picture: the grid, the true outlines and the samples.

use super::{
    coverage::{self, EDGES, Tested},
    view::Placement,
};
use crate::ui::{figures, hues, selected_vertex::CORNERS, tag::Tag, theme};
use bevy::math::{DVec2, URect, UVec2, Vec2};
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, TextFormat,
    emath::remap_clamp, text::LayoutJob, vec2,
};
use glassbox_probe::{Neighborhood, Outline, Shape, TriangleId};
use std::f32::consts::PI;

/// From this many points to a pixel, the grid and the outlines fade in.
pub const OUTLINES_FROM: f32 = 5.0;
/// The same for the samples.
pub const SAMPLES_FROM: f32 = 14.0;
/// From this scale on, each sample of the selected pixel has its edge values beside it.
const VALUES_FROM: f32 = 150.0;

pub const OWN: Color32 = Color32::WHITE;
pub const OTHER: Color32 = Color32::from_gray(125);
pub const EMPTY: Color32 = Color32::BLACK;
pub const TIE: Color32 = hues::YELLOW;
/// Under every mark, so that it shows on any picture.
const HALO: Color32 = Color32::from_black_alpha(215);

pub struct Overlay {
    pub painter: Painter,
    pub placement: Placement,
}

impl Overlay {
    /// For what appears at a scale of `from`.
    fn fading_in(&self, from: f32, within: Rect) -> Self {
        let mut painter = self.painter.with_clip_rect(within);
        let scale = self.placement.scale;
        painter.multiply_opacity(remap_clamp(scale, from..=1.5 * from, 0.0..=1.0));
        Self { painter, ..*self }
    }

    pub fn grid(&self) {
        let pixels = self.placement.visible_pixels();
        let rect = self.placement.pixels_to_screen(pixels);
        let painter = self.fading_in(OUTLINES_FROM, rect).painter;
        let stroke = Stroke::new(1.0, Color32::from_rgba_unmultiplied(128, 128, 128, 110));
        let corner = |x, y| self.placement.to_screen(UVec2::new(x, y).as_vec2());
        for x in pixels.min.x..=pixels.max.x {
            painter.vline(corner(x, 0).x, rect.y_range(), stroke);
        }
        for y in pixels.min.y..=pixels.max.y {
            painter.hline(rect.x_range(), corner(0, y).y, stroke);
        }
    }

    /// The outline of every triangle that shows in `near`.
    pub fn outlines(&self, near: &Neighborhood) {
        let within = self.placement.pixels_to_screen(near.pixels);
        let faded = self.fading_in(OUTLINES_FROM, within);
        let stroke = Stroke::new(1.0, Color32::WHITE);
        for shape in near.outlines.iter().flat_map(|outline| &outline.shapes) {
            faded.shape(*shape, stroke);
        }
        if is_framed(near) {
            let stroke = (1.0, theme::ACCENT);
            (faded.painter).rect_stroke(within, 0.0, stroke, StrokeKind::Inside);
        }
    }

    pub fn samples(&self, near: &Neighborhood, own: Option<TriangleId>) {
        let painter = self.fading_in(SAMPLES_FROM, Rect::EVERYTHING).painter;
        let radius = self.sample_radius(near.sample_offsets.len());
        let triangles = near.outlines.iter().flat_map(|outline| &outline.shapes);
        let triangles: Vec<_> = triangles.filter_map(corners_of).collect();
        for (position, winner) in samples(near) {
            let centre = self.placement.to_screen(position);
            let (fill, rim) = match winner {
                Some(winner) if Some(winner.id) == own => (OWN, HALO),
                Some(_) => (OTHER, HALO),
                None => (EMPTY, OTHER),
            };
            painter.circle(centre, radius, fill, (1.0, rim));
            if (triangles.iter()).any(|corners| coverage::is_on_outline(*corners, position)) {
                painter.circle_stroke(centre, radius + 1.0, (4.0, HALO));
                painter.circle_stroke(centre, radius + 2.0, (2.0, TIE));
            }
        }
    }

    fn sample_radius(&self, samples: usize) -> f32 {
        let share = if samples > 1 { 0.06 } else { 0.09 };
        (self.placement.scale * share).clamp(1.2, 6.0)
    }

    /// The shape that is being explained, with its edges and corners named. An edge that owns its
    /// ties is solid, and the others are dashed.
    pub fn explained(&self, shape: Shape, pixel: UVec2) {
        let Shape::Triangle { corners, owns_ties } = shape else {
            return self.shape(shape, Stroke::new(2.0, EDGES[1].1));
        };
        let middle = (corners[0] + corners[1] + corners[2]) / 3.0;
        for (edge, (name, color)) in EDGES.into_iter().enumerate() {
            let [from, to] = coverage::ends(corners, edge).map(|corner| corners[corner]);
            self.segment(from, to, Stroke::new(2.0, color), !owns_ties[edge]);
            if from.distance(to) * self.placement.scale < 50.0 {
                continue;
            }
            // Beside the selected pixel, but clear of its samples and of the corners.
            let along = (to - from).normalize();
            let wanted = pixel.as_vec2() + 0.5 + along * (0.5 + 14.0 / self.placement.scale);
            let inset = along * 24.0 / self.placement.scale;
            let place = coverage::nearest_on_segment(wanted, from + inset, to - inset);
            self.name(place, -along.perp(), name, color);
        }
        for (corner, name) in corners.into_iter().zip(CORNERS) {
            if corner.distance(middle) * self.placement.scale > 20.0 {
                self.name(corner, (corner - middle).normalize(), name, theme::STRONG);
            }
        }
    }

    pub fn selected_pixel(&self, pixel: UVec2) {
        let pixel = URect::from_corners(pixel, pixel.saturating_add(UVec2::ONE));
        let rect = self.placement.pixels_to_screen(pixel);
        let rect = rect.expand((9.0 - rect.width()).max(0.0) / 2.0);
        for stroke in [(4.0, HALO), (2.0, Color32::WHITE)] {
            (self.painter).rect_stroke(rect, 0.0, stroke, StrokeKind::Middle);
        }
    }

    /// Points at the sample that the words are about, and writes the edge values where they fit.
    pub fn edge_values(&self, all: &[Tested], chosen: usize) {
        let painter = self.fading_in(SAMPLES_FROM, Rect::EVERYTHING).painter;
        let reach = self.sample_radius(all.len()) + 4.0;
        for tested in all {
            let centre = self.placement.to_screen(tested.position);
            if tested.index == chosen && all.len() > 1 {
                let rect = Rect::from_center_size(centre, egui::Vec2::splat(2.0 * reach));
                for stroke in [(3.0, HALO), (1.0, Color32::WHITE)] {
                    painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Middle);
                }
            }
            if self.placement.scale >= VALUES_FROM && corners_of(&tested.shape).is_some() {
                let place = centre + vec2(reach + 4.0, 0.0);
                self.tag(place, Align2::LEFT_CENTER, edge_values(tested, "\n"));
            }
        }
    }

    fn name(&self, at: Vec2, away: Vec2, name: &str, color: Color32) {
        let place = self.placement.to_screen(at) + 13.0 * vec2(away.x, away.y);
        let text = LayoutJob::single_section(name.into(), format(color));
        self.tag(place, Align2::CENTER_CENTER, text);
    }

    fn tag(&self, place: Pos2, align: Align2, text: LayoutJob) {
        let tag = Tag(self.painter.layout_job(text));
        let plate = align.anchor_size(place, tag.size());
        if self.painter.clip_rect().contains_rect(plate) {
            tag.paint(&self.painter, plate);
        }
    }

    fn shape(&self, shape: Shape, stroke: Stroke) {
        let border = border(shape);
        for (from, to) in border.iter().zip(border.iter().cycle().skip(1)) {
            self.segment(*from, *to, stroke, false);
        }
        if let Shape::Stroke { start, end, .. } = shape {
            self.segment(start, end, Stroke::new(1.0, stroke.color), true);
            for end in [start, end] {
                let place = self.placement.to_screen(end);
                for arm in [vec2(3.0, 3.0), vec2(3.0, -3.0)] {
                    (self.painter).line_segment([place - arm, place + arm], stroke);
                }
            }
        }
    }

    fn segment(&self, from: Vec2, to: Vec2, stroke: Stroke, dashed: bool) {
        let Some(ends) = on_canvas(self.placement, from, to) else {
            return;
        };
        (self.painter).line_segment(ends, (2.0 * stroke.width + 0.5, HALO));
        if dashed {
            (self.painter).extend(egui::Shape::dashed_line(&ends, stroke, 6.0, 4.0));
        } else {
            self.painter.line_segment(ends, stroke);
        }
    }
}

/// Whether `near` is as large as a probe allows, and so may end inside the canvas.
pub fn is_framed(near: &Neighborhood) -> bool {
    near.pixels.size().max_element() == Neighborhood::MAX_SIDE
}

fn format(color: Color32) -> TextFormat {
    TextFormat::simple(FontId::monospace(12.0), color)
}

/// Each edge's name and value, in its colour.
pub fn edge_values(tested: &Tested, separator: &str) -> LayoutJob {
    let mut text = LayoutJob::default();
    for (edge, (name, color)) in EDGES.into_iter().enumerate() {
        let before = if edge == 0 { "" } else { separator };
        let value = figures::entry(tested.coverage.edges[edge]);
        text.append(&format!("{before}{name} {value}"), 0.0, format(color));
    }
    text
}

/// Where each sample is, and what it shows.
pub fn samples(near: &Neighborhood) -> impl Iterator<Item = (Vec2, Option<&Outline>)> {
    let URect { min, max } = near.pixels;
    let pixels = (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| UVec2::new(x, y)));
    let offsets = &near.sample_offsets;
    let positions = pixels.flat_map(move |at| offsets.iter().map(move |by| at.as_vec2() + *by));
    positions.zip(near.winners.iter().map(|at| near.outlines.get((*at)?)))
}

fn corners_of(shape: &Shape) -> Option<[Vec2; 3]> {
    match *shape {
        Shape::Triangle { corners, .. } => Some(corners),
        Shape::Stroke { .. } => None,
    }
}

/// The polygon around a shape.
pub fn border(shape: Shape) -> Vec<Vec2> {
    const ARC_STEPS: u8 = 48;
    match shape {
        Shape::Triangle { corners, .. } => corners.into(),
        Shape::Stroke {
            start,
            end,
            radius,
            is_round,
        } => {
            let along = (end - start).normalize_or(Vec2::X) * radius;
            let cap = |centre: Vec2, out: Vec2| -> Vec<Vec2> {
                let side = -out.perp();
                if is_round {
                    let angle = |step| PI * f32::from(step) / f32::from(ARC_STEPS);
                    let turned = |step| centre + Vec2::from_angle(angle(step)).rotate(side);
                    return (0..=ARC_STEPS).map(turned).collect();
                }
                let tip = if start == end { centre + out } else { centre };
                vec![tip + side, tip - side]
            };
            [cap(end, along), cap(start, -along)].concat()
        }
    }
}

/// The part of a segment that can show. At full zoom its ends may be millions of points away,
/// which is too far for `f32` and for dashes.
pub fn on_canvas(placement: Placement, from: Vec2, to: Vec2) -> Option<[Pos2; 2]> {
    let (from, along) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
    let from = from - placement.centre.as_dvec2();
    let direction = along.try_normalize()?;
    let reach = f64::from(placement.visible().half_size().length());
    let nearest = -from.dot(direction);
    let (first, last) = (
        (nearest - reach).max(0.0),
        (nearest + reach).min(along.length()),
    );
    let point = |distance: f64| {
        let DVec2 { x, y } = (from + direction * distance) * f64::from(placement.scale);
        placement.canvas.center() + vec2(x as f32, y as f32)
    };
    (first < last && from.perp_dot(direction).abs() <= reach).then(|| [first, last].map(point))
}
