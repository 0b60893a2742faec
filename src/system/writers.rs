//! Which files other programs have open for writing.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::entries;

/// The canonical paths of those files, as far as Linux shows them to this user. Elsewhere there are none.
pub(crate) fn files_being_written() -> HashSet<PathBuf> {
    // The link of a descriptor has the permissions with which its file was opened.
    let is_written = |link: &PathBuf| link.symlink_metadata().is_ok_and(|own| !own.permissions().readonly());
    let descriptors = entries(Path::new("/proc")).flat_map(|process| entries(&process.join("fd")));
    descriptors.filter(is_written).filter_map(|link| fs::read_link(link).ok()).collect()
}
