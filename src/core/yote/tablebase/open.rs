//! Finding the files that `TablebasePath` names, and refusing those that cannot be used.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::file::{EXTENSION, Volume, rules_text};
use super::{MIN_PIECES, Tablebases};
use crate::yote::HouseRules;

pub(crate) fn refusal(file: &Path, cause: impl Display) -> String {
    format!("error: tablebase '{}' is refused: {cause}", file.display())
}

impl Tablebases {
    /// Opens what can be used of `path`: a folder, or several joined as in `PATH`. Whatever is
    /// refused is named in `notes`.
    pub(crate) fn open(path: &Path, rules: HouseRules, notes: &mut Vec<String>) -> Self {
        let wanted = rules_text(rules);
        let (mut matching, foreign): (Vec<_>, Vec<_>) =
            volumes(path, notes).into_iter().partition(|volume| volume.rules == wanted);
        // A folder may hold sets for several rules, so another's is worth a word only if there is none for these.
        for volume in foreign.iter().filter(|_| matching.is_empty()) {
            notes.push(refusal(
                &volume.path,
                format!("it is for '{}', and the rules are '{wanted}'", volume.rules),
            ));
        }
        matching.sort_by_key(|volume| volume.pieces);
        let mut tablebases = Self::default();
        for mut volume in matching {
            if let Err(cause) = tablebases.add(&mut volume, rules) {
                notes.push(refusal(&volume.path, cause));
            }
        }
        notes.push(match tablebases.max_pieces {
            0 => format!("playing without tablebases: '{}' has none that can be used", path.display()),
            pieces => format!("using tablebases for up to {pieces} pieces"),
        });
        tablebases
    }

    /// Takes the next larger file. One beyond a gap would promise wins that could not be played out.
    fn add(&mut self, volume: &mut Volume, rules: HouseRules) -> Result<(), String> {
        let next = MIN_PIECES.max(self.max_pieces + 1);
        if volume.pieces > next {
            return Err(format!("it needs the file for {next} pieces"));
        }
        if volume.pieces == next {
            let (tables, checksum) = volume.map(rules).map_err(|error| error.to_string())?;
            tables.into_iter().for_each(|(material, table)| self.tables.insert(material, table));
            self.checksums.push(checksum);
            self.max_pieces = next;
        }
        Ok(())
    }
}

fn volumes(path: &Path, notes: &mut Vec<String>) -> Vec<Volume> {
    let mut volumes = Vec::new();
    for file in files_in(path, EXTENSION, notes) {
        match Volume::open(&file) {
            Ok(volume) => volumes.push(volume),
            Err(error) => notes.push(refusal(&file, error)),
        }
    }
    volumes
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
