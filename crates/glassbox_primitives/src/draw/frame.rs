//! Gathers what every system drew for one frame.

use std::{collections::HashSet, panic::Location};

use bevy::prelude::*;

use super::batch::Batches;
use crate::PrimitiveError;

/// What one system drew in one run.
struct Drawing {
    author: u64,
    /// Drawn in a fixed step, and so kept until the next: a frame may have no step, or several.
    fixed: bool,
    batches: Batches,
}

#[derive(Resource, Default)]
pub(super) struct Frame {
    drawings: Vec<Drawing>,
    in_fixed_step: bool,
    /// The calls in users' code that have had their warning.
    pub warned: HashSet<&'static Location<'static>>,
}

impl Frame {
    pub fn add(&mut self, author: u64, batches: Batches) {
        if !batches.is_empty() {
            self.drawings.push(Drawing {
                author,
                fixed: self.in_fixed_step,
                batches,
            });
        }
    }

    pub fn warn_once(&mut self, call: &'static Location<'static>, error: &PrimitiveError) {
        if self.warned.insert(call) {
            warn!("Skipped the call to `Draw` at {call}: {error}");
        }
    }

    /// Merges the drawings, and begins the next frame.
    pub fn finish(&mut self) -> Batches {
        // Parallel systems finish in any order, yet equal frames must give equal meshes.
        self.drawings.sort_by_key(|drawing| drawing.author);
        let mut merged = Batches::new();
        for (&kind, batch) in self.drawings.iter().flat_map(|drawing| &drawing.batches) {
            merged.entry(kind).or_default().append(batch);
        }
        self.drawings.retain(|drawing| drawing.fixed);
        merged
    }
}

pub(super) fn begin_fixed_step(mut frame: ResMut<Frame>) {
    frame.drawings.retain(|drawing| !drawing.fixed);
    frame.in_fixed_step = true;
}

pub(super) fn end_fixed_steps(mut frame: ResMut<Frame>) {
    frame.in_fixed_step = false;
}
