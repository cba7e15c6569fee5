use crate::{
    Selection, Stage,
    ui::{harness::Harness, history::fixture},
};

/// All but the tables, which scroll by themselves, and the five matrices.
const TABS: [(Stage, &[&str]); 9] = [
    (Stage::Assembly, &["Joining", "Memory"]),
    (Stage::Vertex, &["Mesh", "Eye", "Lens", "Program"]),
    (Stage::Clip, &["Planes", "Cut", "Divide", "Viewport"]),
    (Stage::Cull, &["Culling", "Winding", "Fates"]),
    (Stage::Raster, &["Controls", "This pixel", "Counts"]),
    (Stage::Interpolate, &["Controls", "This pixel", "Counts"]),
    (Stage::Depth, &["Controls", "This pixel", "Counts"]),
    (Stage::Shade, &["Model", "Terms", "Lights", "Haze", "Code"]),
    (
        Stage::Present,
        &["Colour", "Timing", "Zoom", "Tearing", "Save"],
    ),
];

/// The labels and sentences that are wholly in view on the page, in a window of this height.
fn words_in_view(harness: &mut Harness, height: f32) -> Vec<String> {
    harness.window.max.y = height;
    harness.settle();
    let title = harness.find(&format!("{} stage", harness.inspector.stage.name()));
    let shown = harness.painted.iter().filter(|it| {
        it.rect.left() > title.left() - 12.0
            && it.clip.intersect(harness.window).contains_rect(it.rect)
            && it.text.starts_with(char::is_uppercase)
    });
    shown.map(|it| it.text.clone()).collect()
}

#[test]
fn no_page_needs_scrolling_at_1280_by_720() {
    let mut cut_off = Vec::new();
    for (stage, tabs) in TABS {
        let mut harness = fixture::harness(stage);
        harness.inspector.selection = Some(Selection::of(harness.cube));
        for tab in tabs {
            harness.window.max.y = 950.0;
            harness.settle();
            harness.click_in_stage(tab);
            let [all, in_view] = [950.0, 720.0].map(|height| words_in_view(&mut harness, height));
            let lost = all.into_iter().filter(|words| !in_view.contains(words));
            cut_off.extend(lost.map(|words| (stage, tab, words)));
        }
    }
    assert!(cut_off.is_empty(), "{cut_off:#?}");
}
