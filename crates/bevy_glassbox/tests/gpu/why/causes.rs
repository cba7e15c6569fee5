//! Each scene of the `broken_scenes` example: its symptom, its cause and its fix.

use super::{scenes::*, *};

/// These happen in sound scenes too, and so raise no alarm.
const STATES: [&str; 7] = [
    "A mesh that is slow to load",
    "A hidden parent",
    "Beyond its visibility range",
    "At z = 10",
    "Off to the right",
    "A floor at eye level",
    "Behind a wall",
];

/// What the verdict on a scene must say, by the scene's own numbers.
const WORDS: [(&str, &str); 20] = [
    (
        "A custom material without its plugin",
        "MaterialPlugin::<Forgotten>",
    ),
    ("A typo in a shader", "golld"),
    ("A misspelt import", "palete"),
    ("A material that needs tangents", "Vertex_Tangent"),
    ("A shader that reads UVs", "ATTRIBUTE_UV_0"),
    ("A texture with a bad path", "textures/crate.png"),
    (
        "An index out of range",
        "the index 333, but only 4 positions",
    ),
    ("A hidden parent", "'Parent' has `Visibility::Hidden`"),
    ("Beyond its visibility range", "it is 5 from the camera"),
    (
        "A child left on layer 0",
        "it is on layer 0, and the camera sees layer 1",
    ),
    ("A later camera that clears", "'HUD camera'"),
    (
        "A parent without a Transform",
        "'Parent' has no `Transform`",
    ),
    ("Millions of units out", "0.25 apart"),
    ("Off to the right", "degrees to the right"),
    (
        "A card against the lens",
        "0.05 from the camera, and the near plane is at 0.1",
    ),
    (
        "Beyond an orthographic far plane",
        "the far plane is at 1000",
    ),
    ("Indices 0, 2, 1", "both its triangles wind clockwise"),
    ("Behind a wall", "'Wall' is in front"),
    ("A poster in its wall", "'Wall' is at the same depth"),
    ("A bulb out of range", "its range is 2"),
];

fn verdict_without_waiting(rig: &mut Rig, cast: Cast) -> Verdict {
    rig.world_mut().resource_mut::<Diagnoses>().ask(cast.camera);
    let verdict = rig.frames_until(|world| {
        let diagnosis = world.resource::<Diagnoses>().latest(cast.camera)?;
        diagnosis.of(cast.subject).cloned()
    });
    verdict.unwrap()
}

fn brightness(picture: &RgbaImage, pixels: &[(u32, u32)]) -> u32 {
    let of = |&(x, y): &(u32, u32)| picture.get_pixel(x, y).0[..3].iter().copied().max();
    pixels.iter().filter_map(of).map(u32::from).sum()
}

/// All that is not as it should be.
fn try_out(rig: &mut Rig, scene: &BrokenScene) -> Vec<String> {
    let cast = sound_scene(rig);
    (scene.spoil)(&mut cast.on(rig.world_mut()));
    let verdict = match scene.cause {
        Cause::AssetLoading => verdict_without_waiting(rig, cast),
        _ => rig.verdict(cast.subject),
    };
    let (broken, shown) = footprint(rig, cast.subject);
    (scene.fix)(&mut cast.on(rig.world_mut()));
    let after = rig.verdict(cast.subject);
    let (fixed, revealed) = footprint(rig, cast.subject);
    println!("{}: {verdict}", scene.title);

    let is_real = match scene.symptom {
        Symptom::Nothing => shown.is_empty(),
        Symptom::TooDark => 2 * brightness(&broken, &revealed) < brightness(&fixed, &revealed),
        Symptom::Garbled => differing(&broken, &fixed).len() > revealed.len() / 20,
    };
    let is_lost = scene.symptom == Symptom::Nothing && scene.cause != Cause::SameAsBackground;
    let words = WORDS.iter().find(|(title, _)| *title == scene.title);
    let checks = [
        (is_real, "Bevy does not show the symptom"),
        (causes_of(&verdict) == [scene.cause], "the causes are wrong"),
        (!verdict.is_visible(), "it is called visible"),
        (!is_lost || verdict.pixels == 0, "it is given pixels"),
        (
            verdict.problem().is_none() == STATES.contains(&scene.title),
            "a state and a problem are confused",
        ),
        (
            words.is_none_or(|it| verdict.to_string().contains(it.1)),
            "the words are wrong",
        ),
        (revealed.len() > 20, "the fix reveals nothing"),
        (after.is_visible(), "the fix leaves a problem"),
        (
            after.pixels as usize == revealed.len(),
            "the pixel count is not Bevy's",
        ),
    ];
    let failed = checks.iter().filter(|(holds, _)| !holds);
    let counts = (shown.len(), revealed.len());
    failed
        .map(|(_, what)| {
            format!(
                "{}: {what}\n{verdict}\n{}: {after}\nBevy's pixels: {counts:?}",
                scene.title, scene.remedy
            )
        })
        .collect()
}

fn try_out_all(causes: std::ops::RangeInclusive<Cause>) {
    let mut rig = rig();
    let scenes = all().into_iter().filter(|it| causes.contains(&it.cause));
    let failures = Vec::from_iter(scenes.flat_map(|scene| try_out(&mut rig, scene)));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn every_cause_has_a_scene_and_every_expectation_a_title() {
    let mut causes = Vec::from_iter(all().iter().map(|scene| scene.cause));
    causes.dedup();
    assert_eq!(causes, Cause::ALL);
    for title in STATES.into_iter().chain(WORDS.map(|it| it.0)) {
        assert!(all().iter().any(|scene| scene.title == title), "{title}");
    }
}

#[test]
fn what_never_reaches_the_vertex_stage_is_named_and_mended() {
    try_out_all(Cause::NoMaterial..=Cause::NoCamera);
}

#[test]
fn what_is_lost_by_its_geometry_is_named_and_mended() {
    try_out_all(Cause::BrokenHierarchy..=Cause::ZFighting);
}

#[test]
fn what_is_lost_in_shading_is_named_and_mended() {
    try_out_all(Cause::Transparent..=Cause::SameAsBackground);
}
