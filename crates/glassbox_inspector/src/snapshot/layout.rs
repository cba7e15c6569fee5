//! Where the panels are, as a file has it.

use super::is_default;
use crate::ui::Tab;
use bevy_egui::egui::{Rect, pos2, vec2};
use egui_dock::{DockState, Node, NodeIndex, Surface, SurfaceIndex, Tree};
use glassbox_settings::storage::{Finite, within};
use serde::{Deserialize, Deserializer, Serialize};

/// Between a floating window's edge and its panels.
const WINDOW_MARGIN: f32 = 7.0;

/// It has no panel twice, and may leave some out.
#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(try_from = "Places", into = "Places")]
pub struct Layout(Places);

#[derive(Serialize, Deserialize, Debug, Default, Clone, PartialEq)]
#[serde(rename = "Layout", default, deny_unknown_fields)]
struct Places {
    docked: Option<Part>,
    #[serde(skip_serializing_if = "is_default")]
    floating: Vec<Floating>,
}

#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
struct Floating {
    /// Of its top left corner, in points.
    at: [Finite; 2],
    size: [Finite; 2],
    holds: Part,
}

#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
enum Part {
    Panel(Tab),
    Tabs {
        all: Vec<Tab>,
        front: Tab,
    },
    /// The left part's share of the width, then the left part and the right one.
    Beside(
        #[serde(deserialize_with = "share")] f32,
        Box<Part>,
        Box<Part>,
    ),
    /// Likewise, of the height.
    Above(
        #[serde(deserialize_with = "share")] f32,
        Box<Part>,
        Box<Part>,
    ),
}

fn share<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, 0.0..=1.0)
}

impl From<Layout> for Places {
    fn from(layout: Layout) -> Self {
        layout.0
    }
}

impl TryFrom<Places> for Layout {
    type Error = String;

    fn try_from(places: Places) -> Result<Self, String> {
        let mut seen = Vec::new();
        let floating = places.floating.iter().map(|window| &window.holds);
        (places.docked.iter().chain(floating)).try_for_each(|part| part.check(&mut seen))?;
        match seen[..] {
            [] => Err("the layout has no panel".into()),
            _ => Ok(Self(places)),
        }
    }
}

impl Layout {
    pub fn of(dock: &DockState<Tab>) -> Self {
        let trees = dock.iter_surfaces().skip(1);
        let floating = (trees.filter_map(|surface| surface.node_tree())).filter_map(|tree| {
            let rect = tree.root_node()?.rect().filter(Rect::is_finite)?;
            Some(Floating {
                at: [rect.left(), rect.top()].map(|edge| Finite(edge - WINDOW_MARGIN)),
                size: [rect.width(), rect.height()].map(Finite),
                holds: Part::of(tree, NodeIndex::root())?,
            })
        });
        Self(Places {
            docked: Part::of(dock.main_surface(), NodeIndex::root()),
            floating: floating.collect(),
        })
    }

    pub fn dock(&self) -> DockState<Tab> {
        let mut dock = DockState::new(Vec::new());
        if let Some(part) = &self.0.docked {
            *dock.main_surface_mut() = part.tree();
        }
        for window in &self.0.floating {
            let surface = dock.add_window(Vec::new());
            dock[surface] = window.holds.tree();
        }
        dock
    }

    /// Puts the floating windows of [`Self::dock`] in their places, for one frame.
    pub fn place_windows(&self, dock: &mut DockState<Tab>) {
        for (surface, Floating { at, size, .. }) in (1..).map(SurfaceIndex).zip(&self.0.floating) {
            if let Some(Surface::Window(_, window)) = dock.get_surface_mut(surface) {
                let size = vec2(size[0].0, size[1].0).clamp([60.0; 2].into(), [8192.0; 2].into());
                window.set_position(pos2(at[0].0, at[1].0)).set_size(size);
            }
        }
    }
}

impl Part {
    fn check(&self, seen: &mut Vec<Tab>) -> Result<(), String> {
        let panels = match self {
            Self::Panel(panel) => std::slice::from_ref(panel),
            Self::Tabs { all, front } if all.contains(front) => all,
            Self::Tabs { front, .. } => return Err(format!("{front:?} is not among its tabs")),
            Self::Beside(_, first, second) | Self::Above(_, first, second) => {
                return first.check(seen).and_then(|()| second.check(seen));
            }
        };
        for panel in panels {
            if seen.contains(panel) {
                return Err(format!("the layout has {panel:?} twice"));
            }
            seen.push(*panel);
        }
        Ok(())
    }

    fn of(tree: &Tree<Tab>, at: NodeIndex) -> Option<Self> {
        let child = |at| Self::of(tree, at).map(Box::new);
        let halves = || child(at.left()).zip(child(at.right()));
        match tree.iter().nth(at.0)? {
            Node::Empty => None,
            Node::Leaf(leaf) => Some(match leaf.tabs[..] {
                [panel] => Self::Panel(panel),
                _ => Self::Tabs {
                    all: leaf.tabs.clone(),
                    front: *leaf.tabs.get(leaf.active.0).or(leaf.tabs.first())?,
                },
            }),
            Node::Horizontal(split) => halves().map(|(a, b)| Self::Beside(split.fraction, a, b)),
            Node::Vertical(split) => halves().map(|(a, b)| Self::Above(split.fraction, a, b)),
        }
    }

    fn tree(&self) -> Tree<Tab> {
        let mut tree = Tree::new(vec![Tab::Camera]);
        self.replace(&mut tree, NodeIndex::root());
        tree
    }

    /// Takes the place of the leaf `at`.
    fn replace(&self, tree: &mut Tree<Tab>, at: NodeIndex) {
        let stand_in = vec![Tab::Camera];
        let ([first_at, second_at], first, second) = match self {
            Self::Panel(panel) => return tree[at] = Node::leaf(*panel),
            Self::Tabs { all, front } => {
                tree[at] = Node::leaf_with(all.clone());
                let place = all.iter().position(|tab| tab == front);
                _ = tree.set_active_tab(at, place.unwrap_or(0));
                return;
            }
            Self::Beside(share, a, b) => (tree.split_right(at, *share, stand_in), a, b),
            Self::Above(share, a, b) => (tree.split_below(at, *share, stand_in), a, b),
        };
        first.replace(tree, first_at);
        second.replace(tree, second_at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glassbox_settings::storage::parse;

    #[test]
    fn a_layout_is_the_same_after_the_dock_has_held_it() {
        let ron = "(docked: Above(0.7, Beside(0.25, Panel(Entities), \
            Tabs(all: [Loupe, Camera], front: Camera)), Beside(0.5, Panel(Journey), Panel(Stage))))";
        let layout: Layout = parse(ron, 1).unwrap();
        assert_eq!(Layout::of(&layout.dock()), layout);
    }

    #[test]
    fn an_impossible_layout_is_refused() {
        for (ron, cause) in [
            ("()", "no panel"),
            ("(docked: Tabs(all: [], front: Loupe))", "not among"),
            ("(docked: Above(0.5, Panel(Loupe), Panel(Loupe)))", "twice"),
            ("(docked: Above(NaN, Panel(Loupe), Panel(Stage)))", "0 to 1"),
        ] {
            let message = parse::<Layout>(ron, 1).unwrap_err().message;
            assert!(message.contains(cause), "{ron}: {message}");
        }
    }
}
