//! Writes a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use glassbox_settings::storage::{DRAFT_PREFIX, write_whole_with};

use crate::error::{BatchError, Result};

/// Has `write` fill a draft beside the file, and renames the draft over the file.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let fill = |draft: &File| {
        let mut draft = BufWriter::with_capacity(1 << 16, draft);
        write(&mut draft)?;
        draft.flush()
    };
    write_whole_with(path, fill).map_err(|cause| BatchError::output(path, cause))
}

/// Removes what a killed run left half written.
pub fn remove_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if name.to_string_lossy().starts_with(DRAFT_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_socket_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let _socket = std::os::unix::net::UnixListener::bind(&path).unwrap();
        assert!(write_whole(&path, |draft| write!(draft, "new")).is_err());
        assert!(!path.is_file());
    }

    #[test]
    fn a_link_and_permissions_are_kept_and_a_read_only_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        let set_mode = |mode| fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        fs::write(&file, "old").unwrap();
        symlink(&file, &link).unwrap();

        set_mode(0o600);
        write_whole(&link, |draft| write!(draft, "new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

        set_mode(0o400);
        assert!(write_whole(&file, |draft| write!(draft, "newer")).is_err());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
