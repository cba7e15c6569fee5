//! What each table measures.

use crate::{
    Case, Lighting, Samples,
    agreement::{SAME, agreement},
    contender::{Contender, Renderer},
};
use anyhow::Result;

pub const FRAMES: &[&str] = &[
    "Bevy, ms",
    "Its set-up",
    "Glassbox, ms",
    "Ratio",
    "Same pixels",
    "Forward, MiB",
    "Glassbox, MiB",
];

pub fn frames(case: Case) -> Result<Vec<String>> {
    let mut renderers = vec![Renderer::Glassbox, Renderer::Forward];
    if !case.options.forward_only {
        renderers.push(Renderer::OcclusionCulled);
        // Bevy's deferred renderer has one sample, and the Lambert material has no deferred shader.
        let can_defer = (case.samples, case.options.shading) == (Samples::One, Lighting::Pbr);
        renderers.extend(can_defer.then_some(Renderer::Deferred));
    }
    let (mut contenders, times) = race(case, &renderers, Contender::time_frame)?;
    let fastest = (1..times.len())
        .min_by(|&a, &b| times[a].total_cmp(&times[b]))
        .unwrap_or(1);
    let same = agreement(&contenders[0].picture()?, &contenders[1].picture()?);
    Ok(vec![
        format!("{:.0}", times[fastest]),
        format!("{:?}", renderers[fastest]),
        format!("{:.0}", times[0]),
        // A ratio counts only for the same picture.
        if same >= SAME {
            format!("{:.2}", times[fastest] / times[0])
        } else {
            "void".into()
        },
        format!("{:.2}%", 100.0 * same),
        memory(&contenders[1]),
        memory(&contenders[0]),
    ])
}

fn memory(contender: &Contender) -> String {
    contender
        .mebibytes()
        .map_or("?".into(), |size| size.to_string())
}

pub const FIRST_FRAME: &[&str] = &["Bevy, ms", "Glassbox, ms", "Ratio"];

pub fn first_frame(case: Case) -> Result<Vec<String>> {
    let (_, times) = race(
        case,
        &[Renderer::Forward, Renderer::Glassbox],
        Contender::time_new_meshes,
    )?;
    Ok(vec![
        format!("{:.0}", times[0]),
        format!("{:.0}", times[1]),
        format!("{:.2}", times[0] / times[1]),
    ])
}

pub const OVERHEADS: &[&str] = &[
    "Bevy, ms",
    "With the plugins, ms",
    "Glassbox, ms",
    "Inspector closed, ms",
    "Inspector open, ms",
    "Open over closed",
];

pub fn overheads(case: Case) -> Result<Vec<String>> {
    let renderers = [
        Renderer::Forward,
        Renderer::ForwardBesidePlugins,
        Renderer::Glassbox,
        Renderer::InspectorClosed,
        Renderer::InspectorOpen,
    ];
    let (_, times) = race(case, &renderers, Contender::time_frame)?;
    let ratio = format!("{:.2}", times[4] / times[3]);
    Ok(times
        .iter()
        .map(|time| format!("{time:.0}"))
        .chain([ratio])
        .collect())
}

/// The median time of each renderer, in milliseconds.
fn race(
    case: Case,
    renderers: &[Renderer],
    time: fn(&mut Contender, f32) -> Result<std::time::Duration>,
) -> Result<(Vec<Contender>, Vec<f64>)> {
    let mut contenders: Vec<_> = (renderers.iter())
        .map(|&renderer| Contender::new(renderer, case))
        .collect::<Result<_>>()?;
    let mut times = vec![Vec::new(); contenders.len()];
    for frame in 1..=case.options.frames {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            times.push(time(contender, frame as f32 / case.options.frames as f32)?);
        }
    }
    let medians = times.into_iter().map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1000.0
    });
    Ok((contenders, medians.collect()))
}
