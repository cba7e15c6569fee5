//! These need Vulkan's loader or an X server, which `scripts/test` provides.

use std::{
    process::{self, Command},
    thread,
    time::Duration,
};

use crate::support::{BOX, Folder, assert_fails_saying, stderr};

#[test]
fn no_adapter_gets_one_line() {
    let folder = Folder::new();
    for arguments in ["render -o a.png", ""] {
        let output = (folder.command(arguments))
            .env("WGPU_BACKEND", "vulkan")
            .env("VK_ICD_FILENAMES", folder.path("absent.json"))
            .env("VK_DRIVER_FILES", folder.path("absent.json"))
            .output();
        assert_fails_saying(&output.unwrap(), &["adapter"]);
    }
}

#[test]
fn no_display_gets_one_line() {
    let folder = Folder::new();
    let output = folder
        .command("")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output();
    assert_fails_saying(&output.unwrap(), &["no display", "glassbox render"]);
}

#[test]
fn the_viewer_closes_on_a_broken_file() {
    let folder = Folder::new().with("cut.gltf", "{");
    let output = folder.run("cut.gltf --size=640x480");
    // Drivers may remark on a virtual display, so other lines are let through.
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(
        message.contains("error: cut.gltf: invalid glTF"),
        "{message}"
    );
}

#[test]
fn the_viewer_opens_a_window_on_its_model() {
    let model = format!("box{}.obj", process::id());
    let folder = Folder::new().with(&model, BOX);
    // The title names the model once it is shown.
    let mut search = Command::new("xdotool");
    search.args(["search", "--name", &model]);
    let mut is_shown = || {
        search
            .output()
            .expect("xdotool is installed")
            .status
            .success()
    };
    assert!(!is_shown());

    let mut viewer = folder
        .command(&format!("{model} --size=640x480"))
        .spawn()
        .unwrap();
    while viewer.try_wait().unwrap().is_none() && !is_shown() {
        thread::sleep(Duration::from_millis(100));
    }
    let early_exit = viewer.try_wait().unwrap();
    viewer.kill().unwrap();
    viewer.wait().unwrap();
    assert_eq!(early_exit, None);
}
