//! Parses and validates a glTF file's JSON, once it is respelled as the strict parser wants it.

use gltf::{
    Semantic,
    json::{
        Index, Path, Root, Scene,
        validation::{Checked, Error, Validate},
    },
};
use serde_json::{Value, json};

/// Every index in the result is in range, and it has a scene.
pub(super) fn parse(mut json: Value) -> Result<Root, String> {
    // The parser would refuse some extensions that Bevy reads without its help.
    if let Some(json) = json.as_object_mut() {
        json.remove("extensionsRequired");
    }
    drop_channels_without_nodes(&mut json);
    respell_whole_numbers(&mut json);
    let mut root: Root =
        serde_json::from_value(with_empty_lists(json)).map_err(|error| error.to_string())?;
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let position = Checked::Valid(Semantic::Positions);
    for index in primitives.filter_map(|primitive| primitive.attributes.get(&position)) {
        // Validation would panic on this, and insist on bounds that are measured later anyway.
        let accessor = (root.accessors.get_mut(index.value()))
            .ok_or_else(|| format!("a POSITION's accessor, {index}, is out of range"))?;
        accessor.min = Some(json!([0, 0, 0]));
        accessor.max = accessor.min.clone();
    }

    let mut first = None;
    let mut report = |path: &dyn Fn() -> Path, error| _ = first.get_or_insert((path(), error));
    root.validate(&root, Path::new, &mut report);
    for channel in root.animations.iter().flat_map(|clip| &clip.channels) {
        let path = || Path::new().field("animations").field("target");
        channel.target.validate(&root, path, &mut report);
    }
    match first {
        Some((path, Error::IndexOutOfBounds)) => Err(format!("{path} is out of range")),
        Some((path, Error::Missing)) => Err(format!("{path} is missing")),
        Some((path, _)) => Err(format!("{path} has an impossible value")),
        None => Ok(with_a_scene(root)),
    }
}

/// Such a channel is an extension's, and the parser has no place for it.
fn drop_channels_without_nodes(json: &mut Value) {
    let animations = json.get_mut("animations").and_then(Value::as_array_mut);
    for animation in animations.into_iter().flatten() {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
}

/// The parser insists on these lists, though files leave out empty ones, and so does its own writer.
pub(super) fn with_empty_lists(mut json: Value) -> Value {
    for (owners, list) in [
        ("scenes", "nodes"),
        ("animations", "channels"),
        ("animations", "samplers"),
    ] {
        let owners = json.get_mut(owners).and_then(Value::as_array_mut);
        for owner in owners
            .into_iter()
            .flatten()
            .filter_map(Value::as_object_mut)
        {
            owner.entry(list).or_insert(json!([]));
        }
    }
    json
}

/// glTF lets an index or a count be written as `3.0`, which the parser refuses.
fn respell_whole_numbers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(respell_whole_numbers),
        Value::Object(fields) => (fields.iter_mut())
            .filter(|(key, _)| *key != "extras")
            .for_each(|(_, value)| respell_whole_numbers(value)),
        _ => {
            if let Some(whole) = json.as_f64().filter(|&it| f64::from(it as u32) == it) {
                *json = json!(whole as u32);
            }
        }
    }
}

/// A file with no scene shows all its nodes.
fn with_a_scene(mut root: Root) -> Root {
    if root.scenes.is_empty() {
        let mut is_root = vec![true; root.nodes.len()];
        for child in (root.nodes.iter()).flat_map(|node| node.children.iter().flatten()) {
            is_root[child.value()] = false;
        }
        let roots = (0..).zip(is_root).filter(|&(_, is_root)| is_root);
        root.scenes.push(Scene {
            nodes: roots.map(|(node, _)| Index::new(node)).collect(),
            name: None,
            extensions: None,
            extras: None,
        });
    }
    root
}
