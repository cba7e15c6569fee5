//! Which part of the raster grid the loupe shows, and how it glides to another.

use bevy::math::{self, URect, UVec2, Vec2};
use bevy_egui::egui::{Pos2, Rect, vec2};
use glassbox_probe::Neighborhood;

/// How many pixels fit across the canvas's shorter side when the loupe opens on one.
const CLOSE_UP: f32 = 7.0;
/// The same, at the greatest zoom.
const CLOSEST: f32 = 1.2;
/// A glide covers 63% of its way in this many seconds.
const GLIDE_TIME: f32 = 0.09;

/// The grid, laid over the canvas.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    pub canvas: Rect,
    pub grid: UVec2,
    /// The point of the grid in the middle of the canvas.
    pub centre: Vec2,
    /// Points to a pixel of the grid.
    pub scale: f32,
}

impl Placement {
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.canvas.center() + vec2(offset.x, offset.y)
    }

    pub fn to_grid(self, point: Pos2) -> Vec2 {
        let offset = (point - self.canvas.center()) / self.scale;
        self.centre + Vec2::new(offset.x, offset.y)
    }

    pub fn pixels_to_screen(self, pixels: URect) -> Rect {
        let [min, max] = [pixels.min, pixels.max].map(|it| self.to_screen(it.as_vec2()));
        Rect::from_min_max(min, max)
    }

    /// It reaches past the grid where the canvas does.
    pub fn visible(self) -> math::Rect {
        math::Rect::from_corners(self.to_grid(self.canvas.min), self.to_grid(self.canvas.max))
    }

    /// Those of the grid's pixels that show, at least in part.
    pub fn visible_pixels(self) -> URect {
        let visible = self.visible();
        URect {
            min: visible.min.floor().as_uvec2().min(self.grid),
            max: visible.max.ceil().as_uvec2().min(self.grid),
        }
    }

    /// As many of them as one probe can answer for, from the middle.
    pub fn probed_pixels(self) -> URect {
        let visible = self.visible_pixels();
        let size = visible.size().min(UVec2::splat(Neighborhood::MAX_SIDE));
        let min = visible.min + (visible.size() - size) / 2;
        URect::from_corners(min, min + size)
    }

    /// The scale at which the whole grid just fits, and the greatest.
    pub fn scales(self) -> (f32, f32) {
        let room = Vec2::new(self.canvas.width(), self.canvas.height());
        let whole = (room / self.grid.as_vec2()).min_element();
        (whole, (room.min_element() / CLOSEST).max(whole))
    }

    pub fn close_up_scale(self) -> f32 {
        self.canvas.size().min_elem() / CLOSE_UP
    }

    /// Within the limits of zoom, and with no more of the canvas left bare than must be.
    fn confined(self) -> Self {
        let (least, most) = self.scales();
        let scale = self.scale.clamp(least, most);
        let grid = self.grid.as_vec2();
        let margin = (Self { scale, ..self }.visible().half_size()).min(grid / 2.0);
        Self {
            centre: self.centre.max(margin).min(grid - margin),
            scale,
            ..self
        }
    }

    /// With the point under `pivot` kept there.
    pub fn zoomed(self, factor: f32, pivot: Pos2) -> Self {
        let (least, most) = self.scales();
        let scale = (self.scale * factor).clamp(least, most);
        let pivot = self.to_grid(pivot);
        Self {
            centre: pivot + (self.centre - pivot) * self.scale / scale,
            scale,
            ..self
        }
    }
}

/// A place that stays the same when the grid is resized.
#[derive(Debug, Default, Clone, Copy)]
struct Aim {
    /// From 0 to 1 across the picture.
    centre: Vec2,
    /// Zero stands for the whole picture.
    scale: f32,
}

impl Aim {
    fn of(placement: Placement) -> Self {
        let placement = placement.confined();
        let is_whole = placement.scale <= placement.scales().0;
        Self {
            centre: placement.centre / placement.grid.as_vec2(),
            scale: if is_whole { 0.0 } else { placement.scale },
        }
    }

