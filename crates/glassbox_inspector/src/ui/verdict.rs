//! "Why can't I see it?": a mesh's badge, its verdict in full, and the way to the guilty stage.

use super::{Inspected, Readings, figures, theme, widgets};
use crate::Stage;
use bevy::prelude::Entity;
use bevy_egui::egui::{Color32, FontId, Label, Margin, RichText, TextFormat, Ui, text::LayoutJob};
use glassbox_diagnosis::{Cause, Finding, Verdict};
use glassbox_spaces::Space;

impl Readings {
    pub fn verdict(&self, entity: Entity) -> Option<&Verdict> {
        self.diagnosis.as_ref()?.of(entity)
    }
}

/// A problem if there is one, as that is what the user is after.
pub fn chief(verdict: &Verdict) -> Option<&Finding> {
    verdict.problem().or(verdict.finding())
}

fn stage_of(cause: Cause) -> Stage {
    let is_guilty = |stage: &Stage| stage.name() == cause.stage();
    Stage::ALL.into_iter().find(is_guilty).unwrap_or_default()
}

fn color_of(finding: &Finding) -> Color32 {
    match finding.is_problem {
        true => theme::ERROR,
        false => theme::MUTED,
    }
}

/// A few letters, for the end of a row.
pub fn badge(verdict: &Verdict) -> RichText {
    let text = match chief(verdict) {
        Some(finding) if finding.is_problem => return RichText::new("⚠").color(theme::ERROR),
        Some(finding) => short_name(finding.cause).to_owned(),
        None => match verdict.pixels {
            0 => figures::UNKNOWN.to_owned(),
            pixels @ ..10_000 => format!("{pixels} px"),
            pixels => format!("{}k px", (pixels + 500) / 1000),
        },
    };
    RichText::new(text).small().color(theme::MUTED)
}

fn short_name(cause: Cause) -> &'static str {
    match cause {
        Cause::AssetLoading => "loading",
        Cause::Hidden => "hidden",
        Cause::Layers => "layer",
        Cause::BehindCamera => "behind",
        Cause::OffScreen => "outside",
        Cause::TooNear => "near",
        Cause::TooFar => "far",
        Cause::BackFacing => "back",
        Cause::CameraInside => "inside",
        Cause::TooSmall => "tiny",
        Cause::EdgeOn => "edge-on",
        Cause::Occluded => "covered",
        Cause::Transparent => "clear",
        _ => "unseen",
    }
}

/// Selects the mesh. If it is not seen, opens the stage that lost it, with the outside view on it.
pub fn select(inspected: &mut Inspected, entity: Entity) {
    inspected.select_entity(entity);
    if let Some(finding) = inspected.readings.verdict(entity).and_then(chief) {
        open_stage(inspected, finding.cause);
    }
}

fn open_stage(inspected: &mut Inspected, cause: Cause) {
    inspected.inspector.stage = stage_of(cause);
    inspected.inspector.space = Space::World;
    inspected.requests.frame_selection = true;
}

/// Text with what stands between backquotes in the type of code.
fn prose(ui: &mut Ui, text: &str, color: Color32) {
    let mut job = LayoutJob::default();
    let fonts = [FontId::proportional(13.0), FontId::monospace(11.5)];
    for (part, font) in text.split('`').zip(fonts.iter().cycle()) {
        job.append(part, 0.0, TextFormat::simple(font.clone(), color));
    }
    ui.add(Label::new(job).wrap());
}

fn explain(ui: &mut Ui, finding: &Finding) {
    let mut letters = finding.detail.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    prose(ui, &String::from_iter(first.chain(letters)), theme::TEXT);
    prose(ui, &finding.fix, theme::STRONG);
}

fn explain_unknown(ui: &mut Ui, verdict: &Verdict) {
    if let Some(unknown) = &verdict.unknown {
        prose(ui, &format!("Not known: {unknown}"), theme::NOTICE);
    }
}

fn headline(verdict: &Verdict) -> String {
    match verdict.pixels {
        0 if verdict.unknown.is_some() => "No pixel can be counted.".to_owned(),
        0 => "Not seen.".to_owned(),
        1 => "Seen in 1 pixel.".to_owned(),
        pixels => format!("Seen in {} pixels.", figures::thousands(pixels.into())),
    }
}

pub fn tooltip(ui: &mut Ui, verdict: &Verdict) {
    ui.label(headline(verdict));
    for finding in &verdict.findings {
        ui.colored_label(color_of(finding), finding.cause.to_string());
        explain(ui, finding);
    }
    explain_unknown(ui, verdict);
}

