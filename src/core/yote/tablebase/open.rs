//! Finding the files that `TablebasePath` names, and refusing those that cannot be used.

use std::path::Path;

use super::file::{EXTENSION, Volume};
use super::{MIN_PIECES, Tablebases};
use crate::container::FileError;
use crate::game::Rules;
use crate::search::table_files::{files_in, refusal};
use crate::yote::HouseRules;

impl Tablebases {
    /// Opens what can be used of `path`: a folder, or several joined as in `PATH`. Whatever is
    /// refused is named in `notes`.
    pub(crate) fn open(path: &Path, rules: &Rules, notes: &mut Vec<String>) -> Self {
        let wanted = rules.to_string();
        let (mut matching, foreign): (Vec<_>, Vec<_>) =
            volumes(path, notes).into_iter().partition(|volume| volume.rules == wanted);
        // A folder may hold sets for several rules, so another's is worth a word only if there is none for these.
        for volume in foreign.iter().filter(|_| matching.is_empty()) {
            let cause = FileError::OtherRules { found: volume.rules.clone(), wanted: wanted.clone() };
            notes.push(refusal(&volume.file.path, cause));
        }
        matching.sort_by_key(|volume| volume.pieces);
        let mut tablebases = Self::default();
        for volume in matching {
            if let Err(cause) = tablebases.add(&volume, HouseRules::of(rules)) {
                notes.push(refusal(&volume.file.path, cause));
            }
        }
        notes.push(match tablebases.max_pieces {
            0 => format!("playing without tablebases: '{}' has none that can be used", path.display()),
            pieces => format!("using tablebases for up to {pieces} pieces"),
        });
        tablebases
    }

    /// Takes the next larger file. One beyond a gap would promise wins that could not be played out.
    fn add(&mut self, volume: &Volume, rules: HouseRules) -> Result<(), String> {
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
