use std::f32::consts::FRAC_PI_2;

use bevy::{camera::primitives::Frustum, transform::systems::StaticTransformOptimizations};
use fastrand::Rng;

use super::*;
use crate::{
    Impossible, ModelMatrix,
    testing::{self, assert_near},
};

fn shear(xy: f32, yx: f32) -> Step {
    Step::Shear {
        xy,
        xz: 0.0,
        yx,
        yz: 0.0,
        zx: 0.0,
        zy: 0.0,
    }
}

fn moved(steps: &[Step], point: Vec3) -> Vec3 {
    TransformSteps(steps.into())
        .matrix()
        .unwrap()
        .transform_point3(point)
}

fn position(app: &App, entity: Entity) -> Vec3 {
    app.world()
        .get::<GlobalTransform>(entity)
        .unwrap()
        .translation()
}

#[test]
fn steps_apply_first_to_last() {
    let turn = Step::Rotate {
        axis: 3.0 * Vec3::Z,
        angle: FRAC_PI_2,
    };
    let slide = Step::Translate(Vec3::X);
    assert_near(moved(&[turn, slide], Vec3::X), [1.0, 1.0, 0.0], 1e-6);
    assert_near(moved(&[slide, turn], Vec3::X), [0.0, 2.0, 0.0], 1e-6);
    assert_near(moved(&[shear(2.0, 0.0)], Vec3::ONE), [3.0, 1.0, 1.0], 0.0);
}

#[test]
fn a_reflection_across_a_line_has_the_textbook_matrix() {
    let (a, b) = (0.6, 0.8);
    let normal = Vec3::new(-b, a, 0.0);
    let matrix = Step::Reflect { normal }.matrix().unwrap().matrix3;
    assert_near(matrix.row(0), [a * a - b * b, 2.0 * a * b, 0.0], 1e-6);
    assert_near(matrix.row(1), [2.0 * a * b, b * b - a * a, 0.0], 1e-6);
}

