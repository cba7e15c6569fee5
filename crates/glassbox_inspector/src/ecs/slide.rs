//! Saves a part of the window as a PNG.

use super::{draw::PanelState, save::write_png};
use crate::ui::{Saving, Slide};
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use std::error::Error;

/// Of the frame that is being drawn.
pub fn take(commands: &mut Commands, slide: Slide) {
    let save = move |shot: On<ScreenshotCaptured>, mut state: ResMut<PanelState>| {
        state.panels.report_slide(match write(&shot.image, &slide) {
            Ok(()) => Saving::Saved(slide.path.clone()),
            Err(why) => Saving::Failed(format!("{}: {why}", slide.path.display())),
        });
    };
    commands.spawn(Screenshot::primary_window()).observe(save);
}

fn write(window: &Image, Slide { region, path }: &Slide) -> Result<(), Box<dyn Error>> {
    let window = window.clone().try_into_dynamic()?;
    let part = window.crop_imm(region.min.x, region.min.y, region.width(), region.height());
    // A window's alpha means nothing.
    write_png(&part.into_rgb8().into(), path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{Rgb, Rgba, RgbaImage};

    #[test]
    fn the_file_holds_the_region_and_is_opaque() {
        let folder = tempfile::tempdir().unwrap();
        let window = RgbaImage::from_fn(8, 6, |x, y| Rgba([x as u8, y as u8, 9, 0]));
        let slide = Slide {
            region: URect::new(2, 1, 7, 4),
            path: folder.path().join("slide.png"),
        };
        write(&Image::from_dynamic(window.into(), true, default()), &slide).unwrap();

        let saved = image::open(&slide.path).unwrap();
        assert!(!saved.color().has_alpha());
        let saved = saved.into_rgb8();
        assert_eq!(
            (saved.dimensions(), saved[(0, 0)]),
            ((5, 3), Rgb([2, 1, 9]))
        );
    }
}
