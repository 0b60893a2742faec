//! The games in any number of result files, ours or anyone's.

mod cells;
mod coding;
mod columns;
mod copies;
mod entry;
mod layout;
mod moves;
mod pairs;
mod pgn;
mod result_files;
mod roster;
mod score;
mod sheet;
mod sides;
pub(crate) mod table;
mod verdict;
mod words;

use std::collections::HashSet;
use std::io::{BufRead, Cursor, Read};
use std::path::{Path, PathBuf};

pub(crate) use columns::Columns;
use copies::Copies;
pub(super) use entry::Entry;
pub(crate) use result_files::ResultFiles;
pub(super) use sheet::{Sheet, seated_names};
use table::Rows;
pub(super) use verdict::read_outcome;

use crate::arena::{Error, Result, refuse};
use crate::text_file;

/// Enough to tell PGN from a table.
const HEAD_BYTES: u64 = 1 << 16;
/// The file itself, or the `games.csv` of a run's folder.
pub(super) fn games_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("games.csv") } else { path.into() }
}

fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    text_file::open(path).map_err(Error::bad_input)
}

impl ResultFiles {
    /// Reads each file or run folder, and keeps a game that several of them hold once.
    pub(crate) fn of_paths(paths: &[PathBuf], columns: &Columns) -> Result<Self> {
        let (mut files, mut seen, mut copies) = (Self::default(), HashSet::new(), Copies::default());
        let mut is_copy = Vec::new();
        for path in paths {
            let (file, first) = (games_file(path), files.entries.len());
            if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                refuse!("{} is given twice, which would count its games twice", file.display());
            }
            files.read_file(&file, columns)?;
            if paths.len() > 1 {
                is_copy.extend(copies.mark(&files.entries[first..]));
                let count = is_copy[first..].iter().filter(|&&is_copy| is_copy).count();
                if count > 0 {
                    let what = format!("{count} of its games are in an earlier file too, and count once");
                    files.remark(file.display().to_string(), &what);
                }
            }
        }
        let mut is_copy = is_copy.into_iter();
        files.entries.retain(|_| is_copy.next() != Some(true));
        Ok(files)
    }

    /// Adds the games of a table, wherever its cells come from.
    pub(crate) fn read_rows(&mut self, rows: &mut impl Rows, columns: &Columns) -> Result<()> {
        table::read(rows, columns, self)
    }

    fn read_file(&mut self, path: &Path, columns: &Columns) -> Result<()> {
        let (mut input, mut head) = (open(path)?, Vec::new());
        // An error here comes again at the next read, which knows its place.
        let _ = input.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        let is_pgn = pgn::is_pgn(path, &head);
        if is_pgn && head.contains(&0) {
            refuse!("{}: {}", path.display(), text_file::BINARY);
        }
        let input = Box::new(Cursor::new(head).chain(input));
        if is_pgn {
            return pgn::read(path, input, self);
        }
        let mut sheet = Sheet::new(path, input, columns)?;
        self.read_rows(&mut sheet, columns)?;
        sheet.torn.into_iter().for_each(|place| self.remark(place, "left out a last row that was cut short"));
        Ok(())
    }
}
