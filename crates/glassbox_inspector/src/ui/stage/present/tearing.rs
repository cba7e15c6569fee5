//! A display in slow motion, with the camera's picture sliding across it.

use super::scan_out::{Band, REFRESH_RATE, SCANNING, ScanOut};
use crate::ui::{Inspected, Slot, enlarge::Enlarge, hues, pictures, tag, theme, widgets};
use bevy_egui::egui::{
    Align2, Button, Color32, FontId, Painter, Rect, Sense, Slider, TextureId, Ui, pos2, vec2,
};
use glassbox_probe::Look;
use std::ops::RangeInclusive;

const HEIGHT: f32 = 120.0;
/// What a window keeps under the screen.
const FOOT: f32 = 160.0;
const SLOT: Slot = Slot::Named("tearing");
const SECONDS_TO_A_REFRESH: f32 = 3.0;
/// After this many refreshes the clock starts again, before it loses precision.
const LOOP: f32 = 1000.0;
/// In screen widths to a refresh.
const SPEED: f32 = 0.1;
/// The refreshes that the timeline shows at once.
const SPAN: f32 = 3.0;
const BEAM: Color32 = hues::YELLOW;
/// Of even and odd frames.
const FRAMES: [Color32; 2] = [hues::SKY, hues::ORANGE];

pub struct State {
    display: ScanOut,
    /// In refreshes.
    time: f32,
    paused: bool,
    enlarge: Enlarge,
}

