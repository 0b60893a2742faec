//! A file of results, which never replaces another.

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

    /// The same for each of these files of a folder.
    pub(crate) fn check_all(folder: &Path, names: &[&str]) -> Result<()> {
        names.iter().try_for_each(|name| Self::check(&folder.join(name)).map(drop))
    }

    pub(crate) fn write(self, text: &str) -> Result<()> {
        super::save(&Self::check(&self.0)?.0, text)
    }
}
