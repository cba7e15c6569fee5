//! What the pointer does on the picture.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Rect, Sense, Ui};
use glassbox_scenes::Sight;

use super::{
    Builder, Tool,
    drag::{Drag, Load, Track},
    marks::{Marks, nearest},
    things,
};
use crate::viewer::objects::vertices;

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

impl Marks<'_> {
    /// A handle, or the chosen thing. Anywhere else a drag is the camera's.
    fn grab(&self, world: &mut World, builder: &mut Builder, pointer: Pos2) -> Option<Drag> {
        let ray = self.sight.ray(pointer)?;
        let facing = Track::Plane {
            normal: *self.sight.eye.back(),
        };
        let arrows = self.arrows.as_ref();
        let (anchor, track) = if let Some((arrows, axis)) =
            arrows.zip(arrows.and_then(|it| it.axis_at(pointer)))
        {
            (arrows.origin, Track::Axis(axis))
        } else if let Some(light) = nearest(&self.lights, pointer) {
            builder.choose(world, Some(light));
            (things::light_place(world, light), facing)
        } else if let Some(arrows) = arrows.filter(|it| it.is_middle_at(pointer)) {
            match builder.tool {
                Tool::Things => (arrows.origin, Track::ground(ray)),
                Tool::Vertices => (arrows.origin, facing),
            }
        } else if let Some((vertex, mesh)) = nearest(&self.dots, pointer).zip(builder.mesh) {
            builder.vertex = Some(vertex);
            let position = vertices::positions(world, mesh).get(vertex)?;
            (things::pose(world, mesh).transform_point(position), facing)
        } else {
            let (mesh, hit) = things::hit(world, ray).filter(|_| builder.tool == Tool::Things)?;
            let is_chosen = things::holding(world, mesh) == Some(builder.chosen?);
            is_chosen.then_some((hit.point, Track::ground(ray)))?
        };
        Drag::start(self.sight, pointer, load(world, builder)?, anchor, track)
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
                let misses = (0..).zip(vertices::positions(world, mesh).iter().map(miss));
                builder.vertex = misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
            }
        }
    }
}

/// What a drag would move now.
fn load(world: &World, builder: &Builder) -> Option<(Entity, Load)> {
    let thing = builder.chosen?;
    Some(match builder.tool {
        Tool::Vertices => {
            let (mesh, vertex) = builder.mesh.zip(builder.vertex)?;
            let positions = vertices::positions(world, mesh);
            let from = positions.get(vertex)?;
            (
                mesh,
                Load::Vertices(builder.moving_with(positions, vertex), from),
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
