//! Turns a wait that would never end into an error.

use std::time::{Duration, Instant};

use crate::HeadlessError;

/// Runs out when both its time and [`Patience::FRAMES`] frames have passed: a few slow frames, or
/// many quick ones, are no sign of a stall.
pub(crate) struct Patience {
    deadline: Instant,
    frames: u32,
}

impl Patience {
    const FRAMES: u32 = 100;

    pub(crate) fn new(time: Duration) -> Self {
        Self {
            deadline: Instant::now() + time,
            frames: 0,
        }
    }

    pub(crate) fn spend_frame(&mut self, waiting_for: &str) -> Result<(), HeadlessError> {
        self.frames += 1;
        if self.frames >= Self::FRAMES && Instant::now() >= self.deadline {
            return Err(HeadlessError::Stalled(waiting_for.to_owned()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames_allowed(time: Duration) -> usize {
        let mut patience = Patience::new(time);
        (0..1000)
            .take_while(|_| patience.spend_frame("a test").is_ok())
            .count()
    }

    #[test]
    fn runs_out_only_when_time_and_frames_are_both_spent() {
        assert_eq!(frames_allowed(Duration::ZERO), 99);
        assert_eq!(frames_allowed(Duration::from_secs(3600)), 1000);
    }
}
