//! Lets the GPU draw one frame while the next is prepared.

use bevy::{prelude::*, render::renderer::RenderQueue};
use image::RgbaImage;

use crate::{Headless, HeadlessError, target::Reading};

/// A complete frame that the GPU may still be drawing.
#[must_use]
pub struct FrameInFlight {
    submission: wgpu::SubmissionIndex,
    picture: Option<Reading>,
}

impl Headless {
    /// As [`Headless::complete_frame`] and then [`Headless::read`] of any `target`, but without
    /// waiting for the GPU. The scene may be changed, and the next frame started, at once.
    pub fn start_frame(
        &mut self,
        target: Option<&Handle<Image>>,
    ) -> Result<FrameInFlight, HeadlessError> {
        self.submit_complete_frame()?;
        let (picture, commands) = target
            .map(|it| self.prepare_reading(it))
            .transpose()?
            .unzip();
        Ok(FrameInFlight {
            submission: self.world().resource::<RenderQueue>().submit(commands),
            picture,
        })
    }

    /// Waits for `frame`, whose `map_async` callbacks have then all fired. Gives its picture, if it
    /// was started with a target.
    pub fn finish_frame(&self, frame: FrameInFlight) -> Result<Option<RgbaImage>, HeadlessError> {
        self.wait_until(Some(frame.submission))?;
        frame.picture.map(Reading::into_picture).transpose()
    }
}
