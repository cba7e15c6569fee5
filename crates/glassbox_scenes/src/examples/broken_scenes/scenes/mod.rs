//! A scene for each way in which a mesh goes missing, and its fix. The GPU tests run them too.

mod assembly;
mod geometry;
pub mod materials;
mod shading;

use bevy::{
    camera::{Exposure, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    mesh::morph::MeshMorphWeights,
    prelude::*,
};
use bevy_glassbox::prelude::*;

use crate::{
    Prop,
    host::despawn_all,
    kit::props::{CORAL, TEAL, sun},
};

const BACKGROUND: Color = Color::srgb(0.10, 0.13, 0.20);

/// One mistake, made in a scene that is otherwise a lit cube before the camera.
pub struct BrokenScene {
    /// What the diagnosis should find.
    pub cause: Cause,
    /// The mistake, in a few words. No two scenes have the same.
    pub title: &'static str,
    /// What the user sees.
    pub symptom: Symptom,
    /// Makes the mistake.
    pub spoil: fn(&mut Set),
    /// What `fix` does, for its button.
    pub remedy: &'static str,
    /// Mends it.
    pub fix: fn(&mut Set),
}

/// What Bevy's picture shows of the mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Symptom {
    /// Not one pixel.
    Nothing,
    /// Its shape, in black or nearly so.
    TooDark,
    /// Other triangles than were meant.
    Garbled,
}

/// In the order of the pipeline.
pub fn all() -> Vec<&'static BrokenScene> {
    let groups = [assembly::SCENES, geometry::SCENES, shading::SCENES];
    groups.into_iter().flatten().collect()
}

/// What the scenes need of the app.
pub fn plugin(app: &mut App) {
    app.add_plugins(materials::plugin)
        .add_systems(Update, stir_morphs);
}

/// Bevy applies a morph that has just come into view only once its entity changes again, as an
/// animated one does.
fn stir_morphs(morphed: Query<&mut Transform, With<MeshMorphWeights>>) {
    morphed.into_iter().for_each(|mut it| it.set_changed());
}

/// On all that a scene spawns.
#[derive(Component)]
#[require(Prop)]
struct Part;

/// The entities that every scene has.
#[derive(Clone, Copy)]
pub struct Cast {
    /// It looks at the subject.
    pub camera: Entity,
    /// The one light.
    pub sun: Entity,
    /// The mesh that goes missing.
    pub subject: Entity,
    /// For a parent, a rival or a second camera. It has nothing until a scene gives it something.
    pub extra: Entity,
}

impl Cast {
    /// Replaces the last scene with a sound one, seen by `camera`.
    pub fn new(world: &mut World, camera: Entity) -> Self {
        despawn_all::<Part>(world);
        world.insert_resource(ClearColor(BACKGROUND));
        world.entity_mut(camera).insert((
            Transform::from_xyz(0.0, 0.0, 5.0),
            Projection::default(),
            RenderLayers::default(),
            Exposure::default(),
            Tonemapping::default(),
        ));
        if let Some(mut camera) = world.get_mut::<Camera>(camera) {
            camera.is_active = true;
        }
        let cast = Self {
            camera,
            sun: world.spawn((Part, sun(vec3(1.0, 2.0, 3.0)))).id(),
            subject: world.spawn((Part, Name::new("Subject"), turned())).id(),
            extra: world.spawn(Part).id(),
        };
        cast.on(world).mesh(cube()).material(CORAL);
        cast
    }

    /// To change the scene.
    pub fn on(self, world: &mut World) -> Set<'_> {
        Set { world, cast: self }
    }
}

/// Short ways to change a scene.
pub struct Set<'w> {
    world: &'w mut World,
    cast: Cast,
}

impl Set<'_> {
    fn put(&mut self, entity: Entity, components: impl Bundle) -> &mut Self {
        self.world.entity_mut(entity).insert(components);
        self
    }

    /// Inserts these on the subject.
    pub fn subject(&mut self, components: impl Bundle) -> &mut Self {
        self.put(self.cast.subject, components)
    }

    /// Inserts these on the camera.
    pub fn camera(&mut self, components: impl Bundle) -> &mut Self {
        self.put(self.cast.camera, components)
    }

    fn extra(&mut self, components: impl Bundle) -> &mut Self {
        self.put(self.cast.extra, components)
    }

    fn without<B: Bundle>(&mut self) -> &mut Self {
        self.world.entity_mut(self.cast.subject).remove::<B>();
        self
    }

    fn edit_camera(&mut self, entity: Entity, edit: impl FnOnce(&mut Camera)) {
        if let Some(mut camera) = self.world.get_mut::<Camera>(entity) {
            edit(&mut camera);
        }
    }

    /// Replaces the subject's.
    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> &mut Self {
        let mesh = Mesh3d(self.world.add_asset(mesh.into()));
        self.subject(mesh)
    }

    /// Replaces the subject's.
    pub fn material(&mut self, material: impl Into<StandardMaterial>) -> &mut Self {
        let material = self.world.add_asset::<StandardMaterial>(material.into());
        self.subject(MeshMaterial3d(material))
    }

    /// In the place of the standard material.
    pub fn custom(&mut self, material: impl Material) -> &mut Self {
        let material = MeshMaterial3d(self.add(material));
        self.without::<MeshMaterial3d<StandardMaterial>>()
            .subject(material)
    }

    fn add<A: Asset>(&mut self, asset: A) -> Handle<A> {
        self.world.add_asset(asset)
    }

    /// Makes the extra entity the subject's parent.
    fn parent(&mut self, components: impl Bundle) -> &mut Self {
        let parent = self.cast.extra;
        self.extra((Name::new("Parent"), components))
            .subject(ChildOf(parent))
    }

    /// Makes the extra entity a second mesh.
    fn neighbor(&mut self, name: &'static str, mesh: impl Into<Mesh>, place: Transform) {
        let mesh = Mesh3d(self.add(mesh.into()));
        let material = MeshMaterial3d(self.add(StandardMaterial::from(TEAL)));
        self.extra((Name::new(name), mesh, material, place));
    }
}

fn cube() -> Mesh {
    Cuboid::from_length(1.5).into()
}

/// It faces +z.
fn square() -> Mesh {
    Rectangle::from_length(2.0).into()
}

/// At the origin, with three faces of a cube towards the camera.
fn turned() -> Transform {
    Transform::from_rotation(Quat::from_euler(EulerRot::XYZ, 0.45, 0.6, 0.0))
}

/// The subject goes back to where it started.
fn put_back(set: &mut Set) {
    set.subject(turned());
}

/// It gets a sound mesh.
fn remake(set: &mut Set) {
    set.mesh(cube());
}

/// It gets a sound material.
fn repaint(set: &mut Set) {
    set.material(CORAL);
}
