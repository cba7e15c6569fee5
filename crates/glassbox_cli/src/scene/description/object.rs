//! One thing in a scene: a shape, a model or a light.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use bevy_glassbox::prelude::{ParametricSurface, Step, TransformSteps};
use serde::{Deserialize, Serialize};

use super::values::{Hex, Joining, ModelStep, checked_while_parsed};

/// A new thing, or an edit to one. What is left out stays as it is.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Object {
    /// A new thing may go without, and is then named for its kind.
    pub name: String,
    /// With none, the rest is an edit to what already has that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Vec3>,
    /// Degrees about x, y and z: pitch, yaw and roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Vec3>,
    /// Applied before the three above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<ModelStep>>,
    /// Of a surface, along u and v.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<UVec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topology: Option<Joining>,
    /// In pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point_radius: Option<f32>,
    /// In pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_width: Option<f32>,
    /// Of a mesh or a light, or of a model's meshes that have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Hex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roughness: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metallic: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlit: Option<bool>,
    /// What a label says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Lux for a sun, and lumens for other lights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intensity: Option<f32>,
    /// Of a lamp or a spot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<f32>,
    /// Degrees from a spot's axis to where it starts to fade, and to where it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angles: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadows: Option<bool>,
    /// How far from the camera a sun's shadows reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow_distance: Option<f32>,
    /// False hides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deleted: Option<bool>,
    /// Where these vertices are in the mesh's own space, by their numbers.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub vertices: BTreeMap<u32, Vec3>,
}

checked_while_parsed!(Object);

/// What can be added. Each shape fits in a unit cube about the origin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Cube,
    Sphere,
    Torus,
    Cylinder,
    Cone,
    Plane,
    Triangle,
    /// To be joined in some topology.
    Points(Vec<Vec3>),
    Model(PathBuf),
    Sun,
    Lamp,
    Spot,
}

impl Kind {
    pub fn name(&self) -> String {
        match self {
            Self::Points(_) => "Points".into(),
            Self::Model(path) => path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            other => format!("{other:?}"),
        }
    }
}

/// Clears each property of `$object` for which `$is_dropped` holds of it and that of `$other`.
macro_rules! drop_properties {
    ($object:ident, $other:ident, $is_dropped:expr) => {
        drop_properties!(
            $object, $other, $is_dropped;
            position, rotation, scale, steps, cells, topology, point_radius, line_width, color,
            roughness, metallic, unlit, text, intensity, range, angles, shadows, shadow_distance, on,
            deleted
        )
    };
    ($object:ident, $other:ident, $is_dropped:expr; $($property:ident),*) => {
        $(if $is_dropped(&$object.$property, &$other.$property) {
            $object.$property = None;
        })*
    };
}

impl Object {
    /// Keeps the properties in which it differs from `other`.
    pub fn unlike(mut self, other: &Self) -> Self {
        drop_properties!(self, other, PartialEq::eq);
        self
    }

    /// Keeps the properties that `other` has too.
    pub fn limited_to(mut self, other: &Self) -> Self {
        drop_properties!(self, other, |_, theirs| Option::is_none(theirs));
        self
    }

    /// The edit that deletes a thing.
    pub fn deletion() -> Self {
        Self {
            deleted: Some(true),
            ..default()
        }
    }

    pub fn transform_steps(&self) -> Option<TransformSteps> {
        let steps = self.steps.as_ref()?.iter().map(|&step| step.into());
        Some(TransformSteps(steps.collect()))
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            self.add.is_some() || !self.name.is_empty(),
            "an object needs `add`, or the `name` of what it changes"
        );
        let name = || self.add.as_ref().map(Kind::name).unwrap_or_default();
        (self.check_values()).with_context(|| match self.name.is_empty() {
            true => name(),
            false => self.name.clone(),
        })
    }

    fn check_values(&self) -> Result<()> {
        let points = match &self.add {
            Some(Kind::Points(points)) => &points[..],
            _ => &[],
        };
        let places = self.position.iter().chain(&self.rotation);
        let mut vectors = places.chain(points).chain(self.vertices.values());
        ensure!(
            vectors.all(|it| it.is_finite()),
            "its coordinates must be finite"
        );
        if let Some(scale) = self.scale {
            Step::Scale(scale).matrix().context("scale")?;
        }
        if let Some(steps) = self.transform_steps() {
            steps.matrix().context("steps")?;
        }

        let cells = self.cells.unwrap_or(UVec2::ONE).as_vec2();
        let (most_cells, angles) = (ParametricSurface::MAX_CELLS as f32, self.angles);
        for (name, value, range) in [
            ("cells", Some(cells.x), 1.0..=most_cells),
            ("cells", Some(cells.y), 1.0..=most_cells),
            ("point_radius", self.point_radius, 0.0..=1e4),
            ("line_width", self.line_width, 0.0..=1e4),
            ("roughness", self.roughness, 0.0..=1.0),
            ("metallic", self.metallic, 0.0..=1.0),
            ("intensity", self.intensity, 0.0..=1e20),
            ("range", self.range, 0.0..=1e20),
            ("angles", angles.map(|it| it.x), 0.0..=90.0),
            ("angles", angles.map(|it| it.y), 0.0..=90.0),
            ("shadow_distance", self.shadow_distance, 1e-6..=1e20),
        ] {
            let (least, most) = (range.start(), range.end());
            let is_within = value.is_none_or(|value| range.contains(&value));
            ensure!(is_within, "{name} must be from {least:?} to {most:?}");
        }
        Ok(())
    }
}
