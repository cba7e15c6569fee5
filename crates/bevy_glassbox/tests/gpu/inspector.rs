//! The real inspector, judged by the camera's picture.

use crate::support::{Rig, at_pixel, compare::assert_color, test_app, triangles, user::User};
use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::keyboard::Key,
    prelude::*,
    window::PrimaryWindow,
};
use bevy_glassbox::{
    inspector::{PaintedText, Stage},
    prelude::*,
    probe::{OutsideView, PassTimes, Picture},
    settings::Preset,
};
use image::RgbaImage;

const WIDTH: u32 = 160;
const HEIGHT: u32 = 90;
const CLICK_HINT: &str = "Click the picture to follow a pixel and its triangle.";

/// A user whose scene is one wall.
#[derive(Deref, DerefMut)]
struct AtWall {
    #[deref]
    user: User,
    /// Red and facing the camera, it covers the picture with two triangles: 0 is the lower left.
    wall: Entity,
}

impl AtWall {
    fn new() -> Self {
        let window = |app: &mut App| {
            // So tall that no control has to be scrolled to.
            let window = Window {
                resolution: (1280, 2400).into(),
                ..default()
            };
            app.init_resource::<PaintedText>();
            app.world_mut().spawn((window, PrimaryWindow));
        };
        let app = test_app((window, GlassboxPlugins));
        let mut rig = Rig::in_app(app, WIDTH, HEIGHT);
        rig.use_pixel_coordinates();
        rig.set((Tonemapping::None, DebandDither::Disabled));
        let (w, h) = (WIDTH as f32, HEIGHT as f32);
        let corners = [(0.0, 0.0), (0.0, h), (w, h), (0.0, 0.0), (w, h), (w, 0.0)];
        let mesh = triangles(corners.map(|(x, y)| at_pixel(x, y))).with_computed_flat_normals();
        let red = StandardMaterial {
            unlit: true,
            ..StandardMaterial::from_color(Srgba::RED)
        };
        let wall = rig.spawn(mesh, red, Name::new("Wall"));

        rig.world_mut().spawn(Camera2d);
        rig.complete_frame().unwrap();
        Self {
            user: User::of(rig),
            wall,
        }
    }

    fn with_inspector_open() -> Self {
        let mut user = Self::new();
        user.press(KeyCode::F12, Key::F12);
        user
    }

    fn cull_front_faces(&mut self) {
        self.click("Cull");
        self.click("Front");
    }

    #[track_caller]
    fn assert_wall_shows(&mut self, shows: bool) {
        let expected = if shows { Srgba::RED } else { Srgba::NONE };
        assert_color(&self.picture(), 40, 60, expected);
    }

    fn count<C: Component>(&mut self) -> usize {
        let world = self.world_mut();
        world.query::<&C>().iter(world).count()
    }
}

#[test]
fn an_edit_changes_the_picture_and_can_be_undone_and_redone() {
    let mut user = AtWall::with_inspector_open();
    user.assert_wall_shows(true);
    user.cull_front_faces();
    assert_eq!(user.inspector().stage, Stage::Cull);
    user.assert_wall_shows(false);

    user.click("Undo");
    user.assert_wall_shows(true);
    user.press_with_control(KeyCode::KeyY, "y");
    user.assert_wall_shows(false);
    user.click("Settings");
    user.click("Reset all changes");
    user.assert_wall_shows(true);
}

#[test]
fn a_preset_draws_what_its_components_draw() {
    let mut user = AtWall::with_inspector_open();
    // A grey that 5 bits cannot hold.
    let ball = Transform::from_translation(at_pixel(80.0, 45.0));
    user.spawn(Sphere::new(30.0), Color::srgb(0.45, 0.45, 0.45), ball);
    user.light_from(Vec3::ONE);
    let before = user.picture();
    user.click("Settings");
    user.click("Console");
    let by_menu = user.picture();
    assert!(by_menu != before);

    user.click("Undo");
    assert!(user.picture() == before);
    assert!(user.set(Preset::Console.settings()).picture() == by_menu);
}

#[test]
fn a_click_selects_the_pixel_its_triangle_and_the_nearest_corner() {
    let mut user = AtWall::with_inspector_open();
    let (looks, hint) = (user.find("Finished"), user.find(CLICK_HINT));
    let middle = (looks.max.y + hint.min.y) / 2.0;
    // Each triangle's corner that is off the diagonal.
    for (offset, triangle, corner) in [(vec2(30.0, 60.0), 0, 1), (vec2(300.0, -60.0), 1, 2)] {
        user.click_at(vec2(hint.min.x, middle) + offset);
        let selected = user.frames_until(|world| {
            let selection = world.resource::<Inspector>().selection;
            selection.filter(|selection| selection.triangle == triangle)
        });
        let selected = selected.unwrap();
        assert_eq!((selected.entity, selected.corner), (user.wall, corner));
        let pixel = user.inspector().pixel.unwrap();
        assert_eq!(pixel.x * HEIGHT > pixel.y * WIDTH, triangle == 1, "{pixel}");
    }
    user.click("Clear");
    assert_eq!(
        (user.inspector().selection, user.inspector().pixel),
        (None, None)
    );
}

