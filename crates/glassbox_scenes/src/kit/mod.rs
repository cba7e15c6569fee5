//! What the examples share.

mod choices;
mod overlay;
pub mod props;
mod sight;
pub mod style;

pub use choices::Choices;
pub use overlay::overlay_camera;
pub use sight::Sight;
