use bevy::prelude::*;
use glassbox_render::{Glassbox, Shading};
use glassbox_settings::Settings;

/// How a scene is drawn.
#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    /// Of every stage. Data is drawn at full size with one sample to a pixel, whatever they say.
    pub settings: Settings,
    /// Towards one white light that replaces all others. `None`: a rig that follows the camera,
    /// and the model's own lights.
    pub light: Option<Dir3>,
    /// Of the meshes that have none.
    pub color: Color,
    /// Of what no mesh covers. It may be transparent.
    pub background: Color,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            settings: default(),
            light: None,
            color: Color::srgb_u8(0xcc, 0xcc, 0xcc),
            background: Color::srgb_u8(0x2b, 0x2c, 0x2f),
        }
    }
}

impl Look {
    /// A Glassbox camera with these settings and this background.
    pub fn camera(&self) -> impl Bundle + use<> {
        (
            Name::new("Camera"),
            Camera3d::default(),
            Camera {
                clear_color: self.background.into(),
                ..default()
            },
            Glassbox::default(),
            self.settings.clone(),
        )
    }

    /// The same shapes, sampled at the centre of every pixel, and with no work spent on colour.
    pub(super) fn for_data(&self) -> Self {
        let mut settings = Settings {
            shading: Shading::Unlit,
            lighting: default(),
            present: default(),
            msaa: Msaa::Off,
            ..self.settings.clone()
        };
        settings.raster.rows = None;
        settings.programs.fragment = None;
        Self { settings, ..*self }
    }

    /// Whether a mesh that is left to Bevy misses any of the settings.
    pub(super) fn differs_from_bevy(&self) -> bool {
        let mut same_picture = Settings {
            present: self.settings.present.clone(),
            msaa: self.settings.msaa,
            ..default()
        };
        same_picture.raster.rasterizer = self.settings.raster.rasterizer;
        self.settings != same_picture
    }
}
