//! A folder to run the command in, and the models that the tests draw.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::PathBuf,
    process::{Command, Output},
};

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

/// Corners at x, y = ±1 and z = -3 or -5, wound outwards. Triangles 0 and 1 are the near face,
/// below and above its rising diagonal.
pub const BOX: &str = "\
v -1 -1 -3\nv 1 -1 -3\nv 1 1 -3\nv -1 1 -3\nv -1 -1 -5\nv 1 -1 -5\nv 1 1 -5\nv -1 1 -5
f 1 2 3\nf 1 3 4\nf 6 5 8\nf 6 8 7\nf 2 6 7\nf 2 7 3\nf 5 1 4\nf 5 4 8\nf 4 3 7\nf 4 7 8
f 5 6 2\nf 5 2 1
";

/// Corners at x, y = ±1 and z = 0, facing +z.
pub const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3\nf 1 3 4\n";

/// The eye at the origin, and a canvas 2 units wide and 1 unit away.
pub const PINHOLE: &str = "--eye=0,0,0 --target=0,0,-1 --fov=90";

/// Sees x and y from -2 to 2, at 8 pixels to a unit.
pub const FACE_ON: &str = "--eye=0,0,5 --target=0,0,0 --ortho=4 --size=32x32";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Adds a glTF file with the shape of [`SQUARE`], no material and no default scene, after
    /// `edit` has changed it.
    pub fn with_gltf(self, name: &str, edit: impl FnOnce(&mut Value)) -> Self {
        let corners = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)];
        let buffer: Vec<u8> = (corners.iter())
            .flat_map(|&(x, y)| [x as f32, y as f32, 0.0])
            .flat_map(f32::to_le_bytes)
            .collect();
        let mut gltf = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "name": "Pane", "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [{
                "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                "min": [-1, -1, 0], "max": [1, 1, 0],
            }],
            "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
            "buffers": [{ "uri": "square.bin", "byteLength": buffer.len() }],
        });
        edit(&mut gltf);
        self.with("square.bin", buffer).with(name, gltf.to_string())
    }

    /// The command with these arguments, split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glassbox"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("RUST_LOG");
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Output {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {}", stderr(&output));
        output
    }

    /// What the command prints when it succeeds.
    #[track_caller]
    pub fn stdout(&self, arguments: &str) -> String {
        String::from_utf8(self.succeed(arguments).stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --json"))).unwrap()
    }

    pub fn png(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    #[track_caller]
    pub fn npy<T: npyz::Deserialize>(&self, name: &str, shape: &[u64]) -> Vec<T> {
        let array = npyz::NpyFile::new(File::open(self.path(name)).unwrap()).unwrap();
        assert_eq!(array.shape(), shape);
        array.into_vec().unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// Every file under a folder, by its path from there.
    pub fn tree(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(name);
        (WalkDir::new(&root).into_iter().map(Result::unwrap))
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| {
                let name = entry.path().strip_prefix(&root).unwrap().to_string_lossy();
                (name.replace('\\', "/"), fs::read(entry.path()).unwrap())
            })
            .collect()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

/// The column, row and value of each pixel.
pub fn cells<T: Copy>(values: &[T], width: usize) -> impl Iterator<Item = (usize, usize, T)> {
    (values.iter().enumerate()).map(move |(index, &value)| (index % width, index / width, value))
}

#[track_caller]
pub fn assert_near(actual: &[u8], expected: [u8; 4], tolerance: u8) {
    let is_near = actual
        .iter()
        .zip(expected)
        .all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(is_near, "{actual:?} is not {expected:?}");
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// Exit 1, and one line that holds each of `words`.
#[track_caller]
pub fn assert_fails_saying(output: &Output, words: &[&str]) {
    let message = stderr(output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert_eq!(message.lines().count(), 1, "{message}");
    for word in words {
        assert!(message.contains(word), "no '{word}' in: {message}");
    }
}

#[track_caller]
pub fn assert_numbers(actual: &Value, expected: &[f64]) {
    let numbers = actual.as_array().unwrap();
    let is_near = |(a, b): (&Value, &f64)| (a.as_f64().unwrap() - b).abs() < 1e-3;
    assert!(
        numbers.len() == expected.len() && numbers.iter().zip(expected).all(is_near),
        "{actual} is not {expected:?}"
    );
}
