//! What became of the frame's triangles, as counts that add up.

use crate::ui::{
    Inspected,
    figures::thousands,
    widgets::{self, color32},
};
use bevy_egui::egui::{Sense, Ui, vec2};
use glassbox_probe::OutsideLook;

pub fn show(ui: &mut Ui, inspected: &Inspected) {
    let Some(counts) = inspected.readings.counts else {
        return widgets::note(ui, "Waiting for a frame.");
    };
    // In the order of the outside view's legend, whose colours they take.
    let rows = [
        ("Outside the view", counts.fates.outside),
        ("Facing the culled way", counts.fates.back_facing),
        ("Covering no sample", counts.fates.too_small),
        ("Rasterized", counts.fates.rasterized),
    ];
    let colors = OutsideLook::Fates.legend().iter().map(|it| color32(it.0));
    let sum: u64 = rows.iter().map(|(_, count)| count).sum();

    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let mut left = bar.left();
    for ((label, count), color) in rows.into_iter().zip(colors) {
        let right = left + bar.width() * count as f32 / sum.max(1) as f32;
        (ui.painter()).rect_filled(bar.with_min_x(left).with_max_x(right), 0.0, color);
        left = right;
        ui.horizontal(|ui| {
            widgets::swatch(ui, color);
            widgets::count(ui, label, count);
        });
    }
    ui.separator();
    widgets::count(ui, "Triangles submitted", counts.triangles);

    widgets::section(ui, "Dropped whole");
    for (label, culled, all) in [
        ("Instances", counts.instances_culled, counts.instances),
        ("Clusters", counts.clusters_culled, counts.clusters),
        ("Occluded", counts.clusters_occluded, counts.clusters),
    ] {
        widgets::reading(
            ui,
            label,
            format!("{} of {}", thousands(culled), thousands(all)),
        );
    }
    widgets::note(
        ui,
        "To see which, choose Fates or Culled by in the outside view. Occluded clusters are still \
        drawn while they are counted.",
    );
}
