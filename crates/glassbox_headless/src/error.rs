//! What can go wrong.

use std::fmt::Display;

use bevy::math::UVec2;

/// Why an app could not start, or a frame could not be drawn or read. Each displays as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HeadlessError {
    /// The machine has neither a GPU that wgpu can drive nor a software driver.
    #[error(
        "no GPU adapter found: install a Vulkan driver (with no GPU, Debian's mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// A file, or one that it refers to, did not load.
    #[error("{path}: {cause}")]
    Asset {
        /// The file that was asked for.
        path: String,
        /// What is wrong with it. Names the other file, if the fault lies there.
        cause: String,
    },
    /// A shader did not compile. Bevy logs the offending source lines.
    #[error("{pipeline} did not compile: {message}")]
    Shader {
        /// The pipeline's label and its shaders.
        pipeline: String,
        /// The compiler's message.
        message: String,
    },
    /// wgpu refused a call, ran out of memory or lost the device.
    #[error("GPU error: {0}")]
    Gpu(String),
    /// A picture of this size cannot be drawn or read on this adapter.
    #[error(
        "cannot make a {}x{} picture: this adapter allows 1 to {max_side} pixels a side \
         and {max_bytes} bytes in all",
        size.x,
        size.y
    )]
    TargetSize {
        /// The size that was asked for.
        size: UVec2,
        /// The greatest width or height.
        max_side: u32,
        /// The size of the largest buffer that a picture can be read into.
        max_bytes: u64,
    },
    /// The image was not made by [`target`](crate::Headless::target), or no frame has followed.
    #[error("the image is not a render target that a frame has been drawn with")]
    NotATarget,
    /// Something never became ready, though nothing reported a failure.
    #[error("gave up waiting for {0}")]
    Stalled(String),
}

impl HeadlessError {
    pub(crate) fn gpu(description: impl Display) -> Self {
        Self::Gpu(one_line(description))
    }
}

pub(crate) fn one_line(message: impl Display) -> String {
    let message = message.to_string();
    let lines = message.lines().map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    lines.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wgpu_report_becomes_one_line() {
        let error = HeadlessError::gpu("Validation Error\n\nCaused by:\n  In create_buffer\n");
        assert_eq!(
            error.to_string(),
            "GPU error: Validation Error Caused by: In create_buffer"
        );
    }
}
