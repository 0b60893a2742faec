//! What this program is. Installed from the Python package, it is a script inside an interpreter, and
//! the system would give the interpreter's file and arguments.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

#[cfg_attr(not(feature = "python"), allow(dead_code))]
pub(crate) struct Script {
    pub(crate) path: PathBuf,
    pub(crate) arguments: Vec<OsString>,
}

/// Set before the program starts, or never.
pub(crate) static SCRIPT: OnceLock<Script> = OnceLock::new();

/// The Python that has imported the package. Bots that ask for `python3` are started with it.
pub(crate) static OWN_PYTHON: OnceLock<PathBuf> = OnceLock::new();

/// The command line, with the program's name first.
pub(crate) fn arguments() -> Vec<OsString> {
    SCRIPT.get().map_or_else(|| env::args_os().collect(), |script| script.arguments.clone())
}

/// The file that starts this program again.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    SCRIPT.get().map_or_else(env::current_exe, |script| Ok(script.path.clone()))
}

pub(super) fn own_python() -> Option<PathBuf> {
    OWN_PYTHON.get().cloned()
}
