//! What a path is, by its name or by what it holds.

use std::fs;
use std::path::{Path, PathBuf};

/// The settings that mark a folder of results. They hold its seed.
pub(crate) const RUN_MARKS: [&str; 2] = ["run.toml", "tune.toml"];
const SCRIPTS: &str = "py js mjs ts jar rb pl lua sh";

/// What a folder holds, in no order, as far as it can be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// `extensions` has spaces between them.
pub(crate) fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|own| extensions.split(' ').any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// Whether an interpreter runs it.
pub(crate) fn is_script(path: &Path) -> bool {
    has_extension(path, SCRIPTS)
}

/// Whether it is the folder of a run, a league, a tuning or an unfinished calibration.
pub(crate) fn is_run(folder: &Path) -> bool {
    RUN_MARKS.iter().any(|mark| folder.join(mark).exists())
        || has_extension(folder, "calibration") && folder.join("calibrate.toml").exists()
}
