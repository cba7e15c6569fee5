//! The options that set stages: one by one, as a preset, and from a file.

use crate::support::{FACE_ON, Folder, SQUARE, assert_fails_saying, assert_near};

/// The colour in the middle of the square.
fn middle(folder: &Folder, options: &str) -> [u8; 4] {
    folder.succeed(&format!("render square.obj {FACE_ON} {options} -o c.png"));
    folder.png("c.png")[(16, 16)].0
}

#[test]
fn each_simple_lighting_model_follows_its_formula() {
    let folder = Folder::new().with("square.obj", SQUARE);
    // Lambert's law halves red at 60 degrees: 188 in sRGB. The halfway vector is at 30 degrees, so
    // the highlight adds 0.5 cos(30)^32 = 0.005 to each channel: 16 in sRGB where there was none.
    for (model, expected, tolerance) in [
        ("unlit", [255, 0, 0, 255], 0),
        ("flat", [188, 0, 0, 255], 1),
        ("gouraud", [188, 0, 0, 255], 1),
        ("blinn-phong", [188, 16, 16, 255], 2),
    ] {
        let options = format!("--shading={model} --light=0,-1.7320508,1 --color=ff0000");
        assert_near(&middle(&folder, &options), expected, tolerance);
    }
}

#[test]
fn rgb16_keeps_five_bits_of_each_channel() {
    let folder = Folder::new().with("square.obj", SQUARE);
    // 0x80 is nearest to 16/31, and 0x13 to 2/31.
    let color = middle(
        &folder,
        "--shading=unlit --color=8013ff --color-format=rgb16",
    );
    assert_near(&color, [132, 16, 255, 255], 1);
}

#[test]
fn options_override_a_settings_file_and_leave_the_rest_of_it() {
    let ron = "\u{feff}(\r\nversion: 1,\r\nshading: Lambert,\r\nlighting: (ambient_floor: 0.5),\r\n\
               cull: (faces: Front),\r\n)\r\n";
    let folder = Folder::new()
        .with("square.obj", SQUARE)
        .with("look.ron", ron);
    let options = "--settings=look.ron --light=0,0,-1 --color=ffffff --background=000000";
    assert_near(&middle(&folder, options), [0, 0, 0, 255], 0);
    let uncovered = middle(&folder, &format!("{options} --cull=none"));
    assert_near(&uncovered, [188, 188, 188, 255], 1);
}

#[test]
fn the_console_draws_colour_in_240_rows_and_data_in_all() {
    let folder = Folder::new().with("square.obj", SQUARE);
    let render = "render square.obj --preset=console --size=32x480 --eye=0,0,5 --target=0,0,0";
    folder.succeed(&format!("{render} --rotate=0,0,30 --scale=0.05 -o c.npy"));
    let colors = folder.npy::<u8>("c.npy", &[480, 32, 4]);
    let rows: Vec<_> = colors.chunks(32 * 4).collect();
    assert!(rows.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_ne!(rows[0], rows[240]);

    folder.succeed(&format!("{render} --show=depth -o d.npy"));
    assert!((folder.npy::<f32>("d.npy", &[480, 32])[240 * 32] - 5.0).abs() < 1e-4);
}

#[test]
fn a_program_sees_the_time_stand_at_zero() {
    let program = "fn fragment(in: Fragment, inputs: Inputs) -> vec3f { return vec3f(sign(inputs.time), 1, 0); }";
    let ron = format!("(version: 1, shading: Unlit, programs: (fragment: Text({program:?})))");
    let folder = Folder::new()
        .with("square.obj", SQUARE)
        .with("time.ron", ron);
    assert_near(&middle(&folder, "--settings=time.ron"), [0, 255, 0, 255], 0);
}

#[test]
fn a_bad_settings_file_is_refused_with_its_line() {
    let folder = Folder::new()
        .with("typo.ron", "(\nversion: 1,\nshadng: Flat,\n)")
        .with("lines.ron", "(version: 1, raster: (mode: Line))");
    for (options, words) in [
        ("--settings=typo.ron", ["typo.ron", "line 3"]),
        ("--settings=absent.ron", ["absent.ron", "os error"]),
        (
            "--settings=lines.ron --rasterizer=hardware",
            ["lines.ron", "wide lines"],
        ),
    ] {
        for command in ["render -o a.png", "batch . -o out", ""] {
            assert_fails_saying(&folder.run(&format!("{command} {options}")), &words);
        }
    }
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn a_faulty_tour_is_refused_with_its_line_before_any_window_opens() {
    let tour = "(version: 1, steps: [\n(settings: (shading: Lambret)),\n])";
    let output = Folder::new()
        .with("class.ron", tour)
        .run("--tour class.ron");
    assert_fails_saying(&output, &["class.ron: line 2", "Lambret"]);
}
