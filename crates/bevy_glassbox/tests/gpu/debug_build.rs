//! Users' apps are debug builds, in which Bevy refuses shaders that the workspace's build accepts:
//! for one, those that export a name that ends in a digit.

use crate::support::{
    shaders::{Composer, variants},
    *,
};
use bevy::prelude::*;
use bevy_glassbox::{
    prelude::*,
    probe::{Neighborhood, Tally},
};

#[test]
fn the_shaders_pass_the_checks_of_a_debug_build() {
    let mut rig = Rig::new(32, 32);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO).light_from(Vec3::ONE);
    rig.spawn(Cuboid::default(), Color::WHITE, ());
    rig.picture();
    rig.set(Shading::Lambert)
        .set(raster_by(Rasterizer::Compute));
    rig.ask::<Counts>();
    rig.ask_about::<PixelHistory>(uvec2(16, 16));
    rig.ask_about::<Neighborhood>(URect::new(0, 0, 4, 4));
    rig.ask_about::<Tally>(1);

    let (mut composer, variants) = (Composer::new(&rig), variants(&rig));
    for file in ["shade/direct", "raster/tiles", "history/scan", "tally/meet"] {
        assert!(
            variants.iter().any(|it| it.heading.contains(file)),
            "{file}"
        );
    }
    for variant in &variants {
        assert!(composer.wgsl(variant).contains("fn "));
    }
}
