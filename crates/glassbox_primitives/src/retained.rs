//! Keeps an entity's mesh made from its [`Primitive`] or [`ParametricSurface`].

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{ParametricSurface, Primitive, PrimitiveError, PrimitivesSystems, mesh_data};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (
            remake_meshes::<Primitive>,
            remake_meshes::<ParametricSurface>,
        )
            .chain()
            .in_set(PrimitivesSystems),
    );
}

/// Put by the plugin on an entity whose [`Primitive`], [`ParametricSurface`], image, sprite or text
/// makes no mesh, with one warning, and removed once an edit mends it. The last good mesh
/// stays meanwhile.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct InvalidPrimitive(pub PrimitiveError);

/// The one mesh asset that may be overwritten for this entity. Whatever else its [`Mesh3d`] holds
/// may be shared: with the original, say, if the entity is a clone.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct OwnMesh(Handle<Mesh>);

trait MeshSource: Component {
    fn make_mesh(&self) -> Result<Mesh, PrimitiveError>;
}

impl MeshSource for Primitive {
    fn make_mesh(&self) -> Result<Mesh, PrimitiveError> {
        self.mesh()
    }
}

impl MeshSource for ParametricSurface {
    fn make_mesh(&self) -> Result<Mesh, PrimitiveError> {
        self.mesh()
    }
}

fn remake_meshes<S: MeshSource>(
    mut commands: Commands,
    mut meshes: If<ResMut<Assets<Mesh>>>,
    mut edited: Query<(&S, Retained), Changed<S>>,
) {
    for (source, mut retained) in &mut edited {
        retained.show(source.make_mesh(), &mut commands, &mut meshes);
    }
}

/// An entity whose mesh this crate makes.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Retained {
    name: NameOrEntity,
    shown: &'static mut Mesh3d,
    own: Option<&'static OwnMesh>,
    was_invalid: Has<InvalidPrimitive>,
}

impl RetainedItem<'_, '_> {
    /// Shows the mesh, or keeps the last good one and says why.
    pub fn show(
        &mut self,
        made: Result<Mesh, PrimitiveError>,
        commands: &mut Commands,
        meshes: &mut Assets<Mesh>,
    ) {
        let mut entity = commands.entity(self.name.entity);
        let mesh = match made {
            Ok(mesh) => mesh,
            Err(error) => {
                if !self.was_invalid {
                    warn!("{} keeps its last good mesh: {error}", self.name);
                }
                entity.try_insert(InvalidPrimitive(error));
                return;
            }
        };
        if self.was_invalid {
            entity.try_remove::<InvalidPrimitive>();
        }

        let handle = if mesh_data::draws_nothing(&mesh) {
            // Bevy's mesh allocator has no place for empty buffers.
            Handle::default()
        } else if let Some(OwnMesh(handle)) = self.own {
            replace_if_different(meshes, handle, mesh);
            handle.clone()
        } else {
            let handle = meshes.add(mesh);
            entity.try_insert(OwnMesh(handle.clone()));
            handle
        };
        self.shown.set_if_neq(Mesh3d(handle));
    }
}

/// Comparing is far cheaper than the upload that any write would cause.
pub(crate) fn replace_if_different<A: Asset + PartialEq>(
    assets: &mut Assets<A>,
    handle: &Handle<A>,
    asset: A,
) {
    if assets.get(handle) != Some(&asset) {
        let inserted = assets.insert(handle, asset);
        inserted.expect("a strong handle keeps its slot");
    }
}

#[cfg(test)]
mod tests {
    use bevy::camera::primitives::Aabb;

    use super::*;
    use crate::{
        SurfaceShape, Topology,
        testing::{app, mesh_of},
    };

    fn spawn_line(app: &mut App) -> Entity {
        let line = Primitive::new(Topology::Lines, [Vec3::ZERO, Vec3::X]);
        let entity = app.world_mut().spawn(line).id();
        app.update();
        entity
    }

    fn move_end(app: &mut App, entity: Entity, end: Vec3) {
        app.world_mut().get_mut::<Primitive>(entity).unwrap().points[1] = end;
        app.update();
    }

    fn reach(app: &App, entity: Entity) -> Vec3 {
        app.world().get::<Aabb>(entity).unwrap().max().into()
    }

    #[test]
    fn bounds_follow_in_the_frame_of_an_edit() {
        let mut app = app();
        let line = spawn_line(&mut app);
        assert_eq!(reach(&app, line), Vec3::X);
        move_end(&mut app, line, Vec3::splat(4.0));
        assert_eq!(reach(&app, line), Vec3::splat(4.0));

        let ball = ParametricSurface::new(SurfaceShape::Sphere { radius: 2.0 }, UVec2::splat(4));
        let ball = app.world_mut().spawn(ball).id();
        app.update();
        assert_eq!(reach(&app, ball), Vec3::splat(2.0));
    }

    #[test]
    fn an_error_keeps_the_last_good_mesh_until_it_is_mended() {
        let mut app = app();
        let line = spawn_line(&mut app);
        let good = mesh_of(&app, line).cloned();

        move_end(&mut app, line, Vec3::NAN);
        assert_eq!(mesh_of(&app, line), good.as_ref());
        let invalid = InvalidPrimitive(PrimitiveError::NotFinite);
        assert_eq!(app.world().get(line), Some(&invalid));

        move_end(&mut app, line, Vec3::Y);
        assert_eq!(reach(&app, line), Vec3::Y);
        assert_eq!(app.world().get::<InvalidPrimitive>(line), None);
    }

    #[test]
    fn clearing_the_points_clears_the_mesh() {
        let mut app = app();
        let line = spawn_line(&mut app);
        let empty = Primitive::new(Topology::Lines, []);
        app.world_mut().entity_mut(line).insert(empty);
        app.update();
        assert_eq!(mesh_of(&app, line), None);
    }

    #[test]
    fn editing_a_clone_leaves_the_original() {
        let mut app = app();
        let line = spawn_line(&mut app);
        let clone = app.world_mut().entity_mut(line).clone_and_spawn();
        move_end(&mut app, clone, Vec3::Y);
        assert_eq!((reach(&app, line), reach(&app, clone)), (Vec3::X, Vec3::Y));
    }
}