    fn placed(self, canvas: Rect, grid: UVec2) -> Placement {
        let placement = Placement {
            canvas,
            grid,
            centre: self.centre * grid.as_vec2(),
            scale: self.scale,
        };
        placement.confined()
    }
}

/// Where the loupe is and where it is heading. It starts on the whole picture.
#[derive(Default)]
pub struct View {
    now: Aim,
    goal: Aim,
}

impl View {
    /// The middle, from 0 to 1 across the picture, and the scale: zero for the whole picture.
    pub fn aim(&self) -> (Vec2, f32) {
        (self.goal.centre, self.goal.scale)
    }

    pub fn aimed(centre: Vec2, scale: f32) -> Self {
        let aim = Aim { centre, scale };
        Self {
            now: aim,
            goal: aim,
        }
    }

    pub fn goal(&self, canvas: Rect, grid: UVec2) -> Placement {
        self.goal.placed(canvas, grid)
    }

    pub fn glide_to(&mut self, placement: Placement) {
        self.goal = Aim::of(placement);
    }

    pub fn jump_to(&mut self, placement: Placement) {
        self.glide_to(placement);
        self.now = self.goal;
    }

    /// Moves on by `seconds`. Neither `canvas` nor `grid` may be empty.
    pub fn advance(&mut self, seconds: f32, canvas: Rect, grid: UVec2) -> Placement {
        let (now, goal) = (self.now.placed(canvas, grid), self.goal(canvas, grid));
        let share = 1.0 - (-seconds / GLIDE_TIME).exp();
        let ratio = goal.scale / now.scale;
        let scale = now.scale * ratio.powf(share);
        // What is left of the way shrinks on the screen, so that the goal never leaves the canvas.
        let left = (now.centre - goal.centre) * (1.0 - share) * (now.scale / scale).min(1.0);
        let has_arrived = (ratio - 1.0).abs() < 0.005 && left.length() * scale < 0.5;
        self.now = match has_arrived {
            true => self.goal,
            false => Aim::of(Placement {
                centre: goal.centre + left,
                scale,
                ..now
            }),
        };
        self.now.placed(canvas, grid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_egui::egui::pos2;

    const CANVAS: Rect = Rect::from_min_max(pos2(10.0, 20.0), pos2(410.0, 320.0));
    const GRID: UVec2 = UVec2::new(1600, 900);

    fn at(centre: Vec2, scale: f32) -> Placement {
        Placement {
            canvas: CANVAS,
            grid: GRID,
            centre,
            scale,
        }
    }

    #[test]
    fn it_starts_on_the_whole_picture() {
        let placement = View::default().advance(0.0, CANVAS, GRID);
        assert_eq!(placement, at(Vec2::new(800.0, 450.0), 0.25));
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let (before, pointer) = (at(Vec2::new(300.0, 200.0), 4.0), pos2(50.0, 300.0));
        let after = before.zoomed(3.0, pointer);
        assert_eq!(after.scale, 12.0);
        assert!(after.to_grid(pointer).distance(before.to_grid(pointer)) < 1e-3);
    }

    #[test]
    fn a_glide_keeps_its_goal_in_sight_and_arrives() {
        let (mut view, goal) = (View::default(), at(Vec2::new(1500.0, 50.0), 100.0));
        view.glide_to(goal);
        for _ in 0..120 {
            let now = view.advance(1.0 / 60.0, CANVAS, GRID);
            assert!(CANVAS.contains(now.to_screen(goal.centre)), "{now:?}");
        }
        let now = view.advance(0.0, CANVAS, GRID);
        assert!(now.scale == 100.0 && now.centre.distance(goal.centre) < 1e-3);
    }

    #[test]
    fn the_probe_gets_the_middle_of_what_shows() {
        let centre = Vec2::new(500.0, 400.0);
        let probed = |scale| at(centre, scale).probed_pixels();
        assert_eq!(probed(50.0), URect::new(496, 397, 504, 403));
        assert_eq!(probed(5.0), URect::new(484, 384, 516, 416));
    }
}
