//! A game that knows nothing of Glassbox but its plugins: two cameras, a custom material, an egui
//! window of its own, and a roof that is wound the wrong way.

use super::{scenes::materials::Glow, *};
use crate::support::{indexed, user::User};
use bevy::{
    camera::{RenderTarget, Viewport},
    input::keyboard::Key,
    window::PrimaryWindow,
};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

#[derive(Resource, Default)]
struct Hud {
    button: Vec2,
    jumps: u32,
}

fn show_hud(mut contexts: EguiContexts, mut hud: ResMut<Hud>) -> Result {
    let window = egui::Window::new("Game").fixed_pos([700.0, 600.0]);
    window.show(contexts.ctx_mut()?, |ui| {
        let button = ui.button("Jump");
        hud.button = vec2(button.rect.center().x, button.rect.center().y);
        hud.jumps += u32::from(button.clicked());
    });
    Ok(())
}

fn game(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .init_resource::<Hud>()
        .init_resource::<bevy_glassbox::inspector::PaintedText>()
        .add_systems(EguiPrimaryContextPass, show_hud);
    let world = app.world_mut();
    world
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    world.spawn((Window::default(), PrimaryWindow));
    world.spawn((Camera2d, PrimaryEguiContext));
}

fn half_at(x: u32, order: isize) -> Camera {
    let viewport = Viewport {
        physical_position: uvec2(x, 0),
        physical_size: uvec2(32, 48),
        ..default()
    };
    Camera {
        viewport: Some(viewport),
        order,
        ..default()
    }
}

#[test]
fn a_game_gets_its_verdicts_and_keeps_working() {
    let mut rig = rig_with(game);
    let cast = sound_scene(&mut rig);
    cast.on(rig.world_mut())
        .custom(Glow {})
        .camera(half_at(0, 0));
    let corners = vec![
        vec3(-1.0, 1.2, 0.0),
        vec3(1.0, 1.2, 0.0),
        vec3(0.0, 2.0, 0.0),
    ];
    let roof = indexed(corners, vec![0, 2, 1]).with_computed_normals();
    let roof = rig.spawn(roof, Color::WHITE, Name::new("Roof"));
    let coin = rig.spawn(
        Sphere::new(0.3),
        Color::WHITE,
        Transform::from_xyz(0.0, 0.0, -2.0),
    );
    let world = rig.world_mut();
    let target = world.get::<RenderTarget>(cast.camera).unwrap().clone();
    let from_behind = Transform::from_xyz(0.0, 0.0, -6.0).looking_at(Vec3::ZERO, Vec3::Y);
    let second = (
        Camera3d::default(),
        half_at(32, 1),
        target,
        Msaa::Off,
        from_behind,
    );
    let second = world.spawn(second).id();
    let before = rig.picture();

    let [front, back] = [cast.camera, second].map(|camera| rig.diagnose(camera));
    let causes = [cast.subject, roof, coin]
        .map(|it| [&front, &back].map(|from| from.of(it).unwrap().cause()));
    assert_eq!(
        causes,
        [
            [None, None],
            [Some(Cause::BackFacing), None],
            [Some(Cause::Occluded), None]
        ]
    );
    let glow = footprint(&mut rig, cast.subject).1;
    let on_the_left = glow.iter().filter(|(x, _)| *x < 32).count();
    let counts = [&front, &back].map(|it| it.of(cast.subject).unwrap().pixels as usize);
    assert_eq!(counts, [on_the_left, glow.len() - on_the_left]);

    let mut user = User::of(rig);
    user.press(KeyCode::F12, Key::F12);
    assert_eq!(
        user.wait_for_text(&["Problems", "No problems"]),
        "Problems: 1"
    );
    user.click("Roof");
    assert_eq!(user.inspector().selection, Some(Selection::of(roof)));
    assert_eq!(user.inspector().stage, Stage::Cull);
    user.find("Back-facing, at Cull");

    let button = user.world().resource::<Hud>().button;
    user.click_at(button);
    assert_eq!(user.world().resource::<Hud>().jumps, 1);
    assert!(user.picture() == before);
}
