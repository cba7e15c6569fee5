//! A [`Setting`] for each field of each stage's component.

use super::{Setting, Visitor, edit_component};
use bevy::prelude::*;
use glassbox_render::*;

macro_rules! field_settings {
    ($($name:ident for $component:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        pub struct $name {
            $(pub $field: Setting<$type>,)*
        }

        impl Default for $name {
            fn default() -> Self {
                // With no `..`, so that a new field cannot be left out.
                let $component { $($field),* } = default();
                Self {
                    $($field: Setting::named(
                        concat!(stringify!($component), "::", stringify!($field)),
                        $field,
                    )),*
                }
            }
        }

        impl $name {
            /// The component, as the controls show it.
            pub fn get(&self) -> $component {
                $component { $($field: self.$field.get()),* }
            }

            /// An edit by the user to every field.
            pub fn set(&mut self, component: $component) {
                $(self.$field.set(component.$field);)*
            }

            pub fn visit(&mut self, visit: Visitor) {
                $(visit(&mut self.$field);)*
            }

            pub fn sync(&mut self, camera: &mut EntityWorldMut) {
                edit_component(camera, |component: &mut $component| {
                    $(self.$field.sync(&mut component.$field);)*
                });
            }
        }
    )*};
}

field_settings! {
    AssemblySettings for Assembly { first_triangles: Option<u64> }
    ProgramSettings for Programs {
        vertex: Option<Program>,
        fragment: Option<Program>,
        parameters: Vec4,
    }
    ClipSettings for Clip { sides: Rect }
    CullSettings for Cull {
        faces: CullFaces,
        front: Winding,
        frozen: Option<FrozenCamera>,
        instances: bool,
        clusters: bool,
    }
    RasterSettings for Raster {
        rasterizer: Rasterizer,
        fill_rule: FillRule,
        subpixel_bits: u8,
        rows: Option<u32>,
        mode: RasterMode,
    }
    InterpolateSettings for Interpolate { mode: Interpolation, filter: TextureFilter }
    DepthSettings for Depth { test: DepthTest, format: DepthFormat, direction: DepthDirection }
    LightingSettings for Lighting {
        ambient_floor: f32,
        specular: f32,
        shininess: f32,
        haze: f32,
        haze_color: Srgba,
        show: Term,
    }
    PresentSettings for Present {
        format: ColorFormat,
        palette: Vec<Srgba>,
        dither: Dither,
        frame_rate_cap: Option<u32>,
    }
}
