//! A trace as a table, and as JSON.

use bevy_glassbox::spaces::{Convention, Space, Trace, WindowY};
use serde_json::{Map, Value};

use crate::report::{self, Row};

/// `None` for a space past a divide by zero.
fn coordinates(trace: &Trace, space: Space) -> Option<Vec<f32>> {
    let coordinates: Vec<f32> = match space {
        Space::Model => trace.model.to_array().into(),
        Space::World => trace.world.to_array().into(),
        Space::View => trace.view.to_array().into(),
        Space::Clip => trace.clip.to_array().into(),
        Space::Ndc => trace.divided?.ndc.to_array().into(),
        Space::Screen => trace.divided?.screen.to_array().into(),
        Space::Window => trace.divided?.window.to_array().into(),
    };
    // Adding zero turns -0 into 0.
    Some(coordinates.into_iter().map(|value| value + 0.0).collect())
}

pub fn json(trace: &Trace) -> Value {
    let mut object = Map::new();
    for space in Space::ALL {
        let values = coordinates(trace, space).map(report::numbers);
        object.insert(space.name().to_lowercase(), values.into());
    }
    object.insert("inside".into(), trace.inside.into());
    object.into()
}

pub fn table(trace: &Trace, convention: Convention) -> String {
    let mut rows = vec![Row::heading("Space", ["x", "y", "z", "w"], "")];
    rows.extend(Space::ALL.map(|space| match coordinates(trace, space) {
        Some(values) => Row::decimals(space.name(), &values, &note(space, convention)),
        None => Row::decimals(space.name(), &[], "undefined, because w is 0"),
    }));
    format!("{}\n{}\n", report::table(&rows), verdict(trace, convention))
}

fn note(space: Space, convention: Convention) -> String {
    let (near, far) = convention.depth_range();
    match (space, convention.window_y()) {
        (Space::Model, _) => "as given".into(),
        (Space::World, _) => "after the model matrix".into(),
        (Space::View, _) => "from the eye, which looks down -z".into(),
        (Space::Clip, _) => format!("after the projection, as {} writes it", convention.name()),
        (Space::Ndc, _) => format!("divided by w; z is {near} at near and {far} at far"),
        (Space::Screen, _) => "0 to 1, from the top left".into(),
        (Space::Window, WindowY::Down) => "pixels from the top left, and depth".into(),
        (Space::Window, WindowY::Up) => "pixels from the bottom left, and depth".into(),
    }
}

fn verdict(trace: &Trace, convention: Convention) -> String {
    if trace.inside {
        return "Inside the clip volume.".into();
    }
    let clip = trace.clip;
    if clip.w < 0.0 {
        return "Outside the clip volume: behind the eye.".into();
    }
    let (near, far) = convention.depth_range();
    let outwards = far - near;
    let planes: Vec<_> = [
        (clip.x < -clip.w, "left"),
        (clip.x > clip.w, "right"),
        (clip.y < -clip.w, "bottom"),
        (clip.y > clip.w, "top"),
        ((clip.z - near * clip.w) * outwards < 0.0, "near"),
        ((clip.z - far * clip.w) * outwards > 0.0, "far"),
    ]
    .into_iter()
    .filter_map(|(is_past, plane)| is_past.then_some(plane))
    .collect();
    let planes = planes.join(" plane and the ");
    format!("Outside the clip volume: clipped by the {planes} plane.")
}
