//! Colour, depth and normal images of model files, with no display.
//!
//! A [`Batch`] draws each model in some files and folders, alone, from many views:
//!
//! ```no_run
//! use glassbox_batch::{Batch, Show, Views};
//!
//! let batch = Batch {
//!     views: Views::Turntable(12),
//!     outputs: vec![Show::Color.into(), Show::Depth.into()],
//!     ..Batch::new(["parts"], "pictures")
//! };
//! for failure in batch.run(|_progress| {})?.failures {
//!     eprintln!("skipped {failure}");
//! }
//! # Ok::<(), glassbox_batch::BatchError>(())
//! ```
//!
//! It draws with a [`Studio`], which also takes single pictures of any [`scene`].

mod batch;
mod error;
mod output;
mod printable;
pub mod scene;
mod studio;

pub use batch::{Batch, Cameras, Progress, Shard, Views};
pub use error::BatchError;
pub use output::{Format, NormalAxes, Output, Shot, Show};
pub use printable::printable;
pub use studio::{Look, Studio};
