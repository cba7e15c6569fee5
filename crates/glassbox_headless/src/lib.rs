//! A windowless Bevy app that is stepped by hand and knows when a frame is complete.
//!
//! Bevy loads files, uploads assets and compiles pipelines over several frames, and leaves out
//! whatever is not ready. [`Headless::complete_frame`] reads from the app's state whether anything
//! was left out, so no caller has to guess a number of frames.
//!
//! ```no_run
//! use bevy::{camera::RenderTarget, prelude::*};
//! use glassbox_headless::Headless;
//!
//! let mut app = Headless::new(())?;
//! let target = app.target(UVec2::new(640, 480))?;
//! app.world_mut().spawn((Camera3d::default(), RenderTarget::from(target.clone())));
//! app.complete_frame()?;
//! app.read(&target)?.save("frame.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapter;
mod complete;
mod error;
mod gpu_errors;
mod in_flight;
mod in_use;
mod light_clusters;
mod loading;
mod patience;
mod pipelines;
mod plugins;
mod target;

use std::time::Duration;

use bevy::{
    app::{Plugins, PluginsState},
    asset::UntypedAssetId,
    prelude::*,
    render::{
        RenderApp,
        renderer::{RenderAdapter, RenderDevice},
    },
    tasks::tick_global_task_pools_on_main_thread,
};

pub use adapter::check_adapter;
pub use error::HeadlessError;
use gpu_errors::GpuErrors;
pub use in_flight::FrameInFlight;
use patience::Patience;
use plugins::Compilation;

/// A windowless Bevy app, stepped by hand. Derefs to [`App`].
///
/// It installs no logger and no Ctrl-C handler, so a process may hold any number of them.
#[derive(Deref, DerefMut)]
pub struct Headless(App);

/// Makes the GPU pass for a lesser one, to reach the code paths that such GPUs take.
#[derive(Default, Clone, Debug)]
pub struct HeadlessSettings {
    /// Features to do without.
    pub disabled_features: wgpu::Features,
    /// Cut the adapter's limits down to these.
    pub limits: Option<wgpu::Limits>,
}

impl Headless {
    /// [`DefaultPlugins`] without a window, a log or pipelined rendering, then `plugins`; finished
    /// and ready to step.
    ///
    /// Assets may be loaded by absolute path. Pass it through
    /// [`AssetPath::from_path_buf`](bevy::asset::AssetPath::from_path_buf), or a `#` in it is read
    /// as the start of a label.
    pub fn new<M>(plugins: impl Plugins<M>) -> Result<Self, HeadlessError> {
        Self::with_settings(HeadlessSettings::default(), plugins)
    }

    /// As [`Headless::new`], with fewer GPU features or lower limits.
    pub fn with_settings<M>(
        settings: HeadlessSettings,
        plugins: impl Plugins<M>,
    ) -> Result<Self, HeadlessError> {
        Self::start(settings, Compilation::InTurn, plugins)
    }

    /// As [`Headless::new`], but pipelines compile on several threads, so the first
    /// [complete frame](Headless::complete_frame) comes sooner. None is ready in the frame that
    /// asks for it.
    pub fn compiling_in_parallel<M>(plugins: impl Plugins<M>) -> Result<Self, HeadlessError> {
        Self::start(default(), Compilation::InParallel, plugins)
    }

    fn start<M>(
        settings: HeadlessSettings,
        compilation: Compilation,
        plugins: impl Plugins<M>,
    ) -> Result<Self, HeadlessError> {
        // Held until Bevy has its own, so that the driver is loaded only once.
        let _adapter = adapter::find_adapter()?;

        let mut app = App::new();
        app.add_plugins(plugins::windowless_plugins(settings, compilation))
            .add_plugins(plugins);
        while app.plugins_state() == PluginsState::Adding {
            tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();

        let headless = Self(app);
        headless.wait_for_gpu()?;
        Ok(headless)
    }

    /// The GPU, or software driver, that draws the frames.
    pub fn adapter(&self) -> wgpu::AdapterInfo {
        self.world().resource::<RenderAdapter>().get_info()
    }

    /// Draws exactly one frame and waits for the GPU, so every `map_async` callback has fired on
    /// return. A wgpu error during the frame is an `Err`.
    pub fn frame(&mut self) -> Result<(), HeadlessError> {
        self.submit_frame();
        self.wait_for_gpu()
    }

    /// Waits until `asset` and all it depends on are loaded, or one of them fails.
    ///
    /// Nothing is drawn while the files load. One frame follows, in which scenes that were waiting
    /// for the asset are spawned.
    pub fn wait_for(&mut self, asset: impl Into<UntypedAssetId>) -> Result<(), HeadlessError> {
        loading::wait_until_loaded(self.world_mut(), &[asset.into()])?;
        self.frame()
    }

    /// Draws frames, asking `done` after each, until it gives a value.
    ///
    /// Gives up with [`HeadlessError::Stalled`] once two minutes and 100 frames have both passed.
    pub fn frames_until<T>(
        &mut self,
        mut done: impl FnMut(&mut World) -> Option<T>,
    ) -> Result<T, HeadlessError> {
        let mut patience = Patience::new(Duration::from_secs(120));
        loop {
            self.frame()?;
            if let Some(value) = done(self.world_mut()) {
                return Ok(value);
            }
            patience.spend_frame("a condition that no frame met")?;
        }
    }

    fn submit_frame(&mut self) {
        self.0.update();
        pipelines::wait_for_compilers(self.render_world().resource());
    }

    fn wait_for_gpu(&self) -> Result<(), HeadlessError> {
        self.wait_until(None)
    }

    /// `None` stands for the latest submission.
    fn wait_until(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), HeadlessError> {
        let polled = self.device().poll(wgpu::PollType::Wait {
            submission_index,
            timeout: None,
        });
        self.check_gpu()?;
        polled.map(drop).map_err(HeadlessError::gpu)
    }

    fn check_gpu(&self) -> Result<(), HeadlessError> {
        self.world().resource::<GpuErrors>().take()
    }

    fn device(&self) -> &RenderDevice {
        self.world().resource()
    }

    fn render_world(&self) -> &World {
        self.sub_app(RenderApp).world()
    }
}
