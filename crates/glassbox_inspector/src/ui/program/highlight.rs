//! Splits WGSL into the pieces that get a colour each.

use crate::ui::theme;
use bevy_egui::egui::Color32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Comment,
    Keyword,
    Type,
    Function,
    Number,
    Other,
}

impl Token {
    pub fn color(self) -> Color32 {
        match self {
            Self::Comment => theme::MUTED,
            Self::Keyword => Color32::from_rgb(0xd9, 0x9b, 0xe8),
            Self::Type => Color32::from_rgb(0x6f, 0xd3, 0xcf),
            Self::Function => theme::ACCENT,
            Self::Number => Color32::from_rgb(0xf2, 0xb8, 0x80),
            Self::Other => theme::TEXT,
        }
    }
}

const KEYWORDS: &str = "alias break case const const_assert continue continuing default discard \
    else false fn for if let loop return struct switch true var while";

/// The pieces join up to `text`, whatever it is.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let (token, length) = first(text)?;
        let (piece, rest) = text.split_at(length);
        text = rest;
        Some((token, piece))
    })
}

/// What `text` starts with, and its length in bytes.
fn first(text: &str) -> Option<(Token, usize)> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let or_all = |end: Option<usize>| end.unwrap_or(text.len());
    let start = text.chars().next()?;
    Some(if text.starts_with("//") {
        (Token::Comment, or_all(text.find('\n')))
    } else if let Some(rest) = text.strip_prefix("/*") {
        (Token::Comment, or_all(rest.find("*/").map(|at| at + 4)))
    } else if start.is_ascii_digit() {
        (
            Token::Number,
            or_all(text.find(|c| !in_word(c) && c != '.')),
        )
    } else if in_word(start) {
        let (word, rest) = text.split_at(or_all(text.find(|c| !in_word(c))));
        (of_word(word, rest), word.len())
    } else {
        (Token::Other, start.len_utf8())
    })
}

fn of_word(word: &str, rest: &str) -> Token {
    let sized = word.strip_prefix("vec").or(word.strip_prefix("mat"));
    let is_struct = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    if KEYWORDS.split(' ').any(|keyword| keyword == word) {
        Token::Keyword
    } else if is_struct
        || sized.is_some_and(|size| size.starts_with(['2', '3', '4']))
        || matches!(word, "array" | "bool" | "f32" | "i32" | "u32" | "ptr")
    {
        Token::Type
    } else if rest.starts_with('(') {
        Token::Function
    } else {
        Token::Other
    }
}

#[cfg(test)]
mod tests {
    use super::{Token::*, *};

    #[test]
    fn words_are_told_apart() {
        let text = "var to_let: Vertex = max(vec3f(0.5), in.material); /* if */ 2u // fn\nlet";
        let coloured: Vec<_> = tokens(text).filter(|(token, _)| *token != Other).collect();
        let expected = [
            (Keyword, "var"),
            (Type, "Vertex"),
            (Function, "max"),
            (Type, "vec3f"),
            (Number, "0.5"),
            (Comment, "/* if */"),
            (Number, "2u"),
            (Comment, "// fn"),
            (Keyword, "let"),
        ];
        assert_eq!(coloured, expected);
    }

    #[test]
    fn no_text_is_lost() {
        for text in ["", "/*/", "/* é", "θ·2 // 色", "1.é\r\n\t🙂"] {
            assert_eq!(tokens(text).map(|it| it.1).collect::<String>(), text);
        }
    }
}
