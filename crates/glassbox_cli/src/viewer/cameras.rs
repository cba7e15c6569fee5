//! Looks through the cameras of the scene's files.

use bevy::{app::AnimationSystems, prelude::*};
use bevy_glassbox::{formats::FileCamera, prelude::*};
use bevy_panorbit_camera::PanOrbitCameraSystemSet;

use super::{hierarchy::family, orbit};
use crate::scene::View;

#[derive(Resource)]
pub struct Cameras {
    /// The nodes that have a [`FileCamera`], and their names.
    pub in_files: Vec<(Entity, String)>,
    /// The one that the viewer's camera keeps to, until the user moves it away.
    pub followed: Option<Entity>,
    /// Where that last put the viewer's camera.
    placed: Option<Transform>,
    own: Entity,
    framing: View,
}

pub fn plugin(app: &mut App) {
    let follow = follow.run_if(resource_exists::<Cameras>);
    let follow = (follow.after(AnimationSystems)).before(PanOrbitCameraSystemSet);
    app.add_systems(PostUpdate, follow.before(TransformSystems::Propagate));
}

impl Cameras {
    /// Finds those under `root`, and gives the viewer's `own` camera the `framing` view.
    pub fn new(world: &mut World, own: Entity, root: Entity, framing: View) -> Self {
        let in_files = (family(world, root).into_iter())
            .filter_map(|node| Some((node, world.get::<FileCamera>(node)?)))
            .enumerate()
            .map(|(number, (node, camera))| (node, name(number, world.get(node), camera)))
            .collect();
        let cameras = Self {
            in_files,
            followed: None,
            placed: None,
            own,
            framing,
        };
        cameras.frame(world);
        cameras
    }

    fn frame(&self, world: &mut World) {
        let view = &self.framing;
        (world.entity_mut(self.own)).insert((view.transform, view.projection.clone()));
        orbit::attach(world, self.own, view);
    }
}

fn name(number: usize, name: Option<&Name>, camera: &FileCamera) -> String {
    let lens = match camera.0 {
        Projection::Orthographic(_) => "orthographic",
        _ => "perspective",
    };
    // Bevy's name for a node that has none.
    match name.filter(|name| !name.starts_with("GltfNode")) {
        Some(name) => format!("{name} ({lens})"),
        None => format!("Camera {number} ({lens})"),
    }
}

/// With no `node`, goes back to the view of the whole scene.
pub fn look_through(world: &mut World, node: Option<Entity>) {
    world.resource_scope(|world, mut cameras: Mut<Cameras>| {
        (cameras.followed, cameras.placed) = (node, None);
        cameras.frame(world);
        if let Some(FileCamera(lens)) = node.and_then(|node| world.get(node)).cloned() {
            world.entity_mut(cameras.own).insert(lens);
        }
    });
}

fn follow(
    mut cameras: ResMut<Cameras>,
    mut own: Query<&mut Transform, With<Camera>>,
    nodes: Query<(&Transform, &GlobalTransform, Has<TransformSteps>), Without<Camera>>,
    parents: Query<&ChildOf>,
) {
    let (Some(node), Ok(mut transform)) = (cameras.followed, own.get_mut(cameras.own)) else {
        return;
    };
    if cameras.placed.is_some_and(|placed| placed != *transform) {
        cameras.followed = None;
        return;
    }

    // The node's own global transform is a frame behind its animation.
    let mut pose = GlobalTransform::IDENTITY;
    let lineage = [node].into_iter().chain(parents.iter_ancestors(node));
    for (&local, &global, has_steps) in nodes.iter_many(lineage) {
        if has_steps {
            pose = global * pose;
            break;
        }
        pose = local * pose;
    }
    let axes = pose.affine().matrix3;
    let placed = Transform::from_translation(pose.translation())
        .looking_to(Vec3::from(-axes.z_axis), Vec3::from(axes.y_axis));
    transform.set_if_neq(placed);
    // The menus need not hear of it.
    cameras.bypass_change_detection().placed = Some(placed);
}
