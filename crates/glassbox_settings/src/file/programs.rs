//! The programs in a file. They are checked after parsing, so that a mistake in one can be given
//! its own line of the file.

use bevy::{asset::AssetPath, prelude::*};
use glassbox_render::{Program, ProgramError, Programs};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::LoadShader;
use crate::{
    FileError,
    literal::string_literal,
    storage::{Finite, line_after, parse},
};

#[derive(Serialize, Deserialize, Default)]
#[serde(rename = "Programs", default, deny_unknown_fields)]
pub struct ProgramsLayout<'a> {
    #[serde(borrow)]
    vertex: Option<Source<&'a RawValue>>,
    #[serde(borrow)]
    fragment: Option<Source<&'a RawValue>>,
    parameters: [Finite; 4],
}

/// `L` is a string literal, as it stands in the file.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Program")]
enum Source<L> {
    Text(L),
    Asset(L),
}

/// Owns the literals that a [`ProgramsLayout`] borrows while it is written.
pub struct Literals {
    vertex: Option<Source<Box<RawValue>>>,
    fragment: Option<Source<Box<RawValue>>>,
    parameters: Vec4,
}

impl Literals {
    pub fn of(programs: &Programs) -> Self {
        let literal = |text: &str| {
            RawValue::from_boxed_ron(string_literal(text).into()).expect("a string literal is RON")
        };
        let source = |program: &Program| match program {
            Program::Text(text) => Source::Text(literal(text)),
            Program::Asset(shader) => {
                let path = shader.path().map(ToString::to_string);
                Source::Asset(literal(&path.unwrap_or_default()))
            }
        };
        Self {
            vertex: programs.vertex.as_ref().map(source),
            fragment: programs.fragment.as_ref().map(source),
            parameters: programs.parameters,
        }
    }

    pub fn layout(&self) -> ProgramsLayout<'_> {
        fn borrow(source: &Source<Box<RawValue>>) -> Source<&RawValue> {
            match source {
                Source::Text(literal) => Source::Text(literal),
                Source::Asset(literal) => Source::Asset(literal),
            }
        }
        ProgramsLayout {
            vertex: self.vertex.as_ref().map(borrow),
            fragment: self.fragment.as_ref().map(borrow),
            parameters: self.parameters.to_array().map(Finite),
        }
    }
}

impl ProgramsLayout<'_> {
    /// `file` is the text that this was parsed from, if it is known.
    pub fn read(self, file: Option<&str>, load_shader: LoadShader) -> Result<Programs, FileError> {
        let read = |source: Option<Source<_>>, stage, check| {
            let program = source.map(|source| match source {
                Source::Text(literal) => Literal::find(literal, file)?.text(stage, check),
                Source::Asset(literal) => Literal::find(literal, file)?.asset(stage, load_shader),
            });
            program.transpose()
        };
        Ok(Programs {
            vertex: read(self.vertex, "vertex", Program::check_vertex as Check)?,
            fragment: read(self.fragment, "fragment", Program::check_fragment)?,
            parameters: self.parameters.map(|number| number.0).into(),
        })
    }
}

type Check = fn(&str) -> Result<(), ProgramError>;

struct Literal {
    value: String,
    first_line: usize,
    /// How many line breaks it has in the file, where `\n` may stand for one.
    breaks: usize,
}

impl Literal {
    fn find(literal: &RawValue, file: Option<&str>) -> Result<Self, FileError> {
        let literal = literal.trim().get_ron();
        let first_line = file.map_or(1, |file| {
            // The literal is a slice of the file.
            let start = literal.as_ptr().addr() - file.as_ptr().addr();
            line_after(&file.as_bytes()[..start])
        });
        Ok(Self {
            value: parse(literal, first_line)?,
            first_line,
            breaks: literal.matches('\n').count(),
        })
    }

    fn text(self, stage: &str, check: Check) -> Result<Program, FileError> {
        check(&self.value).map_err(|mistake| {
            let below = (mistake.line as usize).saturating_sub(1).min(self.breaks);
            let cause = format!("the {stage} program has a mistake at its {mistake}");
            FileError::at(self.first_line + below, cause)
        })?;
        Ok(Program::Text(self.value))
    }

    fn asset(self, stage: &str, load_shader: LoadShader) -> Result<Program, FileError> {
        let shader = match AssetPath::try_parse(&self.value) {
            Ok(path) if path.path().as_os_str().is_empty() => {
                Err(format!("the {stage} program is an asset with no path"))
            }
            Ok(_) => load_shader(self.value.clone()),
            Err(error) => Err(format!("{:?} is not an asset path: {error}", self.value)),
        };
        (shader.map(Program::Asset)).map_err(|cause| FileError::at(self.first_line, cause))
    }
}
