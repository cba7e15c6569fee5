//! What the pointer does on the picture, and what is painted over it.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Sense, Stroke, Ui, vec2,
};
use bevy_glassbox::batch::scene::corners;
use glassbox_scenes::{Sight, style};

use super::{
    Builder, Tool,
    handles::{Arrows, Drag, Guide, Load, OUTLINE, REACH, tag},
    things,
};
use crate::viewer::{objects::vertices, stage};

/// A mesh with more vertices shows none, and a click finds the nearest.
const MOST_DOTS: usize = 3000;

/// Where the handles are in this frame.
struct Marks<'a> {
    sight: &'a Sight,
    arrows: Option<Arrows>,
    lights: Vec<(Entity, Pos2)>,
    dots: Vec<(u32, Pos2)>,
}

/// Gives whether the pointer is free to orbit the camera.
pub fn show(
    ui: &mut Ui,
    rect: Rect,
    sight: &Sight,
    world: &mut World,
    builder: &mut Builder,
) -> bool {
    let picture = ui.interact(rect, ui.id().with("picture"), Sense::click_and_drag());
    let marks = Marks::new(sight, world, builder);
    let (origin, is_down) = ui.input(|it| (it.pointer.press_origin(), it.pointer.primary_down()));
    let is_down = is_down && picture.is_pointer_button_down_on();
    let was_down = std::mem::replace(&mut builder.is_pressed, is_down);
    if let Some(origin) = origin.filter(|_| is_down && !was_down) {
        builder.drag = marks.grab(world, builder, origin);
    }
    if let Some(pointer) = picture.interact_pointer_pos() {
        let primary = PointerButton::Primary;
        let has_moved = picture.dragged_by(primary) || picture.drag_stopped_by(primary);
        if let Some(drag) = builder.drag.as_ref().filter(|_| has_moved) {
            drag.follow(world, sight, pointer);
        } else if picture.clicked() {
            marks.click(world, builder, pointer);
        }
    }
    builder.drag.take_if(|_| !is_down);

    marks.paint(&ui.painter_at(rect), world, builder, picture.hover_pos());
    if builder.drag.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    let has_pointer = match ui.input(|input| input.pointer.any_down()) {
        true => picture.is_pointer_button_down_on(),
        false => picture.contains_pointer(),
    };
    has_pointer && builder.drag.is_none()
}

fn nearest<T: Copy>(marks: &[(T, Pos2)], pointer: Pos2) -> Option<T> {
    let misses = marks.iter().map(|&(mark, at)| (mark, at.distance(pointer)));
    let nearest = misses.min_by(|a, b| a.1.total_cmp(&b.1));
    nearest
        .filter(|&(_, miss)| miss < REACH)
        .map(|(mark, _)| mark)
}

