//! Tables as people save them: any separator, column order or letter case, padded cells, blank rows, and
//! titles above the header.

use std::fmt::Display;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use super::cells::Cells;
use crate::arena::{Error, Result};

const LONGEST_ROW: usize = 16 << 20;
const LATEST_HEADER: u64 = 200;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// Other programs' names for our columns.
const ALIASES: [(&str, &str); 6] = [
    ("white", "p1"),
    ("black", "p2"),
    ("player1", "p1"),
    ("player2", "p2"),
    ("player3", "p3"),
    ("player4", "p4"),
];

/// A file of games, read a row at a time.
pub(crate) struct Sheet {
    path: PathBuf,
    input: Box<dyn BufRead>,
    headings: Vec<String>,
    /// The lines of the present row.
    text: String,
    cells: Cells,
    lines_read: u64,
    line: u64,
    /// Counts the headers met, since files that were joined end to end have several.
    pub(super) part: u64,
    /// The place of a last row that was left out because it was cut short.
    pub(crate) torn: Option<String>,
}

impl Sheet {
    /// Opens a file, or a folder's `games.csv`, and finds the header that has every `required` column.
    pub(super) fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let (path, required) = (super::games_file(path), Vec::from_iter(required.chunks(1)));
        Self::new(&path, super::open(&path)?, &required)
    }

    /// Each of the `required` columns may go by several names.
    pub(super) fn new(path: &Path, input: Box<dyn BufRead>, required: &[&[&str]]) -> Result<Self> {
        let (headings, text, lines_read, line, part, torn) = Default::default();
        let (path, cells) = (path.into(), Cells::new(b','));
        let mut sheet = Self { path, input, headings, text, cells, lines_read, line, part, torn };
        let wanted: Vec<&str> = required.iter().map(|names| names[0]).collect();
        let mut nearest = (1, wanted.clone());
        while sheet.lines_read < LATEST_HEADER && sheet.begin_row()? {
            for separator in SEPARATORS {
                sheet.cells = Cells::new(separator);
                sheet.cells.split(&sheet.text);
                sheet.headings = sheet.cells_as_headings();
                let absent = required.iter().filter(|names| !names.iter().any(|name| sheet.has(name)));
                let missing: Vec<&str> = absent.map(|names| names[0]).collect();
                if missing.is_empty() {
                    return sheet.expect_once(&required.concat()).map(|()| sheet);
                } else if missing.len() < nearest.1.len() {
                    nearest = (sheet.line, missing);
                }
            }
        }
        sheet.line = nearest.0;
        let (wanted, missing) = (wanted.join(", "), nearest.1.join(", "));
        Err(sheet.error(format!("the header needs the columns {wanted}; missing: {missing}")))
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        self.headings.iter().any(|heading| heading == column)
    }

    /// Refuses a header that has any of these columns twice.
    pub(crate) fn expect_once(&self, columns: &[&str]) -> Result<()> {
        for name in columns {
            let mut places = (1..).zip(&self.headings).filter(|(_, heading)| heading == name);
            if let (Some((first, _)), Some((second, _))) = (places.next(), places.next()) {
                return Err(self.error(format!("columns {first} and {second} are both {name}; remove one")));
            }
        }
        Ok(())
    }

    /// Moves to the next row that holds anything. Returns false at the end.
    pub(crate) fn next_row(&mut self) -> Result<bool> {
        while self.begin_row()? {
            if !self.cells.split(&self.text) {
                self.read_to_closing_quote()?;
            }
            let filled =
                (0..self.cells.len()).rfind(|&at| !self.cells.get(at).is_empty()).map_or(0, |at| at + 1);
            if filled == 0 || filled == 1 && self.text.trim_start().starts_with('#') {
                continue;
            }
            if self.is_torn() {
                self.torn = Some(self.place());
            } else if self.is_header() {
                self.part += 1;
            } else if filled > self.headings.len() {
                let (columns, separator) = (self.headings.len(), char::from(self.cells.separator));
                return Err(self.error(format!(
                    "{filled} cells under {columns} columns; put a cell that holds {separator:?} in double quotes"
                )));
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The present row's cell in the column of this name; empty if there is none.
    pub(crate) fn cell(&self, column: &str) -> &str {
        self.headings.iter().position(|heading| heading == column).map_or("", |at| self.cells.get(at))
    }

    /// The line where the present row begins.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The file and the line of the present row.
    pub(crate) fn place(&self) -> String {
        self.place_of(self.line)
    }

    pub(super) fn place_of(&self, line: u64) -> String {
        format!("{}, line {line}", self.path.display())
    }

    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::BadInput(format!("{}: {cause}", self.place()))
    }

    /// Whether this is a run's own file, cut short in its last row by a crash or because it is being written.
    fn is_torn(&self) -> bool {
        let ours = self.headings.last().is_some_and(|last| last == "forfeits");
        let short = self.cells.len() + 1 < self.headings.len();
        ours && short && !self.text.ends_with('\n')
    }

    fn is_header(&self) -> bool {
        let repeats = |name: &&str| self.cell(name).eq_ignore_ascii_case(name);
        ["result", "winner"].iter().any(repeats) && self.cells_as_headings() == self.headings
    }

    fn cells_as_headings(&self) -> Vec<String> {
        let heading = |at| {
            let name: String =
                self.cells.get(at).to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
            ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, ours)| ours.to_string())
        };
        (0..self.cells.len()).map(heading).collect()
    }

    fn begin_row(&mut self) -> Result<bool> {
        self.text.clear();
        self.line = self.lines_read + 1;
        self.read_line()
    }

    fn read_line(&mut self) -> Result<bool> {
        let room = LONGEST_ROW - self.text.len();
        let read = self.input.by_ref().take(room as u64).read_line(&mut self.text);
        let length = read.map_err(|error| self.error(format!("{error}; save the file as UTF-8 text")))?;
        if length == room {
            return Err(self.error(format!("the row is longer than {} MiB", LONGEST_ROW >> 20)));
        }
        self.lines_read += 1;
        Ok(length > 0)
    }

    fn read_to_closing_quote(&mut self) -> Result<()> {
        const MOST_LINES: usize = 100;
        for _ in 0..MOST_LINES {
            if self.is_torn() || self.read_line()? && self.cells.split(&self.text) {
                return Ok(());
            }
        }
        Err(self.error("a double quote opens a cell and nothing closes it"))
    }
}
