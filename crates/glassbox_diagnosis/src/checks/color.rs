//! Why a mesh that won its pixels still cannot be made out.

use super::{Case, darkness, lights::brightest};
use crate::{
    Cause, Finding,
    words::{count, number},
};
use bevy::{
    camera::primitives::{Aabb, Sphere},
    pbr::Lightmap,
    prelude::*,
};
use glassbox_probe::Drawer;
use glassbox_render::Shading;

/// On the scale of `MeshTally::brightness`. Bevy's default ambient light shows white at about 0.28.
const DIM: f32 = 0.33;
const BLACK: f32 = 0.04;

/// Dithering alone makes pixels differ by this much.
const NOISE: f32 = 3.5 / 255.0;

pub(super) fn check(case: &mut Case) {
    let is_shown = case.verdict.pixels > 0;
    if let Some(material) = case.material.filter(|_| case.view.draws) {
        let has_simple_lighting = case.drawer == Some(Drawer::Glassbox)
            && (case.world.get::<Shading>(case.view.camera)).is_some_and(|it| *it != Shading::Pbr);
        let is_lit = !material.unlit && !has_simple_lighting && brightest(material.emissive) <= 0.0;
        let findings = [
            no_normals(case).filter(|_| is_lit),
            is_lit.then(|| no_light(case)).flatten(),
            black_material(case, material, is_lit),
        ];
        // What is out of sight does no harm yet.
        case.report(findings.into_iter().flatten().map(|it| {
            let is_problem = it.is_problem && is_shown;
            it.problem_if(is_problem)
        }));
    }
    case.report(same_as_background(case));
}

/// Of its pixels in the real picture, if it has any and the picture is finished.
fn brightness(case: &Case) -> Option<f32> {
    let tally = case
        .tally
        .filter(|it| it.shown > 0 && !case.view.is_compiling);
    Some(tally?.brightness)
}

fn no_normals(case: &Case) -> Option<Finding> {
    let has_normals = case
        .mesh
        .and_then(|it| it.has_normals)
        .or(case.tally.map(|it| it.has_normals))?;
    (!has_normals && !case.has(Cause::BadMesh)).then(|| {
        Finding::problem(
            Cause::NoNormals,
            "its material is lit, but its mesh has no normals to light it by.",
            "Call `Mesh::compute_normals`, or set `unlit: true`.",
        )
    })
}

fn no_light(case: &Case) -> Option<Finding> {
    let (lights, brightness) = (&case.view.lights, brightness(case));
    // Every mesh is dark without lights. Otherwise only those that look it are held against each light.
    let may_be_dark = brightness.map_or(lights.is_empty(), |it| it < DIM);
    if !may_be_dark || lights.fills_the_scene() || case.entity.contains::<Lightmap>() {
        return None;
    }
    let (transform, bounds) = (case.transform(), case.entity.get::<Aabb>());
    let center = transform.transform_point(bounds.map_or(Vec3::ZERO, |it| it.center.into()));
    let radius = match (bounds, case.tally) {
        (Some(bounds), _) => transform.radius_vec3a(bounds.half_extents),
        (None, tally) => tally.map_or(0.0, |it| it.extent.min.distance(it.extent.max)),
    };
    let mesh = Sphere {
        center: center.into(),
        radius,
    };
    if let Some(finding) = darkness::explain(case, &mesh) {
        return Some(finding);
    }
    let is_pale = case.material.is_some_and(|it| {
        it.base_color_texture.is_none() && it.metallic < 0.5 && brightest(it.base_color) > 0.1
    });
    let is_sound = case
        .tally
        .is_some_and(|it| it.has_normals && it.vertex_color > 0.1);
    (is_pale && is_sound && brightness? < BLACK).then(|| {
        Finding::state(
            Cause::NoLight,
            "the side that shows faces away from the lights, or is in shadow.",
            "Move a light to this side, or raise `GlobalAmbientLight::brightness`.",
        )
    })
}

fn black_material(case: &Case, material: &StandardMaterial, is_lit: bool) -> Option<Finding> {
    let is_dim = brightness(case).is_some_and(|it| it < DIM);
    let is_glowing = !material.unlit && brightest(material.emissive) > 0.0;
    if is_glowing {
        return None;
    }
    if brightest(material.base_color) <= 0.0 {
        let detail = "its `base_color` is black.";
        return is_dim.then(|| Finding::state(Cause::BlackMaterial, detail, "Lighten it."));
    }
    if case.tally?.vertex_color <= 0.0 {
        return Some(Finding::problem(
            Cause::BlackMaterial,
            "all its vertex colours are black, and they multiply the base colour.",
            "Make them white, or remove `Mesh::ATTRIBUTE_COLOR`.",
        ));
    }
    let is_mirror = material.metallic > 0.9
        && material.perceptual_roughness < 0.3
        && material.metallic_roughness_texture.is_none();
    let is_mirror = is_mirror && is_lit && is_dim && !case.view.lights.fills_the_scene();
    is_mirror.then(|| {
        // A model's metal parts are its maker's choice.
        let handle = case.entity.get::<MeshMaterial3d<StandardMaterial>>();
        Finding::problem(
            Cause::BlackMaterial,
            format!(
                "it is a smooth metal (`metallic` {}), which shows only what it reflects, and \
                 there is no environment map.",
                number(material.metallic)
            ),
            "Give the camera an `EnvironmentMapLight`, or lower `metallic`.",
        )
        .problem_if(handle.is_some_and(|it| it.0.path().is_none()))
    })
}

fn same_as_background(case: &Case) -> Option<Finding> {
    let tally = case
        .tally
        .filter(|it| it.shown >= 4 && !case.view.is_compiling)?;
    (tally.borders_background && tally.contrast <= NOISE).then(|| {
        let is_glass = case
            .material
            .is_some_and(|it| it.specular_transmission > 0.0);
        Finding::problem(
            Cause::SameAsBackground,
            format!(
                "it is drawn in {}, but none differs from the background around it.",
                count(tally.shown, "pixel")
            ),
            "Change its colour, or the `ClearColor`.",
        )
        .problem_if(!is_glass)
    })
}
