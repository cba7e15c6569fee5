//! A model may name any path as its library, buffer or texture.

use std::fs::{self, File};

use serde_json::json;

use crate::support::{FACE_ON, Folder, SQUARE, assert_fails_saying, stderr};

/// Its buffer is `uri`, and a sound one lies in `square.bin`.
fn gltf_with_buffer(uri: &str) -> Folder {
    Folder::new().with_gltf("a.gltf", |gltf| gltf["buffers"][0]["uri"] = json!(uri))
}

#[track_caller]
fn assert_refused(folder: &Folder, words: &[&str]) {
    assert_fails_saying(&folder.run("render a.gltf -o a.png"), words);
}

#[test]
fn a_folder_or_a_huge_file_is_no_buffer() {
    let folder = gltf_with_buffer("a%20b.bin");
    let buffer = folder.path("a b.bin");
    fs::create_dir(&buffer).unwrap();
    assert_refused(&folder, &["a b.bin", "not a regular file"]);
    fs::remove_dir(&buffer).unwrap();
    // Sparse, so it takes no room. On Windows it would.
    if cfg!(unix) {
        File::create(&buffer).unwrap().set_len(5 << 30).unwrap();
        assert_refused(&folder, &["a b.bin", "4 GiB"]);
    }
}

#[test]
fn a_file_of_another_kind_does_not_become_vertices() {
    let folder = gltf_with_buffer("diary.txt");
    fs::rename(folder.path("square.bin"), folder.path("diary.txt")).unwrap();
    assert_refused(&folder, &["diary.txt", "must end in .bin"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_what_it_leads_to() {
    use std::os::unix::fs::symlink;

    let folder = gltf_with_buffer("link.bin");
    fs::create_dir(folder.path("blobs")).unwrap();
    fs::rename(folder.path("square.bin"), folder.path("blobs/1")).unwrap();
    symlink("blobs/1", folder.path("link.bin")).unwrap();
    assert_refused(&folder, &["link.bin", "it is a link"]);

    // As a download cache keeps them.
    fs::rename(folder.path("a.gltf"), folder.path("blobs/2")).unwrap();
    symlink("blobs/2", folder.path("a.gltf")).unwrap();
    folder.succeed(&format!("render a.gltf {FACE_ON} -o a.png"));
}

#[cfg(unix)]
#[test]
fn a_fifo_and_a_huge_library_are_warnings() {
    let folder = Folder::new()
        .with("a.obj", format!("mtllib a.mtl big.mtl\nusemtl m\n{SQUARE}"))
        .with("a.mtl", "newmtl m\nmap_Kd pipe.png\n");
    let library = File::create(folder.path("big.mtl")).unwrap();
    library.set_len((64 << 20) + 1).unwrap();
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(
        mkfifo
            .arg(folder.path("pipe.png"))
            .status()
            .unwrap()
            .success()
    );

    let said = stderr(&folder.succeed(&format!("render a.obj {FACE_ON} -o a.png")));
    assert!(
        said.contains("pipe.png: it is not a regular file"),
        "{said}"
    );
    assert!(
        said.contains("big.mtl") && said.contains("64 MiB"),
        "{said}"
    );
}

#[test]
fn textures_in_a_sister_folder_or_on_another_machine_are_found() {
    let library = "newmtl m\nmap_Kd ../textures/red.png\nnewmtl n\nmap_Kd /Users/nobody/red.png\n";
    let model = format!("mtllib a.mtl\nusemtl m\n{SQUARE}usemtl n\nf 1 2 4\n");
    let folder = (Folder::new().with("models/a.obj", model))
        .with("models/a.mtl", library)
        .with("textures/red.png", "");
    let red = image::RgbImage::from_pixel(1, 1, image::Rgb([255, 0, 0]));
    for name in ["textures/red.png", "models/red.png"] {
        red.save(folder.path(name)).unwrap();
    }
    let said = stderr(&folder.succeed(&format!("render models/a.obj {FACE_ON} -o a.png")));
    assert!(
        !said.contains("red.png") && !said.contains("a.mtl"),
        "{said}"
    );
}
