//! Parsers of option values. Clap puts the option's name and the text before each error.

use anyhow::{Context, Result, bail, ensure};
use bevy::prelude::*;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// One of some values, by its name. The help lists the names.
pub fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.map(|(name, _)| name))
        .try_map(move |name| lookup(&named, &name))
}

/// The value with this name, in any case.
pub fn lookup<T: Copy>(named: &[(&str, T)], name: &str) -> Result<T> {
    let found = named
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).with_context(|| {
        let names: Vec<_> = named.iter().map(|&(name, _)| name).collect();
        format!("'{name}' is not one of {}", names.join(", "))
    })
}

pub fn number(text: &str) -> Result<f32> {
    (text.trim().parse().ok())
        .filter(|number: &f32| number.is_finite())
        .with_context(|| format!("'{text}' is not a finite number"))
}

pub fn positive(text: &str) -> Result<f32> {
    let number = number(text)?;
    ensure!(number > 0.0, "it must be more than 0");
    Ok(number)
}

pub fn field_of_view(text: &str) -> Result<f32> {
    let degrees = number(text)?;
    ensure!(
        degrees > 0.0 && degrees < 180.0,
        "it must lie between 0 and 180 degrees"
    );
    Ok(degrees)
}

pub fn vector(text: &str) -> Result<Vec3> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y, z] => Ok(Vec3::new(number(x)?, number(y)?, number(z)?)),
        _ => bail!("expected three numbers, such as 1,-2,0.5"),
    }
}

pub fn direction(text: &str) -> Result<Dir3> {
    (Dir3::new(vector(text)?).ok()).context("a direction needs a length")
}

/// A factor for each axis, or one for all three.
pub fn scale(text: &str) -> Result<Vec3> {
    let factors = number(text).map(Vec3::splat).or_else(|_| vector(text))?;
    ensure!(
        factors.cmpne(Vec3::ZERO).all(),
        "a factor of 0 would leave the model without normals"
    );
    Ok(factors)
}

pub fn size(text: &str) -> Result<UVec2> {
    let size = (text.split_once(['x', 'X']))
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)))
        .context("expected a width and a height, such as 1920x1080")?;
    ensure!(size.min_element() > 0, "a picture needs at least one pixel");
    Ok(size)
}

pub fn pixel(text: &str) -> Result<UVec2> {
    (text.split_once(','))
        .and_then(|(x, y)| Some(UVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
        .context("expected a column and a row, counted from 0, such as 640,360")
}

pub fn color(text: &str) -> Result<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    ensure!(
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
        "expected six hexadecimal digits, such as ff8800"
    );
    Ok(Srgba::hex(digits)?.into())
}

pub fn background(text: &str) -> Result<Color> {
    match text {
        "transparent" => Ok(Color::NONE),
        _ => color(text).context("expected 'transparent' or a colour such as ff8800"),
    }
}