/// For the stage panel, while the selected mesh is not properly seen.
pub fn card(ui: &mut Ui, inspected: &mut Inspected) {
    let readings = inspected.readings;
    let selected = inspected
        .inspector
        .selection
        .and_then(|it| readings.verdict(it.entity));
    let Some(verdict) = selected.filter(|it| !it.is_visible()) else {
        return;
    };
    let edge = verdict.problem().map_or(theme::LINE, color_of);
    let frame = widgets::well(Margin::symmetric(8, 6));
    frame.stroke((1.0, edge)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = format!(
            "{}: {}",
            inspected.name(verdict.entity),
            headline(verdict).to_lowercase()
        );
        ui.add(Label::new(RichText::new(title).strong()).wrap());
        for finding in &verdict.findings {
            let stage = stage_of(finding.cause);
            let heading = format!("{}, at {}", finding.cause, stage.name());
            let link = ui.link(RichText::new(heading).color(color_of(finding)));
            if link
                .on_hover_text("Opens the stage that loses it.")
                .clicked()
            {
                open_stage(inspected, finding.cause);
            }
            explain(ui, finding);
        }
        explain_unknown(ui, verdict);
    });
}

#[cfg(test)]
mod tests {
    use super::{
        super::harness::{Harness, entity},
        *,
    };
    use crate::Selection;
    use bevy::prelude::default;
    use std::sync::Arc;

    #[test]
    fn every_cause_names_a_stage_in_the_order_of_the_pipeline() {
        assert!(
            Cause::ALL
                .iter()
                .all(|&it| stage_of(it).name() == it.stage())
        );
        assert!(Cause::ALL.map(|it| stage_of(it) as u8).is_sorted());
    }

    fn harness_with(findings: [Option<Finding>; 3]) -> Harness {
        let mut harness = Harness::new();
        let verdicts = (10..).zip(findings).map(|(index, finding)| Verdict {
            entity: entity(index),
            name: None,
            pixels: if finding.is_some() { 0 } else { 4210 },
            findings: Vec::from_iter(finding),
            unknown: default(),
        });
        harness.readings.diagnosis = Some(Arc::new(verdicts.collect()));
        harness.drawn.by_glassbox = vec![entity(10), entity(11)];
        harness.names.insert(entity(12), "Roof".to_owned());
        harness.panels.forget_camera();
        harness.settle();
        harness
    }

    #[test]
    fn states_have_badges_and_raise_no_alarm() {
        let state = |cause| Some(Finding::state(cause, "so it is.", "Mend it."));
        let harness = harness_with([None, state(Cause::Occluded), state(Cause::Hidden)]);
        for text in [
            "No problems",
            "4210 px",
            "covered",
            "Not drawn: 1",
            "Roof",
            "hidden",
        ] {
            assert!(harness.shows(text), "{text}");
        }
    }

    #[test]
    fn a_badge_gives_way_to_a_long_name() {
        let mut harness = harness_with([None, None, None]);
        let name = "Left front indicator";
        (10..13).for_each(|index| _ = harness.names.insert(entity(index), name.to_owned()));
        harness.settle();
        assert!(harness.shows(name) && !harness.shows("4210 px"));
    }

    #[test]
    fn losing_the_selected_mesh_moves_no_control() {
        let lost = Some(Finding::state(
            Cause::TooNear,
            "it is too near.",
            "Step back.",
        ));
        let mut harness = harness_with([None, None, None]);
        harness.click("Clip");
        harness.inspector.selection = Some(Selection::of(entity(10)));
        harness.settle();
        let before = harness.find("Planes");
        harness.readings.diagnosis = harness_with([lost, None, None]).readings.diagnosis;
        harness.settle();
        assert_eq!(harness.find("Planes"), before);
        assert!(harness.find("Step back.").top() > before.top());
    }

    #[test]
    fn a_problem_comes_first_and_a_click_opens_its_stage() {
        let problem = Finding::problem(Cause::TooSmall, "it is a speck.", "Scale it up.");
        let mut harness = harness_with([None, None, Some(problem)]);
        assert!(harness.find("Problems: 1").top() < harness.find("Through Glassbox: 2").top());
        harness.inspector.space = Space::Window;
        harness.click("Roof");
        harness.settle();

        let inspector = &harness.inspector;
        assert_eq!(inspector.selection, Some(Selection::of(entity(12))));
        assert_eq!(
            (inspector.stage, inspector.space),
            (Stage::Raster, Space::World)
        );
        assert!(harness.shows("It is a speck.") && harness.shows("Scale it up."));
    }
}
