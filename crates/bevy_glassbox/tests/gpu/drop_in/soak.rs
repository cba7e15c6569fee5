//! A long run of random changes leaves nothing stale and nothing behind.

use super::trial::keep;
use crate::support::*;
use bevy::{camera::visibility::NoCpuCulling, prelude::*, render::renderer::RenderDevice};
use bevy_glassbox::prelude::*;
use fastrand::Rng;
use std::collections::BTreeMap;

const SEED: u64 = 5;
const FRAMES: u32 = 2000;
const MOST_MESHES: usize = 40;
const SIZE: UVec2 = uvec2(96, 72);

/// The allocator adds to an allocation's size the gap that aligns its start. That depends on where
/// it happens to lie, and is less than the most that Vulkan lets a buffer ask for.
const ALIGNMENT: u64 = 256;

/// The allocations that have one label.
#[derive(Debug, Default, Clone, Copy)]
struct Allocated {
    count: u64,
    bytes: u64,
}

impl Allocated {
    fn has_grown_from(self, earlier: Self) -> bool {
        self.count > earlier.count || self.bytes >= earlier.bytes + self.count * ALIGNMENT
    }
}

/// The same camera, light and texture in each app.
fn stage() -> (Rig, Handle<Image>) {
    let mut rig = Rig::new(SIZE.x, SIZE.y);
    rig.look(vec3(0.0, 0.0, 6.0), Vec3::ZERO)
        .light_from(Vec3::ONE);
    let lace = rig.lace();
    (rig, lace)
}

struct Soak {
    rig: Rig,
    lace: Handle<Image>,
    rng: Rng,
    entities: Vec<Entity>,
}

impl Soak {
    fn mesh(&mut self) -> Mesh {
        let (size, detail) = (0.2 + 0.5 * self.rng.f32(), self.rng.u32(3..24));
        match self.rng.u8(..3) {
            0 => Cuboid::from_length(size).into(),
            1 => Sphere::new(size).mesh().uv(detail, detail),
            _ => Cone::new(size, 1.0).mesh().resolution(detail).build(),
        }
    }

    fn material(&mut self) -> StandardMaterial {
        let modes = [AlphaMode::Opaque, AlphaMode::Mask(0.5), AlphaMode::Blend];
        StandardMaterial {
            base_color_texture: self.rng.bool().then(|| self.lace.clone()),
            alpha_mode: modes[self.rng.usize(..5) % 3],
            ..Color::hsl(360.0 * self.rng.f32(), 0.8, 0.5).into()
        }
    }

    /// Some are mirrored, and some out of view.
    fn place(&mut self) -> Transform {
        let rng = &mut self.rng;
        Transform::from_translation(random_vec3(rng) * vec3(4.0, 3.0, 2.0))
            .with_rotation(Quat::from_scaled_axis(3.0 * random_vec3(rng)))
            .with_scale(vec3(if rng.bool() { 1.0 } else { -1.0 }, 1.0, 1.0))
    }

    fn spawn(&mut self) {
        let (mesh, material, place) = (self.mesh(), self.material(), self.place());
        self.entities.push(self.rig.spawn(mesh, material, place));
    }

    fn toggle<C: Component + Default>(&mut self, entity: Entity) {
        let mut entity = self.rig.world_mut().entity_mut(entity);
        match entity.contains::<C>() {
            true => entity.remove::<C>(),
            false => entity.insert(C::default()),
        };
    }

    fn change_something(&mut self) {
        let Some(&entity) = self.rng.choice(&self.entities) else {
            return self.spawn();
        };
        let has_room = self.entities.len() < MOST_MESHES;
        let (mesh, material, place) = (self.mesh(), self.material(), self.place());
        let (camera, rig) = (self.rig.camera, &mut self.rig);
        match self.rng.u8(..40) {
            0..8 if has_room => self.spawn(),
            8..11 if has_room => {
                let world = rig.world();
                let mesh = world.get::<Mesh3d>(entity).unwrap().clone();
                let material = world.get::<MeshMaterial3d<StandardMaterial>>(entity);
                let twin = (mesh, material.unwrap().clone(), place);
                self.entities.push(rig.world_mut().spawn(twin).id());
            }
            0..18 => {
                rig.world_mut().despawn(entity);
                self.entities.retain(|&it| it != entity);
            }
            18..22 => rig.put(entity, place),
            22..26 => rig.edit_mesh(entity, |it| *it = mesh),
            26..29 => rig.edit_material(entity, |it| *it = material),
            29..31 => {
                let mesh = Mesh3d(rig.world_mut().add_asset(mesh));
                let material = rig.world_mut().add_asset::<StandardMaterial>(material);
                rig.put(entity, (mesh, MeshMaterial3d(material)));
            }
            31..34 => rig.edit(entity, Visibility::toggle_inherited_hidden),
            34 => self.toggle::<NoCpuCulling>(entity),
            35 => rig.resize(uvec2(self.rng.u32(1..=SIZE.x), self.rng.u32(1..=SIZE.y))),
            36 => rig.put(camera, self.rng.choice(SAMPLE_COUNTS).unwrap()),
            37 => rig.edit(camera, |it: &mut Raster| {
                it.rasterizer = self.rng.choice(RASTERIZERS).unwrap();
            }),
            // Off for a quarter of the time.
            _ if self.rng.u8(..4) == 0 => {
                rig.unset::<Glassbox>();
            }
            _ => rig.put(camera, Glassbox::default()),
        }
    }

