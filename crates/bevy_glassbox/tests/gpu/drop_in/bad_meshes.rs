//! A fault costs only the mesh concerned, with one warning that names it.

use super::trial::*;
use crate::support::*;
use bevy::{
    log::{Level, tracing_subscriber},
    prelude::*,
};
use bevy_glassbox::prelude::*;
use std::{io, sync::Mutex};

/// Of the whole process, as systems run on any thread. Other tests' warnings land here too.
static WARNINGS: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Recorder;

impl io::Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        WARNINGS.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn warnings_about(name: &str) -> usize {
    let bytes = WARNINGS.lock().unwrap();
    let text = String::from_utf8_lossy(&bytes);
    text.lines().filter(|line| line.contains(name)).count()
}

#[test]
fn each_fault_costs_one_mesh_and_one_warning_until_it_is_mended() {
    tracing_subscriber::fmt()
        .with_max_level(Level::WARN)
        .with_writer(|| Recorder)
        .init();
    let mut trial = Trial::new();
    trial
        .look(vec3(0.0, 0.0, 4.0), Vec3::ZERO)
        .light_from(Vec3::ONE);
    let good = trial.add(Sphere::new(0.8), Color::WHITE, at(0.0, 0.0, 1.0));
    let alone = trial.picture();

    let ending_in = |last| triangles([Vec3::ZERO, Vec3::X, last]);
    let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
    let cube = || Mesh::from(Cuboid::default());
    let faults = [
        ("NaN vertex", ending_in(Vec3::NAN), Vec3::ONE),
        (
            "Infinite vertex",
            ending_in(vec3(0.0, f32::INFINITY, 0.0)),
            Vec3::ONE,
        ),
        (
            "Stray index",
            indexed(corners, vec![0, 1, 2, 0, 2, 9999]),
            Vec3::ONE,
        ),
        ("Empty mesh", triangles([]), Vec3::ONE),
        ("Zero scale", cube(), Vec3::ZERO),
        ("NaN scale", cube(), Vec3::NAN),
    ];
    // In view, but behind the good mesh, which must stay as it was whatever becomes of them.
    let place = |n: usize| at(n as f32 % 3.0 * 1.8 - 1.8, (n / 3) as f32 * 2.4 - 1.2, -1.0);
    let faulty = Vec::from_iter(
        faults
            .into_iter()
            .enumerate()
            .map(|(n, (name, mesh, scale))| {
                let more = (Name::new(name), place(n).with_scale(scale));
                (name, trial.spawn(mesh, Color::BLACK, more))
            }),
    );
    for msaa in [Msaa::Sample4, Msaa::Off] {
        trial.set(msaa).picture();
    }
    let picture = trial.picture();
    let mut pairs = alone.pixels().zip(picture.pixels());
    assert!(pairs.all(|(before, after)| before[3] == 0 || before == after));
    assert!(trial.ask::<Drawn>().by_glassbox.contains(&good));
    let counts = || Vec::from_iter(faulty.iter().map(|&(name, _)| (name, warnings_about(name))));
    let while_faulty = counts();

    trial.check("mended meshes", |trial| {
        for (n, &(_, entity)) in faulty.iter().enumerate() {
            trial.edit_mesh(entity, |mesh| *mesh = cube());
            trial.put(entity, place(n));
            trial.by_glassbox.push(entity);
        }
    });
    assert!(
        while_faulty.iter().all(|&(_, count)| count == 1),
        "{while_faulty:?}"
    );
    assert_eq!(counts(), while_faulty);
}
