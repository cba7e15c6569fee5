//! The built-in scene: a still life that gives every stage of the pipeline some work.
//!
//! The floor runs out of the view and is clipped. The blocks have large triangles for the hardware
//! rasterizer, and the round shapes small ones for compute. Each thing hides part of another.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_glassbox::{
    batch::scene::Backdrop,
    prelude::{ParametricSurface, SurfaceShape},
};

use super::{checker, knot, positions};

const CHALK: Color = Color::srgb(0.93, 0.91, 0.86);
const SAND: Color = Color::srgb(0.91, 0.78, 0.63);
const CORAL: Color = Color::srgb(0.93, 0.40, 0.33);
const AMBER: Color = Color::srgb(0.97, 0.72, 0.25);
const TEAL: Color = Color::srgb(0.20, 0.64, 0.63);
const SAGE: Color = Color::srgb(0.60, 0.75, 0.66);
const BLUE: Color = Color::srgb(0.35, 0.50, 0.82);
const LILAC: Color = Color::srgb(0.68, 0.55, 0.83);

const MATT: f32 = 0.85;
const GLOSSY: f32 = 0.35;

/// A quarter turn about x, for a sphere, whose poles are on z.
const POLES_UP: Quat = Quat::from_xyzw(-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);

const FLOOR_SIDE: f32 = 600.0;

pub fn spawn(world: &mut World, root: Entity) {
    let mut table = Table { world, root };
    table.lay_floor();

    table
        .add("Wall", Cuboid::new(6.4, 2.8, 0.3), SAGE, MATT)
        .stand(vec3(-0.8, 0.0, -2.6));
    for (name, height, z) in [
        ("Low step", 0.45, -0.7),
        ("Middle step", 0.9, -1.4),
        ("High step", 1.35, -2.1),
    ] {
        table
            .add(name, Cuboid::new(1.7, height, 0.7), SAND, MATT)
            .stand(vec3(-3.15, 0.0, z));
    }
    table
        .add("Plinth", Cuboid::new(2.5, 0.55, 1.9), CHALK, MATT)
        .stand(Vec3::ZERO);
    (table.add_surface(
        "Knot",
        SurfaceShape::Custom(knot::surface),
        uvec2(40, 432),
        CORAL,
        GLOSSY,
    ))
    .turn(Quat::from_rotation_y(0.25))
    .stand(vec3(0.0, 0.55, 0.0));

    table
        .add_surface(
            "Sphere",
            SurfaceShape::Sphere { radius: 0.95 },
            uvec2(70, 140),
            TEAL,
            GLOSSY,
        )
        .turn(POLES_UP)
        .stand(vec3(2.9, 0.0, -0.8));
    let cone = SurfaceShape::Cone {
        radius: 0.55,
        height: 1.6,
    };
    table
        .add_surface("Cone", cone, uvec2(1, 96), LILAC, MATT)
        .stand(vec3(4.3, 0.0, 0.1));
    (table.add("Cube", Cuboid::from_length(0.85), BLUE, MATT))
        .turn(Quat::from_rotation_y(-0.3))
        .stand(vec3(2.6, 0.0, 1.3));
    let ring = SurfaceShape::Torus {
        major: 0.7,
        minor: 0.22,
    };
    (table.add_surface("Ring", ring, uvec2(48, 144), AMBER, GLOSSY))
        .turn(Quat::from_rotation_y(0.2) * Quat::from_rotation_x(FRAC_PI_2))
        .stand(vec3(-2.7, 0.0, 1.2));
    let icosahedron = (Sphere::new(0.55).mesh().ico(0))
        .expect("fewer than 80 subdivisions")
        .with_duplicated_vertices()
        .with_computed_flat_normals();
    table
        .add("Icosahedron", icosahedron, TEAL, MATT)
        .stand(vec3(-0.7, 0.0, 2.1));

    for (name, radius, color, foot) in [
        ("Large marble", 0.3, BLUE, vec3(-3.2, 1.35, -2.1)),
        ("Middle marble", 0.24, CHALK, vec3(0.8, 0.0, 2.0)),
        ("Small marble", 0.16, CORAL, vec3(1.45, 0.0, 2.25)),
    ] {
        let ball = SurfaceShape::Sphere { radius };
        table
            .add_surface(name, ball, uvec2(22, 44), color, GLOSSY)
            .turn(POLES_UP)
            .stand(foot);
    }
}

/// Where things are set out.
struct Table<'w> {
    world: &'w mut World,
    root: Entity,
}

/// A thing that has not been put down yet.
#[must_use]
struct Thing<'t, 'w> {
    table: &'t mut Table<'w>,
    name: &'static str,
    mesh: Mesh,
    /// What the mesh is made from, so that the inspector can cut it anew.
    surface: Option<ParametricSurface>,
    material: StandardMaterial,
    rotation: Quat,
}

impl<'w> Table<'w> {
    fn add(
        &mut self,
        name: &'static str,
        mesh: impl Into<Mesh>,
        base_color: Color,
        perceptual_roughness: f32,
    ) -> Thing<'_, 'w> {
        Thing {
            table: self,
            name,
            mesh: mesh.into(),
            surface: None,
            material: StandardMaterial {
                base_color,
                perceptual_roughness,
                ..default()
            },
            rotation: Quat::IDENTITY,
        }
    }

    fn add_surface(
        &mut self,
        name: &'static str,
        shape: SurfaceShape,
        cells: UVec2,
        base_color: Color,
        perceptual_roughness: f32,
    ) -> Thing<'_, 'w> {
        let surface = ParametricSurface::new(shape, cells);
        let mesh = surface.mesh().expect("a finite shape, and cells in range");
        Thing {
            surface: Some(surface),
            ..self.add(name, mesh, base_color, perceptual_roughness)
        }
    }

    fn lay_floor(&mut self) {
        let mut mesh = Mesh::from(
            Plane3d::default()
                .mesh()
                .size(FLOOR_SIDE, FLOOR_SIDE)
                .subdivisions(15),
        );
        if let Some(VertexAttributeValues::Float32x2(uvs)) =
            mesh.attribute_mut(Mesh::ATTRIBUTE_UV_0)
        {
            // Squares of one unit, counted from the middle, where floats are finest.
            for coordinate in uvs.as_flattened_mut() {
                *coordinate = (*coordinate - 0.5) * FLOOR_SIDE / 2.0;
            }
        }
        let checker = checker::image(Color::srgb(0.80, 0.79, 0.77), Color::srgb(0.66, 0.67, 0.69));
        let checker = self.world.add_asset(checker);
        let mut floor = self.add("Floor", mesh, Color::WHITE, MATT);
        floor.material.base_color_texture = Some(checker);
        let floor = floor.stand(Vec3::ZERO);
        self.world.entity_mut(floor).insert(Backdrop);
    }
}

impl Thing<'_, '_> {
    fn turn(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Spawns it above `foot`, with its lowest vertex at that height.
    fn stand(self, foot: Vec3) -> Entity {
        let lowest = (positions(&self.mesh).iter())
            .map(|&position| (self.rotation * Vec3::from(position)).y)
            .fold(0.0, f32::min);
        let world = &mut *self.table.world;
        let thing = (
            Name::new(self.name),
            Mesh3d(world.add_asset(self.mesh)),
            MeshMaterial3d::<StandardMaterial>(world.add_asset(self.material)),
            Transform::from_translation(foot - lowest * Vec3::Y).with_rotation(self.rotation),
            ChildOf(self.table.root),
        );
        let mut thing = world.spawn(thing);
        if let Some(surface) = self.surface {
            thing.insert(surface);
        }
        thing.id()
    }
}
