//! Settings as Rust source.

use bevy::{color::ColorToPacked, prelude::*};
use glassbox_render::{
    Assembly, Clip, ColorFormat, Cull, CullFaces, Depth, DepthDirection, DepthFormat, DepthTest,
    Dither, FillRule, FrozenCamera, Interpolate, Interpolation, Lighting, Present, Program,
    Programs, Raster, RasterMode, Rasterizer, Shading, Term, TextureFilter, Winding,
};

use crate::{Settings, literal::string_literal};

impl Settings {
    /// A statement, `commands.entity(camera).insert((...));`, that gives a new camera these
    /// settings. It names only what differs from the defaults.
    ///
    /// It compiles with the preludes of `bevy` and `bevy_glassbox`. A [`Program::Asset`] also needs
    /// an `asset_server`; one that has no path becomes a `todo!`.
    pub fn to_rust(&self) -> String {
        let components = [
            changed(&self.assembly),
            changed(&self.programs),
            changed(&self.clip),
            changed(&self.cull),
            changed(&self.raster),
            changed(&self.interpolate),
            changed(&self.depth),
            changed(&self.shading),
            changed(&self.lighting),
            changed(&self.present),
            changed(&self.msaa),
        ];
        let components = lines(1, components.into_iter().flatten());
        format!("commands.entity(camera).insert(({components}));\n")
    }
}

/// A value that can write the expression that makes it.
trait Expression {
    fn expression(&self) -> String;
}

fn changed<T: Expression + Default + PartialEq>(value: &T) -> Option<String> {
    (*value != T::default()).then(|| value.expression())
}

/// What goes between brackets: an item to a line, `depth` levels in.
fn lines(depth: usize, items: impl IntoIterator<Item = String>) -> String {
    let indent = "    ".repeat(depth);
    let mut text = String::new();
    for item in items {
        let comma = if item.starts_with("..") { "" } else { "," };
        text += &format!("\n{indent}{item}{comma}");
    }
    if !text.is_empty() {
        text += &format!("\n{}", &indent[4..]);
    }
    text
}

/// The pattern has no `..`, so a new field does not compile until it is listed.
macro_rules! components {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Expression for $name {
            fn expression(&self) -> String {
                let Self { $($field),+ } = self;
                let default = Self::default();
                let fields = [$((*$field != default.$field)
                    .then(|| format!("{}: {}", stringify!($field), $field.expression()))),+];
                let rest = fields.contains(&None).then(|| "..default()".to_owned());
                let fields = lines(2, fields.into_iter().flatten().chain(rest));
                format!("{} {{{fields}}}", stringify!($name))
            }
        }
    )+};
}

components! {
    Assembly { first_triangles }
    Programs { vertex, fragment, parameters }
    Clip { sides }
    Cull { faces, front, frozen, instances, clusters }
    Raster { rasterizer, fill_rule, subpixel_bits, rows, mode }
    Interpolate { mode, filter }
    Depth { test, format, direction }
    Lighting { ambient_floor, specular, shininess, haze, haze_color, show }
    Present { format, palette, dither, frame_rate_cap }
}

macro_rules! enums {
    ($($name:ident),+) => {$(
        impl Expression for $name {
            fn expression(&self) -> String {
                format!("{}::{self:?}", stringify!($name))
            }
        }
    )+};
}

enums! {
    CullFaces, Winding, Rasterizer, FillRule, RasterMode, Interpolation, TextureFilter, DepthTest,
    DepthFormat, DepthDirection, Shading, Term, ColorFormat, Dither, Msaa
}

macro_rules! literals {
    ($($name:ident),+) => {$(
        impl Expression for $name {
            fn expression(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

literals!(bool, u8, u32, u64);

impl Expression for f32 {
    fn expression(&self) -> String {
        match *self {
            f32::INFINITY => "f32::INFINITY".into(),
            f32::NEG_INFINITY => "f32::NEG_INFINITY".into(),
            number if number.is_nan() => "f32::NAN".into(),
            number => format!("{number:?}"),
        }
    }
}

impl<T: Expression> Expression for Option<T> {
    fn expression(&self) -> String {
        match self {
            Some(value) => format!("Some({})", value.expression()),
            None => "None".into(),
        }
    }
}

fn list(values: &[impl Expression]) -> String {
    let values: Vec<_> = values.iter().map(Expression::expression).collect();
    values.join(", ")
}

impl Expression for Vec4 {
    fn expression(&self) -> String {
        format!("Vec4::new({})", list(&self.to_array()))
    }
}

impl Expression for Rect {
    fn expression(&self) -> String {
        let Self { min, max } = self;
        format!("Rect::new({})", list(&[min.x, min.y, max.x, max.y]))
    }
}

impl Expression for Srgba {
    fn expression(&self) -> String {
        let bytes = self.to_u8_array_no_alpha();
        if Self::from_u8_array_no_alpha(bytes) == *self {
            format!("Srgba::rgb_u8({})", list(&bytes))
        } else {
            format!("Srgba::new({})", list(&self.to_f32_array()))
        }
    }
}

impl Expression for Vec<Srgba> {
    fn expression(&self) -> String {
        format!("vec![{}]", lines(3, self.iter().map(Srgba::expression)))
    }
}

impl Expression for FrozenCamera {
    fn expression(&self) -> String {
        let field = |name, matrix: Mat4| {
            let columns = (0..4).map(|column| matrix.col(column).expression());
            format!("{name}: Mat4::from_cols({})", lines(4, columns))
        };
        let fields = [
            field("view_from_world", self.view_from_world),
            field("clip_from_view", self.clip_from_view),
        ];
        format!("FrozenCamera {{{}}}", lines(3, fields))
    }
}

impl Expression for Program {
    fn expression(&self) -> String {
        match self {
            Self::Text(text) => format!("Program::Text({}.into())", string_literal(text)),
            Self::Asset(shader) => match shader.path() {
                Some(path) => format!("Program::Asset(asset_server.load({:?}))", path.to_string()),
                None => "Program::Asset(todo!(\"the handle of a shader with no path\"))".into(),
            },
        }
    }
}
