//! Splits text into lines and words, whichever editor or system wrote it.

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Each line, trimmed, with its number from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.split_terminator(ending).map(|line| {
        // Files that were joined have a mark at each seam, and DOS tools end one with a control.
        line.trim_start_matches(BYTE_ORDER_MARK)
            .trim_matches(|character: char| character.is_whitespace() || character.is_control())
    });
    (1..).zip(lines)
}

/// The first word of trimmed `text`, and what follows the space after it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