#[test]
fn impossible_steps_say_why() {
    let dependent = Mat3::from_cols_array(&[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
    for (steps, error) in [
        (vec![Step::Scale(Vec3::X)], SpaceError::Singular),
        (vec![shear(2.0, 0.5)], SpaceError::Singular),
        (
            vec![Step::Matrix(Mat4::from_mat3(dependent))],
            SpaceError::Singular,
        ),
        (
            vec![Step::Scale(Vec3::splat(1e-30)); 2],
            SpaceError::Singular,
        ),
        (
            vec![Step::Scale(Vec3::splat(1e30)); 2],
            SpaceError::NotFinite,
        ),
        (vec![Step::Translate(Vec3::NAN)], SpaceError::NotFinite),
        (
            vec![Step::Rotate {
                axis: Vec3::X,
                angle: f32::INFINITY,
            }],
            SpaceError::NotFinite,
        ),
        (
            vec![Step::Rotate {
                axis: Vec3::ZERO,
                angle: 1.0,
            }],
            SpaceError::ZeroDirection,
        ),
        (
            vec![Step::Reflect { normal: Vec3::ZERO }],
            SpaceError::ZeroDirection,
        ),
        (
            vec![Step::Matrix(Mat4::perspective_rh(1.0, 1.0, 1.0, 2.0))],
            SpaceError::NotAffine,
        ),
    ] {
        assert_eq!(TransformSteps(steps).matrix(), Err(error));
    }
}

/// The global transform and whether steps mirror it, from the definition.
fn expected(world: &World, entity: Entity) -> (Affine3A, bool) {
    let (above, is_mirrored) = match world.get::<ChildOf>(entity) {
        Some(child_of) => expected(world, child_of.parent()),
        None => (Affine3A::IDENTITY, false),
    };
    let transform = world.get::<Transform>(entity).unwrap().compute_affine();
    let steps = (world.get::<TransformSteps>(entity))
        .map_or(Affine3A::IDENTITY, |steps| steps.matrix().unwrap());
    (
        above * transform * steps,
        is_mirrored != (steps.matrix3.determinant() < 0.0),
    )
}

/// Parents come earlier in `entities` than their children, so there are no cycles.
fn edit_at_random(world: &mut World, entities: &[Entity], random: &mut Rng) {
    let index = random.usize(..entities.len());
    let mut entity = world.entity_mut(entities[index]);
    match random.u8(..8) {
        0 => _ = entity.insert(Transform::from_translation(testing::vector(random, 2.0))),
        1 => _ = entity.remove::<TransformSteps>(),
        2 => _ = entity.remove::<ChildOf>(),
        3 => {
            _ = entity.insert(TransformSteps(
                (0..2).map(|_| testing::step(random)).collect(),
            ))
        }
        4 => {
            if let Some(mut steps) = entity.get_mut::<TransformSteps>() {
                steps.reverse();
            }
        }
        _ if index > 0 => _ = entity.insert(ChildOf(entities[random.usize(..index)])),
        _ => {}
    }
}

fn assert_follows_random_edits(optimizations: StaticTransformOptimizations) {
    let mut random = Rng::with_seed(5);
    let mut app = testing::app();
    app.insert_resource(optimizations);
    let entities = [(); 10].map(|()| app.world_mut().spawn(Mesh3d::default()).id());
    for frame in 0..2000 {
        for _ in 0..random.u8(..4) {
            edit_at_random(app.world_mut(), &entities, &mut random);
        }
        app.update();
        let world = app.world();
        for entity in entities {
            let (matrix, is_mirrored) = expected(world, entity);
            let model = world.get::<ModelMatrix>(entity).unwrap().world_from_local;
            assert!(model.abs_diff_eq(matrix, 1e-3), "frame {frame}");
            assert_eq!(
                world.entity(entity).contains::<Mirrored>(),
                is_mirrored,
                "frame {frame}"
            );
        }
    }
}

#[test]
fn a_hierarchy_follows_random_edits() {
    assert_follows_random_edits(StaticTransformOptimizations::Enabled);
    assert_follows_random_edits(StaticTransformOptimizations::Disabled);
}

#[test]
fn a_parent_that_moves_by_just_the_steps_is_noticed() {
    let mut app = testing::app();
    let parent = app.world_mut().spawn(Transform::IDENTITY).id();
    let steps = TransformSteps(vec![Step::Translate(Vec3::X)]);
    let child = app.world_mut().spawn((steps, ChildOf(parent))).id();
    app.update();
    app.world_mut()
        .entity_mut(parent)
        .insert(Transform::from_translation(Vec3::X));
    app.update();
    assert_eq!(position(&app, child), 2.0 * Vec3::X);
}

#[test]
fn a_still_scene_reports_no_change() {
    let mut app = testing::app();
    let steps = TransformSteps(vec![shear(1.0, 0.0), Step::Scale(Vec3::NEG_ONE)]);
    let world = app.world_mut();
    let root = world.spawn((Mesh3d::default(), steps.clone())).id();
    let plain = world.spawn((Mesh3d::default(), ChildOf(root))).id();
    world.spawn((
        Transform::from_translation(Vec3::NAN),
        steps,
        ChildOf(plain),
    ));
    let changes = world.register_system(
        |changed: Query<
            (),
            Or<(
                Changed<Transform>,
                Changed<GlobalTransform>,
                Changed<ModelMatrix>,
                Changed<Mirrored>,
            )>,
        >| { changed.iter().count() },
    );
    for expected in [3, 0, 0] {
        app.update();
        assert_eq!(app.world_mut().run_system(changes).unwrap(), expected);
    }
}

#[test]
fn a_frustum_has_the_steps_in_the_same_frame() {
    let mut app = testing::app();
    let plain = (Camera3d::default(), Transform::from_xyz(7.0, 0.0, 0.0));
    let plain = app.world_mut().spawn(plain).id();
    let stepped = app.world_mut().spawn(Camera3d::default()).id();
    app.update();
    let steps = TransformSteps(vec![Step::Translate(7.0 * Vec3::X)]);
    app.world_mut().entity_mut(stepped).insert(steps);
    app.update();
    let planes = |camera| app.world().get::<Frustum>(camera).unwrap().half_spaces;
    assert_eq!(planes(stepped), planes(plain));
}

#[test]
fn impossible_steps_keep_their_last_product_until_mended_or_removed() {
    let mut app = testing::app();
    let entity = app.world_mut().spawn_empty().id();
    let singular = Some(Impossible(SpaceError::Singular));
    for (step, expected, marked) in [
        (Some(Step::Translate(Vec3::X)), Vec3::X, None),
        (Some(Step::Scale(Vec3::ZERO)), Vec3::X, singular),
        (Some(Step::Translate(Vec3::Y)), Vec3::Y, None),
        (Some(Step::Scale(Vec3::ZERO)), Vec3::Y, singular),
        (None, Vec3::ZERO, None),
    ] {
        let mut edited = app.world_mut().entity_mut(entity);
        match step {
            Some(step) => edited.insert(TransformSteps(vec![step])),
            None => edited.remove::<TransformSteps>(),
        };
        app.update();
        assert_eq!(position(&app, entity), expected);
        assert_eq!(app.world().get(entity).copied(), marked);
    }
}

#[test]
fn a_plain_scale_of_zero_goes_through() {
    let mut app = testing::app();
    let flat = Transform::from_scale(Vec3::ZERO);
    let steps = TransformSteps(vec![Step::Translate(Vec3::X)]);
    let plain = app.world_mut().spawn((Mesh3d::default(), flat)).id();
    let stepped = app.world_mut().spawn((Mesh3d::default(), flat, steps)).id();
    app.update();
    for entity in app.world().entity([plain, stepped]) {
        assert_eq!(
            entity.get::<ModelMatrix>().unwrap().world_from_local,
            Affine3A::ZERO
        );
        assert!(!entity.contains::<Impossible>());
    }
}
