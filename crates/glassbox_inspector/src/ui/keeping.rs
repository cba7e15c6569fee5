//! Takes what the panels remember into a [`Snapshot`], and back.

use super::{Panels, States, dock::Dock, history, journey};
use crate::{Snapshot, Stage};
use serde::{Deserialize, Serialize};

/// What the two tables show.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct KeptPanels {
    journey: journey::Sheet,
    history: history::View,
}

impl Panels {
    pub fn keep(&self, stage: Stage, snapshot: &mut Snapshot) {
        let states = &self.states;
        snapshot.stage = states.stages.tab(stage);
        snapshot.outside = states.outside.keep();
        snapshot.loupe = states.loupe.keep();
        snapshot.tables = KeptPanels {
            journey: states.journey.sheet,
            history: states.history.view,
        };
        snapshot.layout = Some(self.dock.layout());
        snapshot.alone = self.presenter.focus.alone;
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.stage = snapshot.stage.stage();
        self.states = States::default();
        let states = &mut self.states;
        states.stages.open(snapshot.stage);
        states.outside.restore(&snapshot.outside, self.stage);
        states.loupe.restore(&snapshot.loupe);
        states.journey.sheet = snapshot.tables.journey;
        states.history.view = snapshot.tables.history;
        self.dock = (snapshot.layout.as_ref()).map_or_else(Dock::default, Dock::laid_out);
        self.presenter.focus.alone = snapshot.alone;
    }
}