    /// Any validation error fails a frame.
    fn run(&mut self, frames: u32) {
        for frame in 0..frames {
            for _ in 0..self.rng.u8(..4) {
                self.change_something();
            }
            let drawn = self.rig.frame();
            drawn.unwrap_or_else(|error| panic!("frame {frame}: {error}"));
        }
        self.rig.resize(SIZE);
        self.rig.frame().unwrap();
        (self.rig).set((Glassbox::default(), Msaa::Off, Raster::default()));
    }

    fn assert_like_a_fresh_app(&mut self) {
        let (mut fresh, lace) = stage();
        let world = self.rig.world();
        let mut expected = Vec::new();
        for &entity in &self.entities {
            let old = world.entity(entity);
            let (mesh, material, &place, &visibility) = old.components::<(
                &Mesh3d,
                &MeshMaterial3d<StandardMaterial>,
                &Transform,
                &Visibility,
            )>();
            let mesh = world.resource::<Assets<Mesh>>().get(mesh).unwrap().clone();
            let materials = world.resource::<Assets<StandardMaterial>>();
            let mut material = materials.get(material).unwrap().clone();
            material.base_color_texture = material.base_color_texture.map(|_| lace.clone());
            if visibility != Visibility::Hidden && material.alpha_mode != AlphaMode::Blend {
                expected.push(entity);
            }
            fresh.spawn(mesh, material, (place, visibility));
        }

        let picture = self.rig.picture();
        assert!(picture.pixels().filter(|it| it[3] != 0).count() > 500);
        let fresh = fresh.picture();
        if picture != fresh {
            keep(&picture, "after the soak");
            keep(&fresh, "from a fresh app");
            panic!("a fresh app draws another picture");
        }
        let mut drawn = self.rig.ask::<Drawn>().by_glassbox;
        drawn.sort();
        expected.sort();
        assert_eq!(drawn, expected);
    }

    /// What stays allocated on the GPU once the scene is gone, by label.
    fn left_behind(&mut self) -> BTreeMap<String, Allocated> {
        for entity in self.entities.drain(..) {
            self.rig.world_mut().despawn(entity);
        }
        // Bevy keeps unused textures for a few frames.
        for _ in 0..20 {
            self.rig.frame().unwrap();
        }
        let device = self.rig.world().resource::<RenderDevice>().wgpu_device();
        let report = device.generate_allocator_report();
        let mut by_label = BTreeMap::<_, Allocated>::new();
        for allocation in report.expect("the backend reports them").allocations {
            let allocated = by_label.entry(allocation.name).or_default();
            allocated.count += 1;
            allocated.bytes += allocation.size;
        }
        by_label
    }
}

#[test]
#[cfg_attr(
    target_vendor = "apple",
    ignore = "Metal does not report its allocations"
)]
fn two_thousand_frames_of_random_changes() {
    let (rig, lace) = stage();
    let mut soak = Soak {
        rig,
        lace,
        rng: Rng::with_seed(SEED),
        entities: Vec::new(),
    };
    // Buffers grow to fit the busiest frame of the first half. The second half makes the same
    // changes, so whatever grows then is a leak.
    let [first, second] = [(); 2].map(|()| {
        soak.rng = Rng::with_seed(SEED);
        soak.run(FRAMES / 2);
        soak.assert_like_a_fresh_app();
        soak.left_behind()
    });
    for (label, now) in second {
        let earlier = first.get(&label).copied().unwrap_or_default();
        assert!(
            !now.has_grown_from(earlier),
            "{label} grew from {earlier:?} to {now:?}"
        );
    }
}
