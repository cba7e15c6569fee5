use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use super::{MAX_BYTES, check_size, line_after};
use crate::SettingsError;

/// Reads no more of a huge file than it takes to refuse it.
pub fn read_text(path: &Path) -> Result<String, SettingsError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(SettingsError::new)?;
    check_size(bytes.len())?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        SettingsError::at(line_after(valid), "this is not UTF-8 text")
    })
}

/// Writes a draft beside the file, and renames it over the file.
pub fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    // Replaces what a link points to, and not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // `create_new` gives ordinary permissions, where a temporary file's would be private.
    let mut draft = (tempfile::Builder::new().prefix(".glassbox-"))
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
