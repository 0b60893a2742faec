//! The files that studies write.

use std::fs;
use std::path::{Path, PathBuf};

use crate::arena::{Error, Result, refuse};

/// A path that was found free and writable before the work began.
pub(crate) struct NewFile(PathBuf);

impl NewFile {
    pub(crate) fn check(path: &Path) -> Result<Self> {
        if path.exists() {
            refuse!(
                "{} already exists, and results are never overwritten: choose another --out",
                path.display()
            );
        }
        let folder = crate::system::folder_of(path);
        fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .map_err(Error::writing(path))?;
        Ok(Self(path.into()))
    }

    pub(crate) fn write(self, text: &str) -> Result<()> {
        save(&Self::check(&self.0)?.0, text)
    }
}

/// Writes a file whole or not at all, over any that is there.
pub(super) fn save(path: &Path, text: &str) -> Result<()> {
    crate::system::write_file(path, text.as_bytes()).map_err(Error::writing(path))
}
