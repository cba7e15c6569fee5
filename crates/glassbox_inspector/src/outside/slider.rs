//! The slider that runs through the seven spaces.

use super::progress::Progress;
use crate::ui::theme;
use bevy_egui::egui::{Align2, FontId, Pos2, Rangef, Rect, Sense, Stroke, Ui, pos2, remap_clamp};
use glassbox_spaces::Space;

pub const HEIGHT: f32 = 40.0;

const STOPS_PER_SECOND: f32 = 0.9;
/// A drag that comes this close to a stop is taken to mean it.
const SNAP: f32 = 0.06;

#[derive(Default)]
pub struct Slider {
    /// `None` until it is first shown, when it starts at the app's space.
    motion: Option<Motion>,
}

struct Motion {
    now: Progress,
    /// The stop of `space`, unless a drag left the knob short of it.
    goal: Progress,
    space: Space,
}

impl Motion {
    fn resting_at(now: Progress) -> Self {
        Self {
            now,
            goal: now,
            space: now.nearest(),
        }
    }

    fn head_for(&mut self, space: Space) {
        (self.space, self.goal) = (space, space.into());
    }

    fn advance(&mut self, seconds: f32) {
        let left = self.goal.0 - self.now.0;
        // A long way is covered faster, but still through every space on it.
        let step = seconds * STOPS_PER_SECOND * left.abs().max(1.0).sqrt();
        self.now = if left.abs() <= step {
            self.goal
        } else {
            Progress(self.now.0 + step.copysign(left))
        };
    }
}

impl Slider {
    pub fn resting_at(progress: Progress) -> Self {
        let motion = Some(Motion::resting_at(progress));
        Self { motion }
    }

    /// Where a drag has left it, short of a stop.
    pub fn between(&self) -> Option<Progress> {
        let motion = self.motion.as_ref()?;
        (motion.goal != motion.space.into()).then_some(motion.goal)
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, space: &mut Space) -> Progress {
        let motion = self
            .motion
            .get_or_insert_with(|| Motion::resting_at((*space).into()));
        if motion.space != *space {
            motion.head_for(*space);
        }

        let track = Track::new(rect);
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        if let Some(pointed) = response
            .interact_pointer_pos()
            .map(|at| track.progress_at(at))
        {
            if response.clicked() {
                motion.head_for(pointed.nearest());
            } else if response.dragged() {
                *motion = Motion::resting_at(pointed);
            }
        }
        *space = motion.space;
        if motion.now != motion.goal {
            motion.advance(ui.input(|input| input.stable_dt).min(0.5));
            ui.ctx().request_repaint();
        }

        let hovered = response
            .hover_pos()
            .map(|at| track.progress_at(at).nearest());
        track.paint(ui, motion.now, hovered);
        if let Some(space) = hovered {
            let step = describe(space);
            response.on_hover_text_at_pointer(format!("{step} Click to go there, or drag."));
        }
        motion.now
    }
}

/// The step that leads to a stop.
fn describe(space: Space) -> &'static str {
    match space {
        Space::Model => "The selected mesh, as it is stored.",
        Space::World => "Each mesh, placed by its model matrix.",
        Space::View => "The world, moved by the view matrix.",
        Space::Clip => "After the projection matrix, before the divide.",
        Space::Ndc => "Normalized device coordinates: after the divide by w.",
        Space::Screen => "Flat, and measured from 0 to 1.",
        Space::Window => "In pixels, by the viewport matrix.",
    }
}

struct Track {
    x: Rangef,
    y: f32,
}

impl Track {
    fn new(rect: Rect) -> Self {
        let half_label = rect.width().max(1.0) / (2 * Space::ALL.len()) as f32;
        let left = rect.left() + half_label;
        Self {
            x: Rangef::new(left, left + 2.0 * half_label * Progress::END),
            y: rect.top() + 13.0,
        }
    }

    fn place(&self, progress: Progress) -> Pos2 {
        pos2(remap_clamp(progress.0, 0.0..=Progress::END, self.x), self.y)
    }

    fn progress_at(&self, pointer: Pos2) -> Progress {
        let exact = remap_clamp(pointer.x, self.x, 0.0..=Progress::END);
        let stop = exact.round();
        Progress(if (exact - stop).abs() < SNAP {
            stop
        } else {
            exact
        })
    }

    fn paint(&self, ui: &Ui, now: Progress, hovered: Option<Space>) {
        let (painter, knob) = (ui.painter(), self.place(now));
        painter.hline(self.x, self.y, Stroke::new(3.0, theme::LINE));
        painter.hline(self.x.min..=knob.x, self.y, Stroke::new(3.0, theme::ACCENT));
        let font = FontId::proportional((self.x.span() / 23.0).clamp(9.0, 13.0).floor());
        for space in Space::ALL {
            let stop = self.place(space.into());
            let passed = now >= space.into();
            painter.circle_filled(stop, 4.0, if passed { theme::ACCENT } else { theme::MUTED });
            let lit = space == now.nearest() || Some(space) == hovered;
            let color = if lit { theme::STRONG } else { theme::MUTED };
            painter.text(
                pos2(stop.x, stop.y + 9.0),
                Align2::CENTER_TOP,
                space.name(),
                font.clone(),
                color,
            );
        }
        painter.circle(knob, 7.0, theme::STRONG, Stroke::new(2.0, theme::ACCENT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_egui::egui::{Context, Event, Modifiers, PointerButton, RawInput};

    const RECT: Rect = Rect::from_min_max(Pos2::ZERO, pos2(350.0, HEIGHT));

    #[derive(Default)]
    struct Rig {
        ctx: Context,
        slider: Slider,
        space: Space,
    }

    impl Rig {
        fn frame(&mut self, events: Vec<Event>) -> Progress {
            let mut shown = Progress(f32::NAN);
            let input = RawInput {
                events,
                ..RawInput::default()
            };
            let mut output = self.ctx.run_ui(input, |ui| {
                shown = self.slider.show(ui, RECT, &mut self.space)
            });
            output.textures_delta.clear();
            shown
        }

        fn settle(&mut self) -> Progress {
            for _ in 0..400 {
                self.frame(Vec::new());
            }
            self.frame(Vec::new())
        }

        fn press_and_release(&mut self, from: f32, to: f32) {
            let [from, to] = [from, to].map(|at| Track::new(RECT).place(Progress(at)));
            let button = |pos, pressed| Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            let (arrive, leave) = (Event::PointerMoved(from), Event::PointerMoved(to));
            for event in [arrive, button(from, true), leave, button(to, false)] {
                self.frame(vec![event]);
            }
        }
    }

    #[test]
    fn a_new_space_is_reached_gradually() {
        let mut rig = Rig::default();
        assert_eq!(rig.frame(Vec::new()), Space::World.into());
        rig.space = Space::Ndc;
        assert!((1.001..1.1).contains(&rig.frame(Vec::new()).0));
        assert_eq!(rig.settle(), Space::Ndc.into());
    }

    #[test]
    fn a_drag_rests_between_stops_until_one_is_clicked() {
        let mut rig = Rig::default();
        rig.press_and_release(1.0, 3.4);
        assert!((rig.settle().0 - 3.4).abs() < 1e-3);
        assert_eq!(rig.space, Space::Clip);

        rig.press_and_release(3.2, 3.2);
        assert_eq!(rig.settle(), Space::Clip.into());
    }
}
