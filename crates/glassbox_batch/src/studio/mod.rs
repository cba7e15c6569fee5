//! A windowless app with a camera for colour and one for data.

mod cast;
mod look;
mod pace;
mod questions;
mod shoot;

pub use look::Look;

use std::path::Path;

use bevy::{
    camera::RenderTarget, diagnostic::FrameCount, light::cluster::GlobalClusterSettings, prelude::*,
};
use glassbox_diagnosis::DiagnosisPlugin;
use glassbox_formats::FormatsPlugin;
use glassbox_headless::{Headless, HeadlessError};
use glassbox_probe::ProbePlugin;
use glassbox_render::{PipelinePlugin, internals::Stills};
use glassbox_spaces::{SpacesPlugin, TransformSteps};

use crate::{
    error::Result,
    scene::{self, Framing, OpenedModel, SceneMesh, View},
};
use cast::Cast;
use pace::{fit_shadow_maps, run_systems_in_turn, stop_the_clock};

/// Takes pictures of one scene after another, and pays for start-up once. A scene is meshes and
/// lights, with no sky or gizmos.
///
/// ```no_run
/// # use std::path::Path;
/// # use bevy::prelude::*;
/// # use glassbox_batch::{Show, Studio, scene::lights};
/// let mut studio = Studio::new(UVec2::splat(512), default(), default())?;
/// let camera = studio.camera();
/// lights::rig(studio.world_mut(), camera);
/// let meshes = studio.spawn(studio.open(Path::new("part.stl"))?)?;
/// studio.stage(meshes)?;
/// let shot = studio.shoot(&studio.frame(&default())?, &[Show::Color])?;
/// shot.save(Path::new("part.png"), Show::Color.into(), default())?;
/// # Ok::<(), glassbox_batch::BatchError>(())
/// ```
pub struct Studio {
    app: Headless,
    size: UVec2,
    look: Look,
    /// Above the root. It takes `origin` to the origin.
    stage: Entity,
    origin: Vec3,
    root: Entity,
    target: Handle<Image>,
    color: Cast,
    data: Cast,
    meshes: Vec<SceneMesh>,
    /// Whether the colour camera has yet to draw these meshes.
    is_new: bool,
}

/// Which of the cameras draw.
struct Active {
    color: bool,
    data: bool,
}

impl Active {
    const COLOR: Self = Self {
        color: true,
        data: false,
    };
}

impl Studio {
    /// For pictures of `size`, with every model moved by `placement`. It has no
    /// [`lights`](scene::lights) yet.
    pub fn new(size: UVec2, look: Look, placement: TransformSteps) -> Result<Self> {
        let mut app = Headless::compiling_in_parallel((
            SpacesPlugin,
            PipelinePlugin,
            ProbePlugin,
            DiagnosisPlugin,
            FormatsPlugin,
        ))?;
        run_systems_in_turn(&mut app);
        let target = app.target(size)?;
        let world = app.world_mut();
        // Models have few lights, if any. Sorting them on the GPU costs five pipelines and a pass.
        world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
        stop_the_clock(world);
        fit_shadow_maps(world);
        let color = (look.camera(), RenderTarget::from(target.clone()), Stills);
        let data = (look.for_data().camera(), RenderTarget::None { size });
        let stage = world
            .spawn((Transform::IDENTITY, Visibility::default()))
            .id();
        Ok(Self {
            stage,
            origin: Vec3::ZERO,
            root: (world.spawn((placement, Visibility::default(), ChildOf(stage)))).id(),
            // Lights are on layer 0, so the data camera pays for none.
            color: Cast::new(world, color, 0),
            data: Cast::new(world, data, 1),
            app,
            size,
            look,
            target,
            meshes: Vec::new(),
            is_new: false,
        })
    }

    /// Where the scene is.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// For adding lights, and meshes that come from no file.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// The entity that models go under. It has the placement.
    pub fn root(&self) -> Entity {
        self.root
    }

    /// The camera that draws colour.
    pub fn camera(&self) -> Entity {
        self.color.camera
    }

    /// The scene. A mesh's place here is its number in [`Show::Entity`](crate::Show::Entity).
    pub fn meshes(&self) -> &[SceneMesh] {
        &self.meshes
    }

    /// The point that is drawn at the origin: zero, unless the scene is
    /// [far from there](scene::bring_to_origin).
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// Starts to read a glTF, GLB, OBJ, STL or PLY file, and returns at once.
    pub fn open(&self, path: &Path) -> Result<OpenedModel> {
        OpenedModel::new(self.world(), path, self.look.light.is_none())
    }

    /// Waits for the file, and puts what it holds under [`Self::root`]. Gives its meshes, depth
    /// first, for [`Self::stage`].
    pub fn spawn(&mut self, model: OpenedModel) -> Result<Vec<SceneMesh>> {
        // The first frame compiles Bevy's own pipelines, and can do that while the file is read.
        if self.world().resource::<FrameCount>().0 == 0 {
            self.app.frame()?;
        }
        match self.app.wait_for(&model.asset) {
            // A failure is worded below, with the path as it was given.
            Ok(()) | Err(HeadlessError::Asset { .. }) => {}
            Err(error) => return Err(error.into()),
        }
        let (_, meshes) = model.spawn(self.app.world_mut(), self.root)?;
        Ok(meshes)
    }

    /// Makes `meshes` the scene. Call it once for each scene.
    pub fn stage(&mut self, meshes: Vec<SceneMesh>) -> Result<()> {
        let world = self.app.world_mut();
        scene::paint_uncolored(world, &meshes, self.look.color);
        scene::show_points_and_lines(world, &meshes);
        self.color.copy(world, &meshes);
        self.data.copy(world, &meshes);
        scene::replace_materials(world, self.data.copies(), scene::keep_only_coverage);
        (self.meshes, self.is_new) = (meshes, true);

        // No camera is on. This frame places the meshes and uploads them.
        self.app.frame()?;
        if let Some(origin) = scene::bring_to_origin(self.app.world_mut(), self.stage, &self.meshes)
        {
            self.origin = origin;
            self.app.frame()?;
        }
        scene::keep_sheared_meshes_in_view(self.app.world_mut(), self.color.copies());
        Ok(())
    }

    /// Removes everything under [`Self::root`], to make room for the next scene.
    pub fn clear(&mut self) {
        self.meshes.clear();
        self.origin = Vec3::ZERO;
        let world = self.app.world_mut();
        self.color.switch(world, false);
        self.data.switch(world, false);
        world.entity_mut(self.stage).insert(Transform::IDENTITY);
        world.entity_mut(self.root).despawn_children();
    }

    /// The camera that `framing` describes for this scene.
    pub fn frame(&self, framing: &Framing) -> Result<View> {
        let aspect_ratio = self.size.x as f32 / self.size.y as f32;
        let points = || scene::outline(self.world(), &self.meshes);
        let origin = self.origin;
        Framing { origin, ..*framing }.view(points, aspect_ratio)
    }

    fn aim(&mut self, view: &View, Active { color, data }: Active) {
        let world = self.app.world_mut();
        fit_shadow_maps(world);
        for (cast, is_active) in [(&self.color, color), (&self.data, data)] {
            cast.switch(world, is_active);
            (world.entity_mut(cast.camera)).insert((view.transform, view.projection.clone()));
        }
    }
}
