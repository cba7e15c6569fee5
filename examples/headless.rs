//! A frame with no window, checked as a test would check it, and saved as `headless.png`.

use bevy::{camera::RenderTarget, prelude::*};
use bevy_glassbox::{headless::Headless, prelude::*};

fn main() -> Result {
    let mut app = Headless::new(GlassboxPlugins)?;
    let target = app.target(uvec2(320, 240))?;

    let world = app.world_mut();
    let eye = Transform::from_xyz(1.8, 1.4, 2.6).looking_at(Vec3::ZERO, Vec3::Y);
    let camera = (Camera3d::default(), Glassbox::default(), eye);
    let camera = world
        .spawn((camera, RenderTarget::from(target.clone())))
        .id();
    world.spawn((DirectionalLight::default(), eye));
    let mesh = Mesh3d(world.add_asset(Cuboid::default()));
    let red = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.8, 0.0, 0.0)));
    world.spawn((mesh, red));

    app.complete_frame()?;
    let picture = app.read(&target)?;
    picture.save("headless.png")?;
    let [red, green, ..] = picture[(160, 120)].0;
    assert!(red / 2 > green, "the cube is in the middle");

    let probe = Probe::<Counts>::default();
    app.world_mut().entity_mut(camera).insert(probe);
    let counts = app.frames_until(|world| world.get_mut::<Probe<Counts>>(camera)?.take())?;
    assert_eq!(counts.fates.rasterized, 6, "three sides face the camera");

    println!("Drew headless.png on {}", app.adapter().name);
    Ok(())
}
