//! Real windows on an X display, which only Linux lets a test open from its own thread.

use crate::support::{adapter::test_settings, compare::assert_same_picture};
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    camera::RenderTarget,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        settings::WgpuSettings,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::{ExitCondition, WindowRef, WindowResolution},
    winit::{UpdateMode, WinitPlugin, WinitSettings},
};
use bevy_glassbox::prelude::*;
use image::RgbaImage;
use std::{
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

type Order = Box<dyn FnOnce(&mut World) + Send>;

/// An app that runs in its own event loop, with pipelined rendering, and takes one order a frame.
struct Desktop(mpsc::Sender<Order>);

/// A window and its camera.
#[derive(Clone, Copy)]
struct Pane {
    window: Entity,
    camera: Entity,
}

fn run_app(orders: mpsc::Receiver<Order>) -> AppExit {
    let settings = test_settings();
    let adapter = WgpuSettings {
        disabled_features: Some(settings.disabled_features),
        constrained_limits: settings.limits,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WinitPlugin {
            run_on_any_thread: true,
        })
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            render_creation: adapter.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    // Unlike `Continuous`, this goes on while no window asks to be drawn.
    let always = UpdateMode::reactive(Duration::from_millis(1));
    let orders = Mutex::new(orders);
    let obey = move |world: &mut World| match orders.lock().unwrap().recv() {
        Ok(order) => order(world),
        Err(_) => _ = world.write_message(AppExit::Success),
    };
    App::new()
        .add_plugins((plugins, GlassboxPlugins))
        .insert_resource(WinitSettings {
            focused_mode: always,
            unfocused_mode: always,
        })
        .insert_resource(ClearColor(Color::NONE))
        .add_systems(Update, obey)
        .run()
}

impl Desktop {
    /// Bevy ends the app at any validation error, and this then panics.
    fn run<T: Send + 'static>(&self, order: impl FnOnce(&mut World) -> T + Send + 'static) -> T {
        let (reply, answer) = mpsc::channel();
        _ = self
            .0
            .send(Box::new(move |world| _ = reply.send(order(world))));
        answer.recv().expect("the app is running")
    }

    fn until<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let found = (0..2000).find_map(|_| {
            self.run(|_| ());
            found()
        });
        found.unwrap_or_else(|| panic!("no frame had {what}"))
    }

    fn open(&self, size: UVec2) -> Pane {
        self.run(move |world| {
            let resolution = WindowResolution::from(size).with_scale_factor_override(1.0);
            let window = world
                .spawn(Window {
                    resolution,
                    ..default()
                })
                .id();
            let eye = Transform::from_xyz(0.0, 1.5, 2.5).looking_at(Vec3::ZERO, Vec3::Y);
            let target = RenderTarget::Window(WindowRef::Entity(window));
            let camera = world.spawn((Camera3d::default(), target, eye)).id();
            Pane { window, camera }
        })
    }

    fn edit(&self, pane: Pane, edit: impl FnOnce(&mut Window) + Send + 'static) {
        self.run(move |world| edit(&mut world.get_mut(pane.window).unwrap()));
    }

    fn screenshot(&self, pane: Pane) -> RgbaImage {
        let (reply, answer) = mpsc::channel();
        self.run(move |world| {
            let mut screenshot = world.spawn(Screenshot::window(pane.window));
            screenshot.observe(move |it: On<ScreenshotCaptured>| _ = reply.send(it.image.clone()));
        });
        let image = self.until("a screenshot", || answer.try_recv().ok());
        image.try_into_dynamic().unwrap().into_rgba8()
    }

    /// The first that has `size` and shows something: windows and shaders take their time.
    fn picture(&self, pane: Pane, size: UVec2) -> RgbaImage {
        let is_ready = |it: &RgbaImage| {
            UVec2::from(it.dimensions()) == size && it.pixels().any(|it| it[3] != 0)
        };
        self.until("a picture", || Some(self.screenshot(pane)).filter(is_ready));
        self.screenshot(pane)
    }

    /// That Glassbox alone draws `mesh` in `ours`, as Bevy does in `theirs`.
    fn assert_alike(&self, [ours, theirs]: [Pane; 2], size: UVec2, mesh: Entity, what: &str) {
        let theirs = self.picture(theirs, size);
        assert_same_picture(&self.picture(ours, size), &theirs, None, what);
        let camera = ours.camera;
        self.run(move |world| {
            _ = world
                .entity_mut(camera)
                .insert((Probe::<Drawn>::default(), Probe::<Pixels>::default()))
        });
        let drawn = self.until("an answer", || {
            self.run(move |world| world.get_mut::<Probe<Drawn>>(camera)?.take())
        });
        assert_eq!((drawn.by_glassbox, drawn.by_bevy), (vec![mesh], vec![]));
        assert_same_picture(
            &self.picture(ours, size),
            &theirs,
            None,
            &format!("{what}, probed"),
        );
        self.run(move |world| {
            _ = world
                .entity_mut(camera)
                .remove::<(Probe<Drawn>, Probe<Pixels>)>()
        });
    }
}

#[test]
fn windows_with_and_without_glassbox_are_resized_hidden_and_closed() {
    let (orders, inbox) = mpsc::channel();
    let app = thread::spawn(|| run_app(inbox));
    let desktop = Desktop(orders);
    let ring = desktop.run(|world| {
        world.spawn((
            DirectionalLight::default(),
            Transform::default().looking_to(-Vec3::ONE, Vec3::Y),
        ));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
        let mesh = Mesh3d(world.add_asset(Torus::default()));
        world.spawn((mesh, material)).id()
    });
    let (size, other_size) = (uvec2(240, 200), uvec2(331, 187));
    let [first, plain, second] = [size, size, other_size].map(|size| desktop.open(size));
    for pane in [first, second] {
        desktop.run(move |world| _ = world.entity_mut(pane.camera).insert(Glassbox::default()));
    }
    desktop.assert_alike([first, plain], size, ring, "the first window");

    for pane in [first, plain] {
        desktop.edit(pane, move |it| {
            it.resolution
                .set_physical_resolution(other_size.x, other_size.y)
        });
    }
    desktop.assert_alike([first, plain], other_size, ring, "resized");
    desktop.assert_alike([second, plain], other_size, ring, "the second window");

    // To minimise a window, a window manager unmaps it. The display may have none to ask.
    desktop.edit(first, |it| it.visible = false);
    desktop.run(move |world| world.get_mut::<Transform>(ring).unwrap().rotate_x(0.7));
    desktop.assert_alike([second, plain], other_size, ring, "beside a hidden window");
    desktop.edit(first, |it| it.visible = true);
    desktop.assert_alike([first, plain], other_size, ring, "shown again");

    desktop.run(move |world| {
        world.despawn(first.window);
        world.entity_mut(second.camera).remove::<Glassbox>();
        world.entity_mut(plain.camera).insert(Glassbox::default());
    });
    desktop.assert_alike(
        [plain, second],
        other_size,
        ring,
        "after a window is closed",
    );

    drop(desktop);
    assert_eq!(app.join().unwrap(), AppExit::Success);
}
