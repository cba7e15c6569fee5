//! Draws every glTF and GLB file in a folder with Bevy's renderer and with Glassbox, and prints how
//! far the pictures agree. Exits with 1 if any agree in under 99% of their drawn pixels.
//!
//! ```sh
//! cargo run --example compare -- FOLDER
//! ```
//!
//! Files are read by Bevy's own loader, as a game would read them. One that it refuses is listed,
//! and does not count.

#[path = "common/agreement.rs"]
mod agreement;

use agreement::{SAME, agreement};
use anyhow::{Context, Result, ensure};
use bevy::{asset::AssetPath, camera::RenderTarget, gltf::GltfLoaderSettings, prelude::*};
use bevy_glassbox::{
    batch::scene::{Framing, SceneMesh, lights, outline},
    formats::Format,
    headless::Headless,
    prelude::*,
};
use clap::Parser;
use image::RgbaImage;
use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
};
use walkdir::WalkDir;

const SIZE: UVec2 = uvec2(320, 240);

/// Compares Glassbox's picture of each glTF and GLB file with Bevy's.
#[derive(Parser)]
struct Options {
    /// Searched with all its subfolders
    folder: PathBuf,
    /// Save both pictures of each failed comparison in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let files = gltf_files(&options.folder)?;
    let mut stand = Stand::new()?;

    println!("| File | 1 sample | Probed | 4 samples | Probed | By Glassbox | Left to Bevy |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | --- |");
    let (mut compared, mut failed) = (0, 0);
    for file in &files {
        let name = file.display().to_string();
        let scene = match stand.load(file) {
            Ok(scene) => scene,
            Err(error) => {
                println!("| {name} | | | | | | Not loaded: {error} |");
                continue;
            }
        };
        stand.show(scene).context(name.clone())?;
        let mut is_same = true;
        let mut shares = Vec::new();
        for pair in stand.pairs().context(name.clone())? {
            let share = agreement(&pair.by_bevy, &pair.by_glassbox);
            shares.push(format!("{:.2}%", 100.0 * share));
            // Two empty pictures prove nothing.
            if share.is_nan() || share < SAME {
                is_same = false;
                if let Some(folder) = &options.pictures {
                    pair.save(folder, file)?;
                }
            }
        }
        let drawn = stand.who_draws()?;
        let (shares, ours) = (shares.join(" | "), drawn.by_glassbox.len());
        println!("| {name} | {shares} | {ours} | {} |", reasons(&drawn));
        compared += 1;
        failed += usize::from(!is_same);
    }
    ensure!(compared > 0, "found no glTF or GLB file that Bevy loads");
    ensure!(failed == 0, "{failed} of {compared} files look different");
    Ok(())
}

fn gltf_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if Format::of(&path) == Some(Format::Gltf) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

/// How many meshes are left to Bevy for each reason.
fn reasons(drawn: &Drawn) -> String {
    let mut counts = BTreeMap::new();
    for (_, reason) in &drawn.by_bevy {
        *counts.entry(reason).or_insert(0) += 1;
    }
    let counts = counts.iter().map(|(why, count)| format!("{count}: {why}"));
    Vec::from_iter(counts).join("; ")
}

/// One view, as each renderer draws it.
struct Pair {
    label: String,
    by_bevy: RgbaImage,
    by_glassbox: RgbaImage,
}

impl Pair {
    fn save(&self, folder: &Path, model: &Path) -> Result<()> {
        std::fs::create_dir_all(folder).context(folder.display().to_string())?;
        // Models in different folders may share a name.
        let model = model.to_string_lossy().replace(['/', '\\', ':'], "_");
        for (picture, renderer) in [(&self.by_bevy, "bevy"), (&self.by_glassbox, "glassbox")] {
            picture.save(folder.join(format!("{model}-{}-{renderer}.png", self.label)))?;
        }
        Ok(())
    }
}

