//! The Build page: add things to the scene, drag them and their vertices, and delete them.

pub mod adding;
mod arrows;
mod drag;
mod marks;
mod picture;
mod properties;
mod shelf;
mod things;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Ui};
use bevy_glassbox::{
    inspector::{AppChanges, InspectorHasPointer, Page},
    prelude::*,
};
use glassbox_scenes::{Sight, style};

use super::{
    objects::{
        self, deleting,
        vertices::{self, Positions},
    },
    shown,
};
use crate::scene::description::Object;

/// On the page's entity, which goes with its scene.
#[derive(Component, Default)]
struct Builder {
    tool: Tool,
    /// A shape, a whole model or a light.
    chosen: Option<Entity>,
    /// The mesh whose vertices show: the chosen thing, or a part of it.
    mesh: Option<Entity>,
    vertex: Option<u32>,
    /// A vertex moves without the others at its place.
    tears: bool,
    drag: Option<drag::Drag>,
    /// The pointer's button has been down on the picture since an earlier frame.
    is_pressed: bool,
    typed_path: String,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Tool {
    #[default]
    Things,
    Vertices,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, adding::finish_imports);
}

/// Gives the scene under `root` a Build page.
pub fn offer(world: &mut World, root: Entity) {
    let tooltip = "Add shapes, models and lights, and drag them about.";
    let page = Page::new("Build", tooltip, show);
    world.spawn((page, Builder::default(), ChildOf(root)));
}

fn page(world: &mut World) -> Option<Entity> {
    let mut pages = world.query_filtered::<Entity, With<Builder>>();
    pages.single(world).ok()
}

pub fn open(world: &mut World) {
    world.resource_mut::<Inspector>().page = page(world);
}

pub fn is_open(world: &mut World) -> bool {
    let (page, inspector) = (page(world), world.resource::<Inspector>());
    inspector.open && page.is_some() && inspector.page == page
}

fn show(In(mut room): In<Ui>, world: &mut World) {
    let camera = shown::camera(world).and_then(|camera| world.get_entity(camera).ok());
    let sight = camera.and_then(|it| Some(Sight::new(&room, it.get()?, it.get()?)));
    let Some((page, sight)) = page(world).zip(sight) else {
        return;
    };
    let taken = world.get_mut::<Builder>(page);
    let mut builder = taken
        .map(|mut it| std::mem::take(&mut *it))
        .unwrap_or_default();
    builder.follow_selection(world);

    let mut left = style::side_panel(&mut room, Align::Min, 250.0);
    let mut right = style::side_panel(&mut room, Align::Max, 290.0);
    shelf::show(&mut left, world, &mut builder);
    properties::show(&mut right, world, &mut builder);
    let mut between = room.max_rect();
    let margin = left.max_rect().left() - between.left();
    between.min.x = left.max_rect().right() + margin;
    between.max.x = right.max_rect().left() - margin;
    let may_orbit = picture::show(&mut room, between, &sight, world, &mut builder);
    world.insert_resource(InspectorHasPointer(!may_orbit));

    let is_asked = room.input(|it| it.key_pressed(Key::Delete) || it.key_pressed(Key::Backspace));
    if is_asked && !room.ctx().text_edit_focused() {
        builder.delete(world);
    }
    world.entity_mut(page).insert(builder);
}

impl Builder {
    /// The stages follow the same mesh.
    fn choose(&mut self, world: &mut World, entity: Option<Entity>) {
        self.chosen = entity.and_then(|entity| things::holding(world, entity));
        let mesh = entity.and_then(|entity| things::meshes(world, entity).first().copied());
        if std::mem::replace(&mut self.mesh, mesh) != mesh {
            self.vertex = None;
        }
        let selection = &mut world.resource_mut::<Inspector>().selection;
        if selection.map(|it| it.entity) != mesh {
            *selection = mesh.map(Selection::of);
        }
    }

    fn follow_selection(&mut self, world: &mut World) {
        let selected = world.resource::<Inspector>().selection.map(|it| it.entity);
        let is_gone = |it| world.get_entity(it).is_err() || deleting::is_gone(world, it);
        if selected != self.mesh || self.chosen.is_some_and(is_gone) {
            self.choose(world, selected.filter(|&it| !is_gone(it)));
        }
    }

    fn delete(&mut self, world: &mut World) {
        if let Some(thing) = self.chosen {
            change(world, thing, Object::deletion());
            self.choose(world, None);
            self.drag = None;
        }
    }

    /// The numbers of `vertex` and of those that move with it.
    fn moving_with(&self, positions: Positions, vertex: u32) -> Vec<u32> {
        let place = positions.get(vertex);
        let numbered = (0..).zip(positions.iter());
        let moves =
            |&(other, at): &(u32, Vec3)| other == vertex || !self.tears && Some(at) == place;
        numbered.filter(moves).map(|(number, _)| number).collect()
    }
}

/// Applies `edit`, as a step that can be undone. An impossible one is passed over.
fn change(world: &mut World, entity: Entity, edit: Object) {
    let name = shown::name_of(world, entity).unwrap_or_default();
    let edit = Object { name, ..edit };
    if edit.check().is_ok() {
        let inverse = exchange(world, entity, &edit);
        if inverse != edit {
            remember(world, entity, inverse);
        }
    }
}

fn remember(world: &mut World, entity: Entity, mut inverse: Object) {
    world.resource_mut::<AppChanges>().push(move |world| {
        if world.get_entity(entity).is_ok() {
            inverse = exchange(world, entity, &inverse);
        }
    });
}

/// Applies `edit`, and gives the one that takes it back.
fn exchange(world: &mut World, entity: Entity, edit: &Object) -> Object {
    let mut inverse = objects::read(world, entity).limited_to(edit);
    inverse.name.clone_from(&edit.name);
    if edit.cells.is_some() {
        // Other cells make other vertices.
        inverse.vertices = vertices::moved(world, entity, &[]);
    } else if !edit.vertices.is_empty() {
        let positions = vertices::positions(world, entity);
        let now = |&number: &u32| Some((number, positions.get(number)?));
        inverse.vertices = edit.vertices.keys().filter_map(now).collect();
    }
    objects::apply(world, entity, edit);
    inverse
}
