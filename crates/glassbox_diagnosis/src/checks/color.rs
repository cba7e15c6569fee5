//! Why a mesh that won its pixels still cannot be made out.

use super::{Case, lights::brightest};
use crate::{
    Cause, Finding,
    words::{count, number, would_cover},
};
use bevy::{
    camera::primitives::Aabb, pbr::Lightmap, platform::collections::HashMap, prelude::*,
    render::render_resource::TextureFormat,
};
use glassbox_probe::Drawer;
use glassbox_render::Shading;

/// On the scale of `MeshTally::brightness`. Bevy's default ambient light shows white at about 0.28.
const DIM: f32 = 0.33;
const BLACK: f32 = 0.04;

/// Dithering alone makes pixels differ by this much.
const NOISE: f32 = 3.5 / 255.0;

pub(super) fn check(case: &mut Case, alphas: &mut HashMap<AssetId<Image>, f32>) {
    if let Some(finding) = transparent(case, alphas) {
        case.verdict.pixels = 0;
        return case.report([finding]);
    }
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

/// 1 for a format that is not read here.
fn greatest_alpha(image: &Image) -> f32 {
    use TextureFormat::*;
    match (&image.data, image.texture_descriptor.format) {
        (Some(data), Rgba8Unorm | Rgba8UnormSrgb | Bgra8Unorm | Bgra8UnormSrgb) => {
            let mut greatest = 0;
            let is_opaque = data.iter().skip(3).step_by(4).any(|&alpha| {
                greatest = greatest.max(alpha);
                alpha == u8::MAX
            });
            if is_opaque {
                1.0
            } else {
                f32::from(greatest) / 255.0
            }
        }
        _ => 1.0,
    }
}

fn transparent(case: &Case, alphas: &mut HashMap<AssetId<Image>, f32>) -> Option<Finding> {
    let is_drawn = matches!(case.drawer, Some(Drawer::Glassbox | Drawer::Bevy { .. }));
    let is_lost = is_drawn && case.verdict.unknown.is_none() && !case.has(Cause::Hidden);
    let discarded = case
        .tally
        .filter(|it| is_lost && it.shown == 0)
        .map_or(0, |it| it.unwritten);
    let Some(material) = case.material else {
        return (discarded > 0).then(|| {
            Finding::state(
                Cause::Transparent,
                format!(
                    "its own shader discards it in all {} that it covers.",
                    count(discarded, "pixel")
                ),
                "Look at the `discard` or the alpha in its fragment shader.",
            )
        });
    };
    let cutoff = match material.alpha_mode {
        AlphaMode::Opaque => return None,
        AlphaMode::Mask(cutoff) => Some(cutoff),
        _ => None,
    };
    let images = case.world.resource::<Assets<Image>>();
    let texture = material.base_color_texture.as_ref().map(Handle::id);
    let of_texture = texture.and_then(|id| Some((id, images.get(id)?)));
    let factors = [
        ("base colour", material.base_color.alpha()),
        (
            "vertex colours",
            case.tally.map_or(1.0, |it| it.vertex_alpha),
        ),
        (
            "texture",
            of_texture.map_or(1.0, |(id, image)| {
                *alphas.entry(id).or_insert_with(|| greatest_alpha(image))
            }),
        ),
    ];
    let alpha: f32 = factors.iter().map(|it| it.1).product();
    let (source, _) = factors.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let covered = case.tally.map_or(0, |it| it.shown.max(it.unwritten));
    let revealed = would_cover("If it were opaque", covered);
    // A premultiplied colour is added whatever its alpha.
    let is_clear = alpha < 0.5 / 255.0 && material.alpha_mode != AlphaMode::Premultiplied;
    match cutoff {
        Some(cutoff) if alpha < cutoff => Some(Finding::problem(
            Cause::Transparent,
            format!(
                "by its {source} its alpha is {} at most, under the mask's cutoff of {}.{revealed}",
                number(alpha),
                number(cutoff)
            ),
            "Raise that alpha, or lower the cutoff in `AlphaMode::Mask`.",
        )),
        None if is_clear => Some(Finding::problem(
            Cause::Transparent,
            format!("by its {source} its alpha is 0.{revealed}"),
            "Raise that alpha, or set `alpha_mode: AlphaMode::Opaque`.",
        )),
        _ => (discarded > 0).then(|| {
            Finding::state(
                Cause::Transparent,
                format!("its texture's alpha cuts away all of it that is in view.{revealed}"),
                "Check its UVs and its texture's alpha, or lower the cutoff in `AlphaMode::Mask`.",
            )
        }),
    }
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
    if let Some(darkness) = lights.darkness(case.world, center, radius, case.verdict.pixels) {
        return Some(Finding::problem(
            Cause::NoLight,
            darkness.detail,
            darkness.fix,
        ));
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
        return Some(Finding::state(
            Cause::BlackMaterial,
            "its `base_color` is black.",
            "Lighten it.",
        ))
        .filter(|_| is_dim);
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
