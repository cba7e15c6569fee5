//! What the examples share.

mod choices;
pub mod pages;
pub mod props;
mod sight;
pub mod style;

pub use choices::Choices;
pub use pages::overlay_camera;
pub use sight::Sight;
