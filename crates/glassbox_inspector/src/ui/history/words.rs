//! Fates and reasons in plain words.

use crate::ui::{Inspected, figures, theme};
use bevy_egui::egui::Color32;
use glassbox_probe::{ClipPlane, Fragment, FragmentFate, Reason, TriangleId};
use glassbox_render::DepthTest;

/// `Teapot #1,204`.
pub fn triangle_name(inspected: &Inspected, id: TriangleId) -> String {
    format!("{} {}", inspected.name(id.entity), number(id))
}

pub fn number(id: TriangleId) -> String {
    format!("#{}", figures::thousands(id.triangle.into()))
}

pub fn fate(fragment: &Fragment) -> (&'static str, Color32) {
    match fragment.fate {
        _ if fragment.reason == Reason::FillRule => ("Missed", theme::MUTED),
        FragmentFate::Visible => ("Visible", theme::ACCENT),
        FragmentFate::Blended => ("Blended", theme::ACCENT),
        FragmentFate::Hidden => ("Hidden", theme::TEXT),
        FragmentFate::Culled => ("Culled", theme::MUTED),
        FragmentFate::Clipped => ("Clipped", theme::MUTED),
        FragmentFate::Discarded => ("Discarded", theme::MUTED),
    }
}

pub fn reason(inspected: &Inspected, fragment: &Fragment) -> String {
    let name = |id: TriangleId| match id.entity == fragment.id.entity {
        true => number(id),
        false => triangle_name(inspected, id),
    };
    let won_a_tie = || {
        let mut all = inspected.history().into_iter().flat_map(|it| &it.fragments);
        all.any(|other| other.reason == Reason::TiedWith(fragment.id))
    };
    let words = match (fragment.reason, inspected.settings.depth.test.get()) {
        (Reason::Won, _) if won_a_tie() => "the last of equal depths".into(),
        (Reason::Won, DepthTest::Nearest) => "the nearest".into(),
        (Reason::Won, DepthTest::Farthest) => "the farthest".into(),
        (Reason::Won, DepthTest::Off) => "drawn last".into(),
        (Reason::LostTo(id), DepthTest::Farthest) => format!("nearer than {}", name(id)),
        (Reason::LostTo(id), _) => format!("behind {}", name(id)),
        (Reason::TiedWith(id), _) => format!("same depth; {} came later", name(id)),
        (Reason::DrawnOver(id), _) => format!("drawn over by {}", name(id)),
        (Reason::FacesAway, _) => {
            let side = if fragment.is_front { "front" } else { "back" };
            match inspected.settings.cull.frozen.get() {
                Some(_) => format!("its {side} faces the frozen camera"),
                None => format!("its {side} faces the camera"),
            }
        }
        (Reason::OutsideFrozenCamera, _) => "the frozen camera does not see it".into(),
        (Reason::Beyond(plane), _) => beyond(plane).into(),
        (Reason::BelowCutoff, _) => "its alpha is below the cutoff".into(),
        (Reason::FadedOut, _) => "its VisibilityRange fades it out".into(),
        (Reason::SeeThrough, _) => "its material is see-through".into(),
        (Reason::BehindEarlierDepth, _) => "behind the depth that the camera started with".into(),
        (Reason::FillRule, _) => "lost the tie on its edge".into(),
        (other, _) => format!("{other:?}"),
    };
    match fragment.left_to_bevy {
        Some(_) => format!("{words} (drawn by Bevy)"),
        None => words,
    }
}

fn beyond(plane: ClipPlane) -> &'static str {
    match plane {
        ClipPlane::Near => "nearer than the near plane",
        ClipPlane::Far => "beyond the far plane",
        ClipPlane::Left => "beyond the left plane",
        ClipPlane::Right => "beyond the right plane",
        ClipPlane::Bottom => "below the bottom plane",
        ClipPlane::Top => "above the top plane",
    }
}
