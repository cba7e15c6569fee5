//! Meshes that win their pixels, and still cannot be made out.

use super::*;

pub const SCENES: &[BrokenScene] = &[
    BrokenScene {
        cause: Cause::Transparent,
        title: "An alpha of 0",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.material(CORAL.with_alpha(0.0));
        },
        remedy: "Raise the alpha",
        fix: |set| {
            set.material(CORAL.with_alpha(0.7));
        },
    },
    BrokenScene {
        cause: Cause::Transparent,
        title: "All below the cutoff",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.material(masked(0.5));
        },
        remedy: "Lower the cutoff",
        fix: |set| {
            set.material(masked(0.2));
        },
    },
    BrokenScene {
        cause: Cause::NoNormals,
        title: "Positions only",
        symptom: Symptom::TooDark,
        spoil: |set| {
            set.mesh(cube().with_removed_attribute(Mesh::ATTRIBUTE_NORMAL));
        },
        remedy: "Compute normals",
        fix: |set| {
            set.mesh(
                cube()
                    .with_removed_attribute(Mesh::ATTRIBUTE_NORMAL)
                    .with_computed_normals(),
            );
        },
    },
    BrokenScene {
        cause: Cause::NoLight,
        title: "No light at all",
        symptom: Symptom::TooDark,
        spoil: remove_sun,
        remedy: "Spawn a light",
        fix: |set| {
            set.put(set.cast.sun, DirectionalLight::default());
        },
    },
    BrokenScene {
        cause: Cause::NoLight,
        title: "A bulb of 800 lumens",
        symptom: Symptom::TooDark,
        spoil: |set| {
            bulb(set, 800.0, 20.0);
        },
        remedy: "Raise its intensity",
        fix: |set| {
            bulb(set, 1e6, 20.0);
        },
    },
    BrokenScene {
        cause: Cause::NoLight,
        title: "A bulb out of range",
        symptom: Symptom::TooDark,
        spoil: |set| {
            bulb(set, 1e6, 2.0);
        },
        remedy: "Raise its range",
        fix: |set| {
            bulb(set, 1e6, 20.0);
        },
    },
    BrokenScene {
        cause: Cause::NoLight,
        title: "A sun on another layer",
        symptom: Symptom::TooDark,
        spoil: |set| {
            set.put(set.cast.sun, RenderLayers::layer(1));
        },
        remedy: "Put it on the camera's layer",
        fix: |set| {
            set.put(set.cast.sun, RenderLayers::layer(0));
        },
    },
    BrokenScene {
        cause: Cause::BlackMaterial,
        title: "Black vertex colours",
        symptom: Symptom::TooDark,
        spoil: |set| {
            set.mesh(cube().with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![Vec4::W; 24]));
        },
        remedy: "Remove the vertex colours",
        fix: remake,
    },
    BrokenScene {
        cause: Cause::BlackMaterial,
        title: "A mirror with nothing to reflect",
        symptom: Symptom::TooDark,
        spoil: |set| {
            set.material(StandardMaterial {
                metallic: 1.0,
                perceptual_roughness: 0.1,
                ..CORAL.into()
            });
        },
        remedy: "Lower metallic",
        fix: repaint,
    },
    BrokenScene {
        cause: Cause::SameAsBackground,
        title: "The colour of the background",
        symptom: Symptom::Nothing,
        spoil: |set| {
            set.camera(Tonemapping::None).material(StandardMaterial {
                unlit: true,
                ..BACKGROUND.into()
            });
        },
        remedy: "Change its colour",
        fix: repaint,
    },
];

fn masked(cutoff: f32) -> StandardMaterial {
    StandardMaterial {
        alpha_mode: AlphaMode::Mask(cutoff),
        ..CORAL.with_alpha(0.3).into()
    }
}

fn remove_sun(set: &mut Set) {
    set.world
        .entity_mut(set.cast.sun)
        .remove::<DirectionalLight>();
}

/// In the place of the sun.
fn bulb(set: &mut Set, intensity: f32, range: f32) {
    remove_sun(set);
    let light = PointLight {
        intensity,
        range,
        ..default()
    };
    set.extra((Name::new("Bulb"), light, Transform::from_xyz(1.0, 2.0, 4.0)));
}
