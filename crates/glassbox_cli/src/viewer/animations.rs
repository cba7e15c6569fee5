//! Plays the animations of the scene's files.

use bevy::{animation::AnimationTargetId, prelude::*};

use super::hierarchy::family;

#[derive(Resource, Default)]
pub struct Animations {
    pub clips: Vec<Clip>,
    /// Of all that is animated. A clip leaves whatever it does not move where it finds it.
    rest: Vec<RestPose>,
}

struct RestPose {
    node: Entity,
    transform: Transform,
    weights: Option<MorphWeights>,
}

pub struct Clip {
    pub name: String,
    pub is_playing: bool,
    node: AnimationNodeIndex,
    /// One for each tree of nodes that its file animates.
    players: Vec<Entity>,
}

impl Animations {
    /// In the file's order, each with a name.
    pub fn clips_of(gltf: &Gltf) -> Vec<(String, Handle<AnimationClip>)> {
        let name = |number, clip| {
            let mut named = gltf.named_animations.iter();
            match named.find(|(_, other)| *other == clip) {
                Some((name, _)) if !name.is_empty() => name.to_string(),
                _ => format!("Animation {number}"),
            }
        };
        (gltf.animations.iter().enumerate())
            .map(|(number, clip)| (name(number, clip), clip.clone()))
            .collect()
    }

    /// Takes in the `clips` of the model under `root`, and starts the first.
    pub fn add(
        &mut self,
        world: &mut World,
        root: Entity,
        clips: Vec<(String, Handle<AnimationClip>)>,
    ) {
        let mut players = Vec::new();
        for entity in family(world, root) {
            let node = world.entity(entity);
            players.extend(node.contains::<AnimationPlayer>().then_some(entity));
            if let Some(&transform) = node.get().filter(|_| node.contains::<AnimationTargetId>()) {
                self.rest.push(RestPose {
                    node: entity,
                    transform,
                    weights: node.get().cloned(),
                });
            }
        }

        let (names, clips): (Vec<_>, Vec<_>) = clips.into_iter().unzip();
        let (graph, nodes) = AnimationGraph::from_clips(clips);
        let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
        for &player in &players {
            (world.entity_mut(player)).insert(AnimationGraphHandle(graph.clone()));
        }
        for (number, (name, node)) in names.into_iter().zip(nodes).enumerate() {
            let mut clip = Clip {
                name,
                is_playing: false,
                node,
                players: players.clone(),
            };
            clip.set_playing(world, number == 0);
            self.clips.push(clip);
        }
    }
}

impl Clip {
    fn set_playing(&mut self, world: &mut World, is_playing: bool) {
        self.is_playing = is_playing;
        for &player in &self.players {
            match world.get_mut::<AnimationPlayer>(player) {
                Some(mut player) if is_playing => _ = player.start(self.node).repeat(),
                Some(mut player) => _ = player.stop(self.node),
                None => {}
            }
        }
    }
}

/// Goes back to the rest pose, and starts the clips whose numbers are `chosen`.
pub fn play(world: &mut World, chosen: impl Fn(usize) -> bool) {
    world.resource_scope(|world, mut animations: Mut<Animations>| {
        for pose in &animations.rest {
            let mut node = world.entity_mut(pose.node);
            node.insert(pose.transform);
            if let Some(weights) = &pose.weights {
                node.insert(weights.clone());
            }
        }
        for (number, clip) in animations.clips.iter_mut().enumerate() {
            clip.set_playing(world, chosen(number));
        }
    });
}