impl Default for State {
    fn default() -> Self {
        Self {
            display: ScanOut {
                gpu_rate: 90.0,
                vsync: false,
            },
            time: 3.0,
            paused: false,
            enlarge: Enlarge::default(),
        }
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let State {
        display,
        time,
        paused,
        enlarge,
    } = state;
    if !*paused {
        let seconds = ui.input(|input| input.stable_dt);
        *time = (*time + seconds / SECONDS_TO_A_REFRESH) % LOOP;
    }
    ui.horizontal(|ui| {
        enlarge.button(ui);
        let hold = ui.add(Button::new("Hold").selected(*paused));
        *paused ^= hold.clicked();
        hold.on_hover_text("Stops the beam. Drag along the timeline to move it by hand.");
        let vsync = ui.checkbox(&mut display.vsync, "With v-sync");
        vsync.on_hover_text("For this model only. The window's own is under Timing.");
    });
    enlarge.show(ui, "Scan-out", HEIGHT + FOOT, |ui, height| {
        screen(ui, inspected, *display, *time, (height - FOOT).max(HEIGHT));
        if let Some(dragged) = timeline(ui, *display, *time) {
            (*time, *paused) = (dragged, true);
        }
        ui.horizontal(|ui| {
            let tooltip = "The frames a second that the model's GPU can draw. Try just under 60, \
                with v-sync.";
            ui.label("GPU speed").on_hover_text(tooltip);
            ui.spacing_mut().slider_width = (ui.available_width() - 70.0).clamp(40.0, 220.0);
            let slider = Slider::new(&mut display.gpu_rate, 20.0..=240.0).logarithmic(true);
            (ui.add(slider.integer().suffix(" fps"))).on_hover_text(tooltip);
        });
        widgets::note(ui, lesson(*display));
    });
}

fn color_of(frame: i32) -> Color32 {
    FRAMES[frame.rem_euclid(2) as usize]
}

fn lesson(display: ScanOut) -> String {
    let slower = REFRESH_RATE * SECONDS_TO_A_REFRESH;
    let model = format!(
        "A model of a {REFRESH_RATE} Hz display, {slower} times slower; the dim rows are left from \
        its last refresh."
    );
    let shown = REFRESH_RATE / display.interval();
    match display.vsync {
        true => format!(
            "No frame tears, as each waits for the beam to leave the screen, and {shown:.0} show \
            each second. {model}"
        ),
        false => format!(
            "A frame is swapped in as soon as it is drawn, so the beam reads the rest of the \
            screen from a later moment: a tear. {model}"
        ),
    }
}

fn screen(ui: &mut Ui, inspected: &mut Inspected, display: ScanOut, time: f32, height: f32) {
    let (width, shape) = (ui.available_width(), inspected.readings.size.as_vec2());
    let size = vec2(width, height.min(width * shape.y / shape.x));
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    let screen = pictures::letterbox(room, inspected.readings.size);
    inspected.pictures.paint(ui, SLOT, Look::Presented, screen);
    let texture = inspected.pictures.ready.get(&SLOT).copied();

    let bands = display.bands(time);
    let y = |row: f32| screen.top() + row * screen.height();
    let painter = ui.painter_at(screen);
    for band in &bands {
        let rows = Rect::from_x_y_ranges(screen.x_range(), y(band.top)..=y(band.bottom));
        let shift = (SPEED * display.swap_time(band.frame)).rem_euclid(1.0);
        let frame = screen.translate(vec2(shift * screen.width(), 0.0));
        paint_band(&painter.with_clip_rect(rows), band, rows, frame, texture);
    }
    for pair in bands.windows(2).filter(|it| it[0].stale == it[1].stale) {
        let at = pos2(screen.right() - 2.0, y(pair[1].top));
        tag::paint(&painter, at, Align2::RIGHT_CENTER, "tear", theme::ERROR);
    }
    match ScanOut::beam(time) {
        Some(row) => {
            painter.hline(screen.x_range(), y(row), (2.0, BEAM));
            let at = pos2(screen.center().x, y(row));
            tag::paint(&painter, at, Align2::CENTER_CENTER, "beam", BEAM);
        }
        None => {
            let at = screen.center_bottom();
            tag::paint(&painter, at, Align2::CENTER_BOTTOM, "vertical blank", BEAM);
        }
    }
}

/// `frame` is where the picture has slid to. What leaves on the right comes back on the left.
fn paint_band(painter: &Painter, band: &Band, rows: Rect, frame: Rect, texture: Option<TextureId>) {
    let tint = Color32::from_gray(if band.stale { 130 } else { 255 });
    let color = color_of(band.frame);
    if let Some(texture) = texture {
        for copy in [frame, frame.translate(vec2(-frame.width(), 0.0))] {
            painter.image(texture, copy, pictures::WHOLE, tint);
        }
    }
    // A post, so that any scene has an upright edge to tear.
    painter.vline(frame.left(), rows.y_range(), (5.0, tint));
    painter.vline(rows.left() + 2.0, rows.y_range(), (4.0, color));
    if rows.height() > 16.0 {
        let (at, name) = (rows.min + vec2(6.0, 1.0), format!("frame {}", band.frame));
        tag::paint(painter, at, Align2::LEFT_TOP, &name, color);
    }
}

/// When the GPU draws and when the beam scans. Returns the time that the user dragged to.
fn timeline(ui: &mut Ui, display: ScanOut, time: f32) -> Option<f32> {
    let size = vec2(ui.available_width(), 32.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let track = rect.with_min_x(rect.left() + 40.0);
    let start = (time / SPAN).floor() * SPAN;
    let x = |time: f32| track.left() + track.width() * (time - start) / SPAN;
    let (painter, font) = (ui.painter_at(track), FontId::proportional(12.0));
    let [gpu, beam] = [0.0, 17.0].map(|down| rect.top() + down..=rect.top() + down + 15.0);
    for (name, row) in [("GPU", &gpu), ("Beam", &beam)] {
        let at = pos2(rect.left(), *row.start());
        (ui.painter()).text(at, Align2::LEFT_TOP, name, font.clone(), theme::MUTED);
    }

    painter.rect_filled(track, 0.0, theme::BACKDROP);
    let block = |from: f32, to: f32, row: &RangeInclusive<f32>, frame: i32| {
        let block = Rect::from_x_y_ranges(x(from) + 0.5..=x(to) - 0.5, row.clone());
        painter.rect_filled(block, 2.0, color_of(frame));
        let name = painter.layout_no_wrap(frame.to_string(), font.clone(), Color32::BLACK);
        let seen = block.intersect(track);
        if name.size().x < seen.width() {
            painter.galley(seen.center() - name.size() / 2.0, name, Color32::BLACK);
        }
    };
    for frame in display.frame_at(start)..=display.frame_at(start + SPAN) + 1 {
        let begun = display.swap_time(frame - 1);
        block(begun, begun + display.drawing(), &gpu, frame);
    }
    for refresh in (0..SPAN as u8).map(|it| start + f32::from(it)) {
        for band in display.bands(refresh + (1.0 + SCANNING) / 2.0) {
            let [from, to] = [band.top, band.bottom].map(|row| refresh + row * SCANNING);
            block(from, to, &beam, band.frame);
        }
    }
    painter.vline(x(time), rect.y_range(), (2.0, theme::STRONG));

    let tooltip = "Above, the frame that the GPU is drawing. Below, the one that the beam is \
        reading, with a gap for each vertical blank. Drag to move through time.";
    let pointer = response.on_hover_text(tooltip).interact_pointer_pos()?;
    Some(start + SPAN * ((pointer.x - track.left()) / track.width()).clamp(0.0, 0.999))
}
