//! Splits OBJ and MTL text into statements, whichever editor or system wrote it.

use std::borrow::Cow;

use crate::text;

/// A keyword and what follows it.
pub(super) struct Statement<'a> {
    /// Where it starts, counting from 1.
    pub line: usize,
    pub keyword: &'a str,
    pub arguments: Cow<'a, str>,
}

/// Statements that end in a name or a path, in which `#` and `\` are ordinary characters.
const NAMING: [&str; 6] = ["o", "g", "usemtl", "mtllib", "newmtl", "map_Kd"];

/// Leaves out blank lines and comments, and joins lines that end in a backslash.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = text::lines(text);
    std::iter::from_fn(move || {
        let (line, text) = lines.find(|(_, text)| !text.is_empty() && !text.starts_with('#'))?;
        let (keyword, rest) = text::first_word(text);
        let mut arguments = Cow::from(rest);
        if !NAMING.contains(&keyword) {
            arguments = without_comment(rest).into();
            while arguments.ends_with('\\') {
                let joined = arguments.to_mut();
                joined.pop();
                joined.push(' ');
                joined.extend(lines.next().map(|(_, text)| without_comment(text)));
            }
        }
        Some(Statement {
            line,
            keyword,
            arguments,
        })
    })
}

fn without_comment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(code, _)| code).trim()
}
