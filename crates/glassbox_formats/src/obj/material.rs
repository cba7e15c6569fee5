//! Reads MTL, and finds the nearest `StandardMaterial` to its Phong materials.

use std::path::Path;

use bevy::prelude::*;

use super::{statements::statements, texture_map::TextureMap};
use crate::{appearance::Appearance, side_files::SideFile};

/// Gives tobj only the statements that are used, and only well-formed ones: it gives up on the
/// whole library at a bad number, and panics on a colour with fewer than three.
pub(super) fn parse_library(bytes: &[u8]) -> Result<Vec<tobj::Material>, tobj::LoadError> {
    let mut plain = String::new();
    for statement in statements(&String::from_utf8_lossy(bytes)) {
        let (keyword, arguments) = (statement.keyword, &*statement.arguments);
        let numbers: Vec<f32> = arguments
            .split_whitespace()
            .map_while(|word| word.parse().ok().filter(|number: &f32| number.is_finite()))
            .collect();
        plain += &match (keyword, numbers.as_slice()) {
            ("newmtl", _) => format!("newmtl {arguments}\n"),
            ("map_Kd", _) if !arguments.is_empty() => format!("map_Kd {arguments}\n"),
            ("Kd" | "Ks", [grey]) => format!("{keyword} {grey} {grey} {grey}\n"),
            ("Kd" | "Ks", [red, green, blue, ..]) => format!("{keyword} {red} {green} {blue}\n"),
            ("Ns" | "d", [value, ..]) => format!("{keyword} {value}\n"),
            _ => continue,
        };
    }
    Ok(tobj::load_mtl_buf(&mut plain.as_bytes())?.0)
}

/// What the library at `library` says of one material.
pub(super) fn appearance(library: &Path, entry: &tobj::Material) -> Appearance {
    let map = entry.diffuse_texture.as_deref().map(TextureMap::parse);
    // Some exporters write a black `Kd` beside a texture, which would hide it.
    let color = entry
        .diffuse
        .filter(|&rgb| map.is_none() || rgb != [0.0; 3]);
    let is_matte = entry.specular == Some([0.0; 3]);
    Appearance {
        color: color.map(|rgb| Color::srgb_from_array(rgb.map(|value| value.clamp(0.0, 1.0)))),
        roughness: is_matte.then_some(1.0).or(entry.shininess.map(roughness)),
        // Exporters that take `d` for transparency write 0 for opaque.
        alpha: entry.dissolve.filter(|&alpha| 0.0 < alpha && alpha < 1.0),
        uv_transform: map.as_ref().map(|map| map.uv_transform).unwrap_or_default(),
        texture: map.map(|map| SideFile::new(library, &map.file)),
    }
}

/// A Blinn-Phong highlight of exponent n is as wide as a microfacet one of α² = 2 / (n + 2), and
/// Bevy's perceptual roughness is √α.
fn roughness(shininess: f32) -> f32 {
    (2.0 / (shininess.max(0.0) + 2.0)).sqrt().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::appearance::LIGHT_GREY;

    fn material(statements: &str) -> StandardMaterial {
        let library = parse_library(format!("newmtl m\n{statements}").as_bytes()).unwrap();
        appearance(Path::new("a.mtl"), &library[0]).material(None, false)
    }

    #[test]
    fn roughness_follows_the_highlight() {
        assert_eq!(material("Ns 30").perceptual_roughness, 0.5);
        assert_eq!(material("Ns 0").perceptual_roughness, 1.0);
        assert_eq!(material("Ns 30\nKs 0 0 0").perceptual_roughness, 1.0);
    }

    #[test]
    fn one_number_is_a_grey_and_a_malformed_colour_is_none() {
        assert_eq!(material("Kd 0.5").base_color, Color::srgb(0.5, 0.5, 0.5));
        for malformed in ["Kd", "Kd 1 0", "Kd nan 0 0", "Kd spectral sky.rfl"] {
            assert_eq!(material(malformed).base_color, LIGHT_GREY);
        }
    }

    #[test]
    fn only_a_partial_dissolve_blends() {
        let glass = material("d 0.25");
        assert_eq!(
            (glass.alpha_mode, glass.base_color.alpha()),
            (AlphaMode::Blend, 0.25)
        );
        assert_eq!(material("d 1").alpha_mode, AlphaMode::Opaque);
        assert_eq!(material("d 0").base_color.alpha(), 1.0);
    }
}
