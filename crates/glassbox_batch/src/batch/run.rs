//! Keeps three things going at once: the next models load, this one is drawn, and the views before
//! are encoded and written.

use std::{
    collections::VecDeque,
    fs,
    hash::DefaultHasher,
    panic,
    sync::Arc,
    thread::{self, Scope, ScopedJoinHandle},
};

use super::{
    Batch, Progress, Views,
    folder::Folder,
    models::{self, Model},
};
use crate::{
    Studio,
    error::{BatchError, Result},
    scene::{OpenedModel, lights, outline},
};

/// How many models load while one is drawn.
const MODELS_AHEAD: usize = 2;

/// The most views that are written at once, each on its own thread. It bounds the memory they hold.
const MAX_WRITERS: usize = 8;

impl Batch {
    /// Draws every view that is not in the folder already, and calls `report` as it goes.
    ///
    /// A view is there if its files are, and came from the same model file with the same options;
    /// a change to a texture or another side file is not noticed. A model that fails is skipped,
    /// and listed in the result. A file that cannot be written ends the run.
    pub fn run(&self, mut report: impl FnMut(&Progress)) -> Result<Progress> {
        if let Views::Cameras(cameras) = &self.views {
            cameras.check_size(self.size)?;
        }
        let models = models::find(&self.paths);
        if models.is_empty() {
            let paths: Vec<_> = self
                .paths
                .iter()
                .map(|path| path.to_string_lossy())
                .collect();
            let cause = format!("there is no model in {}", paths.join(", "));
            return Err(BatchError::Impossible(cause));
        }
        let models = self.shard.of(models);
        let mut studio = Studio::new(self.size, self.look.clone(), self.placement.clone())?;
        fs::create_dir_all(&self.folder)
            .map_err(|cause| BatchError::output(&self.folder, cause))?;
        let camera = studio.camera();
        match self.look.light {
            Some(towards) => lights::single(studio.world_mut(), towards),
            None => lights::rig(studio.world_mut(), camera),
        }
        thread::scope(|scope| {
            let run = Run {
                batch: self,
                options_hash: self.options_hash(),
                studio,
                scope,
                writers: VecDeque::new(),
                progress: Progress {
                    total: models.len() as u64 * self.views.count() as u64,
                    ..Progress::default()
                },
                report: &mut report,
            };
            run.all(&models)
        })
    }
}

struct Run<'scope, 'env, 'report> {
    batch: &'env Batch,
    options_hash: DefaultHasher,
    studio: Studio,
    scope: &'scope Scope<'scope, 'env>,
    /// Oldest first.
    writers: VecDeque<ScopedJoinHandle<'scope, Result<()>>>,
    progress: Progress,
    report: &'report mut dyn FnMut(&Progress),
}

/// The views that a model lacks.
struct Job<'env> {
    folder: Arc<Folder<'env>>,
    missing: Vec<usize>,
    file: OpenedModel,
}

impl<'env> Run<'_, 'env, '_> {
    fn all(mut self, models: &[Model]) -> Result<Progress> {
        let mut upcoming = models.iter();
        let mut jobs = VecDeque::new();
        for model in models {
            let ahead = upcoming.by_ref().take(1 + MODELS_AHEAD - jobs.len());
            jobs.extend(ahead.map(|model| self.plan(model)));
            if let Some(job) = jobs.pop_front() {
                self.one(model, job)?;
            }
        }
        self.wait_for_writers(0)?;
        Ok(self.progress)
    }

    /// `None` if the model lacks nothing, and so need not be loaded.
    fn plan(&self, model: &Model) -> Result<Option<Job<'env>>> {
        let folder = Folder::of(self.batch, model, self.options_hash.clone())?;
        folder.tidy()?;
        let views = 0..self.batch.views.count();
        let missing: Vec<_> = views.filter(|&view| !folder.holds(view)).collect();
        if missing.is_empty() {
            return Ok(None);
        }
        Ok(Some(Job {
            folder: Arc::new(folder),
            missing,
            file: self.studio.open(&model.path)?,
        }))
    }

    fn one(&mut self, model: &Model, job: Result<Option<Job<'env>>>) -> Result<()> {
        let settled = |progress: &Progress| progress.drawn + progress.kept + progress.lost;
        let views = self.batch.views.count() as u64;
        let end = settled(&self.progress) + views;
        let outcome = job.and_then(|job| {
            self.progress.kept += views - job.as_ref().map_or(0, |job| job.missing.len() as u64);
            job.map_or(Ok(()), |job| self.draw(model, job))
        });
        self.studio.clear();
        match outcome {
            Ok(()) => {}
            Err(error @ BatchError::Output { .. }) => return Err(error),
            Err(error @ BatchError::Input { .. }) => self.progress.failures.push(error),
            Err(error) => (self.progress.failures).push(BatchError::input(&model.path, error)),
        }
        self.progress.lost += end - settled(&self.progress);
        (self.report)(&self.progress);
        Ok(())
    }

    fn draw(&mut self, model: &Model, job: Job<'env>) -> Result<()> {
        let meshes = self.studio.spawn(job.file)?;
        self.studio.stage(meshes)?;
        let points = || outline(self.studio.world(), self.studio.meshes());
        let views = self
            .batch
            .views_of(&model.name, points, self.studio.origin())?;
        let shows: Vec<_> = self
            .batch
            .outputs
            .iter()
            .map(|output| output.show)
            .collect();

        // Each view is developed after the next is exposed, so that the GPU always has work.
        let mut last = None;
        for next in job.missing.into_iter().map(Some).chain([None]) {
            let expose = |number: usize| Ok((number, self.studio.expose(&views[number], &shows)?));
            let next: Result<_> = next.map(expose).transpose();
            if let Some((number, exposure)) = std::mem::replace(&mut last, next?) {
                let shot = self.studio.develop(exposure)?;
                let record = job.folder.record(&views[number], self.studio.meshes());
                let folder = job.folder.clone();
                self.wait_for_writers(MAX_WRITERS - 1)?;
                let write = move || folder.write(number, &shot, &record);
                self.writers.push_back(self.scope.spawn(write));
                self.progress.drawn += 1;
                (self.report)(&self.progress);
            }
        }
        Ok(())
    }

    /// Until no more than `most` are at work. Gives the error of any that has finished with one.
    fn wait_for_writers(&mut self, most: usize) -> Result<()> {
        loop {
            let is_crowded = self.writers.len() > most;
            match (self.writers).pop_front_if(|writer| is_crowded || writer.is_finished()) {
                Some(writer) => writer
                    .join()
                    .unwrap_or_else(|panic| panic::resume_unwind(panic))?,
                None => return Ok(()),
            }
        }
    }
}
