//! What lets stopped work go on: the settings and rows that runs and studies keep in their folders.

mod new_file;
mod resume_log;
pub(crate) mod settings;

use std::fs;
use std::path::Path;

pub(crate) use new_file::NewFile;
pub(crate) use resume_log::ResumeLog;

use crate::arena::{Error, Result, refuse};
use crate::system::{self, Lock};

pub(crate) const LOCK: &str = ".lock";

/// Makes the folder if need be, and keeps other runners out of it.
pub(crate) fn lock(folder: &Path) -> Result<Lock> {
    match fs::create_dir_all(folder)
        .and_then(|()| Lock::take(&folder.join(LOCK)))
        .map_err(Error::writing(folder))?
    {
        Some(lock) => Ok(lock),
        None => refuse!("another runner is writing {}", folder.display()),
    }
}

/// Writes a file whole or not at all, over any that is there.
pub(crate) fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    system::write_file(path, bytes.as_ref()).map_err(Error::writing(path))
}
