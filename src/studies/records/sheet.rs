//! Tables as people save them: any separator, column order or letter case, padded cells, blank rows, and
//! titles above the header.

use std::fmt::Display;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use arrayvec::ArrayVec;

use super::Columns;
use super::cells::Cells;
use super::layout::{Layout, Mismatch};
use super::table::{self, Rows};
use crate::arena::{Error, Result};
use crate::game::MAX_SEATS;
use crate::text_file;

const LONGEST_ROW: usize = 16 << 20;
const MOST_COLUMNS: usize = 2000;
const LATEST_HEADER: u64 = 200;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// A file of games, read a row at a time.
pub(crate) struct Sheet {
    path: PathBuf,
    input: Box<dyn BufRead>,
    headers: Vec<String>,
    layout: Layout,
    /// The lines of the present row.
    text: String,
    cells: Cells,
    lines_read: u64,
    line: u64,
    /// Counts the headers met, since files that were joined end to end have several.
    part: u64,
    /// The place of a last row that was left out because it was cut short.
    pub(crate) torn: Option<String>,
}

impl Sheet {
    /// Reads up to the header: the first line that names the players and the result.
    pub(super) fn new(path: &Path, input: Box<dyn BufRead>, columns: &Columns) -> Result<Self> {
        let (headers, layout, text, lines_read, line, part, torn) = Default::default();
        let (path, cells) = (path.into(), Cells::new(b','));
        let mut sheet = Self { path, input, headers, layout, text, cells, lines_read, line, part, torn };
        let mut nearest = (1, Mismatch { rank: 0, cause: "there is no header".into() });
        while sheet.lines_read < LATEST_HEADER && nearest.1.rank != Mismatch::CERTAIN && sheet.begin_row()? {
            for separator in SEPARATORS {
                sheet.cells = Cells::new(separator);
                sheet.cells.split(&sheet.text);
                sheet.headers =
                    (0..sheet.cells.len().min(MOST_COLUMNS)).map(|at| sheet.cells.get(at).into()).collect();
                match Layout::new(&sheet.headers, columns) {
                    Ok(layout) => return Ok(Self { layout, ..sheet }),
                    Err(mismatch) if mismatch.rank > nearest.1.rank => nearest = (sheet.line, mismatch),
                    Err(_) => {}
                }
            }
        }
        sheet.line = nearest.0;
        Err(sheet.error(nearest.1.cause))
    }

    pub(super) fn has(&self, role: &str) -> bool {
        self.layout.has(role)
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
            } else if filled > self.headers.len() {
                let (columns, separator) = (self.headers.len(), char::from(self.cells.separator));
                return Err(self.error(format!(
                    "{filled} cells under {columns} columns; put a cell that holds {separator:?} in double quotes"
                )));
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The present row's cell in the column that has this role; empty if there is none.
    pub(crate) fn cell(&self, role: &str) -> &str {
        self.layout.column(role).map_or("", |at| self.cells.get(at))
    }

    /// The file and the line of the present row.
    fn place(&self) -> String {
        self.place_of(self.line)
    }

    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::BadInput(format!("{}: {cause}", self.place()))
    }

    /// Whether this is a run's own file, cut short in its last row by a crash or because it is being written.
    fn is_torn(&self) -> bool {
        let ours = self.headers.last().is_some_and(|last| last.eq_ignore_ascii_case("forfeits"));
        let short = self.cells.len() + 1 < self.headers.len();
        ours && short && !self.text.ends_with('\n')
    }

    fn is_header(&self) -> bool {
        (0..self.headers.len()).all(|at| self.cells.get(at).eq_ignore_ascii_case(&self.headers[at]))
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
        if self.text[self.text.len() - length..].contains('\0') {
            return Err(self.error(text_file::BINARY));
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

impl Rows for Sheet {
    fn headers(&self) -> &[String] {
        &self.headers
    }

    fn next_row(&mut self) -> Result<bool> {
        Self::next_row(self)
    }

    fn get(&self, column: usize) -> &str {
        self.cells.get(column)
    }

    fn line(&self) -> u64 {
        self.line
    }

    fn place_of(&self, line: u64) -> String {
        format!("{}, line {line}", self.path.display())
    }

    fn part(&self) -> u64 {
        self.part
    }
}

/// The name in each seat of the present row.
pub(crate) fn seated_names(sheet: &Sheet) -> ArrayVec<&str, MAX_SEATS> {
    table::seated_names(&|role| sheet.cell(role))
}
