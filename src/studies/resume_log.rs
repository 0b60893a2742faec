//! The rows of a study that can be taken up again: first it recalls those that are stored, then it adds more.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::arena::{Error, Result};
use crate::system::{Journal, WholeLines};

/// The file is not touched before the first `append`, which cuts off a torn last row.
pub(super) struct ResumeLog {
    path: PathBuf,
    header: String,
    /// What the rows must follow from, and what to do if they do not.
    source: &'static str,
    stored: WholeLines,
    line: u64,
    /// Whether every stored row has been recalled.
    is_recalled: bool,
    out: Option<Journal>,
}

impl ResumeLog {
    pub(super) fn open(path: &Path, header: String, source: &'static str) -> Result<Self> {
        let stored = WholeLines::open(path).map_err(Error::writing(path))?;
        let mut log =
            Self { path: path.into(), header, source, stored, line: 0, is_recalled: false, out: None };
        match log.recall()? {
            Some(header) if header != log.header => Err(log.misfit()),
            _ => Ok(log),
        }
    }

    /// The next stored row, with its line end.
    pub(super) fn recall(&mut self) -> Result<Option<String>> {
        if self.is_recalled {
            return Ok(None);
        }
        let row = self.stored.next().map_err(Error::writing(&self.path))?;
        (self.is_recalled, self.line) = (row.is_none(), self.line + 1);
        Ok(row.map(|row| String::from_utf8_lossy(row).into()))
    }

    /// The refusal of the row that was last recalled.
    pub(super) fn misfit(&self) -> Error {
        let Self { path, line, source, .. } = self;
        Error::BadInput(format!("{}, line {line}: this does not follow from {source}", path.display()))
    }

    /// Once it returns, `rows` outlive a kill. It refuses to go on past a stored row that nobody recalled.
    pub(super) fn append(&mut self, rows: &str) -> Result<()> {
        if self.recall()?.is_some() {
            return Err(self.misfit());
        }
        let failed = Error::writing(&self.path);
        let out = match &mut self.out {
            Some(out) => out,
            none => {
                none.insert(Journal::open(&self.path, self.stored.bytes(), &self.header).map_err(&failed)?)
            }
        };
        out.write_all(rows.as_bytes()).and_then(|()| out.flush()).map_err(failed)
    }
}
