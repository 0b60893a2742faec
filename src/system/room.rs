//! How much memory and disk is to be had, where the system tells.

use std::path::Path;
use std::{fs, io};

#[cfg(unix)]
use rustix::io::Errno;

/// In bytes. Linux lends more than it has and kills later, so there it has to be asked first.
pub(crate) fn free_memory() -> Option<u64> {
    let figures = fs::read_to_string("/proc/meminfo").ok()?;
    let available = figures.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    Some(available.trim().strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}

/// In bytes.
pub(crate) fn free_disk(folder: &Path) -> Option<u64> {
    fs4::available_space(folder).ok()
}

/// Whether a child could not be started for want of memory, processes or open files.
pub(crate) fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE)) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock)
}
