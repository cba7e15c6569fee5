//! All that a step can wait for, each under the name that a file has for it.

use std::{
    fmt::Debug,
    hash::{DefaultHasher, Hash, Hasher},
};

use bevy::prelude::*;
use bevy_glassbox::{inspector::Snapshot, prelude::*};

pub struct Watch {
    pub name: &'static str,
    /// For the editor.
    pub label: &'static str,
    pub reader: Reader,
}

pub enum Reader {
    /// With all that it can give.
    Choice(&'static [&'static str], fn(&Seen) -> &'static str),
    /// Infinite for "all" and for "none", where that means no limit.
    Number(fn(&Seen) -> f32),
    Digest(fn(&Seen) -> u64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Choice(&'static str),
    Number(f32),
    Digest(u64),
}

impl Watch {
    pub fn read(&self, seen: &Seen) -> Value {
        match self.reader {
            Reader::Choice(_, read) => Value::Choice(read(seen)),
            Reader::Number(read) => Value::Number(read(seen)),
            Reader::Digest(read) => Value::Digest(read(seen)),
        }
    }
}

/// The viewer in one frame.
pub struct Seen<'a> {
    world: &'a World,
    camera: EntityRef<'a>,
    /// The one that was selected when the step began.
    mesh: Option<EntityRef<'a>>,
    inspector: &'a Inspector,
    settings: Settings,
    view: Snapshot,
}

impl<'a> Seen<'a> {
    pub fn new(world: &'a World, camera: Entity, mesh: Option<Entity>) -> Option<Self> {
        let camera = world.get_entity(camera).ok()?;
        Some(Self {
            world,
            camera,
            mesh: mesh.and_then(|mesh| world.get_entity(mesh).ok()),
            inspector: world.resource(),
            settings: Settings::of(camera),
            view: Snapshot::of(world, camera.id(), |_, _| None),
        })
    }

    fn of_mesh<C: Component>(&self) -> Option<&'a C> {
        self.mesh?.get()
    }

    fn lens(&self) -> Option<Lens> {
        Lens::of(self.camera.get()?)
    }

