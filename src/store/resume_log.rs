//! A CSV file that only grows, from which stopped work goes on: first its rows are read back, and then
//! more are added. A row is a line.
//!
//! A kill or a full disk can tear the last row, which is then left out. Any other damage is refused
//! with its line. CRLF, a byte-order mark and blank lines are no damage.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use csv::StringRecord;

use crate::arena::{Error, Result};

const BUFFER_BYTES: usize = 1 << 16;
const LONGEST_LINE: u64 = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The file is not touched before `append`, `keep` or `cut`.
pub(crate) struct ResumeLog {
    path: PathBuf,
    header: String,
    /// What a user can do about a damaged row.
    advice: &'static str,
    stored: Box<dyn BufRead>,
    /// Holds the line that was last read. One parser serves all lines, because making one is slow.
    parser: csv::Reader<Cursor<Vec<u8>>>,
    cells: StringRecord,
    line: u64,
    read_bytes: u64,
    kept_bytes: u64,
    out: Option<File>,
}

impl ResumeLog {
    /// A missing file has no rows. `header` has its line end.
    pub(crate) fn open(path: &Path, header: &str, advice: &'static str) -> Result<Self> {
        let stored: Box<dyn BufRead> = match File::open(path) {
            Ok(file) => Box::new(BufReader::with_capacity(BUFFER_BYTES, file)),
            Err(error) if error.kind() == ErrorKind::NotFound => Box::new(io::empty()),
            Err(error) => return Err(Error::BadInput(format!("cannot read {}: {error}", path.display()))),
        };
        let mut log = Self {
            path: path.into(),
            header: header.into(),
            advice,
            stored,
            parser: csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default()),
            cells: StringRecord::new(),
            line: 0,
            read_bytes: 0,
            kept_bytes: 0,
            out: None,
        };
        let is_whole = log.read_line()?;
        let (found, due) = (log.text().iter().filter(|&&byte| byte != b'"'), header.replace('"', ""));
        let found = String::from_utf8_lossy(&Vec::from_iter(found.copied())).into_owned();
        // A power cut can leave zeros in place of what was not yet on the disk.
        match found.trim_end_matches('\0') {
            found if is_whole && found == due.trim_end() => log.kept_bytes = log.read_bytes,
            found if !is_whole && due.starts_with(found) => {}
            found if found.contains(';') => {
                return Err(log.damage("it was saved with semicolons, not commas"));
            }
            _ => return Err(log.damage(format_args!("the header is not {}", header.trim_end()))),
        }
        Ok(log)
    }

    /// The line that was last read, without its end.
    fn text(&self) -> &[u8] {
        self.parser.get_ref().get_ref()
    }

    /// Reads the next line that is not blank, and says whether it has its end. After the last, it is empty.
    fn read_line(&mut self) -> Result<bool> {
        loop {
            let text = self.parser.get_mut().get_mut();
            text.clear();
            let read = self.stored.by_ref().take(LONGEST_LINE).read_until(b'\n', text);
            let is_whole = text.pop_if(|last| *last == b'\n').is_some();
            text.truncate(text.trim_ascii_end().len());
            if text.starts_with(BYTE_ORDER_MARK) {
                text.drain(..BYTE_ORDER_MARK.len());
            }
            self.line += 1;
            let length = read.map_err(|error| self.damage(error))? as u64;
            self.read_bytes += length;
            if !is_whole {
                // Another runner may be writing the rest of the line.
                self.stored = Box::new(io::empty());
            }
            if length == LONGEST_LINE || self.text().contains(&b'\r') {
                return Err(self.damage("the line does not end in LF or CRLF"));
            } else if !is_whole || !self.text().is_empty() {
                return Ok(is_whole);
            }
        }
    }

    /// The text of the next row, with its line end.
    pub(crate) fn recall(&mut self) -> Result<Option<String>> {
        if !self.read_line()? {
            return Ok(None);
        }
        self.kept_bytes = self.read_bytes;
        Ok(Some(format!("{}\n", String::from_utf8_lossy(self.text()))))
    }

    /// What `parse` makes of the cells of the next row. A last row that lacks only its line end counts.
    pub(crate) fn parse<T>(
        &mut self,
        parse: impl FnOnce(&StringRecord) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let is_whole = self.read_line()?;
        match self.split().and_then(|()| parse(&self.cells)) {
            Ok(value) if !self.text().contains(&0) => {
                self.kept_bytes = self.read_bytes;
                Ok(Some(value))
            }
            _ if !is_whole => Ok(None),
            refused => Err(self.damage(refused.err().unwrap_or("the row is not text".into()))),
        }
    }

    fn split(&mut self) -> Result<(), String> {
        self.parser.seek_raw(SeekFrom::Start(0), csv::Position::new()).map_err(|error| error.to_string())?;
        self.parser.read_record(&mut self.cells).map_err(|_| "the row is not UTF-8 text")?;
        match (self.cells.len(), self.header.bytes().filter(|&byte| byte == b',').count() + 1) {
            (found, due) if found == due => Ok(()),
            (found, due) => Err(format!("the row has {found} cells instead of {due}")),
        }
    }

    /// The refusal of the row that was last read.
    pub(crate) fn damage(&self, cause: impl Display) -> Error {
        let Self { path, line, advice, .. } = self;
        Error::BadInput(format!("{}, line {line}: {cause}; {advice}", path.display()))
    }

    /// The refusal of a row that the work would not have written there.
    pub(crate) fn misfit(&self) -> Error {
        self.damage("this does not follow from the settings and the rows before it")
    }

    /// The length of the header and the rows that have been read.
    pub(crate) fn bytes(&self) -> u64 {
        self.kept_bytes
    }

    /// Cuts the file to its first `bytes`, and gives it ready for more rows.
    pub(crate) fn cut(&self, bytes: u64) -> Result<File> {
        let open = || {
            // Not opened to append, because Windows cannot cut such a file.
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
            if file.metadata()?.len() != bytes {
                file.set_len(bytes)?;
            }
            let mut last = [0];
            file.seek(SeekFrom::Start(bytes.saturating_sub(1)))?;
            match file.read(&mut last)? {
                0 => file.write_all(self.header.as_bytes())?,
                _ if last != *b"\n" => file.write_all(b"\n")?,
                _ => {}
            }
            Ok(file)
        };
        open().map_err(Error::writing(&self.path))
    }

    /// Has `append` go on after the first `bytes`.
    pub(crate) fn keep(&mut self, bytes: u64) -> Result<()> {
        self.cut(bytes).map(|file| self.out = Some(file))
    }

    /// Once it returns, `rows` outlive a kill. It refuses to go on past a stored row that nobody has read.
    pub(crate) fn append(&mut self, rows: &str) -> Result<()> {
        let mut out = match self.out.take() {
            Some(out) => out,
            None if self.recall()?.is_some() => return Err(self.misfit()),
            None => self.cut(self.kept_bytes)?,
        };
        out.write_all(rows.as_bytes()).map_err(Error::writing(&self.path))?;
        self.out = Some(out);
        Ok(())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The rows that are read from `text`, and the file once a row has been added.
    fn go_on(text: &str) -> Result<(Vec<String>, String), String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let read = || {
            let (mut log, mut rows) = (ResumeLog::open(file.path(), "a,b\n", "mend it")?, Vec::new());
            while let Some(row) = log.parse(|cells| Ok(Vec::from_iter(cells).join(" ")))? {
                rows.push(row);
            }
            log.append("9,9\n").map(|()| rows)
        };
        let (rows, after) = (read(), fs::read_to_string(&file).unwrap());
        assert!(rows.is_ok() || after == text);
        rows.map(|rows| (rows, after)).map_err(|error| error.to_string())
    }

    #[test]
    fn only_a_torn_end_is_cut_off() {
        for (text, rows, kept) in [
            ("", 0, "a,b\n"),
            ("a,\0\0", 0, "a,b\n"),
            ("a,b\n1,2\n3", 1, "a,b\n1,2\n"),
            ("a,b\n1,2\n3,\0\0", 1, "a,b\n1,2\n"),
            ("a,b\n1,2", 1, "a,b\n1,2\n"),
            ("\u{feff}\"a\",\"b\"\r\n\r\n1,2\r\n", 1, "\u{feff}\"a\",\"b\"\r\n\r\n1,2\r\n"),
        ] {
            assert_eq!(go_on(text), Ok((vec!["1 2".to_owned(); rows], format!("{kept}9,9\n"))), "{text:?}");
        }
    }

    #[test]
    fn other_damage_is_refused_with_its_line() {
        for (text, words) in [
            ("a;b\n1;2\n", "line 1: it was saved with semicolons"),
            ("a,b\r1,2\r", "line 1: the line does not end"),
            ("my own notes", "line 1: the header is not a,b"),
            ("a,b\n\n\"1,2\n3,4\n", "line 3: the row has 1 cells instead of 2; mend it"),
            ("a,b\n1,\0\n3,4\n", "line 2: the row is not text"),
        ] {
            assert!(go_on(text).unwrap_err().contains(words), "{text:?}: {:?}", go_on(text));
        }
    }
}
