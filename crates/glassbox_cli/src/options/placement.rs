//! The model transform. Clap groups values by option, so their order is recovered here.

use bevy::prelude::*;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::values;

/// The steps of the model transform, in the order they are applied.
#[derive(Clone)]
pub struct Placement(pub Vec<Transform>);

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

fn rotation(degrees: Vec3) -> Transform {
    let Vec3 { x, y, z } = degrees.map(f32::to_radians);
    Transform::from_rotation(Quat::from_euler(EulerRot::XYZEx, x, y, z))
}

impl FromArgMatches for Placement {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Steps::from_arg_matches(matches)?;
        let placed = |option, values: Vec<Vec3>, step: fn(Vec3) -> Transform| {
            let places = matches.indices_of(option).into_iter().flatten();
            places.zip(values.into_iter().map(step))
        };
        let mut steps: Vec<_> = placed("scale", given.scale, Transform::from_scale)
            .chain(placed("rotate", given.rotate, rotation))
            .chain(placed(
                "translate",
                given.translate,
                Transform::from_translation,
            ))
            .collect();
        steps.sort_by_key(|&(place, _)| place);
        Ok(Self(steps.into_iter().map(|(_, step)| step).collect()))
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
