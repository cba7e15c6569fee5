//! `glassbox pixel`: every fragment of one pixel.

mod json;
mod table;

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::{
    batch::Studio,
    prelude::*,
    probe::{Fragment, FragmentFate, Reason, TriangleId},
};
use clap::Args;

use crate::{
    offscreen::Offscreen,
    options::{SceneOptions, exit_with_conflict, values},
    report,
};

pub const EXAMPLES: &str = "\
Examples:
  The middle of the picture that `glassbox render helmet.glb` draws:
    glassbox pixel helmet.glb --at=640,360
  The same with back faces culled, for a script:
    glassbox pixel bunny.obj --at=640,360 --cull=back --json

Fragments are listed in the order of submission, with those of triangles that were culled or clipped.
A fate is visible, hidden, culled, clipped, discarded or blended. Entities and triangles have the
numbers that `glassbox render --show=entity` and `--show=triangle` give them. The weights are
perspective-correct, in the triangle's own vertex order. Colours are linear, unless in hexadecimal.";

#[derive(Args)]
pub struct PixelOptions {
    /// The pixel's column and row, counted from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = values::pixel, allow_hyphen_values = true)]
    at: UVec2,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(mut options: PixelOptions) -> Result<()> {
    let (at, size) = (options.at, options.scene.camera.size);
    if at.cmpge(size).any() {
        exit_with_conflict(&format!(
            "--at lies outside the {}x{} picture, whose last pixel is {},{}",
            size.x,
            size.y,
            size.x - 1,
            size.y - 1
        ));
    }
    options.scene.settle()?;
    let look = options.scene.look.for_numbers();
    let Offscreen { mut studio, view } = Offscreen::with_look(&options.scene, look)?;
    let mut history: PixelHistory = studio.ask(&view, at)?;
    for fragment in history.fragments.iter_mut().chain(&mut history.ties_lost) {
        fragment.position += view.origin;
    }
    let pixel = Pixel {
        history,
        studio: &studio,
    };
    if options.json {
        report::print_json(&pixel.json())
    } else {
        report::print(&pixel.table())
    }
}

/// A pixel's history, and the scene that its entities are in.
struct Pixel<'a> {
    history: PixelHistory,
    studio: &'a Studio,
}

impl Pixel<'_> {
    fn name(&self, id: TriangleId) -> &str {
        let number = self.studio.number(id.entity);
        number.map_or("unnamed", |number| &self.studio.meshes()[number].name)
    }

    fn reason(&self, fragment: &Fragment) -> String {
        let rival = |id: TriangleId| format!("triangle {} of '{}'", id.triangle, self.name(id));
        let reason = match fragment.reason {
            Reason::Won => "it passed the depth test".into(),
            Reason::LostTo(id) => format!("it lost the depth test to {}", rival(id)),
            Reason::TiedWith(id) => format!("{} came later, with the same depth", rival(id)),
            Reason::DrawnOver(id) => format!("{} came later, with no depth test", rival(id)),
            Reason::FacesAway => "it faces the culled way".into(),
            Reason::OutsideFrozenCamera => "the frozen culling camera does not see it".into(),
            Reason::Beyond(plane) => format!("it is beyond the {} plane", plane.name()),
            Reason::BelowCutoff => "its alpha is below the material's cutoff".into(),
            Reason::FadedOut => "its visibility range fades it out".into(),
            Reason::SeeThrough => "its material lets what is behind show through".into(),
            Reason::BehindEarlierDepth => {
                "it is behind the depth that the camera started with".into()
            }
            Reason::FillRule => "the fill rule did not give it the sample on its edge".into(),
            other => format!("{other:?}"),
        };
        match fragment.left_to_bevy {
            Some(why) => format!("{reason}; Bevy draws it, because {why}"),
            None => reason,
        }
    }
}

fn fate_name(fate: FragmentFate) -> &'static str {
    match fate {
        FragmentFate::Visible => "visible",
        FragmentFate::Hidden => "hidden",
        FragmentFate::Culled => "culled",
        FragmentFate::Clipped => "clipped",
        FragmentFate::Discarded => "discarded",
        FragmentFate::Blended => "blended",
    }
}
