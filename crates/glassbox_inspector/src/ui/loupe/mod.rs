//! The Loupe panel: the picture close up, down to its samples.

mod canvas;
pub mod coverage;
mod keeping;
mod overlay;
#[cfg(test)]
mod tests;
mod view;

pub use keeping::KeptLoupe;

use super::{
    Inspected, history, playback, theme,
    widgets::{self, Alternative},
};
use bevy::math::{UVec2, Vec2};
use bevy_egui::egui::{Button, ComboBox, Label, Rect, RichText, Slider, Ui, UiBuilder, vec2};
use coverage::Tested;
use glassbox_probe::{Look, Shape};
use view::{Placement, View};

const BAR_HEIGHT: f32 = 22.0;
const WORDS_HEIGHT: f32 = 34.0;
const GAP: f32 = 4.0;

#[derive(Default)]
pub struct State {
    view: View,
    /// One of the stage's looks. While it is not, the loupe shows the finished picture.
    look: Option<Look>,
    hides_overlay: bool,
    /// The view was restored, and is not to follow the pixel that was restored with it.
    is_placed: bool,
    /// The selected pixel that the view has gone to or was already on, and the grid's size then.
    followed: Option<(UVec2, UVec2)>,
    /// Where on the grid the selected pixel was clicked, which chooses among its samples.
    clicked: Option<Vec2>,
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    if inspected.readings.inactive {
        return widgets::placeholder(ui, "This camera is not active, so it draws nothing.");
    }
    let room = ui.available_rect_before_wrap();
    let (bar, rest) = room.split_top_bottom_at_y(room.top() + BAR_HEIGHT);
    let (rest, scrubber) = rest.split_top_bottom_at_y(room.bottom() - BAR_HEIGHT);
    let (rest, words) = rest.split_top_bottom_at_y(scrubber.top() - GAP - WORDS_HEIGHT);
    let canvas = rest.shrink2(vec2(0.0, GAP));
    let grid = (inspected.settings.raster.get()).grid_size(inspected.readings.size);
    if canvas.size().min_elem() < 16.0 || grid.min_element() == 0 {
        return widgets::placeholder(ui, "There is no room for the loupe.");
    }

    let mut part = |rect: Rect, name| ui.new_child(UiBuilder::new().max_rect(rect).id_salt(name));
    let goal = state.view.goal(canvas, grid);
    part(bar, "bar").horizontal(|ui| controls(ui, inspected, state, goal));
    canvas::show(&mut part(canvas, "canvas"), inspected, state, grid);
    explain(&mut part(words, "words"), inspected, state);
    part(scrubber, "scrubber").horizontal(|ui| {
        playback::label_and_buttons(ui, inspected);
        playback::slider(ui, inspected);
    });
}

impl State {
    fn look(&self, inspected: &Inspected) -> Alternative<'static, Look> {
        let mut looks = inspected.inspector.stage.looks().iter();
        let chosen = looks.find(|(look, ..)| Some(*look) == self.look);
        chosen.copied().unwrap_or(inspected.finished())
    }

    /// Of the selected pixel's samples, the one that the words are about.
    fn chosen<'a>(&self, all: &[Tested<'a>]) -> Option<Tested<'a>> {
        let Some(clicked) = self.clicked else {
            return Tested::most_telling(all);
        };
        let distance = |it: &&Tested| it.position.distance(clicked);
        let nearest = all
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.copied()
    }
}

fn controls(ui: &mut Ui, inspected: &Inspected, state: &mut State, goal: Placement) {
    ui.spacing_mut().item_spacing.x = GAP;
    let (shown, name, meaning) = state.look(inspected);
    let looks = ComboBox::from_id_salt("look").selected_text(name);
    let looks = looks.width(104.0).truncate().show_ui(ui, |ui| {
        for (look, name, meaning) in inspected.looks() {
            let entry = ui.selectable_label(look == shown, name);
            if entry.on_hover_text(meaning).clicked() {
                state.look = Some(look);
            }
        }
    });
    looks.response.on_hover_text(meaning);

    let tooltip = "Draw the pixel grid, the true edges and the samples over the picture. A solid \
                   edge owns the samples exactly on it, and a dashed one does not.";
    let overlay = ui.add(Button::new("Edges").selected(!state.hides_overlay));
    state.hides_overlay ^= overlay.on_hover_text(tooltip).clicked();

    let (least, most) = goal.scales();
    let mut scale = goal.scale;
    widgets::note(ui, "Zoom");
    ui.spacing_mut().slider_width = (ui.available_width() - 48.0).max(20.0);
    let slider = Slider::new(&mut scale, least..=most).logarithmic(true);
    let slider = ui.add(slider.show_value(false).smart_aim(false));
    let tooltip = "From the whole picture to one pixel. Or scroll over the picture, and drag it.";
    if slider.on_hover_text(tooltip).changed() {
        let centre = canvas::selected_point(inspected, goal.grid);
        state.view.glide_to(Placement {
            centre: centre.unwrap_or(goal.centre),
            scale,
            ..goal
        });
    }
    let times = goal.scale * ui.pixels_per_point();
    let decimals = usize::from(times < 10.0);
    ui.monospace(format!("{times:.decimals$}×"));
}

/// The edge values of one sample, and what follows from them.
fn explain(ui: &mut Ui, inspected: &Inspected, state: &State) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let Some((history, fragment)) = history::focus(inspected) else {
        return widgets::note(ui, history::why_empty(inspected));
    };
    let name = history::words::triangle_name(inspected, fragment.id);
    let Some(tested) = state.chosen(&Tested::all(history, fragment)) else {
        return widgets::note(ui, format!("Clipping left nothing of {name} here."));
    };
    ui.horizontal(|ui| {
        if let Shape::Triangle { .. } = tested.shape {
            ui.label(overlay::edge_values(&tested, "  ")).on_hover_text(
                "Each edge's function at the sample, in square pixels: positive on the inner \
                 side, and zero on the edge.",
            );
        }
        ui.add(Label::new(RichText::new(name).color(theme::MUTED)).truncate());
    });
    ui.add(Label::new(tested.verdict(inspected)).truncate());
}
