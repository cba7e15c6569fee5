//! Keeps an entity's mesh made from its [`Primitive`] or [`ParametricSurface`].

use bevy::prelude::*;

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

/// Put by the plugin on an entity whose [`Primitive`] or [`ParametricSurface`] makes no mesh, with
/// one warning, and removed once an edit mends it. The last good mesh stays meanwhile.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct InvalidPrimitive(pub PrimitiveError);

/// The one mesh asset that may be overwritten for this entity. Whatever else its [`Mesh3d`] holds
/// may be shared: with the original, say, if the entity is a clone.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
struct OwnMesh(Handle<Mesh>);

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
    mut edited: Query<
        (
            NameOrEntity,
            &S,
            &mut Mesh3d,
            Option<&OwnMesh>,
            Has<InvalidPrimitive>,
        ),
        Changed<S>,
    >,
) {
    for (name, source, mut shown, own, was_invalid) in &mut edited {
        let mut entity = commands.entity(name.entity);
        let mesh = match source.make_mesh() {
            Ok(mesh) => mesh,
            Err(error) => {
                if !was_invalid {
                    warn!("{name} keeps its last good mesh: {error}");
                }
                entity.try_insert(InvalidPrimitive(error));
                continue;
            }
        };
        if was_invalid {
            entity.try_remove::<InvalidPrimitive>();
        }

        let handle = if mesh_data::draws_nothing(&mesh) {
            // Bevy's mesh allocator has no place for empty buffers.
            Handle::default()
        } else if let Some(OwnMesh(handle)) = own {
            replace_if_different(&mut meshes, handle, mesh);
            handle.clone()
        } else {
            let handle = meshes.add(mesh);
            entity.try_insert(OwnMesh(handle.clone()));
            handle
        };
        shown.set_if_neq(Mesh3d(handle));
    }
}

/// Comparing is far cheaper than the upload that any write would cause.
pub(crate) fn replace_if_different(meshes: &mut Assets<Mesh>, handle: &Handle<Mesh>, mesh: Mesh) {
    if meshes.get(handle) != Some(&mesh) {
        let inserted = meshes.insert(handle, mesh);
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
