//! Writes a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{self, Path},
};

use crate::error::{BatchError, Result};

const DRAFT_PREFIX: &str = ".glassbox-";

/// Has `write` fill a draft beside the file, and renames the draft over the file.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let write_and_rename = || {
        let path = path::absolute(path)?;
        // `create_new` gives ordinary permissions, where a temporary file's would be private.
        let draft = (tempfile::Builder::new().prefix(DRAFT_PREFIX))
            .make_in(path.parent().unwrap_or(&path), |path| {
                File::create_new(path)
            })?;
        let mut file = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut file)?;
        file.flush()?;
        drop(file);
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    write_and_rename().map_err(|cause| BatchError::output(path, cause))
}

/// Removes what a killed run left half written.
pub fn remove_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
