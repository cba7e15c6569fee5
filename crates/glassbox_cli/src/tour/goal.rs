//! What a step waits for, and how it notices.

use std::fmt;

use bevy::prelude::*;
use bevy_glassbox::{prelude::*, settings::storage::Finite};
use serde::{Deserialize, Serialize};

use super::watches::{Reader, Seen, Value, WATCHES, Watch};

/// A condition on something that is watched, and of the right kind for it.
#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(try_from = "Condition", into = "Condition")]
pub struct Goal {
    /// A place in [`WATCHES`].
    watch: usize,
    condition: Condition,
}

/// Each starts with the name of a [`Watch`].
#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
enum Condition {
    Changed(String),
    Is(String, String),
    AtLeast(String, Finite),
    AtMost(String, Finite),
}

impl From<Goal> for Condition {
    fn from(goal: Goal) -> Self {
        goal.condition
    }
}

impl TryFrom<Condition> for Goal {
    type Error = String;

    fn try_from(condition: Condition) -> Result<Self, String> {
        use Condition::*;
        let (Changed(name) | Is(name, _) | AtLeast(name, _) | AtMost(name, _)) = &condition;
        let Some(watch) = WATCHES.iter().position(|watch| watch.name == name) else {
            let names = Vec::from_iter(WATCHES.iter().map(|watch| watch.name)).join(", ");
            return Err(format!("a step cannot wait for {name:?}, only for {names}"));
        };
        match (&condition, &WATCHES[watch].reader) {
            (Is(_, choice), Reader::Choice(all, _)) if !all.contains(&choice.as_str()) => Err(
                format!("{name} is never {choice:?}, only {}", all.join(", ")),
            ),
            (Changed(_), _)
            | (Is(..), Reader::Choice(..))
            | (AtLeast(..) | AtMost(..), Reader::Number(_)) => Ok(Self { watch, condition }),
            (Is(..), _) => Err(format!("{name} is not a choice, so it cannot have `Is`")),
            _ => Err(format!(
                "{name} is not a number, so it has no least or most"
            )),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let label = WATCHES[self.watch].label;
        match &self.condition {
            Condition::Changed(_) => write!(to, "{label} changes"),
            Condition::Is(_, choice) => write!(to, "{label} is {choice}"),
            Condition::AtLeast(_, least) => write!(to, "{label} is {} or more", least.0),
            Condition::AtMost(_, most) => write!(to, "{label} is {} or less", most.0),
        }
    }
}

/// How things stood when a step began.
pub struct Start {
    camera: Entity,
    /// The one that was selected.
    mesh: Option<Entity>,
    values: Vec<Value>,
}

impl Start {
    pub fn now(world: &World, camera: Entity) -> Option<Self> {
        let mesh = (world.resource::<Inspector>().selection).map(|it| it.entity);
        let seen = Seen::new(world, camera, mesh)?;
        Some(Self {
            camera,
            mesh,
            values: WATCHES.iter().map(|watch| watch.read(&seen)).collect(),
        })
    }

    /// Never, once another scene has been opened.
    pub fn has_reached(&self, world: &World, goal: &Goal) -> bool {
        let Some(seen) = Seen::new(world, self.camera, self.mesh) else {
            return false;
        };
        match (&goal.condition, WATCHES[goal.watch].read(&seen)) {
            (Condition::Changed(_), now) => now != self.values[goal.watch],
            (Condition::Is(_, wanted), Value::Choice(now)) => now == wanted,
            (Condition::AtLeast(_, least), Value::Number(now)) => now >= least.0,
            (Condition::AtMost(_, most), Value::Number(now)) => now <= most.0,
            _ => false,
        }
    }

    /// A goal for each change since then.
    pub fn changes(&self, world: &World) -> Vec<Goal> {
        let Some(seen) = Seen::new(world, self.camera, self.mesh) else {
            return Vec::new();
        };
        let changes = WATCHES.iter().zip(&self.values).enumerate();
        let changes = changes.filter_map(|(place, (watch, &before))| {
            Some(Goal {
                watch: place,
                condition: change(watch, before, watch.read(&seen))?,
            })
        });
        changes.collect()
    }
}

fn change(watch: &Watch, before: Value, now: Value) -> Option<Condition> {
    let name = || watch.name.to_owned();
    Some(match (before, now) {
        _ if before == now => return None,
        (_, Value::Choice(choice)) => Condition::Is(name(), choice.to_owned()),
        (Value::Number(before), Value::Number(now)) if now.is_finite() => {
            // Rounded towards the start, so that the change just made is enough.
            let rounded = |round: fn(f32) -> f32| round(now * 100.0) / 100.0;
            match (rounded(f32::floor), rounded(f32::ceil)) {
                (least, _) if least > before => Condition::AtLeast(name(), Finite(least)),
                (_, most) if most < before => Condition::AtMost(name(), Finite(most)),
                _ => Condition::Changed(name()),
            }
        }
        _ => Condition::Changed(name()),
    })
}
