//! Fetches what a buffer's or an image's `uri` stands for.

use crate::loader::Load;

/// What to call it in a message: a file's name, or `None` for data that the URI itself holds.
pub(super) fn file_name(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| unescape(uri))
}

pub(super) async fn read(load: &mut Load<'_, '_>, uri: &str) -> Result<Vec<u8>, String> {
    let Some(name) = file_name(uri) else {
        let data = uri
            .split_once(";base64,")
            .and_then(|(_, text)| base64(text));
        return data.ok_or_else(|| "its data is not base64".to_owned());
    };
    let mut found = load.beside(&name).read(load).await;
    // Exporters that do not escape names leave a `%` as it is.
    if found.is_err() && name != uri {
        found = load.beside(uri).read(load).await;
    }
    found.map(|(_, bytes)| bytes)
}

/// Turns each `%` and two hexadecimal digits into that byte.
fn unescape(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or(""));
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2).unwrap_or(("", piece));
        match u8::from_str_radix(digits, 16) {
            Ok(byte) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            Err(_) => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn base64(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len() / 4 * 3);
    let (mut bits, mut bit_count) = (0_u32, 0);
    for letter in text.bytes() {
        let digit = match letter {
            b'A'..=b'Z' => letter - b'A',
            b'a'..=b'z' => letter - b'a' + 26,
            b'0'..=b'9' => letter - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            b'=' | b'\r' | b'\n' => continue,
            _ => return None,
        };
        (bits, bit_count) = (bits << 6 | u32::from(digit), bit_count + 6);
        if bit_count >= 8 {
            bit_count -= 8;
            bytes.push((bits >> bit_count) as u8);
        }
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone_and_a_bare_percent_sign_stays() {
        assert_eq!(unescape("a%20%231%E6%A8%A1 50%.bin%"), "a #1模 50%.bin%");
    }

    #[test]
    fn base64_gives_three_bytes_for_four_digits() {
        assert_eq!(base64("AAE+/w==").unwrap(), [0, 1, 0x3e, 0xff]);
        assert_eq!(base64("Zm9vYmE=").unwrap(), b"fooba");
        assert_eq!(base64("Zm9*"), None);
    }
}
