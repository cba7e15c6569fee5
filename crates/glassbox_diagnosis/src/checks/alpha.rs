//! Whether a mesh's alpha leaves anything of it.

use super::Case;
use crate::{
    Cause, Finding,
    words::{count, number, would_cover},
};
use bevy::{platform::collections::HashMap, prelude::*, render::render_resource::TextureFormat};

/// 1 for a format that is not read here.
fn greatest_alpha(image: &Image) -> f32 {
    use TextureFormat::*;
    match (&image.data, image.texture_descriptor.format) {
        (Some(data), Rgba8Unorm | Rgba8UnormSrgb | Bgra8Unorm | Bgra8UnormSrgb) => {
            let alphas = || data.iter().skip(3).step_by(4).copied();
            // Most images are opaque somewhere early on.
            let greatest = alphas()
                .find(|&it| it == u8::MAX)
                .or_else(|| alphas().max());
            f32::from(greatest.unwrap_or(0)) / 255.0
        }
        _ => 1.0,
    }
}

pub(super) fn transparent(
    case: &Case,
    alphas: &mut HashMap<AssetId<Image>, f32>,
) -> Option<Finding> {
    let is_lost = case.is_drawn() && case.verdict.unknown.is_none() && !case.has(Cause::Hidden);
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
