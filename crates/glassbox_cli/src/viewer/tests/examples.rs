//! The examples in the viewer's menu, and edits on top of them.

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_glassbox::{
    inspector::{Notice, Page},
    prelude::*,
    settings::storage::parse,
};
use glassbox_scenes::{Example, Prop};

use crate::{scene::SceneDescription, testing::User, viewer::shown};

/// No pipeline has to be compiled for a camera that draws nothing.
fn user_with_blind_cameras() -> User {
    fn blind(cameras: Query<&mut Camera, With<Camera3d>>) {
        cameras.into_iter().for_each(|mut it| it.is_active = false);
    }
    let mut user = User::new();
    user.add_systems(Last, blind);
    user
}

fn census(user: &mut User) -> [usize; 7] {
    let world = user.world_mut();
    let mut meshes = world.query_filtered::<&InheritedVisibility, With<Mesh3d>>();
    [
        meshes.iter(world).filter(|it| it.get()).count(),
        user.count::<Camera>(),
        user.count::<DirectionalLight>(),
        user.count::<PointLight>(),
        user.count::<Page>(),
        user.count::<Prop>(),
        user.inspector().caption.iter().count(),
    ]
}

#[test]
fn every_example_opens_from_the_menu_and_leaves_nothing_behind() {
    let mut user = user_with_blind_cameras();
    let empty = census(&mut user);
    for example in Example::ALL {
        user.click("Examples");
        user.click(example.title);
        let scene = shown::capture(user.world_mut());
        assert_eq!(scene.example.as_deref(), Some(example.name));
        assert!(census(&mut user)[0] > 0, "{} shows no mesh", example.name);
        assert_eq!(
            (scene.camera, user.notice()),
            (None, None),
            "{}",
            example.name
        );

        user.open_scene(default());
        assert_eq!(census(&mut user), empty, "after {}", example.name);
    }
}

#[test]
fn edits_to_an_example_are_applied_and_described_again() {
    let edits = r#"(example: "primitives", objects: [
        (name: "Lines", deleted: true),
        (name: "Sphere", cells: (4, 6), color: "102030", vertices: {7: (0, 2, 0)}),
        (name: "Torus", position: (1, 2, 3), steps: [Shear(xy: 0.5)]),
        (name: "Triangle fan", topology: LineLoop),
    ])"#;
    let mut scene: SceneDescription = parse(edits, 1).unwrap();
    let mut user = user_with_blind_cameras();
    user.open_scene(scene.clone());
    let sphere = shown::find(user.world_mut(), "Sphere").unwrap();
    let mesh = user.world().get::<Mesh3d>(sphere).unwrap();
    let mesh = user.world().resource::<Assets<Mesh>>().get(mesh).unwrap();
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap();
    assert_eq!(positions.len(), 5 * 7);
    assert_eq!(positions.as_float3().unwrap()[7], [0.0, 2.0, 0.0]);
    user.assert_at("Torus", vec3(1.0, 2.0, 3.0));
    assert_eq!(shown::capture(user.world_mut()), scene);

    scene.objects[0].name = "Lions".into();
    user.open_scene(scene);
    let remark = "Nothing in the scene is named \"Lions\".";
    assert_eq!(user.notice(), Some(Notice::Warning(remark.into())));
}

#[test]
fn the_scene_before_comes_back_with_its_edits() {
    let mut user = user_with_blind_cameras();
    let edits = r#"(example: "spaces", objects: [(name: "Far house", position: (0, 4, 0))])"#;
    user.open_scene(parse(edits, 1).unwrap());
    user.click("File");
    user.click("New scene");
    assert!(user.shows("Add a shape") && shown::find(user.world_mut(), "Far house").is_none());
    user.click("File");
    user.click("Back to the scene before");
    user.assert_at("Far house", 4.0 * Vec3::Y);
}

#[test]
fn a_dragged_vector_changes_the_products() {
    let mut user = User::new();
    user.open_scene(SceneDescription::of_example("vectors"));
    let place = |user: &User, point: Vec3| {
        let (camera, eye) = (user.camera().get::<Camera>(), user.camera().get());
        let ndc: Vec3 = camera.unwrap().world_to_ndc(eye.unwrap(), point).unwrap();
        vec2(640.0 * (1.0 + ndc.x), 360.0 * (1.0 - ndc.y))
    };
    let [from, to] = [vec3(1.0, 1.5, 0.0), vec3(-2.0, 2.0, 0.0)].map(|it| place(&user, it));
    user.drag(from, to - from);
    for working in [
        "|b| = √((-2)² + 2² + 0²) = 2.83",
        "a·b = 2×(-2) + 0×2 + 0×0 = -4",
        "angle = 135.0°",
        "a×b = (0, 0, 4)",
    ] {
        assert!(user.shows(working), "{working}");
    }

    user.click("Make an orthonormal basis");
    user.assert_at("b", Vec3::Y);
    user.click("Left-handed");
    assert!(user.shows("a×b = (0, 0, 1)"));
    let axes = shown::find(user.world_mut(), "Axes").unwrap();
    let axes = user.world().get::<GlobalTransform>(axes).unwrap();
    assert_eq!(axes.transform_point(Vec3::Z), Vec3::NEG_Z);
    user.click("Undo");
    user.assert_at("b", vec3(-2.0, 2.0, 0.0));
}

#[test]
fn a_pages_choices_are_kept_in_its_description() {
    let mut user = user_with_blind_cameras();
    user.open_scene(SceneDescription::of_example("box"));
    user.click("from above");
    user.click("Stages");
    let scene = shown::capture(user.world_mut());
    user.open_scene(scene);
    assert!(user.shows("Vertex journey"));
    user.click("Box");
    assert!(user.shows("so x' / 1 = x / -z"));
}

#[test]
fn a_second_window_has_its_own_camera_and_closes_alone() {
    let mut user = user_with_blind_cameras();
    user.click_first("View");
    user.click("Open a second window");
    let camera = user.inspector().camera.unwrap();
    assert!(camera != user.camera().id() && user.world().get::<Glassbox>(camera).is_some());

    let window = user.world().get::<ChildOf>(camera).unwrap().parent();
    user.send(WindowCloseRequested { window });
    user.settle();
    assert_eq!((user.count::<Window>(), user.count::<Camera3d>()), (1, 1));
    assert!(user.should_exit().is_none());
}