impl<'a> Marks<'a> {
    fn new(sight: &'a Sight, world: &mut World, builder: &Builder) -> Self {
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
                if positions.len() <= MOST_DOTS {
                    dots = facing_dots(sight, world, mesh, &positions);
                }
                Some(pose.transform_point(*positions.get(builder.vertex? as usize)?))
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

    /// A handle, or the chosen thing. Anywhere else a drag is the camera's.
    fn grab(&self, world: &mut World, builder: &mut Builder, pointer: Pos2) -> Option<Drag> {
        let ray = self.sight.ray(pointer)?;
        let facing = Guide::Plane {
            normal: *self.sight.eye.back(),
        };
        let arrows = self.arrows.as_ref();
        let (anchor, guide) = if let Some((arrows, axis)) =
            arrows.zip(arrows.and_then(|it| it.axis_at(pointer)))
        {
            (arrows.origin, Guide::Axis(axis))
        } else if let Some(light) = nearest(&self.lights, pointer) {
            builder.choose(world, Some(light));
            (things::light_place(world, light), facing)
        } else if let Some(arrows) = arrows.filter(|it| it.is_middle_at(pointer)) {
            let is_vertex = builder.tool == Tool::Vertices;
            (
                arrows.origin,
                if is_vertex {
                    facing
                } else {
                    Guide::ground(ray)
                },
            )
        } else if let Some((vertex, mesh)) = nearest(&self.dots, pointer).zip(builder.mesh) {
            builder.vertex = Some(vertex);
            let position = *vertices::positions(world, mesh).get(vertex as usize)?;
            (things::pose(world, mesh).transform_point(position), facing)
        } else {
            let (mesh, hit) = things::hit(world, ray).filter(|_| builder.tool == Tool::Things)?;
            let is_chosen = things::holding(world, mesh) == Some(builder.chosen?);
            is_chosen.then_some((hit.point, Guide::ground(ray)))?
        };
        Drag::start(self.sight, pointer, load(world, builder)?, anchor, guide)
    }

    fn click(&self, world: &mut World, builder: &mut Builder, pointer: Pos2) {
        let arrows = self.arrows.as_ref();
        if arrows.is_some_and(|it| it.is_middle_at(pointer) || it.axis_at(pointer).is_some()) {
            return;
        }
        if let Some(vertex) = nearest(&self.dots, pointer) {
            builder.vertex = Some(vertex);
        } else if let Some(light) = nearest(&self.lights, pointer) {
            builder.choose(world, Some(light));
        } else {
            let hit = self
                .sight
                .ray(pointer)
                .and_then(|ray| things::hit(world, ray));
            builder.choose(world, hit.as_ref().map(|(mesh, _)| *mesh));
            if let Some((mesh, hit)) = hit.filter(|_| builder.tool == Tool::Vertices) {
                let pose = things::pose(world, mesh);
                let miss = |at: Vec3| pose.transform_point(at).distance_squared(hit.point);
                let misses = (0..).zip(vertices::positions(world, mesh).into_iter().map(miss));
                builder.vertex = misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
            }
        }
    }

    fn paint(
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
            let hot = match builder.drag.as_ref().map(|drag| drag.guide) {
                Some(Guide::Axis(axis)) => Some(axis),
                Some(Guide::Plane { .. }) => None,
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
        let length = things::focus(world).map_or(1.0, |(_, distance)| 0.08 * distance);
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
        let name = stage::name_of(world, light).unwrap_or_default();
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
fn facing_dots(sight: &Sight, world: &World, mesh: Entity, positions: &[Vec3]) -> Vec<(u32, Pos2)> {
    let pose = things::pose(world, mesh);
    let eye = pose
        .affine()
        .inverse()
        .transform_point3(sight.eye.translation());
    let asset = vertices::mesh(world, world.entity(mesh));
    let normals = asset.and_then(|it| it.try_attribute(Mesh::ATTRIBUTE_NORMAL).ok()?.as_float3());
    let dot = |(number, &position): (u32, &Vec3)| {
        let normal = normals.and_then(|normals| normals.get(number as usize));
        let faces_away = normal.is_some_and(|&it| Vec3::from(it).dot(eye - position) < 0.0);
        let at = sight.place(pose.transform_point(position));
        Some((number, at.filter(|_| !faces_away)?))
    };
    (0..).zip(positions).filter_map(dot).collect()
}

/// What a drag would move now.
fn load(world: &World, builder: &Builder) -> Option<(Entity, Load)> {
    let thing = builder.chosen?;
    Some(match builder.tool {
        Tool::Vertices => {
            let (mesh, vertex) = builder.mesh.zip(builder.vertex)?;
            let positions = vertices::positions(world, mesh);
            let from = *positions.get(vertex as usize)?;
            (
                mesh,
                Load::Vertices(builder.moving_with(&positions, vertex), from),
            )
        }
        Tool::Things if world.get::<DirectionalLight>(thing).is_some() => {
            (thing, Load::Sun(things::light_place(world, thing)))
        }
        Tool::Things => (
            thing,
            Load::Thing(world.get::<Transform>(thing)?.translation),
        ),
    })
}
