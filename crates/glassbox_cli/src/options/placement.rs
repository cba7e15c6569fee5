//! The model transform. Clap groups values by option, so their order is recovered here.

use bevy::prelude::*;
use bevy_glassbox::spaces::{Step, TransformSteps};
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::values;

/// The steps of the model transform, in the order they are applied.
#[derive(Clone)]
pub struct Placement(pub TransformSteps);

#[derive(Args)]
#[command(next_help_heading = "Model transform (applied in the order given; each may repeat)")]
struct Steps {
    /// Scale along each axis; one number scales all three, and a negative one mirrors
    #[arg(long, value_name = "X,Y,Z", value_parser = values::scale, allow_hyphen_values = true)]
    scale: Vec<Vec3>,
    /// Rotate by these degrees about the x axis, then the y axis, then the z axis
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vector, allow_hyphen_values = true)]
    rotate: Vec<Vec3>,
    /// Move
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vector, allow_hyphen_values = true)]
    translate: Vec<Vec3>,
}

fn rotations(degrees: Vec3) -> Vec<Step> {
    (Vec3::AXES.into_iter().zip(degrees.to_array()))
        .filter(|&(_, degrees)| degrees != 0.0)
        .map(|(axis, degrees)| Step::Rotate {
            axis,
            angle: degrees.to_radians(),
        })
        .collect()
}

impl FromArgMatches for Placement {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Steps::from_arg_matches(matches)?;
        let placed = |option, values: Vec<Vec3>, steps: fn(Vec3) -> Vec<Step>| {
            let places = matches.indices_of(option).into_iter().flatten();
            places.zip(values.into_iter().map(steps))
        };
        let mut given: Vec<_> = placed("scale", given.scale, |by| vec![Step::Scale(by)])
            .chain(placed("rotate", given.rotate, rotations))
            .chain(placed("translate", given.translate, |by| {
                vec![Step::Translate(by)]
            }))
            .collect();
        given.sort_by_key(|&(place, _)| place);
        let steps = given.into_iter().flat_map(|(_, steps)| steps);
        Ok(Self(TransformSteps(steps.collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for Placement {
    fn augment_args(command: Command) -> Command {
        Steps::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Steps::augment_args_for_update(command)
    }
}
