//! What is painted over the picture: the box, the lights, the vertices and the arrows.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Stroke, vec2};
use bevy_glassbox::batch::scene::corners;
use glassbox_scenes::{Sight, style};

use super::{
    Builder, Tool,
    arrows::{Arrows, OUTLINE, REACH, tag},
    drag::Track,
    things,
};
use crate::viewer::{
    objects::vertices::{self, Positions},
    orbit, shown,
};

/// A mesh with more vertices shows none, and a click finds the nearest.
const MOST_DOTS: usize = 3000;

/// Where the handles are in this frame.
pub struct Marks<'a> {
    pub sight: &'a Sight,
    pub arrows: Option<Arrows>,
    pub lights: Vec<(Entity, Pos2)>,
    pub dots: Vec<(u32, Pos2)>,
}

/// The one under the pointer, if any is.
pub fn nearest<T: Copy>(marks: &[(T, Pos2)], pointer: Pos2) -> Option<T> {
    let misses = marks.iter().map(|&(mark, at)| (mark, at.distance(pointer)));
    let nearest = misses.min_by(|a, b| a.1.total_cmp(&b.1));
    nearest
        .filter(|&(_, miss)| miss < REACH)
        .map(|(mark, _)| mark)
}

impl<'a> Marks<'a> {
    pub fn new(sight: &'a Sight, world: &mut World, builder: &Builder) -> Self {
        let (mut lights, mut dots) = (Vec::new(), Vec::new());
        let origin = match builder.tool {
            Tool::Things => {
                let all = things::all(world).into_iter();
                let all = all.filter(|&it| things::is_light(world.entity(it)));
                lights.extend(
                    all.filter_map(|it| Some((it, sight.place(things::light_place(world, it))?))),
                );
                builder.chosen.map(|thing| middle(world, thing))
            }
            Tool::Vertices => builder.mesh.and_then(|mesh| {
                let (positions, pose) =
                    (vertices::positions(world, mesh), things::pose(world, mesh));
                if positions.count() <= MOST_DOTS {
                    dots = facing_dots(sight, world, mesh, positions);
                }
                Some(pose.transform_point(positions.get(builder.vertex?)?))
            }),
        };
        let arrows = origin.and_then(|origin| Arrows::new(sight, origin));
        Self {
            sight,
            arrows,
            lights,
            dots,
        }
    }

    pub fn paint(
        &self,
        painter: &Painter,
        world: &mut World,
        builder: &Builder,
        pointer: Option<Pos2>,
    ) {
        if let Some(thing) = builder.chosen.filter(|_| builder.tool == Tool::Things) {
            self.paint_box(painter, world, thing);
        }
        let hot_dot = pointer.and_then(|pointer| nearest(&self.dots, pointer));
        for &(vertex, at) in &self.dots {
            let radius = if hot_dot == Some(vertex) { 6.0 } else { 3.0 };
            painter.circle(at, radius, Color32::WHITE, Stroke::new(1.0, OUTLINE));
        }
        for &(light, at) in &self.lights {
            self.paint_light(painter, world, light, at);
        }
        if let Some(arrows) = &self.arrows {
            let hot = match builder.drag.as_ref().map(|drag| drag.track) {
                Some(Track::Axis(axis)) => Some(axis),
                Some(Track::Plane { .. }) => None,
                None => pointer.and_then(|pointer| arrows.axis_at(pointer)),
            };
            arrows.paint(painter, hot);
        }

        let hint = match (builder.tool, builder.chosen) {
            (Tool::Things, None) => "Click a thing to choose it. Drag to look round.",
            (Tool::Things, Some(_)) => {
                "Drag it, or one of its arrows. Drag elsewhere to look round."
            }
            (Tool::Vertices, _) if builder.mesh.is_none() => "Click a shape to see its vertices.",
            (Tool::Vertices, _) if self.dots.is_empty() => {
                "Click near a vertex, then drag its dot."
            }
            (Tool::Vertices, _) => "Drag a dot. Drag elsewhere to look round.",
        };
        let foot = painter.clip_rect().center_bottom() - vec2(0.0, 12.0);
        tag(painter, foot, Align2::CENTER_BOTTOM, hint, style::TEXT);
    }

    fn paint_box(&self, painter: &Painter, world: &mut World, thing: Entity) {
        let Some(bounds) = things::bounds(world, thing) else {
            return;
        };
        let pose = things::pose(world, thing);
        let corners = corners(&bounds).map(|it| self.sight.place(pose.transform_point(it)));
        for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
            if let Some(ends) = corners[corner]
                .zip(corners[corner | bit])
                .filter(|_| corner & bit == 0)
            {
                painter.line_segment(ends.into(), Stroke::new(1.5, style::CHOSEN));
            }
        }
    }

    fn paint_light(&self, painter: &Painter, world: &World, light: Entity, at: Pos2) {
        let stroke = Stroke::new(2.0, style::CHOSEN);
        let length = orbit::distance(world).map_or(1.0, |distance| 0.08 * distance);
        let ahead =
            things::light_place(world, light) + things::pose(world, light).forward() * length;
        if let Some(ahead) = self
            .sight
            .place(ahead)
            .filter(|_| world.get::<PointLight>(light).is_none())
        {
            painter.arrow(at, ahead - at, stroke);
        }
        painter.circle(at, 8.0, Color32::WHITE, Stroke::new(2.0, OUTLINE));
        painter.circle_stroke(at, 11.0, stroke);
        let name = shown::name_of(world, light).unwrap_or_default();
        tag(
            painter,
            at - vec2(0.0, 16.0),
            Align2::CENTER_BOTTOM,
            &name,
            style::TEXT,
        );
    }
}

/// Where a thing's arrows start.
fn middle(world: &mut World, thing: Entity) -> Vec3 {
    match things::bounds(world, thing) {
        Some(bounds) => things::pose(world, thing).transform_point(bounds.center.into()),
        None => things::light_place(world, thing),
    }
}

/// Leaves out those on the far side, which would be taken for nearer ones.
fn facing_dots(
    sight: &Sight,
    world: &World,
    mesh: Entity,
    positions: Positions,
) -> Vec<(u32, Pos2)> {
    let pose = things::pose(world, mesh);
    let eye = pose
        .affine()
        .inverse()
        .transform_point3(sight.eye.translation());
    let asset = vertices::mesh(world, world.entity(mesh));
    let normals = asset.and_then(|it| it.try_attribute(Mesh::ATTRIBUTE_NORMAL).ok()?.as_float3());
    let dot = |(number, position): (u32, Vec3)| {
        let normal = normals.and_then(|normals| normals.get(number as usize));
        let faces_away = normal.is_some_and(|&it| Vec3::from(it).dot(eye - position) < 0.0);
        let at = sight.place(pose.transform_point(position));
        Some((number, at.filter(|_| !faces_away)?))
    };
    (0..).zip(positions.iter()).filter_map(dot).collect()
}