#[test]
fn on_a_camera_without_glassbox_an_edit_reaches_only_the_preview() {
    let mut user = AtWall::new();
    user.unset::<Glassbox>();
    user.press(KeyCode::F12, Key::F12);
    user.cull_front_faces();
    user.find("Preview only");
    user.assert_wall_shows(true);
    assert_eq!(user.ask::<Counts>().fates.back_facing, 2);
}

#[test]
fn closing_takes_back_all_that_opening_added() {
    let mut user = AtWall::new();
    user.unset::<Glassbox>();
    let state = |user: &mut AtWall| {
        let picture = user.picture();
        let camera = user.world().entity(user.camera).archetype().id();
        let images = user.world().resource::<Assets<Image>>().len();
        let views = user.count::<Picture>() + user.count::<OutsideView>();
        (picture, camera, images, views, user.count::<Name>())
    };
    let before = state(&mut user);

    user.press(KeyCode::F12, Key::F12);
    user.wait_for_text(&["Wall"]);
    user.click("Wall");
    user.click("Pause");
    let open = state(&mut user);
    assert!(open.0 == before.0 && open.3 > 0);
    assert_eq!(user.count::<Camera3d>(), 1);

    user.click("Close (F12)");
    user.settle();
    let after = state(&mut user);
    assert!(after.0 == before.0);
    assert_eq!(
        (after.1, after.2, after.3, after.4),
        (before.1, before.2, 0, before.4)
    );
    assert!(!user.world().resource::<Time<Virtual>>().is_paused());
}

#[test]
fn only_a_panel_in_view_has_its_probe() {
    let mut user = AtWall::with_inspector_open();
    let probes = |user: &mut AtWall| {
        [
            user.count::<Probe<PassTimes>>(),
            user.count::<Probe<PixelHistory>>(),
            user.count::<Probe<TriangleReport>>(),
        ]
    };
    assert_eq!(probes(&mut user), [0, 0, 0]);
    user.click("Present");
    assert_eq!(probes(&mut user), [0, 0, 0]);
    user.click("Timing");
    assert_eq!(probes(&mut user), [1, 0, 0]);
    user.click("Cull");
    assert_eq!(probes(&mut user), [0, 0, 0]);
    user.wait_for_text(&["Wall"]);
    user.click("Wall");
    assert_eq!(probes(&mut user), [0, 0, 1]);
}

#[test]
fn a_paused_scene_stands_still_and_steps_a_sixtieth_of_a_second() {
    let mut user = AtWall::with_inspector_open();
    user.click("Pause");
    let wall = user.wall;
    user.add_systems(
        Update,
        move |time: Res<Time>, mut all: Query<&mut Transform>| {
            all.get_mut(wall).unwrap().translation.x += 600.0 * time.delta_secs();
        },
    );
    let left_edge = |picture: RgbaImage| (0..WIDTH).find(|&x| picture[(x, 45)][3] > 0);
    user.settle();
    assert_eq!(left_edge(user.picture()), Some(0));
    user.click("Step");
    assert_eq!(left_edge(user.picture()), Some(10));
}

#[test]
fn compare_counts_the_pixels_that_differ_from_bevys() {
    let mut user = AtWall::with_inspector_open();
    let verdicts = ["The two pictures", "No pixel differs", "Off by"];
    user.click("Compare");
    user.click("Pause and compare");
    assert_eq!(
        user.wait_for_text(&verdicts),
        "The two pictures are identical."
    );

    // The right quarter is cut away.
    user.set(Clip {
        sides: Rect::new(-1.0, -1.0, 0.5, 1.0),
    });
    user.click("Take again");
    assert_eq!(
        user.wait_for_text(&verdicts),
        "Off by more than 4 of 255: 3,600 of the pixels (25.00%)."
    );
    assert!(user.world().entity(user.camera).contains::<Glassbox>());
}

#[test]
fn the_saved_png_is_the_cameras_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    let mut user = AtWall::with_inspector_open();
    let ball = Transform::from_translation(at_pixel(50.0, 30.0));
    user.spawn(Sphere::new(20.0), Color::WHITE, ball);
    user.light_from(Vec3::ONE);
    let picture = user.picture();

    user.click("Settings");
    user.click("Save picture…");
    user.retype("glassbox.png", path.to_str().unwrap());
    user.click("Save as PNG");
    user.wait_for_text(&["Saved ", "Not saved"]);
    assert!(image::open(path).unwrap().into_rgba8() == picture);
}

#[test]
fn saved_settings_bring_their_picture_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("look.ron");
    let mut user = AtWall::with_inspector_open();
    user.cull_front_faces();
    user.click("Settings");
    user.click("Save settings…");
    user.retype("glassbox.ron", path.to_str().unwrap());
    user.click("Save");
    user.click("Undo");
    user.assert_wall_shows(true);

    user.click("Settings");
    user.click("Load settings…");
    user.click("Load");
    user.assert_wall_shows(false);
}
