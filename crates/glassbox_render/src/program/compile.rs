//! Checks a user's WGSL, and rewrites it as a module that is safe to link into the pipeline.

use super::settings::{ProgramError, Programs};
use naga::{
    Module, Span, TypeInner,
    back::wgsl::{WriterFlags, write_string},
    valid::{Capabilities, ValidationFlags, Validator},
};
use std::error::Error;

/// An endless loop would hang the GPU.
const LOOP_ROUNDS: u32 = 1024;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Vertex,
    Fragment,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
        }
    }

    fn caller(self) -> &'static str {
        match self {
            Self::Vertex => include_str!("vertex_caller.wgsl"),
            Self::Fragment => include_str!("fragment_caller.wgsl"),
        }
    }

    fn signature(self) -> &'static str {
        let plain = match self {
            Self::Vertex => Programs::PLAIN_VERTEX,
            Self::Fragment => Programs::PLAIN_FRAGMENT,
        };
        plain.split(" {").next().unwrap_or_default()
    }
}

/// A program after our own declarations.
struct Source {
    kind: Kind,
    whole: String,
    start: usize,
}

impl Source {
    /// At the first of `spans` that is in the program's own text. If none is, the fault lies in how
    /// it is called.
    fn error(&self, spans: impl IntoIterator<Item = Span>, message: &str) -> ProgramError {
        let offset =
            (spans.into_iter()).find_map(|span| span.to_range()?.start.checked_sub(self.start));
        let before = &self.whole[self.start..][..offset.unwrap_or(0)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        ProgramError {
            line: 1 + before.matches('\n').count() as u32,
            column: 1 + line.chars().count() as u32,
            message: match offset {
                Some(_) => message.split_whitespace().collect::<Vec<_>>().join(" "),
                None => format!("the program needs `{}`", self.kind.signature()),
            },
        }
    }

    fn parse(&self) -> Result<Module, ProgramError> {
        let module = naga::front::wgsl::parse_str(&self.whole)
            .map_err(|error| self.error(error.labels().map(|(span, _)| span), error.message()))?;
        let variables = module
            .global_variables
            .iter()
            .map(|(handle, _)| module.global_variables.get_span(handle));
        let overrides = module
            .overrides
            .iter()
            .map(|(handle, _)| module.overrides.get_span(handle));
        let global = variables.chain(overrides).next();
        match global {
            Some(span) => Err(self.error(
                [span],
                "a program has no bindings or global variables; use `const`",
            )),
            None => Ok(module),
        }
    }

    fn validate(&self, module: &Module) -> Result<naga::valid::ModuleInfo, ProgramError> {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(module).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&error| {
                error.source()
            });
            let cause = causes.last().map(ToString::to_string).unwrap_or_default();
            if let naga::valid::ValidationError::EntryPoint { name, .. } = error.as_inner()
                && name == "glassbox_check"
            {
                let found = ["discard", "dpd", "fwidth", "Barrier"]
                    .map(|word| self.whole[self.start..].find(word));
                let at = (self.start + found.into_iter().flatten().min().unwrap_or(0)) as u32;
                return self.error(
                    [Span::new(at, at)],
                    "a program has no derivatives, barriers or `discard`",
                );
            }
            // The last span is the innermost.
            let spans: Vec<_> = error.spans().map(|&(span, _)| span).collect();
            self.error(spans.into_iter().rev(), &cause)
        })
    }
}

