//! Colours for data, which colour-blind readers can tell apart.

use bevy_egui::egui::Color32;

// From Okabe and Ito's palette.
pub const SKY: Color32 = Color32::from_rgb(86, 180, 233);
pub const GREEN: Color32 = Color32::from_rgb(0, 158, 115);
pub const ORANGE: Color32 = Color32::from_rgb(230, 159, 0);
pub const PURPLE: Color32 = Color32::from_rgb(204, 121, 167);
pub const YELLOW: Color32 = Color32::from_rgb(240, 228, 66);

// Three of those made brighter, for thin lines and small text. None is an axis's colour.
pub const BRIGHT_SKY: Color32 = Color32::from_rgb(100, 215, 235);
pub const BRIGHT_ORANGE: Color32 = Color32::from_rgb(240, 160, 20);
pub const BRIGHT_PURPLE: Color32 = Color32::from_rgb(230, 140, 200);
