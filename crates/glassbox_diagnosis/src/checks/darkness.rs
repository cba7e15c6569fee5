//! Why no light reaches a mesh, and what the fix would give.

use super::{
    Case,
    lights::{Bulb, Light, Source},
    visibility::layer_list,
};
use crate::{
    Cause, Finding,
    words::{count, number},
};
use bevy::{camera::primitives::Sphere, prelude::*};
use std::cmp::Ordering;

/// What is wrong with the lights, and a way to mend it that can be tried.
struct Fault {
    detail: String,
    /// How a sentence about `mended` starts.
    condition: String,
    mended: Source,
    fix: &'static str,
}

/// `None` if a light reaches `mesh`.
pub(super) fn explain(case: &Case, mesh: &Sphere) -> Option<Finding> {
    let lights = &case.view.lights;
    let least_lux = lights.least_lux();
    if (lights.seen.iter()).any(|it| it.source.lux(mesh) >= least_lux) {
        return None;
    }
    let merit = |it: &Light| (it.source.lux(mesh), -it.source.distance(mesh));
    let best = (lights.seen.iter())
        .max_by(|a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(Ordering::Equal));
    let Fault {
        detail,
        condition,
        mended,
        fix,
    } = match (best, &lights.elsewhere) {
        (Some(light), _) => falls_short(case, light, mesh),
        (None, Some(light)) => on_other_layers(case, light),
        (None, None) => no_lights(),
    };

    let ambient = if lights.ambient > 0.0 {
        "so only the dim ambient light shows it"
    } else {
        "and there is no ambient light"
    };
    let lux = mended.lux(mesh);
    let outcome = match (lux >= least_lux, case.verdict.pixels) {
        (true, 0) => "enough to see it by".into(),
        (true, pixels) => format!("enough to light its {}", count(pixels, "pixel")),
        (false, _) => format!("still under the {} that it needs", number(least_lux)),
    };
    let detail = format!(
        "{detail}, {ambient}. {condition} it would get up to {} lux, {outcome}.",
        number(lux)
    );
    Some(Finding::problem(Cause::NoLight, detail, fix))
}

fn no_lights() -> Fault {
    Fault {
        detail: "the scene has no light".into(),
        condition: "From a default `DirectionalLight`".into(),
        mended: Source::Sun {
            lux: DirectionalLight::default().illuminance,
        },
        fix: "Spawn a `DirectionalLight` or a `PointLight`.",
    }
}

fn on_other_layers(case: &Case, light: &Light) -> Fault {
    Fault {
        detail: format!(
            "the light {} is on {}, and the camera sees {}",
            case.name(light.entity),
            layer_list(&light.layers),
            layer_list(&case.view.layers)
        ),
        condition: "With that light".into(),
        mended: light.source,
        fix: "Give the light the camera's `RenderLayers`.",
    }
}

fn falls_short(case: &Case, light: &Light, mesh: &Sphere) -> Fault {
    let (name, source) = (case.name(light.entity), light.source);
    let distance = source.distance(mesh);
    match source {
        Source::Bulb(bulb) if distance >= bulb.range => Fault {
            detail: format!(
                "the nearest light, {name}, is {} away and its range is {}",
                number(distance),
                number(bulb.range)
            ),
            condition: "Within range".into(),
            mended: Source::Bulb(Bulb {
                range: f32::INFINITY,
                ..bulb
            }),
            fix: "Raise the light's `range`, or move it nearer.",
        },
        Source::Bulb(bulb) if !bulb.is_aimed_at(mesh) => Fault {
            detail: format!("the spot light {name} points elsewhere"),
            condition: "Within the cone".into(),
            mended: Source::Bulb(Bulb { cone: None, ..bulb }),
            fix: "Aim the light with `Transform::looking_at`, or widen its `outer_angle`.",
        },
        _ => {
            let lights = &case.view.lights;
            // Ten times the least is a clear mid grey.
            let strength = 10.0 * lights.least_lux() / source.with_strength(1.0).lux(mesh);
            let units = match source {
                Source::Sun { .. } => "lux",
                Source::Bulb(_) => "lumens",
            };
            Fault {
                detail: format!(
                    "the light {name} gives it {} lux at most, and at EV100 {} anything under {} \
                     is black",
                    number(source.lux(mesh)),
                    number(lights.exposure.ev100),
                    number(lights.least_lux()),
                ),
                condition: format!("From a white light of {} {units} there", number(strength)),
                mended: source.with_strength(strength),
                fix: "Raise the light's `intensity` or `illuminance` (a point light's default is \
                      1,000,000), or lower `Exposure::ev100`.",
            }
        }
    }
}
