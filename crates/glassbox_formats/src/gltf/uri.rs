//! Fetches what a buffer's or an image's `uri` stands for.

use base64::prelude::*;
use percent_encoding::percent_decode_str;

use crate::{loader::Load, side_limits::Role};

/// What to call it in a message: a file's name, or `None` for data that the URI itself holds.
pub(super) fn file_name(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| unescape(uri))
}

pub(super) async fn read(
    load: &mut Load<'_, '_>,
    uri: &str,
    role: Role,
) -> Result<Vec<u8>, String> {
    let Some(name) = file_name(uri) else {
        let data = uri
            .split_once(";base64,")
            .and_then(|(_, text)| BASE64_STANDARD.decode(text).ok());
        return data.ok_or_else(|| "its data is not base64".to_owned());
    };
    let mut found = load.beside(&name).read(load, role).await;
    // Exporters that do not escape names leave a `%` as it is.
    if found.is_err() && name != uri {
        found = load.beside(uri).read(load, role).await.or(found);
    }
    found.map(|(_, bytes)| bytes)
}

fn unescape(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone_and_a_bare_percent_sign_stays() {
        assert_eq!(unescape("a%20%231%E6%A8%A1 50%.bin%"), "a #1模 50%.bin%");
    }
}