    fn lens_kind(&self) -> &'static str {
        match self.lens() {
            Some(Lens::Orthographic(_) | Lens::Isometric { .. }) => "Orthographic",
            Some(Lens::Frustum(_)) => "Frustum",
            Some(Lens::FieldOfView { .. }) | None => "FieldOfView",
        }
    }

    fn lens_angle(&self) -> f32 {
        match self.lens() {
            Some(Lens::FieldOfView { fov, .. }) => fov.to_degrees(),
            _ => 0.0,
        }
    }

    fn lens_depth(&self, of: fn(Planes) -> f32) -> f32 {
        self.lens().map_or(0.0, |lens| of(lens.planes(1.0)))
    }

    fn cells(&self) -> Vec2 {
        (self.of_mesh::<ParametricSurface>()).map_or(Vec2::ZERO, |it| it.cells.as_vec2())
    }

    fn vertices(&self) -> u64 {
        let meshes = self.world.resource::<Assets<Mesh>>();
        let mesh = self.of_mesh::<Mesh3d>().and_then(|mesh| meshes.get(mesh));
        let positions = mesh.and_then(|mesh| mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok());
        hash(positions.map(|positions| positions.get_bytes()))
    }

    fn lights<L: Component + Debug>(&self) -> u64 {
        let lights = self.world.try_query::<(&L, &Transform, &Visibility)>();
        let sum = lights.map(|mut all| all.iter(self.world).map(digest).fold(0, u64::wrapping_add));
        sum.unwrap_or(0)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Floats have no hash of their own.
fn digest(value: impl Debug) -> u64 {
    hash(format!("{value:?}"))
}

fn limit(count: Option<u64>) -> f32 {
    count.map_or(f32::INFINITY, |count| count as f32)
}

/// The compiler checks that no variant is missing.
macro_rules! choice {
    ($($field:ident).+: $kind:ident { $($variant:ident)+ }) => {
        Reader::Choice(&[$(stringify!($variant)),+], |seen| match seen.$($field).+ {
            $($kind::$variant => stringify!($variant)),+
        })
    };
}

macro_rules! watches {
    ($($name:literal $label:literal $reader:expr;)+) => {
        &[$(Watch { name: $name, label: $label, reader: $reader }),+]
    };
}

use Reader::{Choice, Digest, Number};

pub static WATCHES: &[Watch] = watches! {
    "mesh.transform" "The mesh's transform"
        Digest(|it| digest((it.of_mesh::<Transform>(), it.of_mesh::<TransformSteps>())));
    "mesh.vertices" "A vertex of the mesh" Digest(|it| it.vertices());
    "mesh.cells_u" "Cells in u" Number(|it| it.cells().x);
    "mesh.cells_v" "Cells in v" Number(|it| it.cells().y);
    "mesh.topology" "The mesh's topology" Digest(|it| {
        digest((it.of_mesh::<Primitive>().map(|it| it.topology), it.of_mesh::<Mesh3d>()))
    });
    "camera" "The camera's place" Digest(|it| digest(it.camera.get::<Transform>()));
    "lens" "The lens" Choice(&["FieldOfView", "Frustum", "Orthographic"], |it| it.lens_kind());
    "lens.angle" "The lens's angle" Number(|it| it.lens_angle());
    "lens.near" "Near" Number(|it| it.lens_depth(|planes| planes.near));
    "lens.far" "Far" Number(|it| it.lens_depth(|planes| planes.far));
    "viewport" "The viewport" Digest(|it| digest(it.camera.get::<Camera>().map(|it| &it.viewport)));
    "lights" "A light" Digest(|it| {
        hash([it.lights::<DirectionalLight>(), it.lights::<PointLight>(), it.lights::<SpotLight>()])
    });

    "assembly.first_triangles" "The number drawn"
        Number(|it| limit(it.settings.assembly.first_triangles));
    "programs" "A program" Digest(|it| digest(&it.settings.programs));
    "clip.sides" "A side plane" Digest(|it| digest(it.settings.clip.sides));
    "cull.faces" "Faces" choice!(settings.cull.faces: CullFaces { Material Back Front None });
    "cull.front" "The front" choice!(settings.cull.front: Winding { Anticlockwise Clockwise });
    "cull.frozen" "Frozen" Digest(|it| hash(it.settings.cull.frozen.is_some()));
    "raster.rasterizer" "The rasterizer"
        choice!(settings.raster.rasterizer: Rasterizer { Auto Compute Hardware });
    "raster.fill_rule" "The fill rule"
        choice!(settings.raster.fill_rule: FillRule { TopLeft Both Neither });
    "raster.subpixel_bits" "Subpixel bits" Number(|it| it.settings.raster.subpixel_bits.into());
    "raster.rows" "Rows" Number(|it| limit(it.settings.raster.rows.map(u64::from)));
    "raster.mode" "The raster mode" choice!(settings.raster.mode: RasterMode { Fill Line Point });
    "samples" "Samples" Number(|it| it.settings.msaa.samples() as f32);
    "interpolate.mode" "The interpolation mode"
        choice!(settings.interpolate.mode: Interpolation { Perspective Affine Flat });
    "interpolate.filter" "The filter"
        choice!(settings.interpolate.filter: TextureFilter { Sampler NoMipmaps Nearest });
    "depth.test" "The depth test" choice!(settings.depth.test: DepthTest { Nearest Farthest Off });
    "depth.direction" "Depth's direction"
        choice!(settings.depth.direction: DepthDirection { Reversed Forward });
    "depth.bits" "Bits of depth" Number(|it| match it.settings.depth.format {
        DepthFormat::Bits(bits) => bits.into(),
        DepthFormat::Float => 32.0,
    });
    "shading" "Shading"
        choice!(settings.shading: Shading { Pbr Unlit Flat Gouraud Lambert BlinnPhong });
    "lighting" "A number or term of the lighting" Digest(|it| digest(it.settings.lighting));
    "present.format" "The colour format"
        choice!(settings.present.format: ColorFormat { Rgba32 Rgb24 Rgb16 Float });
    "present.dither" "Dither" choice!(settings.present.dither: Dither { None Ordered Noise });
    "present.palette" "The palette" Digest(|it| digest(&it.settings.present.palette));

    "stage" "The stage" choice!(inspector.stage: Stage {
        Assembly Vertex Clip Cull Raster Interpolate Depth Shade Present
    });
    "tab" "The stage's tab" Digest(|it| hash(it.view.tab()));
    "look" "The Camera panel's look" Digest(|it| hash(it.view.look()));
    "space" "The space" choice!(inspector.space: Space { Model World View Clip Ndc Screen Window });
    "outside.turn" "The outside view's turn" Number(|it| it.view.outside_turn());
    "pixel" "The selected pixel" Digest(|it| hash(it.inspector.pixel));
    "selection" "The selection" Digest(|it| digest(it.inspector.selection));
};