/// The text of the module `glassbox::vertex_program` or `glassbox::fragment_program`.
pub(crate) fn compile(text: &str, kind: Kind) -> Result<String, ProgramError> {
    let ours = [Programs::TYPES, kind.caller()].concat();
    let source = Source {
        kind,
        start: ours.len(),
        whole: ours + text.trim_start_matches('\u{feff}'),
    };
    let mut module = source.parse()?;
    source.validate(&module)?;

    let entry = format!("run_{}", kind.name());
    module.entry_points.clear();
    rename(&mut module, &entry);
    let info = source.validate(&module)?;
    let written = write_string(&module, &info, WriterFlags::empty()).map_err(|error| {
        let start = source.start as u32;
        source.error([Span::new(start, start)], &error.to_string())
    })?;

    // In what naga writes, every loop is a `loop {` and every signature a line.
    let mut linked = format!(
        "#define_import_path glassbox::{}_program\nvar<private> rounds_left: u32;\n",
        kind.name()
    );
    for line in written.lines() {
        linked += line;
        if line.trim() == "loop {" {
            linked += " if rounds_left == 0u { break; } rounds_left -= 1u;";
        } else if line.starts_with(&format!("fn {entry}(")) {
            linked += &format!(" rounds_left = {LOOP_ROUNDS}u;");
        }
        linked.push('\n');
    }
    Ok(linked)
}

/// Bevy's shader composer refuses some names, such as those that end in a digit. Names of our own
/// making also cannot hide the loop counter.
fn rename(module: &mut Module, kept: &str) {
    let name = |kind: &str, index: usize| Some(format!("{kind}_{index}_of_program"));
    for (handle, function) in module.functions.iter_mut() {
        if function.name.as_deref() != Some(kept) {
            function.name = name("function", handle.index());
        }
        function.named_expressions.clear();
        (function.arguments.iter_mut()).for_each(|argument| argument.name = None);
        (function.local_variables.iter_mut()).for_each(|(_, variable)| variable.name = None);
    }
    for (handle, constant) in module.constants.iter_mut() {
        constant.name = name("constant", handle.index());
    }
    for (handle, mut renamed) in
        Vec::from_iter(module.types.iter().map(|(handle, ty)| (handle, ty.clone())))
    {
        if let TypeInner::Struct { members, .. } = &mut renamed.inner
            && !renamed
                .name
                .as_ref()
                .is_some_and(|name| name.starts_with("__"))
        {
            renamed.name = name("struct", handle.index());
            (members.iter_mut().enumerate())
                .for_each(|(index, member)| member.name = name("member", index));
            module.types.replace(handle, renamed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mistake(body: &str) -> ProgramError {
        let text = format!(
            "// A comment.\nfn fragment(in: Fragment, inputs: Inputs) -> vec3f {{\n{body}\n}}\n"
        );
        compile(&text, Kind::Fragment).unwrap_err()
    }

    #[test]
    fn a_mistake_is_reported_at_its_own_line() {
        let error = mistake("let a = 1.0;\n    return in.colour;");
        assert_eq!((error.line, error.column), (4, 15));
        assert!(error.message.contains("colour"), "{error}");
        assert_eq!(mistake("let a = 1.0\nreturn in.color;").line, 4);
        assert_eq!(mistake("\nreturn in.uv;").line, 4);
        assert_eq!(mistake("\n\nreturn dpdx(in.color);").line, 5);
        assert_eq!(
            mistake("if in.is_front { discard; }\nreturn in.color;").line,
            3
        );
    }

    #[test]
    fn a_missing_or_wrong_function_gets_the_signature() {
        for text in [
            "",
            "fn vertex() {}",
            "fn vertex(in: Vertex, inputs: Inputs) -> f32 { return 1.0; }",
        ] {
            let error = compile(text, Kind::Vertex).unwrap_err();
            assert!(
                error
                    .message
                    .contains("fn vertex(in: Vertex, inputs: Inputs) -> Vertex"),
                "{error}"
            );
        }
    }

    #[test]
    fn a_binding_is_refused() {
        let text = format!(
            "{}@group(0) @binding(0) var<uniform> a: f32;",
            Programs::PLAIN_FRAGMENT
        );
        assert_eq!(compile(&text, Kind::Fragment).unwrap_err().line, 4);
    }

    #[test]
    fn a_file_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
        let saved = format!("\u{feff}{}", Programs::PLAIN_VERTEX.replace('\n', "\r\n"));
        assert_eq!(
            compile(&saved, Kind::Vertex).unwrap(),
            compile(Programs::PLAIN_VERTEX, Kind::Vertex).unwrap()
        );
    }
}
