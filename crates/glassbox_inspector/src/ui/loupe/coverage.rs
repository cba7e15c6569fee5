//! Why a sample is inside a shape or not: edge values and ties, in words.

use crate::ui::{Inspected, figures, history::words, hues};
use bevy::math::Vec2;
use bevy_egui::egui::Color32;
use glassbox_probe::{Coverage, Fragment, PixelHistory, Shape};
use glassbox_render::FillRule;

/// The edge opposite each corner.
pub const EDGES: [(&str, Color32); 3] = [
    ("bc", hues::BRIGHT_ORANGE),
    ("ca", hues::BRIGHT_SKY),
    ("ab", hues::BRIGHT_PURPLE),
];

/// The two corners of an edge, in the order that makes its function positive inside.
pub fn ends(corners: [Vec2; 3], edge: usize) -> [usize; 2] {
    let [a, b, c] = corners.map(|corner| corner.as_dvec2());
    let [first, second] = [(edge + 1) % 3, (edge + 2) % 3];
    match (b - a).perp_dot(c - a) > 0.0 {
        true => [first, second],
        false => [second, first],
    }
}

/// From `point` to the nearest point between `start` and `end`.
pub fn distance_to_segment(point: Vec2, start: Vec2, end: Vec2) -> f32 {
    point.distance(nearest_on_segment(point, start, end))
}

pub fn nearest_on_segment(point: Vec2, start: Vec2, end: Vec2) -> Vec2 {
    let [point, start, end] = [point, start, end].map(|it| it.as_dvec2());
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    (start + along * share.clamp(0.0, 1.0)).as_vec2()
}

/// Whether `point` is exactly on a triangle's outline. Snapped corners make this exact in `f64`.
pub fn is_on_outline(corners: [Vec2; 3], point: Vec2) -> bool {
    let [a, b, c] = corners.map(|corner| corner.as_dvec2() - point.as_dvec2());
    let edges = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
    let is_within = edges.iter().all(|it| *it >= 0.0) || edges.iter().all(|it| *it <= 0.0);
    is_within && edges.contains(&0.0)
}

fn is_tie(coverage: &Coverage) -> bool {
    coverage.edges.min_element() == 0.0
}

/// One fragment at one of its pixel's samples.
#[derive(Clone, Copy)]
pub struct Tested<'a> {
    history: &'a PixelHistory,
    pub index: usize,
    pub position: Vec2,
    pub shape: Shape,
    pub coverage: Coverage,
}

impl<'a> Tested<'a> {
    /// Empty where clipping left nothing to test.
    pub fn all(history: &'a PixelHistory, fragment: &Fragment) -> Vec<Self> {
        let samples = history.samples.iter().zip(&fragment.samples).enumerate();
        let tested = samples.filter_map(|(index, (&position, &coverage))| {
            Some(Self {
                history,
                index,
                position,
                shape: fragment.shape?,
                coverage,
            })
        });
        tested.collect()
    }

    /// The one that is nearest to a tie.
    pub fn most_telling(all: &[Self]) -> Option<Self> {
        let margin = |it: &&Self| it.coverage.edges.min_element().abs();
        let least = all.iter().min_by(|a, b| margin(a).total_cmp(&margin(b)));
        least.copied()
    }

    /// The edge that decides: the lowest, and of two ties the one that is lost.
    pub fn deciding_edge(self) -> usize {
        let owns = |edge: usize| matches!(self.shape, Shape::Triangle { owns_ties, .. } if owns_ties[edge]);
        let edges = self.coverage.edges;
        let lowest = (0..3).filter(|edge| edges[*edge] == edges.min_element());
        lowest.min_by_key(|edge| owns(*edge)).unwrap_or(0)
    }

    /// One sentence.
    pub fn verdict(self, inspected: &Inspected) -> String {
        let edge = self.deciding_edge();
        let (name, _) = EDGES[edge];
        match self.shape {
            Shape::Triangle { corners, .. } if is_tie(&self.coverage) => {
                let [from, to] = ends(corners, edge).map(|corner| corners[corner]);
                let rule = inspected.settings.raster.fill_rule.get();
                format!("A tie on {name}{}", self.tie(inspected, rule, to - from))
            }
            Shape::Triangle { .. } if self.coverage.covered => {
                "Inside: all three edge values are positive.".into()
            }
            Shape::Triangle { .. } => format!("Outside: the value of edge {name} is negative."),
            Shape::Stroke {
                start, end, radius, ..
            } => {
                let distance = distance_to_segment(self.position, start, end);
                let verdict = match (self.coverage.covered, distance == radius) {
                    (true, true) => "A tie, which it owns",
                    (false, true) => "A tie, which it loses",
                    (true, false) => "Inside",
                    (false, false) => "Outside",
                };
                let what = if start == end { "point" } else { "line" };
                let distance = figures::entry(distance);
                format!("{verdict}: {distance} px from a {what} of radius {radius}.")
            }
        }
    }

    /// `along` the edge, the inside is on the right.
    fn tie(self, inspected: &Inspected, rule: FillRule, along: Vec2) -> String {
        let side = match along {
            Vec2 { y: ..0.0, .. } => "left",
            Vec2 { y: 0.0, x: 0.0.. } => "top",
            Vec2 { y: 0.0, .. } => "bottom",
            _ => "right",
        };
        let owner = self.history.fragments.iter().find(|fragment| {
            let coverage = fragment.samples.get(self.index);
            matches!(fragment.shape, Some(Shape::Triangle { .. }))
                && coverage.is_some_and(|it| it.covered && is_tie(it))
        });
        match (rule, self.coverage.covered, owner) {
            (FillRule::Both, ..) => ": both sides own it, so it is drawn twice.".into(),
            (FillRule::Neither, ..) => ": neither side owns it, which leaves a crack.".into(),
            (FillRule::TopLeft, true, _) => format!(", a {side} edge: this triangle owns it."),
            (FillRule::TopLeft, false, Some(owner)) => {
                let owner = words::triangle_name(inspected, owner.id);
                format!(", a {side} edge: {owner} owns it.")
            }
            (FillRule::TopLeft, false, None) => format!(", a {side} edge: it is left out."),
        }
    }
}
