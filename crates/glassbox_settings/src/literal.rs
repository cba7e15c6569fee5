/// `text` as a string literal that both RON and Rust read back exactly.
///
/// Several lines stay several lines, unless something in them would end a raw string or might
/// not survive an editor, as a carriage return would not.
pub(crate) fn string_literal(text: &str) -> String {
    let is_plain = |c: char| "\n\t\"'\\".contains(c) || c.escape_debug().len() == 1;
    if text.contains('\n') && !text.contains("\"#") && text.chars().all(is_plain) {
        format!("r#\"{text}\"#")
    } else {
        format!("{text:?}")
    }
}
