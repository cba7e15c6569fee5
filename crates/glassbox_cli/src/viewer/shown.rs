//! The scene that is shown: puts a staged one in its place, and describes it again.

use bevy::prelude::*;
use bevy_glassbox::{
    batch::{Look, scene::lights},
    inspector::{AppChanges, Page},
    prelude::*,
};
use glassbox_scenes::{Choices, Example, Prop, close_example};

use super::{
    builder,
    cameras::Cameras,
    objects::{self, Label, Labels},
    orbit,
    staging::Staging,
};
use crate::scene::{
    SceneDescription, View,
    description::{CameraPlace, LensShape, Lights},
};

#[derive(Resource)]
pub struct Shown {
    /// As it was opened.
    pub scene: SceneDescription,
    /// The scene before, as the user left it.
    pub previous: Option<SceneDescription>,
    /// Above all that is added to the scene.
    pub root: Entity,
    pub camera: Entity,
    /// The camera and the lights, where they are the viewer's and not an example's.
    fittings: Vec<Entity>,
    /// Where an example puts its camera.
    own_view: Option<Viewpoint>,
    up: Dir3,
}

#[derive(Clone, Copy, PartialEq)]
struct Viewpoint {
    transform: Transform,
    lens: Option<LensShape>,
}

impl Viewpoint {
    fn of(world: &World, camera: Entity) -> Option<Self> {
        Some(Self {
            transform: *world.get(camera)?,
            lens: LensShape::of(world.get(camera)?),
        })
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Labels>().add_systems(
        PostUpdate,
        label_props.run_if(any_match_filter::<Added<Prop>>),
    );
}

pub fn camera(world: &World) -> Option<Entity> {
    Some(world.get_resource::<Shown>()?.camera)
}

/// What [`find`] knows `entity` by, also after its scene has been opened again.
pub fn name_of(world: &World, entity: Entity) -> Option<String> {
    Some(world.get::<Label>(entity)?.name.clone())
}

pub fn find(world: &mut World, name: &str) -> Option<Entity> {
    world.resource::<Labels>().find(world, name)
}

/// With every edit, and the camera where it is now.
pub fn capture(world: &mut World) -> SceneDescription {
    let home = home_page(world);
    let Some(shown) = world.get_resource::<Shown>() else {
        return default();
    };
    let is_away_from_home = home.is_some() && world.resource::<Inspector>().page != home;
    SceneDescription {
        page: is_away_from_home.then_some(false),
        choices: world.resource::<Choices>().0.clone(),
        camera: camera_place(world, shown),
        objects: world.resource::<Labels>().changes(world, shown.camera),
        ..shown.scene.clone()
    }
}

fn home_page(world: &mut World) -> Option<Entity> {
    let mut pages = world.query::<(Entity, &Page)>();
    let home = pages.iter(world).find(|(_, page)| page.is_home());
    home.map(|(entity, _)| entity)
}

fn camera_place(world: &World, shown: &Shown) -> Option<CameraPlace> {
    let Viewpoint { transform, lens } =
        Viewpoint::of(world, shown.camera).filter(|&it| Some(it) != shown.own_view)?;
    let is_level =
        transform.right().dot(*shown.up).abs() < 1e-5 && transform.up().dot(*shown.up) > 0.01;
    let place = CameraPlace {
        eye: transform.translation,
        target: transform.translation + transform.forward() * orbit::distance(world)?,
        up: if is_level { *shown.up } else { *transform.up() },
        lens,
    };
    place.check().is_ok().then_some(place)
}

/// Gives what the user should know. `settings` are for a camera that takes over from an example's,
/// or from none.
pub fn replace(
    world: &mut World,
    staging: Staging,
    mut view: View,
    settings: Settings,
) -> Vec<String> {
    let Staging {
        scene,
        root,
        mut remarks,
        ..
    } = staging;
    let previous = world.contains_resource::<Shown>().then(|| capture(world));
    let settings = clear(world).unwrap_or(settings);
    world.entity_mut(root).insert(Visibility::Inherited);
    world.insert_resource(staging.labels);
    world.insert_resource(staging.animations);

    let (camera, fittings) = match scene.example() {
        Some(example) => {
            let camera = open_example(world, example, Choices(scene.choices.clone()));
            view = view_of(world, camera);
            (camera, Vec::new())
        }
        None => {
            let look = Look {
                settings,
                ..default()
            };
            let camera = world.spawn(look.camera()).id();
            let mut fittings = vec![camera];
            fittings.extend(light(world, scene.lights(), camera, &view));
            adopt(world, &fittings);
            (camera, fittings)
        }
    };
    let own_view = scene.example().and(Viewpoint::of(world, camera));
    for edit in &staging.other_edits {
        match find(world, &edit.name) {
            Some(entity) => objects::apply(world, entity, edit),
            None => remarks.push(format!("Nothing in the scene is named {:?}.", edit.name)),
        }
    }
    if let Some(place) = scene.camera {
        aim(&mut view, place);
    }
    if let Some((color, mut camera)) = scene.background.zip(world.get_mut::<Camera>(camera)) {
        camera.clear_color = Color::from(color).into();
    }
    if scene.page == Some(false) {
        world.resource_mut::<Inspector>().page = None;
    }

    if home_page(world).is_none() {
        builder::offer(world, root);
    }

    let up = view.up;
    let cameras = Cameras::new(world, camera, root, view);
    world.insert_resource(cameras);
    world.insert_resource(Shown {
        scene,
        previous,
        root,
        camera,
        fittings,
        own_view,
        up,
    });
    remarks
}

/// Leaves nothing of the scene that is shown. Gives its settings, if they were the user's.
fn clear(world: &mut World) -> Option<Settings> {
    let shown = world.remove_resource::<Shown>()?;
    let camera = world.get_entity(shown.camera).ok();
    let settings = (camera.filter(|_| shown.scene.example().is_none())).map(Settings::of);
    close_example(world);
    for entity in shown.fittings.into_iter().chain([shown.root]) {
        // A light that follows the camera is gone with it.
        world.try_despawn(entity).ok();
    }
    world.insert_resource(GlobalAmbientLight::default());
    world.resource_mut::<AppChanges>().forget_all();
    let mut inspector = world.resource_mut::<Inspector>();
    (inspector.camera, inspector.selection, inspector.pixel) = (None, None, None);
    (inspector.caption, inspector.page) = (None, None);
    settings
}

/// Gives its first camera.
fn open_example(world: &mut World, example: &Example, choices: Choices) -> Entity {
    example.open(world, choices);
    label_props(world);
    let mut cameras = world.query_filtered::<(Entity, &Camera), (With<Camera3d>, With<Prop>)>();
    let first = cameras.iter(world).min_by_key(|(_, camera)| camera.order);
    first.expect("each example has a camera").0
}

/// Gives the lights that it spawns.
fn light(world: &mut World, lighting: Lights, camera: Entity, view: &View) -> Vec<Entity> {
    let mut suns = world.query_filtered::<Entity, With<DirectionalLight>>();
    let others = Vec::from_iter(suns.iter(world));
    match lighting {
        Lights::Studio => lights::rig(world, camera),
        Lights::Daylight => lights::daylight(world, view),
        Lights::Single(towards) => lights::single(world, Dir3::new(towards).unwrap_or(Dir3::Y)),
        Lights::Dark => {}
    }
    (suns.iter(world).filter(|sun| !others.contains(sun))).collect()
}

pub fn adopt(world: &mut World, roots: &[Entity]) {
    world.resource_scope(|world, mut labels: Mut<Labels>| {
        roots.iter().for_each(|&root| labels.adopt(world, root));
    });
}

/// An example may spawn more as it runs.
fn label_props(world: &mut World) {
    let mut roots = world.query_filtered::<(Entity, &Name), (With<Prop>, Without<ChildOf>)>();
    // By name, as entities are numbered anew each time. The order decides who gets a "(2)".
    let mut roots = Vec::from_iter(roots.iter(world).map(|(at, name)| (name.to_string(), at)));
    roots.sort_by(|(ours, _), (theirs, _)| ours.cmp(theirs));
    adopt(world, &Vec::from_iter(roots.into_iter().map(|(_, at)| at)));
}

/// An example's near and far planes hug its scene, so the orbit goes round the point between them.
fn view_of(world: &World, camera: Entity) -> View {
    let transform: Transform = world.get(camera).copied().unwrap_or_default();
    let projection: Projection = world.get(camera).cloned().unwrap_or_default();
    let planes = Lens::of(&projection).map(|lens| lens.planes(1.0));
    let middle = planes
        .map(|it| it.near.midpoint(it.far))
        .filter(|it| it.is_normal());
    let radius = middle.unwrap_or(transform.translation.length().max(3.0));
    View {
        transform,
        projection,
        target: transform.translation + transform.forward() * radius,
        up: Dir3::Y,
        radius,
        origin: Vec3::ZERO,
    }
}

fn aim(view: &mut View, place: CameraPlace) {
    (view.transform, view.target) = (place.transform(), place.target);
    view.up = Dir3::new(place.up).unwrap_or(view.up);
    // A lens that reads the same may have more to it than a description holds.
    if place.lens != LensShape::of(&view.projection)
        && let Ok(Some(projection)) = place.projection()
    {
        view.projection = projection;
    }
}
