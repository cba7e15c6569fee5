//! A frame's counts as a table, and as JSON.

use indicatif::HumanCount;
use serde_json::{Value, json};

use super::Stats;
use crate::report::{self, Row};

pub(super) fn json(stats: &Stats) -> Value {
    let counts = &stats.counts;
    json!({
        "submitted": stats.submitted(),
        "fates": {
            "left_to_bevy": stats.left_to_bevy,
            "outside": counts.fates.outside,
            "back_facing": counts.fates.back_facing,
            "too_small": counts.fates.too_small,
            "rasterized": counts.fates.rasterized,
        },
        "instances": counts.instances,
        "instances_culled": counts.instances_culled,
        "clusters": counts.clusters,
        "clusters_culled": counts.clusters_culled,
        "clusters_occluded": counts.clusters_occluded,
        "vertices": counts.vertices,
        "cut": counts.cut,
        "by_compute": counts.by_compute,
        "by_hardware": counts.by_hardware,
        "fragments": counts.fragments,
        "visible_samples": counts.visible_samples,
        "shaded": counts.shaded,
        "size": counts.size.to_array(),
        "samples": counts.samples,
    })
}

/// An indented row is a part of the row above it, and its share is of that.
pub(super) fn table(stats: &Stats) -> String {
    let (counts, fates) = (&stats.counts, &stats.counts.fates);
    let row = |label: &str, count: u64, share: String, note: &str| Row {
        label: label.into(),
        numbers: [HumanCount(count).to_string(), share],
        note: note.into(),
    };
    let total = |label, count, note| row(label, count, String::new(), note);
    let part = |label, count, whole, note| row(label, count, percent(count, whole), note);
    let fate = |label, count, note| part(label, count, stats.submitted(), note);
    let drawn = |label, count, note| part(label, count, fates.rasterized, note);

    let mut rows = vec![
        total("Meshes", counts.instances, ""),
        part(
            "  culled whole",
            counts.instances_culled,
            counts.instances,
            "",
        ),
        total("Clusters", counts.clusters, "of up to 128 triangles"),
        part(
            "  culled whole",
            counts.clusters_culled,
            counts.clusters,
            "besides those of culled meshes",
        ),
        total("Vertices", counts.vertices, ""),
        total("Triangles", stats.submitted(), "submitted"),
    ];
    if stats.left_to_bevy > 0 {
        rows.push(fate(
            "  left to Bevy",
            stats.left_to_bevy,
            "in no other count",
        ));
    }
    rows.extend([
        fate("  outside", fates.outside, "wholly past one clip plane"),
        fate("  back-facing", fates.back_facing, "facing the culled way"),
        fate(
            "  too small",
            fates.too_small,
            "no area, or between the samples",
        ),
        fate("  rasterized", fates.rasterized, ""),
        drawn("    cut", counts.cut, "by a clip plane"),
        drawn("    in compute", counts.by_compute, ""),
        drawn("    in hardware", counts.by_hardware, ""),
        total("Fragments", counts.fragments, "covered samples"),
        part(
            "  visible",
            counts.visible_samples,
            counts.fragments,
            "after the depth test",
        ),
        total(
            "Shaded",
            counts.shaded,
            "once for each pixel and each triangle seen in it",
        ),
    ]);
    let sampling = match counts.samples {
        1 => "sampled at their centres".into(),
        samples => format!("{samples} samples in each"),
    };
    let (size, table) = (counts.size, report::table(&rows));
    format!("{} x {} pixels, {sampling}\n\n{table}", size.x, size.y)
}

fn percent(part: u64, whole: u64) -> String {
    match whole {
        0 => String::new(),
        _ => format!("{:.1}%", 100.0 * part as f64 / whole as f64),
    }
}
