//! What the panels show, as plain data for a file. A name here is never changed or removed.

pub(crate) mod layout;
pub(crate) mod names;

use crate::{
    Inspector, Selection, ecs,
    outside::KeptOutside,
    ui::{KeptLoupe, KeptPanels, StageTab, Tab},
};
use bevy::prelude::*;
use glassbox_probe::Look;
use glassbox_settings::storage::Finite;
use glassbox_spaces::{Convention, Space, WindowY};
use names::{ConventionName, LookName, SpaceName, WindowYName};
use serde::{Deserialize, Serialize};

/// The stage and its tab, the looks, the outside view, the loupe, the selection and the layout.
///
/// It holds nothing of the scene, the camera or its settings. Serde reads and writes it under
/// names that later versions keep.
#[derive(Serialize, Deserialize, Debug, Default, Clone, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Snapshot {
    pub(crate) stage: StageTab,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) look: Option<LookName>,
    #[serde(with = "SpaceName")]
    space: Space,
    #[serde(skip_serializing_if = "is_default")]
    selection: Option<Selected>,
    /// From the middle of the picture, right and down, in heights of the picture: the same thing
    /// is there in a window of another size or shape.
    #[serde(skip_serializing_if = "is_default")]
    pixel: Option<[Finite; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) outside: KeptOutside,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) loupe: KeptLoupe,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tables: KeptPanels,
    #[serde(with = "ConventionName", skip_serializing_if = "is_default")]
    convention: Convention,
    #[serde(with = "WindowYName", skip_serializing_if = "is_default")]
    window_y: WindowY,
    #[serde(skip_serializing_if = "is_default")]
    paused: bool,
    /// `None` is the usual one.
    pub(crate) layout: Option<layout::Layout>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) alone: Option<Tab>,
}

#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
struct Selected {
    mesh: String,
    #[serde(default)]
    triangle: u32,
    #[serde(default)]
    corner: usize,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Snapshot {
    /// What the inspector shows of `camera`. `name_of` gives the selected mesh a name that
    /// [`Self::restore`] can find it by.
    pub fn of(
        world: &World,
        camera: Entity,
        name_of: impl FnOnce(&World, Entity) -> Option<String>,
    ) -> Self {
        let mut snapshot = Self::default();
        let (Some(inspector), Some(state), Some(edits)) = (
            world.get_resource::<Inspector>(),
            world.get_resource::<ecs::PanelState>(),
            world.get_resource::<ecs::Edits>(),
        ) else {
            return snapshot;
        };
        state.panels.keep(inspector.stage, &mut snapshot);
        snapshot.look = state.pictures.camera_look.map(LookName);
        snapshot.space = inspector.space;
        snapshot.selection = inspector.selection.and_then(|selection| {
            Some(Selected {
                mesh: name_of(world, selection.entity)?,
                triangle: selection.triangle,
                corner: selection.corner,
            })
        });
        let size = (world.get(camera)).and_then(Camera::physical_viewport_size);
        snapshot.pixel = inspector.pixel.zip(size).map(|(pixel, size)| {
            let place = (pixel.as_vec2() + 0.5 - size.as_vec2() / 2.0) / size.y.max(1) as f32;
            place.to_array().map(Finite)
        });
        if let Some(settings) = edits.cameras.get(&camera) {
            (snapshot.convention, snapshot.window_y) = (settings.convention, settings.window_y);
        }
        snapshot.paused = world.resource::<Time<Virtual>>().is_paused();
        snapshot
    }

    /// Shows it again, of `camera`, which must have been through a frame to know its size.
    pub fn restore(
        &self,
        world: &mut World,
        camera: Entity,
        find: impl FnOnce(&mut World, &str) -> Option<Entity>,
    ) {
        if !world.contains_resource::<ecs::PanelState>() {
            return;
        }
        let selection = self.selection.as_ref().and_then(|selected| {
            Some(Selection {
                entity: find(world, &selected.mesh)?,
                triangle: selected.triangle,
                corner: selected.corner.min(2),
            })
        });
        let size = (world.get(camera)).and_then(Camera::physical_viewport_size);
        let pixel = self.pixel.zip(size).map(|([x, y], size)| {
            let place = size.as_vec2() / 2.0 + vec2(x.0, y.0) * size.y as f32;
            place.as_uvec2().min(size.saturating_sub(UVec2::ONE))
        });
        let mut inspector = world.resource_mut::<Inspector>();
        (inspector.stage, inspector.space) = (self.stage.stage(), self.space);
        (inspector.selection, inspector.pixel) = (selection, pixel);

        let mut state = world.resource_mut::<ecs::PanelState>();
        state.panels.restore(self);
        state.pictures.camera_look = self.look();
        let mut edits = world.resource_mut::<ecs::Edits>();
        let settings = edits.cameras.entry(camera).or_default();
        (settings.convention, settings.window_y) = (self.convention, self.window_y);
        ecs::hold_clock(world, self.paused);
    }

    /// Brings back the usual layout, since a snapshot's may leave panels out.
    pub fn show_all_panels(world: &mut World) {
        if let Some(mut state) = world.get_resource_mut::<ecs::PanelState>() {
            state.panels.reset_layout();
        }
    }

    /// What the Camera panel shows. `None` is the finished picture.
    pub fn look(&self) -> Option<Look> {
        self.look.map(|name| name.0)
    }

    /// The stage and the tab of its page, as a file has them: `Vertex(Lens)`.
    pub fn tab(&self) -> String {
        format!("{:?}", self.stage)
    }

    /// How far the outside view is turned from its usual standpoint, in degrees.
    pub fn outside_turn(&self) -> f32 {
        Vec2::from(self.outside.turn.map(|angle| angle.0)).length()
    }
}
