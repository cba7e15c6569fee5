//! Settings as files and as Rust.

use std::fs;

use bevy::prelude::*;
use glassbox_render::*;
use glassbox_settings::{Preset, Settings, palettes};
use tempfile::TempDir;

/// Every field, away from its default. Files like this are in users' hands, so it never changes.
const VERSION_1: &str = include_str!("data/version-1.ron");

/// What [`VERSION_1`] means, as the compiler reads it from Rust.
fn version_1_in_rust() -> Settings {
    let mut world = World::new();
    let camera = world.spawn_empty().id();
    let mut commands = world.commands();
    include!("data/version-1.rs");
    world.flush();
    Settings::of(world.entity(camera))
}

#[test]
fn a_version_1_file_reads_as_it_always_did() {
    assert_eq!(Settings::from_ron(VERSION_1), Ok(version_1_in_rust()));
}

#[test]
fn the_rust_for_some_settings_compiles_to_them() {
    let source = include_str!("data/version-1.rs").replace("\r\n", "\n");
    let statement = format!("{};\n", source.trim_end());
    assert_eq!(version_1_in_rust().to_rust(), statement);
}

#[test]
fn the_rust_names_only_what_has_changed() {
    let mut settings = Settings::default();
    settings.raster.rows = Some(240);
    let expected = "\
commands.entity(camera).insert((
    Raster {
        rows: Some(240),
        ..default()
    },
));
";
    assert_eq!(settings.to_rust(), expected);
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut awkward = Settings::default();
    let comment = "// \"# \\n \u{202e} é\r\n";
    awkward.programs.vertex = Some(Program::Text(format!(
        "{comment}{}",
        Programs::PLAIN_VERTEX
    )));
    awkward.present.palette = palettes::COLOR_CUBE.into();
    awkward.lighting.haze = f32::MIN_POSITIVE;
    let presets = Preset::ALL.map(Preset::settings);
    for settings in presets.into_iter().chain([version_1_in_rust(), awkward]) {
        assert_eq!(Settings::from_ron(&settings.to_ron()), Ok(settings));
    }
}

#[test]
fn a_field_that_is_left_out_has_its_default() {
    let mut expected = Settings::default();
    assert_eq!(Settings::from_ron("(version: 1)").as_ref(), Ok(&expected));
    expected.raster.rows = Some(240);
    expected.clip.sides.max.x = 0.5;
    let ron = "(version: 1, raster: (rows: 240), clip: (sides: (right: 0.5)), cull: ())";
    assert_eq!(Settings::from_ron(ron), Ok(expected));
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mein Stil #1.RON");
    let lines: Vec<_> = VERSION_1.lines().collect();
    fs::write(&path, format!("\u{feff}{}\r\n\r\n", lines.join("\r\n"))).unwrap();
    assert_eq!(Settings::load(&path), Ok(version_1_in_rust()));
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (right, wrong, cause) in [
        ("version: 1", "version: 2", "newer Glassbox"),
        ("shading: BlinnPhong", "shadin: BlinnPhong", "shadin"),
        ("shading: BlinnPhong", "shading: Phong", "BlinnPhong"),
        ("clusters: false", "cluster: false", "cluster"),
        ("clusters: false", "clusters: 0", "boolean"),
        ("subpixel_bits: 4", "subpixel_bits: 9", "from 0 to 8"),
        ("Some(240)", "Some(0)", "1 or more"),
        ("Bits(16)", "Bits(25)", "from 1 to 24"),
        ("left: -0.5", "left: 0.8", "the sides cross"),
        ("haze: 0.125", "haze: NaN", "finite"),
        ("ambient_floor: 0.25", "ambient_floor: -1", "from 0 to 1"),
        ("#336699", "blue", "a colour"),
        ("samples: 1", "samples: 3", "samples"),
        ("+= inputs.parameters.x", "+= nothing", "vertex program"),
    ] {
        let line = VERSION_1.lines().position(|line| line.contains(right));
        let error = Settings::from_ron(&VERSION_1.replace(right, wrong)).unwrap_err();
        assert_eq!(error.line, Some(line.unwrap() + 1), "{error}");
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_file_needs_a_version() {
    let error = Settings::from_ron("(shading: Flat)").unwrap_err();
    assert!(error.message.contains("version: 1"), "{error}");
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for end in 0..VERSION_1.trim_end().len() {
        assert!(Settings::from_ron(&VERSION_1[..end]).is_err(), "at {end}");
    }
}

#[test]
fn a_file_that_is_not_settings_is_named_in_one_line() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("look.ron");
    for (contents, cause) in [
        (b"(\n\xff".to_vec(), "line 2: this is not UTF-8"),
        (b"\r\n".to_vec(), "it is empty"),
        (vec![b' '; 1 << 20], "at most 256 KiB"),
        (format!("(a: {}", "[".repeat(9999)).into(), "line 1"),
    ] {
        fs::write(&path, contents).unwrap();
        let error = Settings::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("look.ron") && error.contains(cause),
            "{error}"
        );
        assert_eq!(error.lines().count(), 1);
    }
}

#[test]
fn settings_that_could_not_be_read_again_leave_the_old_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("look.ron");
    let mut settings = Preset::Console.settings();
    settings.save(&path).unwrap();
    settings.raster.subpixel_bits = 9;
    assert!(settings.save(&path).is_err());
    assert_eq!(Settings::load(&path), Ok(Preset::Console.settings()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_colour_cube_counts_in_base_six() {
    let [red, green, blue] = [1, 2, 5];
    assert_eq!(
        palettes::COLOR_CUBE[36 * red + 6 * green + blue],
        Srgba::rgb_u8(0x33, 0x66, 0xFF)
    );
}
