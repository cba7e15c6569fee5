//! The outside view: the scene seen from a free orbit, morphing from each space to the next.
//!
//! The GPU draws the meshes through one projective matrix into *display space*, where whatever
//! matters at the moment is about the size of the cube from -1 to 1. The guides are painted over
//! that picture through the same matrix.

mod caption;
mod guides;
mod keeping;
mod morph;
mod orbit;
mod progress;
mod slider;
mod switches;
mod volume;

pub use keeping::KeptOutside;

use crate::ui::{Sphere, WHOLE, on_pixel_grid, theme};
use bevy::prelude::{Entity, LinearRgba, Rect, UVec2, Vec3};
use bevy_egui::egui::{self, Color32, Sense, Ui, UiBuilder, pos2};
use glassbox_diagnosis::Cause;
use glassbox_probe::{OutsideScene, TracedTriangle};
use glassbox_render::FrozenCamera;
use glassbox_spaces::{Chain, Convention, Space, WindowY};
use morph::Morph;
use orbit::Orbit;
use slider::Slider;
use switches::Switches;

/// Behind the meshes, in presenter mode.
const PAPER: LinearRgba = LinearRgba::rgb(0.9, 0.92, 0.95);

/// What the panel remembers from frame to frame.
#[derive(Default)]
pub struct OutsideState {
    orbit: Orbit,
    slider: Slider,
    switches: Switches,
}

impl OutsideState {
    pub fn reset_orbit(&mut self) {
        self.orbit = Orbit::default();
    }
}

pub struct OutsideInput<'a> {
    /// In Bevy's convention, with the selected entity's model matrix (the identity if none).
    pub chain: Chain,
    pub convention: Convention,
    pub window_y: WindowY,
    pub stage: crate::Stage,
    pub clip_sides: Rect,
    pub frozen: Option<FrozenCamera>,
    /// A world-space sphere around what the camera is looking at.
    pub focus: Sphere,
    pub selected: Option<SelectedMesh>,
    /// Why the camera does not see it.
    pub lost_to: Option<Cause>,
    pub triangle: Option<&'a TracedTriangle>,
    pub corner: usize,
    /// Positions and normals in the selected mesh's own space, for the Assembly stage.
    pub normals: &'a [(Vec3, Vec3)],
    /// An n-gon's outline, likewise.
    pub outline: &'a [Vec3],
    /// In presenter mode the picture is light, and its edges are thick.
    pub is_presenting: bool,
    /// The image that last frame's request was drawn into.
    pub texture: Option<egui::TextureId>,
}

#[derive(Clone, Copy)]
pub struct SelectedMesh {
    pub entity: Entity,
    /// In the mesh's own space.
    pub bounds: Sphere,
}

pub struct OutsideRequest {
    /// In physical pixels.
    pub size: UVec2,
    pub scene: OutsideScene,
}

/// Fills `ui` with the panel. `space` is where the morph is heading, and the slider changes it.
///
/// Apply the request before extraction, or the picture lags a frame behind the guides.
pub fn show(
    ui: &mut Ui,
    state: &mut OutsideState,
    space: &mut Space,
    input: &OutsideInput,
) -> OutsideRequest {
    let room = ui.available_rect_before_wrap();
    let footer_top = room.bottom() - slider::HEIGHT - caption::HEIGHT;
    let (body, footer) = room.split_top_bottom_at_y(footer_top.max(room.top()));
    let (slider_rect, caption_rect) = footer.split_top_bottom_at_y(footer.top() + slider::HEIGHT);

    let progress = state.slider.show(ui, slider_rect, space);
    let row = ui.scope_builder(UiBuilder::new().max_rect(body), |ui| {
        state.switches.show(ui, input.stage, progress)
    });
    let chosen = row.inner;

    let top = row.response.rect.bottom() + ui.spacing().item_spacing.y;
    let size = egui::vec2(body.width(), body.bottom() - top).max(egui::Vec2::splat(1.0));
    let rect = egui::Rect::from_min_size(pos2(body.left(), top), size);
    let (rect, size) = on_pixel_grid(ui, rect).unwrap_or((rect, UVec2::ONE));
    let picture = ui.allocate_rect(rect, Sense::click_and_drag());
    state.orbit.steer(ui, &picture);

    let mesh = input.selected.map(|mesh| mesh.bounds);
    let morph = Morph::new(&input.chain, input.focus, mesh);
    let aspect = f64::from(size.x) / f64::from(size.y);
    let clip_from_display = state.orbit.clip_from_display(&morph, progress, aspect);

    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, theme::BACKDROP);
    if let Some(texture) = input.texture {
        painter.image(texture, rect, WHOLE, Color32::WHITE);
    }
    let legend = caption::legend(&painter, rect, chosen.look);
    if chosen.guides {
        let pen = guides::Pen::new(painter, rect, clip_from_display, legend);
        guides::paint(pen, &morph, progress, input);
    }
    caption::show(ui, caption_rect, progress.nearest(), &morph, input);

    let selected = input.selected.map(|mesh| mesh.entity);
    OutsideRequest {
        size,
        scene: OutsideScene {
            display_from_world: morph.display_from_world(progress).as_mat4(),
            clip_from_display: clip_from_display.as_mat4(),
            flatness: progress.towards(Space::Screen) as f32,
            only: selected.filter(|_| progress < Space::World.into()),
            selected,
            cut_to_volume: chosen.cut_to_volume,
            survivors_only: chosen.survivors_only,
            look: chosen.look,
            background: input.is_presenting.then_some(PAPER),
            edge_width: if input.is_presenting {
                2.0 * ui.pixels_per_point()
            } else {
                1.0
            },
        },
    }
}