/// An app that shows one model at a time to one camera.
struct Stand {
    app: Headless,
    camera: Entity,
    target: Handle<Image>,
}

impl Stand {
    fn new() -> Result<Self> {
        let mut app = Headless::new(GlassboxPlugins)?;
        let target = app.target(SIZE)?;
        app.insert_resource(ClearColor(Color::NONE));
        let camera = (Camera3d::default(), RenderTarget::from(target.clone()));
        let camera = app.world_mut().spawn(camera).id();
        Ok(Self {
            app,
            camera,
            target,
        })
    }

    fn load(&mut self, file: &Path) -> Result<Handle<WorldAsset>> {
        let loader = self.app.world().resource::<AssetServer>().load_builder();
        let gltf: Handle<Gltf> = loader
            .with_settings(|settings: &mut GltfLoaderSettings| settings.load_cameras = false)
            .load(AssetPath::from_path_buf(path::absolute(file)?));
        self.app.wait_for(&gltf)?;
        let gltf = self.app.world().resource::<Assets<Gltf>>().get(&gltf);
        gltf.and_then(|gltf| gltf.default_scene.as_ref().or(gltf.scenes.first()).cloned())
            .context("it holds no scene")
    }

    /// Replaces the model, frames it, and lights it with a sun that casts shadows.
    fn show(&mut self, scene: Handle<WorldAsset>) -> Result<()> {
        let world = self.app.world_mut();
        let mut shown = world.query_filtered::<Entity, (
            Or<(With<WorldAssetRoot>, With<DirectionalLight>)>,
            Without<ChildOf>,
        )>();
        for entity in Vec::from_iter(shown.iter(world)) {
            world.despawn(entity);
        }
        let root = world.spawn(WorldAssetRoot(scene)).id();
        self.app.complete_frame()?;

        let world = self.app.world_mut();
        let meshes = SceneMesh::all_under(world, root, "");
        let aspect_ratio = SIZE.x as f32 / SIZE.y as f32;
        let view = Framing::default().view(|| outline(world, &meshes), aspect_ratio)?;
        lights::daylight(world, &view);
        self.camera().insert((view.transform, view.projection));
        Ok(())
    }

    /// In the order of the table's columns.
    fn pairs(&mut self) -> Result<Vec<Pair>> {
        let mut pairs = Vec::new();
        for msaa in [Msaa::Off, Msaa::Sample4] {
            let by_bevy = self.picture_with(msaa, ())?;
            let plain = self.picture_with(msaa, Glassbox::default())?;
            // A scene of few triangles takes a shorter path, unless a probe is watching.
            let probed = (Glassbox::default(), Probe::<Counts>::default());
            let probed = self.picture_with(msaa, probed)?;
            pairs.extend(
                [("plain", plain), ("probed", probed)].map(|(how, by_glassbox)| Pair {
                    label: format!("{}-{how}", msaa.samples()),
                    by_bevy: by_bevy.clone(),
                    by_glassbox,
                }),
            );
        }
        Ok(pairs)
    }

    fn picture_with<B: Bundle>(&mut self, msaa: Msaa, components: B) -> Result<RgbaImage> {
        self.camera().insert((msaa, components));
        self.app.complete_frame()?;
        self.camera().remove::<B>();
        Ok(self.app.read(&self.target)?)
    }

    fn who_draws(&mut self) -> Result<Drawn> {
        type Asking = (Glassbox, Probe<Drawn>);
        let camera = self.camera().insert(Asking::default()).id();
        let take = |world: &mut World| world.get_mut::<Probe<Drawn>>(camera)?.take();
        self.app.complete_frame()?;
        // What has arrived so far may be of a frame that was not complete.
        take(self.app.world_mut());
        let drawn = self.app.frames_until(take)?;
        self.camera().remove::<Asking>();
        Ok(drawn)
    }

    fn camera(&mut self) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.camera)
    }
}
