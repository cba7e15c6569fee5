//! The colours, light and camera that the examples share, and a short way to spawn a mesh.

use bevy::{
    ecs::system::SystemParam,
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
    window::PrimaryWindow,
};
use bevy_glassbox::prelude::*;

pub const CORAL: Color = Color::srgb(0.95, 0.40, 0.30);
pub const GOLD: Color = Color::srgb(0.98, 0.74, 0.22);
pub const TEAL: Color = Color::srgb(0.16, 0.72, 0.64);
pub const SKY: Color = Color::srgb(0.28, 0.58, 0.95);
pub const VIOLET: Color = Color::srgb(0.64, 0.46, 0.92);
pub const CREAM: Color = Color::srgb(0.92, 0.88, 0.80);
pub const SLATE: Color = Color::srgb(0.36, 0.40, 0.48);
pub const DARK_SLATE: Color = Color::srgb(0.27, 0.30, 0.37);
pub const NIGHT: Color = Color::srgb(0.07, 0.08, 0.11);

/// On the example's own camera. An app that shows it may have others.
#[derive(Component)]
pub struct Eye;

/// Spawns the parts of a scene. Each gets a name, for the inspector's list.
#[derive(SystemParam)]
pub struct Props<'w, 's> {
    pub commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    images: ResMut<'w, Assets<Image>>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl Props<'_, '_> {
    /// A camera that Glassbox draws, and a sun to see by. Stage settings go on the camera returned.
    pub fn camera_and_sun(&mut self, lens: Lens, eye: Transform) -> Result<EntityCommands<'_>> {
        self.commands.spawn(sun(vec3(1.5, 3.0, 2.5)));
        Ok(self.commands.spawn((
            Name::new("Camera"),
            Eye,
            Camera3d::default(),
            Glassbox::default(),
            lens.projection()?,
            eye,
            Camera {
                clear_color: NIGHT.into(),
                ..default()
            },
            AmbientLight {
                brightness: 250.0,
                ..default()
            },
        )))
    }

    /// The pixel in the middle of the picture, for the inspector to follow.
    pub fn middle_pixel(&self) -> Option<UVec2> {
        Some(self.window.single().ok()?.physical_size() / 2)
    }

    /// A matte mesh.
    pub fn mesh(&mut self, name: &str, mesh: impl Into<Mesh>, color: Color) -> EntityCommands<'_> {
        let mesh = Mesh3d(self.meshes.add(mesh));
        self.lit(name, mesh, color)
    }

    /// A matte `Primitive` or `ParametricSurface`, whose back faces are culled.
    pub fn lit(&mut self, name: &str, shape: impl Bundle, color: Color) -> EntityCommands<'_> {
        let material = StandardMaterial {
            perceptual_roughness: 0.9,
            ..color.into()
        };
        self.spawn(name, shape, material)
    }

    /// A primitive in just this colour times its own, from both sides.
    pub fn unlit(&mut self, name: &str, shape: impl Bundle, color: Color) -> EntityCommands<'_> {
        let material = StandardMaterial {
            unlit: true,
            cull_mode: None,
            ..color.into()
        };
        self.spawn(name, shape, material)
    }

    /// A matte `ParametricSurface` or `Mesh3d`, with a texture.
    pub fn textured(
        &mut self,
        name: &str,
        shape: impl Bundle,
        texture: &Handle<Image>,
    ) -> EntityCommands<'_> {
        let material = StandardMaterial {
            perceptual_roughness: 0.9,
            ..texture.clone().into()
        };
        self.spawn(name, shape, material)
    }

    /// An unfiltered image, painted texel by texel from the top left.
    pub fn image(&mut self, size: UVec2, paint: impl Fn(UVec2) -> Color) -> Handle<Image> {
        let texels = grid(size).flat_map(|texel| paint(texel).to_srgba().to_u8_array());
        let mut image = Image::new(
            size.to_extents(),
            TextureDimension::D2,
            texels.collect(),
            TextureFormat::Rgba8UnormSrgb,
            default(),
        );
        image.sampler = ImageSampler::nearest();
        self.images.add(image)
    }

    /// Text that faces +z, in letters of `height` units.
    pub fn label(&mut self, text: &str, height: f32, centre: Vec3) -> EntityCommands<'_> {
        const TEXELS: f32 = 48.0;
        self.commands.spawn((
            Name::new(format!("Label: {text}")),
            TextQuads::new(text),
            TextFont::from_font_size(TEXELS),
            TextColor(CREAM),
            QuadStyle::new(TEXELS / height),
            Transform::from_translation(centre),
        ))
    }

    /// A chequered floor of unit tiles around the origin. Its squares show what a projection does.
    pub fn floor(&mut self, width: u32, depth: u32) {
        const TILE: [(u32, u32); 6] = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
        let centre = uvec3(width, 0, depth).as_vec3() / 2.0;
        let tiles = || (0..width).flat_map(|x| (0..depth).map(move |z| (x, z)));
        let corners = tiles()
            .flat_map(|(x, z)| TILE.map(|(dx, dz)| uvec3(x + dx, 0, z + dz).as_vec3() - centre));
        let colors = tiles().flat_map(|(x, z)| [[SLATE, DARK_SLATE][(x + z) as usize % 2]; 6]);
        let floor = Primitive::new(Topology::Triangles, corners).with_colors(colors);
        self.lit("Floor", floor, Color::WHITE);
    }

    pub fn spawn(
        &mut self,
        name: &str,
        shape: impl Bundle,
        material: StandardMaterial,
    ) -> EntityCommands<'_> {
        let material = MeshMaterial3d(self.materials.add(material));
        self.commands
            .spawn((Name::new(name.to_owned()), shape, material))
    }
}

/// It shines from `place` towards the origin.
pub fn sun(place: Vec3) -> impl Bundle {
    let light = DirectionalLight {
        illuminance: 4000.0,
        ..default()
    };
    let aimed = Transform::from_translation(place).looking_at(Vec3::ZERO, Vec3::Y);
    (Name::new("Sun"), light, aimed)
}

/// Every cell of a grid, row by row.
pub fn grid(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

/// Turns an entity about this axis, by its length in radians a second. Needs [`spin`].
#[derive(Component)]
pub struct Spin(pub Vec3);

pub fn spin(time: Res<Time>, mut spinning: Query<(&mut Transform, &Spin)>) {
    for (mut transform, Spin(axis)) in &mut spinning {
        transform.rotate(Quat::from_scaled_axis(axis * time.delta_secs()));
        transform.rotation = transform.rotation.normalize();
    }
}

/// Moves each colour of a palette but the first to the next index, at this interval. Needs
/// [`cycle_palettes`].
#[derive(Component)]
pub struct Cycle(Timer);

impl Cycle {
    pub fn every(seconds: f32) -> Self {
        Self(Timer::from_seconds(seconds, TimerMode::Repeating))
    }
}

pub fn cycle_palettes(time: Res<Time>, mut cycling: Query<(&mut SpritePalette, &mut Cycle)>) {
    for (mut palette, mut cycle) in &mut cycling {
        if cycle.0.tick(time.delta()).just_finished() {
            palette[1..].rotate_right(1);
        }
    }
}
