//! `glassbox batch`: its files and folders.

mod cameras;

use std::{fs, process::Stdio, thread, time::Duration};

use serde_json::json;

use crate::support::{BOX, Folder, SQUARE, assert_fails_saying, stderr};

const SMALL: &str = "--size=32x24 --shading=lambert";

/// Five squares in one place, so that every pixel is a tie between meshes.
fn with_ties(folder: Folder, name: &str) -> Folder {
    folder.with_gltf(name, |gltf| {
        gltf["nodes"] = json!(vec![json!({ "mesh": 0 }); 5]);
        gltf["scenes"][0]["nodes"] = json!([0, 1, 2, 3, 4]);
    })
}

#[test]
fn a_view_of_a_batch_is_what_render_draws() {
    let folder = Folder::new().with("a.obj", SQUARE).with("box.obj", BOX);
    folder.succeed("batch . -o out --views=1 --size=32x24 --show=color,depth,entity.png");
    for (show, file) in [
        ("color", "color.png"),
        ("depth", "depth.npy"),
        ("entity", "entity.png"),
    ] {
        folder.succeed(&format!(
            "render box.obj --size=32x24 --show={show} -o {file}"
        ));
        let in_batch = &folder.tree("out")[&format!("box/000.{file}")];
        assert!(fs::read(folder.path(file)).unwrap() == *in_batch, "{file}");
    }
}

#[test]
fn bad_files_are_skipped_and_namesakes_kept_apart() {
    let folder = Folder::new()
        .with("parts/cut.glb", "glTF")
        .with("parts/left/part.obj", BOX)
        .with("parts/left/._part.obj", "not a model")
        .with("parts/notes.txt", "")
        .with("parts/right/part.OBJ", SQUARE);
    let output = folder.run(&format!(
        "batch parts absent.obj parts/left -o out --views=1 {SMALL}"
    ));
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    let lines: Vec<_> = message.lines().collect();
    assert!(
        lines[0].contains("cut.glb") && lines[1].contains("absent.obj"),
        "{message}"
    );
    assert_eq!(lines[2..], ["out: 2 views drawn, 2 models skipped"]);
    assert_eq!(
        Vec::from_iter(folder.tree("out").keys()),
        [
            "left-part.obj/000.color.png",
            "left-part.obj/000.json",
            "right-part.OBJ/000.color.png",
            "right-part.OBJ/000.json",
        ]
    );
}

#[test]
fn a_batch_that_is_killed_and_resumed_or_shared_out_gives_the_same_files() {
    let mut folder = Folder::new();
    for number in 0..6 {
        folder =
            with_ties(folder, &format!("m{number}-ties.gltf")).with(&format!("m{number}.obj"), BOX);
    }
    let batch = format!("batch . --views=random:10 --show=color,depth,entity {SMALL}");
    folder.succeed(&format!("{batch} -o whole"));
    let whole = folder.tree("whole");
    assert_eq!(whole.len(), 12 * 10 * 4);

    let mut command = folder.command(&format!("{batch} -o broken"));
    let mut run = command.stderr(Stdio::null()).spawn().unwrap();
    while run.try_wait().unwrap().is_none() && !folder.path("broken/m2/003.json").exists() {
        thread::sleep(Duration::from_millis(1));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let folder = folder.with("broken/m2/.glassbox-draft", "half");
    fs::remove_file(folder.path("broken/m0/004.depth.npy")).unwrap();
    let first = || {
        fs::metadata(folder.path("broken/m0/000.color.png"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let written = first();
    folder.succeed(&format!("{batch} -o broken"));
    assert!(folder.tree("broken") == whole);
    assert_eq!(first(), written);

    for shard in ["1/2", "2/2"] {
        let output = folder.succeed(&format!("{batch} -o shared --shard={shard}"));
        assert_eq!(stderr(&output), "shared: 60 views drawn\n");
    }
    assert!(folder.tree("shared") == whole);
}

#[test]
fn views_are_drawn_again_when_the_model_or_an_option_changes() {
    let folder = Folder::new().with("a.obj", BOX).with("b.obj", BOX);
    let batch = format!("batch . -o out --views=2 {SMALL}");
    let summary = |folder: &Folder, more| stderr(&folder.succeed(&format!("{batch} {more}")));
    assert_eq!(summary(&folder, ""), "out: 4 views drawn\n");
    let folder = folder.with("b.obj", SQUARE);
    assert_eq!(
        summary(&folder, ""),
        "out: 2 views drawn, 2 already there\n"
    );
    assert_eq!(summary(&folder, "--color=ff0000"), "out: 4 views drawn\n");
}

#[test]
fn a_batch_with_nothing_to_read_or_nowhere_to_write_stops() {
    let folder = Folder::new()
        .with("notes/a.txt", "")
        .with("box.obj", BOX)
        .with("out/box", "mine");
    assert_fails_saying(&folder.run("batch notes -o out"), &["no model in notes"]);
    assert_fails_saying(
        &folder.run("batch box.obj -o out"),
        &["cannot write", "box"],
    );
    assert_eq!(fs::read(folder.path("out/box")).unwrap(), b"mine");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_flat_over_a_thousand_models() {
    // About 100 kB of vertices and indices when loaded, so keeping them would take 100 MB.
    let soup = (0..1000).map(|n| format!("v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 -2 -1\n"));
    let soup: String = soup.collect();
    let folder = (0..1000).fold(Folder::new(), |folder, number| {
        folder.with(&format!("{number:03}.obj"), &soup)
    });
    let mut command =
        folder.command("batch . -o out --views=1 --size=8x8 --shading=unlit --show=color,depth");
    let mut run = command.spawn().unwrap();
    let mut peak_in_kb = |model: &str| -> u64 {
        while !folder.path("out").join(model).exists() {
            assert_eq!(run.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        let status = fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
        let (_, peak) = status.split_once("VmHWM:").unwrap();
        peak.split_whitespace().next().unwrap().parse().unwrap()
    };
    let (early, late) = (peak_in_kb("100"), peak_in_kb("900"));
    assert!(run.wait().unwrap().success());
    assert!(late < early + 20_000, "from {early} kB to {late} kB");
}
