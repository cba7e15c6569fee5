//! The system's file dialog, on a thread of its own so that the window goes on drawing.

use std::{
    fmt::Debug,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use bevy::{
    log::{
        tracing::{Event, Level, Subscriber, field::Field, subscriber},
        tracing_subscriber::{Layer, layer::Context, prelude::*, registry},
    },
    prelude::*,
};
use bevy_glassbox::formats::Format;

use super::{files, notices};

const NO_DIALOG: &str = "No file dialog answered: it needs xdg-desktop-portal or zenity. \
    Drop a file on this window, or type its path.";

#[derive(Resource)]
struct Dialog {
    /// Gives the files that were picked, or `None` if there is no dialog to pick them in.
    thread: JoinHandle<Option<Vec<PathBuf>>>,
    receiver: Receiver,
}

/// Is given the files.
type Receiver = fn(&mut World, Vec<PathBuf>);

pub fn plugin(app: &mut App) {
    let open = |world: &mut World| show(world, files::open);
    app.add_systems(Update, (open.run_if(is_shortcut_pressed), take_answer));
}

fn is_shortcut_pressed(keys: Res<ButtonInput<KeyCode>>) -> bool {
    use KeyCode::{ControlLeft, ControlRight, KeyO, SuperLeft, SuperRight};
    // In a slow frame the modifier may have come up again already.
    let modifiers = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    keys.just_pressed(KeyO) && (keys.any_pressed(modifiers) || keys.any_just_released(modifiers))
}

pub fn show(world: &mut World, receiver: Receiver) {
    if !world.contains_resource::<Dialog>() {
        let thread = thread::spawn(ask);
        world.insert_resource(Dialog { thread, receiver });
    }
}

fn ask() -> Option<Vec<PathBuf>> {
    let cases = |(extension, _): (&str, _)| [extension.to_owned(), extension.to_uppercase()];
    let extensions = Format::EXTENSIONS.map(cases).concat();
    let dialog = rfd::FileDialog::new()
        .set_title("Open models")
        .add_filter("glTF, OBJ, STL and PLY", &extensions);
    let failure = Failure::default();
    let picked = subscriber::with_default(registry().with(failure.clone()), || dialog.pick_files());
    (!failure.0.load(Ordering::Relaxed)).then(|| picked.unwrap_or_default())
}

/// rfd answers alike when the user cancels and when there is no dialog. Only its log tells: with no
/// portal it tries zenity, and reports an error if that fails too.
#[derive(Clone, Default)]
struct Failure(Arc<AtomicBool>);

impl<S: Subscriber> Layer<S> for Failure {
    fn on_event(&self, event: &Event, _: Context<S>) {
        if *event.metadata().level() == Level::ERROR {
            event.record(&mut |_: &Field, text: &dyn Debug| {
                let is_final = format!("{text:?}").contains("zenity");
                self.0.fetch_or(is_final, Ordering::Relaxed);
            });
        }
    }
}

fn take_answer(world: &mut World) {
    let is_answered = |dialog: &Dialog| dialog.thread.is_finished();
    if !world.get_resource().is_some_and(is_answered) {
        return;
    }
    let Some(Dialog { thread, receiver }) = world.remove_resource() else {
        return;
    };
    match thread.join().ok().flatten() {
        Some(paths) if paths.is_empty() => {}
        Some(paths) => receiver(world, paths),
        None => notices::error(world, NO_DIALOG.into()),
    }
}
