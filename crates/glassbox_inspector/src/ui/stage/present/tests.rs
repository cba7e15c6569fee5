use crate::{
    Stage,
    ui::{Content, Saving, Slot, harness::Harness, history::fixture},
};
use bevy::{prelude::*, window::PresentMode};
use bevy_egui::egui::vec2;
use glassbox_probe::{Look, Pass, PassTimes, PixelHistory};
use glassbox_render::{ColorFormat, Dither, Present};
use glassbox_settings::palettes;
use std::time::Duration;

fn on_tab(tab: &str) -> Harness {
    let mut harness = Harness::on_stage(Stage::Present);
    harness.click(tab);
    harness
}

fn select(harness: &mut Harness, pixel: UVec2, presented: Srgba) {
    harness.inspector.pixel = Some(pixel);
    harness.history = Some(PixelHistory {
        pixel,
        presented: presented.into(),
        ..fixture::history()
    });
    harness.settle();
}

fn present(harness: &Harness) -> &Present {
    harness.world.get(harness.camera).unwrap()
}

#[test]
fn the_read_out_follows_the_format() {
    let mut harness = on_tab("Colour");
    select(&mut harness, UVec2::ONE, Srgba::rgb_u8(51, 102, 204));
    for text in ["51, 102, 204", "#3366CC", "220°, 75%, 80%", "0x3366CCFF"] {
        assert!(harness.shows(text), "{text}");
    }
    assert!(harness.mentions("51 / 255 = 0.200") && harness.shows("3,686,400"));

    harness.click("16");
    assert_eq!(present(&harness).format, ColorFormat::Rgb16);
    assert!(harness.mentions("00110 = 6") && harness.shows("1,843,200"));
}

#[test]
fn a_palette_is_chosen_and_names_the_pixels_entry() {
    let mut harness = on_tab("Colour");
    harness.click("Ordered");
    harness.click_at(harness.control("Palette", 20.0));
    harness.click("CGA");
    assert_eq!(present(&harness).palette, palettes::CGA);
    assert_eq!(present(&harness).dither, Dither::Ordered);
    select(&mut harness, UVec2::ONE, Srgba::rgb_u8(0xaa, 0x55, 0));
    assert!(harness.mentions("palette[6]"));
}

#[test]
fn passes_are_set_against_the_caps_budget() {
    let mut harness = on_tab("Timing");
    assert!(harness.requests.pass_times);
    let passes = [(Pass::Rasterize, 4), (Pass::Shade, 6)];
    let passes = passes.map(|(pass, ms)| (pass, Duration::from_millis(ms)));
    harness.pass_times = Some(PassTimes {
        passes: passes.to_vec(),
    });
    harness.settle();
    assert!(harness.shows("GPU: 60% of the budget") && harness.shows("10.00 ms"));
    harness.click("24");
    assert_eq!(present(&harness).frame_rate_cap, Some(24));
    assert!(harness.shows("GPU: 24% of the budget"));

    harness.pass_times = Some(default());
    harness.settle();
    assert!(harness.mentions("no timestamps"));
    harness.click("Colour");
    assert!(!harness.requests.pass_times);
}

#[test]
fn vsync_comes_back_as_the_app_had_it() {
    let mut harness = on_tab("Timing");
    harness.present_mode.follow(PresentMode::Mailbox);
    harness.click("Wait for the display");
    assert_eq!(harness.present_mode.get(), PresentMode::AutoNoVsync);
    harness.click("Wait for the display");
    assert_eq!(harness.present_mode.get(), PresentMode::Mailbox);
}

#[test]
fn the_zoom_is_centred_on_the_pixel_and_stays_within_the_picture() {
    let mut harness = on_tab("Zoom");
    let mut region_at = |pixel| {
        select(&mut harness, pixel, Srgba::BLACK);
        let request = &harness.pictures.wanted[&Slot::Named("subpixels")];
        let Content::Look(Look::Presented, Some(region)) = request.content else {
            panic!("not a part of the finished picture");
        };
        assert_eq!(request.size.as_vec2(), region.size());
        region
    };
    assert_eq!(region_at(UVec2::splat(200)).center(), Vec2::splat(200.5));
    assert_eq!(region_at(UVec2::ZERO).min, Vec2::ZERO);
    assert_eq!(region_at(UVec2::MAX).max, Vec2::new(1280.0, 720.0));
}

#[test]
fn the_model_display_tears_until_it_has_vsync() {
    let mut harness = on_tab("Tearing");
    // At 90 frames a second, every refresh has a swap while the beam is on the screen.
    harness.click_at(harness.find("Beam").left_center() + vec2(100.0, 0.0));
    assert!(harness.shows("tear"));
    harness.click("With v-sync");
    assert!(!harness.shows("tear") && harness.mentions("60 show each second"));
    assert!(!harness.present_mode.is_changed());
}

#[test]
fn saving_asks_for_the_path_and_reports_a_failure() {
    let mut harness = on_tab("Save");
    harness.click("Save as PNG");
    assert_eq!(harness.requests.save_picture, Some("frame.png".into()));
    harness.readings.saving = Saving::Failed("the disk is full".to_owned());
    harness.settle();
    assert!(harness.shows("Not saved: the disk is full."));
}
