use super::Rig;
use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use image::RgbaImage;

#[derive(Default, Debug)]
struct Score {
    agreeing: usize,
    total: usize,
}

impl Score {
    fn add(&mut self, agrees: bool) {
        self.agreeing += usize::from(agrees);
        self.total += 1;
    }

    #[track_caller]
    fn assert_at_least(&self, share: f64, least_total: usize, what: &str) {
        assert!(
            self.total >= least_total,
            "too few {what} to judge by: {self:?}"
        );
        assert!(
            self.agreeing as f64 >= share * self.total as f64,
            "{what}: {self:?}"
        );
    }
}

/// Whether each pixel lies along an outline: it or a neighbour shows another entity, or none.
fn outlines(pixels: &Pixels) -> Vec<bool> {
    let entities = |at: IVec2| {
        let samples = pixels.at(at.as_uvec2()).unwrap_or_default();
        samples
            .iter()
            .map(|sample| sample.hit.map(|hit| hit.entity))
    };
    let size = pixels.size.as_ivec2();
    (0..size.y)
        .flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)))
        .map(|at| {
            let own = entities(at).next();
            let around = [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
            (around.into_iter().flat_map(|step| entities(at + step)))
                .any(|entity| Some(entity) != own)
        })
        .collect()
}

/// The same coverage, and depth within 0.1%, in 99.9% of drawn pixels. Outlines are scored apart
/// too, where a wrong fill rule would hide in the total.
#[track_caller]
pub fn assert_same_visibility(ours: &Pixels, reference: &Pixels, what: &str) {
    let (mut all, mut outline) = (Score::default(), Score::default());
    let per_pixel = reference.samples_per_pixel as usize;
    let pixels = ours
        .samples
        .chunks(per_pixel)
        .zip(reference.samples.chunks(per_pixel));
    for ((ours, reference), on_outline) in pixels.zip(outlines(reference)) {
        if ours
            .iter()
            .chain(reference)
            .all(|sample| sample.hit.is_none())
        {
            continue;
        }
        let agrees = ours
            .iter()
            .zip(reference)
            .all(|(a, b)| match (a.hit, b.hit) {
                (Some(a), Some(b)) => (a.distance - b.distance).abs() <= 0.001 * b.distance,
                (a, b) => a.is_none() && b.is_none(),
            });
        all.add(agrees);
        if on_outline {
            outline.add(agrees);
        }
    }
    all.assert_at_least(0.999, 5000, &format!("{what}, drawn pixels"));
    outline.assert_at_least(0.99, 200, &format!("{what}, outline pixels"));
}

impl Rig {
    /// Our picture is Bevy's within 4 of 255 in 99% of drawn pixels, and in 99% of those along outlines.
    #[track_caller]
    pub fn assert_like_bevy(&mut self, what: &str) {
        let theirs = self.bevy_picture();
        let unwatched = self.picture();
        // A frame of few triangles takes another path unless it is probed.
        let watched = self.set(Probe::<Pixels>::default()).picture();
        let pixels = self.ask::<Pixels>();
        assert!(
            pixels.samples.iter().any(|sample| sample.hit.is_some()),
            "{what}: Glassbox drew nothing"
        );
        let pixels = Some(&pixels).filter(|pixels| pixels.size == self.size);
        assert_same_picture(&unwatched, &theirs, pixels, what);
        assert_same_picture(&watched, &theirs, pixels, &format!("{what}, probed"));
    }
}

#[track_caller]
pub fn assert_same_picture(
    ours: &RgbaImage,
    theirs: &RgbaImage,
    pixels: Option<&Pixels>,
    what: &str,
) {
    let outlines = pixels.map(outlines);
    let (mut all, mut outline) = (Score::default(), Score::default());
    for (index, (a, b)) in ours.pixels().zip(theirs.pixels()).enumerate() {
        if a[3] != 0 || b[3] != 0 {
            let agrees = (0..4).all(|channel| a[channel].abs_diff(b[channel]) <= 4);
            all.add(agrees);
            if outlines.as_ref().is_some_and(|outlines| outlines[index]) {
                outline.add(agrees);
            }
        }
    }
    all.assert_at_least(0.99, 500, &format!("{what}, drawn pixels"));
    if outlines.is_some() {
        outline.assert_at_least(0.99, 50, &format!("{what}, outline pixels"));
    }
}

/// Asserts that a pixel holds `expected`, to the rounding of 8-bit sRGB.
#[track_caller]
pub fn assert_color(picture: &RgbaImage, x: u32, y: u32, expected: impl Into<Srgba>) {
    let (found, expected) = (picture[(x, y)].0, expected.into().to_u8_array());
    let is_close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(is_close, "pixel ({x}, {y}) is {found:?}, not {expected:?}");
}
