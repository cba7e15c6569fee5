//! `glassbox why`.

use serde_json::{Value, json};

use crate::support::{BOX, Folder, PINHOLE};

/// The near face of [`BOX`], wound the other way.
const REVERSED: &str = "v -1 -1 -3\nv 1 -1 -3\nv 1 1 -3\nv -1 1 -3\nf 1 3 2\nf 1 4 3\n";
const BEHIND: &str = "v -1 -1 -9\nv 1 -1 -9\nv 1 1 -9\nf 1 2 3\n";

fn summary(verdict: &Value) -> Value {
    json!([
        verdict["entity"],
        verdict["pixels"],
        verdict["cause"],
        verdict["problem"]
    ])
}

#[test]
fn each_mesh_is_seen_or_has_a_cause() {
    let folder = Folder::new()
        .with("box.obj", BOX)
        .with("behind.obj", BEHIND);
    let verdicts = folder.json(&format!("why box.obj behind.obj {PINHOLE} --size=48x48"));
    // The near face is a third of the picture across.
    assert_eq!(summary(&verdicts[0]), json!([0, 16 * 16, null, false]));
    assert_eq!(summary(&verdicts[1]), json!([1, 0, "occluded", false]));
    let in_front = format!("'{}' is in front", verdicts[0]["name"].as_str().unwrap());
    assert!(verdicts[1]["detail"].as_str().unwrap().contains(&in_front));
}

#[test]
fn reversed_winding_is_a_warning_when_two_sided_and_a_cause_when_culled() {
    let folder = Folder::new().with("pane.obj", REVERSED);
    let command = format!("why pane.obj {PINHOLE} --size=48x48");
    let output = folder.command(&command).output().unwrap();
    let [table, warnings] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(table.contains("1 of 1 seen, 0 with a problem"), "{table}");
    assert!(
        warnings.contains("256 of its 256 pixels show the back"),
        "{warnings}"
    );

    let culled = &folder.json(&format!("{command} --cull=back"))[0];
    assert_eq!(
        (&culled["cause"], &culled["pixels"]),
        (&json!("back-facing"), &json!(0))
    );
    assert!(
        culled["detail"]
            .as_str()
            .unwrap()
            .ends_with("it would cover 256 pixels.")
    );
}
