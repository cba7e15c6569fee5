//! A pixel's history as JSON.

use bevy::prelude::*;
use bevy_glassbox::probe::{Fragment, Terms};
use serde_json::{Value, json};

use super::{Pixel, fate_name};
use crate::report::{number, numbers};

impl Pixel<'_> {
    pub(super) fn json(&self) -> Value {
        let history = &self.history;
        let list = |fragments: &[Fragment]| -> Value {
            fragments
                .iter()
                .map(|fragment| self.fragment(fragment))
                .collect()
        };
        json!({
            "pixel": history.pixel.to_array(),
            "samples": Value::from_iter(history.samples.iter().map(|at| numbers(at.to_array()))),
            "fragments": list(&history.fragments),
            "omitted": history.omitted,
            "ties_lost": list(&history.ties_lost),
            "shaded": numbers(history.shaded.to_f32_array()),
            "presented": numbers(history.presented.to_f32_array()),
        })
    }

    fn fragment(&self, fragment: &Fragment) -> Value {
        let samples = fragment.samples.iter().map(|sample| {
            json!({
                "covered": sample.covered,
                "won": sample.won,
                "edges": numbers(sample.edges.to_array()),
            })
        });
        json!({
            "entity": self.studio.number(fragment.id.entity),
            "name": self.name(fragment.id),
            "triangle": fragment.id.triangle,
            "fate": fate_name(fragment.fate),
            "reason": self.reason(fragment),
            "front": fragment.is_front,
            "distance": number(fragment.distance),
            "depth": number(fragment.stored_depth),
            "barycentric": numbers(fragment.barycentric.to_array()),
            "position": numbers(fragment.position.to_array()),
            "normal": numbers(fragment.normal.to_array()),
            "uv": numbers(fragment.uv.to_array()),
            "samples": Value::from_iter(samples),
            "terms": fragment.terms.map(terms),
        })
    }
}

fn terms(terms: Terms) -> Value {
    json!({
        "base": numbers(terms.base.to_array()),
        "ambient": numbers(terms.ambient.to_array()),
        "diffuse": numbers(terms.diffuse.to_array()),
        "specular": numbers(terms.specular.to_array()),
        "emissive": numbers(terms.emissive.to_array()),
        "haze": number(terms.haze),
        "color": numbers(terms.color.to_array()),
    })
}
