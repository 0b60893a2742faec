//! The limits of a build, and where it runs.

use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug)]
pub(crate) struct BuildOptions {
    pub(crate) timeout: Duration,
    /// The most that all processes of a build may hold.
    pub(crate) memory_mib: u64,
    /// Whether a build runs with the user's rights.
    pub(crate) trust: bool,
    /// Is given an entry's name as its build begins.
    pub(crate) announce: fn(&str),
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(120), memory_mib: 2048, trust: false, announce: |_| {} }
    }
}

pub(crate) struct Place {
    /// The whole copy, which the build may change.
    pub(crate) root: PathBuf,
    /// Where in it the build runs.
    pub(crate) folder: PathBuf,
    /// The build's home and temporary files, deleted afterwards.
    pub(crate) scratch: PathBuf,
    /// What else it may read.
    pub(crate) read: Vec<PathBuf>,
    /// What it must not read, wherever that lies.
    pub(crate) hidden: Vec<PathBuf>,
    /// Whether it is an entrant's, and so not the user's own.
    pub(crate) is_entrants: bool,
}
