//! A tour, as far as the panels show it. The app keeps the tour, and carries out what is asked.

use bevy::prelude::*;
use std::path::PathBuf;

/// What the tour bar, the tour editor and their dialog show. They answer with [`GuideRequest`]s.
#[derive(Resource, Debug, Default, Clone, PartialEq)]
pub struct Guide {
    /// While there is no tour: these words, with buttons to take the tour or to decline.
    pub offer: Option<String>,
    /// The tour that is open.
    pub tour: Option<GuideTour>,
}

/// An open tour.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct GuideTour {
    /// Of the whole tour.
    pub title: String,
    /// The title of each step.
    pub steps: Vec<String>,
    /// The place of the step that is shown, and its words. `None` if there are no steps.
    pub current: Option<(usize, Card)>,
    /// The reader has done what the step asks.
    pub is_done: bool,
    /// Where the tour was read from or last saved.
    pub file: Option<PathBuf>,
    /// It differs from its file.
    pub is_unsaved: bool,
    /// Why the last attempt to save it failed.
    pub save_error: Option<String>,
    /// The editor is open.
    pub editor: Option<GuideEditor>,
    /// Asks whether to save it, before it is left.
    pub is_leaving: bool,
}

/// What only the editor shows.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct GuideEditor {
    /// What the step waits for, in words.
    pub goal: Option<String>,
    /// What it could wait for: each change made since it was opened.
    pub changes: Vec<String>,
    /// Whether there is a change of the steps to take back.
    pub can_take_back: bool,
}

/// The words of one step.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Card {
    /// A few words.
    pub title: String,
    /// What to notice.
    pub text: String,
    /// What to do.
    pub ask: String,
    /// Takes the place of `ask` once that is done.
    pub then: String,
}

/// What the user asked of the tour.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum GuideRequest {
    /// Take the tour that was offered, or decline it.
    AnswerOffer(bool),
    /// Open the step at this place, afresh if it is the current one.
    GoTo(usize),
    /// Close the tour.
    End,
    /// Close the editor, and go on playing.
    CloseEditor,
    /// A new title for the tour.
    Retitle(String),
    /// New words for the current step.
    Reword(Card),
    /// Make what is shown a new step, after the current one.
    AddStep,
    /// Make what is shown the current step.
    UpdateStep,
    /// Move the current step to this place.
    MoveStep(usize),
    /// Delete the current step.
    DeleteStep,
    /// Undo the last of the four above.
    TakeBack,
    /// Wait for the change at this place in [`GuideEditor::changes`], or for nothing.
    WaitFor(Option<usize>),
    /// Write the tour here, over any file.
    Save(PathBuf),
    /// Leave without saving.
    Discard,
    /// Do not leave after all.
    Stay,
}
