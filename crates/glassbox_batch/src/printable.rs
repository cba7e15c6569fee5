//! Names from people's files, made fit for a terminal.

/// `text` on one line, with whatever would steer a terminal spelt out, as `\n` or `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        // Unicode's own line breaks, and its changes of direction.
        let steers = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if steers || character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_steers_a_terminal_is_spelt_out() {
        let shown = printable("a\tb\n\u{1b}[2J\u{202e}");
        assert_eq!(shown, r"a\tb\n\u{1b}[2J\u{202e}");
        for plain in [&shown, "C:\\Ann's \"cafe\u{301}\" 模型"] {
            assert_eq!(printable(plain), plain);
        }
    }
}
