//! How much memory and disk is to be had, where the system tells.

use std::fs;
use std::path::Path;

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
