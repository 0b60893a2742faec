//! The files in the folders that `TablebasePath` names.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) fn refusal(file: &Path, cause: impl Display) -> String {
    format!("error: tablebase '{}' is refused: {cause}", file.display())
}

/// The files with `extension` in the folders of `path`. A folder that cannot be read is named in `notes`.
pub(crate) fn files_in(path: &Path, extension: &str, notes: &mut Vec<String>) -> Vec<PathBuf> {
    let folders = if path.is_dir() { vec![path.into()] } else { std::env::split_paths(path).collect() };
    let list = |folder: PathBuf| {
        sorted_entries(&folder).unwrap_or_else(|error| {
            notes.push(format!("error: cannot read the tablebase folder '{}': {error}", folder.display()));
            Vec::new()
        })
    };
    folders
        .into_iter()
        .flat_map(list)
        .filter(|file| file.extension().is_some_and(|own| own == extension))
        .collect()
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    files.sort();
    Ok(files)
}
