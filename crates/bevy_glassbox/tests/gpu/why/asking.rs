//! The ways to ask: assertions, the log, and scenes too large for one frame.

use super::*;
use bevy::{
    camera::Viewport,
    ecs::schedule::SingleThreadedExecutor,
    light::cluster::GlobalClusterSettings,
    log::{tracing, tracing_subscriber},
    window::PrimaryWindow,
};
use bevy_glassbox::probe::{Probe, Tally};
use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

#[test]
fn an_assertion_fails_with_the_verdict_and_looks_below_a_root() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    let root = (Transform::IDENTITY, Visibility::default());
    let root = rig.world_mut().spawn(root).add_child(cast.subject).id();
    rig.picture();
    assert!(
        !rig.world().entity(cast.camera).contains::<Probe<Tally>>(),
        "nothing has asked"
    );
    rig.assert_visible(root);

    cast.on(rig.world_mut())
        .subject(Transform::from_xyz(0.0, 0.0, 9.0));
    let panic = catch_unwind(AssertUnwindSafe(|| rig.assert_visible(cast.subject))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.starts_with("'Subject'"), "{message}");
    assert!(
        message.contains("Behind camera: its nearest point is 3.25 behind"),
        "{message}"
    );
    assert!(!rig.verdict(cast.sun).is_visible());
}

#[test]
fn a_picture_that_no_window_shows_and_no_camera_at_all_are_named() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    rig.world_mut().spawn((Window::default(), PrimaryWindow));
    let elsewhere = rig.verdict(cast.subject);
    assert_eq!(elsewhere.cause(), Some(Cause::NoCamera));
    assert!(
        elsewhere
            .to_string()
            .contains("no camera draws to the window"),
        "{elsewhere}"
    );

    rig.world_mut().despawn(cast.camera);
    let alone = rig.verdict(cast.subject);
    assert_eq!(
        (causes_of(&alone), alone.pixels),
        (vec![Cause::NoCamera], 0)
    );
    assert!(
        alone.to_string().contains("there is no `Camera3d`"),
        "{alone}"
    );
}

#[test]
fn an_empty_viewport_is_named() {
    let mut rig = rig();
    // With it, Bevy asks for a texture of no size, and the app ends.
    rig.world_mut()
        .resource_mut::<GlobalClusterSettings>()
        .gpu_clustering = None;
    let cast = sound_scene(&mut rig);
    let viewport = Some(Viewport {
        physical_size: UVec2::ZERO,
        ..default()
    });
    let verdict = rig
        .set(Camera {
            viewport,
            ..default()
        })
        .verdict(cast.subject);
    assert_eq!(causes_of(&verdict), [Cause::NoCamera]);
    assert!(verdict.to_string().contains("is 0 x 0"), "{verdict}");
    assert_eq!(footprint(&mut rig, cast.subject).1, []);
    let mut camera = rig.world_mut().get_mut::<Camera>(cast.camera).unwrap();
    camera.viewport = None;
    rig.assert_visible(cast.subject);
}

#[cfg(feature = "formats")]
#[test]
fn a_wrong_gltf_label_is_named_on_the_scenes_root() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("empty.gltf");
    fs::write(
        &path,
        r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{}]}"#,
    )
    .unwrap();
    let mut rig = rig();
    let path = bevy::asset::AssetPath::from_path_buf(path).with_label("Scene7");
    let scene = WorldAssetRoot(rig.world().load_asset(path));
    let root = rig.world_mut().spawn(scene).id();
    let verdict = rig.verdict(root);
    assert_eq!(causes_of(&verdict), [Cause::AssetMissing]);
    assert!(verdict.to_string().contains("'Scene0'"), "{verdict}");
}

#[test]
fn the_log_has_each_problem_once_and_no_state() {
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    cast.on(rig.world_mut()).camera(Transform::IDENTITY);
    let behind = (Name::new("Bystander"), Transform::from_xyz(0.0, 0.0, 9.0));
    rig.spawn(Cuboid::default(), Color::WHITE, behind);
    rig.complete_frame().unwrap();
    rig.insert_resource(LogProblems {
        every: Duration::ZERO,
    });
    // On this thread, whose log alone is recorded.
    rig.edit_schedule(Last, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });

    let file = tempfile::NamedTempFile::new().unwrap();
    let recorder = tracing_subscriber::fmt().with_writer(Arc::new(file.reopen().unwrap()));
    tracing::subscriber::with_default(recorder.finish(), || {
        (0..40).for_each(|_| rig.frame().unwrap());
    });
    let log = fs::read_to_string(file.path()).unwrap();
    assert_eq!(log.matches("Camera inside").count(), 1, "{log}");
    assert!(
        log.contains("'Subject'") && !log.contains("Bystander"),
        "{log}"
    );
}

#[test]
fn a_hundred_thousand_verdicts_are_spread_over_frames() {
    const COUNT: usize = 100_000;
    let mut rig = rig();
    let cast = sound_scene(&mut rig);
    let world = rig.world_mut();
    let mesh = Mesh3d(world.add_asset(Triangle2d::default()));
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
    let row = (0..COUNT).map(|n| Transform::from_xyz(10.0 + n as f32 / 100.0, 0.0, 0.0));
    let row = Vec::from_iter(world.spawn_batch(row.map(|at| (mesh.clone(), material.clone(), at))));
    let last = row[COUNT - 1];
    world
        .entity_mut(last)
        .insert(Transform::from_xyz(0.0, 0.0, 2.0));
    rig.complete_frame().unwrap();

    rig.world_mut().resource_mut::<Diagnoses>().ask(cast.camera);
    let mut frames = 0;
    let diagnosis = rig.frames_until(|world| {
        frames += 1;
        world.resource::<Diagnoses>().latest(cast.camera).cloned()
    });
    let diagnosis = diagnosis.unwrap();
    assert!(frames >= COUNT / 1100, "{frames}");
    let is_off_screen =
        |entity: &&Entity| diagnosis.of(**entity).unwrap().cause() == Some(Cause::OffScreen);
    assert_eq!(row.iter().filter(is_off_screen).count(), COUNT - 1);
    assert!(diagnosis.of(last).unwrap().is_visible());
    assert_eq!(diagnosis.problems().len(), 0);
}
