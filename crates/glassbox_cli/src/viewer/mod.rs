//! `glassbox` with no subcommand: a window with the inspector.

mod orbit;

use std::{
    panic, process,
    sync::mpsc::{self, Sender},
};

use anyhow::{Result, anyhow};
use bevy::{
    asset::{AssetMetaCheck, UnapprovedPathMode},
    log::LogPlugin,
    prelude::*,
};
use bevy_glassbox::{headless, prelude::*};

use crate::{
    messages,
    options::SceneOptions,
    scene::{LoadingScene, ModelFile},
};

/// What the viewer keeps until its scene is shown.
#[derive(Resource)]
struct Opening {
    loading: LoadingScene,
    camera: Entity,
    aspect_ratio: f32,
    title: String,
    /// Carries an error out of the app, which `App::run` consumes.
    failure: Sender<anyhow::Error>,
}

pub fn run(options: SceneOptions) -> Result<AppExit> {
    options
        .models
        .iter()
        .try_for_each(ModelFile::check_readable)?;
    headless::check_adapter()?;
    report_missing_display();

    let window = Window {
        title: "Glassbox (loading)".into(),
        resolution: options.camera.size.into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(AssetPlugin {
                unapproved_path_mode: UnapprovedPathMode::Allow,
                meta_check: AssetMetaCheck::Never,
                watch_for_changes_override: Some(false),
                ..default()
            })
            .disable::<LogPlugin>(),
        GlassboxPlugins,
        orbit::plugin,
    ))
    .insert_resource(Inspector {
        open: true,
        ..default()
    });

    let (failure, failures) = mpsc::channel();
    app.add_systems(Startup, move |world: &mut World| {
        if let Err(error) = start_loading(world, &options, failure.clone()) {
            quit(world, &failure, error);
        }
    })
    .add_systems(Update, show_when_loaded);
    let exit = app.run();
    failures.try_recv().map_or(Ok(exit), Err)
}

fn start_loading(
    world: &mut World,
    options: &SceneOptions,
    failure: Sender<anyhow::Error>,
) -> Result<()> {
    let opening = Opening {
        loading: LoadingScene::start(world, options)?,
        camera: world.spawn(options.look.camera()).id(),
        aspect_ratio: options.camera.aspect_ratio(),
        title: title(&options.models),
        failure,
    };
    world.insert_resource(opening);
    Ok(())
}

fn show_when_loaded(world: &mut World) {
    let Some(mut opening) = world.remove_resource::<Opening>() else {
        return;
    };
    match try_to_show(world, &mut opening) {
        Ok(true) => {}
        Ok(false) => world.insert_resource(opening),
        Err(error) => quit(world, &opening.failure, error),
    }
}

fn try_to_show(world: &mut World, opening: &mut Opening) -> Result<bool> {
    let Some(scene) = opening.loading.poll(world)? else {
        return Ok(false);
    };
    let view = scene.show(world, opening.camera, opening.aspect_ratio)?;
    orbit::attach(world, opening.camera, &view);
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.title.clone_from(&opening.title);
    }
    Ok(true)
}

fn quit(world: &mut World, failure: &Sender<anyhow::Error>, error: anyhow::Error) {
    failure.send(error).expect("the receiver outlives the app");
    world.write_message(AppExit::error());
}

fn title(models: &[ModelFile]) -> String {
    let names: Vec<_> = (models.iter())
        .filter_map(|model| Some(model.path.file_name()?.to_string_lossy()))
        .collect();
    match names[..] {
        [] => "Glassbox".into(),
        _ => format!("{} - Glassbox", names.join(", ")),
    }
}

/// A panic is Bevy's only way of saying that it cannot reach a display.
fn report_missing_display() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if (panic.payload_as_str())
            .is_some_and(|text| text.starts_with("Failed to build event loop"))
        {
            messages::report(&anyhow!(
                "cannot open a window: no display was found (`glassbox render -o FILE` needs none)"
            ));
            process::exit(1);
        }
        report_panic(panic);
    }));
}
