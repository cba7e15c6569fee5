//! Tours in the viewer: playing one, making one, and its file.

mod editing;
mod file;
mod goal;
mod leaving;
mod offer;
mod session;
mod step;
#[cfg(test)]
mod tests;
mod watches;

pub use offer::offer_on_first_start;
pub use session::Session;

use std::path::Path;

use bevy::prelude::*;
use bevy_glassbox::inspector::{GuideRequest, MenuItem};

use crate::viewer::{files::typed_path, notices};
use leaving::Next;

pub fn plugin(app: &mut App) {
    let systems = (
        leaving::on_close_request,
        take_requests,
        session::advance,
        session::publish,
    );
    app.add_systems(Update, systems.chain());
}

fn take_requests(mut requests: MessageReader<GuideRequest>, mut commands: Commands) {
    for request in requests.read().cloned() {
        commands.queue(move |world: &mut World| carry_out(world, request));
    }
}

fn carry_out(world: &mut World, request: GuideRequest) {
    match request {
        GuideRequest::AnswerOffer(true) => take_built_in(world),
        GuideRequest::AnswerOffer(false) => offer::withdraw(world),
        GuideRequest::GoTo(place) => session::go_to(world, place),
        GuideRequest::End => leaving::leave(world, Next::Nothing),
        GuideRequest::Discard => leaving::go_on(world),
        GuideRequest::Stay => leaving::stay(world),
        GuideRequest::Save(path) => leaving::save(world, &path),
        edit => editing::apply(world, edit),
    }
}

fn take_built_in(world: &mut World) {
    offer::withdraw(world);
    start(world, Session::built_in());
}

/// Opens its first step, once any unsaved work has been seen to.
pub fn start(world: &mut World, session: Session) {
    leaving::leave(world, Next::Tour(Box::new(session)));
}

/// A file that is refused changes nothing.
pub fn open(world: &mut World, path: &Path) {
    match Session::load(path) {
        Ok(session) => start(world, session),
        Err(error) => notices::error(world, format!("Cannot open {error}")),
    }
}

/// The Tour menu.
pub fn menu_items() -> Vec<MenuItem> {
    vec![
        MenuItem::button(
            "Take the tour",
            "From eight points to a lit pixel, in short steps.",
            take_built_in,
        ),
        MenuItem::field(
            "Or type a tour's path and press Enter",
            "A .ron file, from the folder that Glassbox was started in. You can also drop it on \
             the window.",
            |world, text| open(world, &typed_path(text)),
        ),
        MenuItem::button(
            "Make a new tour",
            "Set the viewer up as you like, and save that as a step.",
            |world| start(world, Session::blank()),
        ),
        MenuItem::button(
            "Edit this tour",
            "Opens the editor on the tour that is playing, or else on a new one.",
            |world| match world.get_resource_mut::<Session>() {
                Some(mut session) => session.is_editing = true,
                None => start(world, Session::blank()),
            },
        ),
    ]
}
