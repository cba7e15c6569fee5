use bevy::prelude::*;
use thiserror::Error;

/// WGSL of your own for the vertex and shade stages, run for every mesh that Glassbox draws.
///
/// A program is a function with the signature of [`Programs::PLAIN_VERTEX`] or
/// [`Programs::PLAIN_FRAGMENT`], and any constants, structs and functions that it needs.
/// [`Programs::TYPES`] is in scope. It has no bindings, derivatives or `discard`, and all its loops
/// together stop after 1,024 rounds.
///
/// While a program has a mistake, the camera has [`ProgramErrors`] and the last good one draws.
#[derive(Component, Reflect, Debug, Default, Clone, PartialEq)]
#[reflect(Component, Default)]
pub struct Programs {
    /// Changes each vertex, in its mesh's own space.
    pub vertex: Option<Program>,
    /// Changes each pixel's colour, after the lighting model.
    pub fragment: Option<Program>,
    /// `inputs.parameters` in both.
    pub parameters: Vec4,
}

impl Programs {
    /// The structs that a program is given.
    pub const TYPES: &str = include_str!("types.wgsl");
    /// The vertex program that changes nothing.
    pub const PLAIN_VERTEX: &str = "fn vertex(in: Vertex, inputs: Inputs) -> Vertex {\n    var out = in;\n    return out;\n}\n";
    /// The fragment program that changes nothing.
    pub const PLAIN_FRAGMENT: &str =
        "fn fragment(in: Fragment, inputs: Inputs) -> vec3f {\n    return in.color;\n}\n";
}

/// Where a program's WGSL is.
#[derive(Reflect, Debug, Clone, PartialEq)]
pub enum Program {
    /// Here.
    Text(String),
    /// In a `.wgsl` asset. It is compiled again whenever the asset is reloaded.
    Asset(Handle<Shader>),
}

/// On a camera while one of its [`Programs`] has a mistake.
#[derive(Component, Debug, Default, Clone, PartialEq, Eq)]
pub struct ProgramErrors {
    /// In the vertex program.
    pub vertex: Option<ProgramError>,
    /// In the fragment program.
    pub fragment: Option<ProgramError>,
}

/// The first mistake in a program.
#[derive(Error, Debug, Clone, PartialEq, Eq)]
#[error("line {line}, column {column}: {message}")]
pub struct ProgramError {
    /// From 1, in the program's own text.
    pub line: u32,
    /// From 1.
    pub column: u32,
    /// One line.
    pub message: String,
}

impl Program {
    /// Finds the first mistake in a vertex program, with no GPU.
    pub fn check_vertex(text: &str) -> Result<(), ProgramError> {
        super::compile::compile(text, super::compile::Kind::Vertex).map(drop)
    }

    /// Finds the first mistake in a fragment program, with no GPU.
    pub fn check_fragment(text: &str) -> Result<(), ProgramError> {
        super::compile::compile(text, super::compile::Kind::Fragment).map(drop)
    }
}
