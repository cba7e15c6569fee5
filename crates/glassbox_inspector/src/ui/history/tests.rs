use super::{fixture::*, fragments::DRAW_UP_TO};
use crate::{Selection, Stage, ui::figures};
use glassbox_probe::{Fragment, Reason};
use glassbox_render::DepthTest;

const REASONS: [&str; 3] = [
    "behind Square #0",
    "the nearest",
    "lost the tie on its edge",
];

#[test]
fn rows_stand_in_drawing_order_and_a_click_selects_their_triangle() {
    let mut harness = harness(Stage::Shade);
    let tops = REASONS.map(|reason| harness.find(reason).top());
    assert!(tops[0] < tops[1] && tops[1] < tops[2], "{tops:?}");

    harness.click(REASONS[0]);
    let selected = harness.inspector.selection.map(Selection::triangle_id);
    assert_eq!(selected, Some(wall(4)));
    assert_eq!(harness.inspector.pixel, Some(PIXEL));
}

#[test]
fn reasons_follow_the_depth_test() {
    let mut harness = harness(Stage::Shade);
    harness.settings.depth.test.set(DepthTest::Farthest);
    harness.settle();
    assert!(harness.shows("nearer than Square #0") && harness.shows("the farthest"));
}

#[test]
fn a_culled_triangle_names_the_camera_that_culled_it() {
    let mut harness = harness(Stage::Shade);
    let culled = &mut harness.history.as_mut().unwrap().fragments[0];
    (culled.reason, culled.is_front) = (Reason::FacesAway, false);
    harness.settle();
    assert!(harness.shows("its back faces the camera"));
    harness.click("Cull");
    harness.click("Cull from here");
    assert!(harness.shows("its back faces the frozen camera"));
}

#[test]
fn the_winner_of_a_depth_tie_is_not_called_the_nearest() {
    let mut harness = harness(Stage::Shade);
    harness.history.as_mut().unwrap().fragments[0].reason = Reason::TiedWith(square(0));
    harness.settle();
    assert!(harness.shows("same depth; Square #0 came later"));
    assert!(harness.shows("the last of equal depths") && !harness.shows("the nearest"));
}

#[test]
fn drawing_can_stop_after_a_fragments_triangle() {
    let mut harness = harness(Stage::Shade);
    let row = harness.find(REASONS[1]).y_range();
    let mut buttons = harness.painted.iter().filter(|it| it.text == DRAW_UP_TO);
    let button = buttons.find(|it| row.contains(it.rect.center().y));
    harness.click_at(button.unwrap().rect.center());
    assert_eq!(harness.settings.assembly.first_triangles.get(), Some(11));
    assert!(harness.shows("3 of the first 11"));
}

#[test]
fn the_winners_lighting_adds_up_even_while_a_loser_is_selected() {
    let mut harness = harness(Stage::Cull);
    harness.click(REASONS[0]);
    harness.click("Lighting");
    assert!(harness.shows("Square #0") && harness.shows("0.625"));
}

#[test]
fn a_long_history_is_virtual_and_says_what_it_leaves_out() {
    let mut harness = harness(Stage::Shade);
    let mut history = history();
    let hidden = history.fragments[0].clone();
    history.fragments.extend((0..1022).map(|triangle| Fragment {
        id: wall(triangle),
        ..hidden.clone()
    }));
    history.omitted = 975;
    harness.history = Some(history);
    harness.settle();
    assert!(harness.shows("1,025 of 2,000 listed"));
    let rows = harness.painted.iter().filter(|it| it.text == REASONS[0]);
    assert!((1..100).contains(&rows.count()));
}

#[test]
fn a_stored_depth_with_all_its_digits_is_not_cut() {
    let mut harness = harness(Stage::Shade);
    let depth = 3.903_829_8e-4;
    harness.history.as_mut().unwrap().fragments[0].stored_depth = depth;
    harness.settle();
    let text = figures::exact(depth);
    // The monospace font's letters are 7.5 points apart.
    assert!(harness.find(&text).width() > 7.5 * (text.len() as f32 - 0.5));
}
