//! Reads back a CSV file that only grows, in which a row is a line.

use std::io::{self, Cursor};

use csv::StringRecord;

use crate::system::WholeLines;

/// A last line with no line end is torn, and is left out.
pub(crate) struct Rows {
    input: WholeLines,
    header: &'static str,
    /// Holds one line at a time, so that the parser's tables are built only once.
    parser: csv::Reader<Cursor<Vec<u8>>>,
    /// The row that was last read, and its line.
    pub(crate) cells: StringRecord,
    pub(crate) line: u64,
}

impl Rows {
    pub(crate) fn new(input: WholeLines, header: &'static str) -> Self {
        let parser =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(Cursor::default());
        Self { input, header, parser, cells: StringRecord::new(), line: 0 }
    }

    /// The length of the header and the rows so far: where to cut the file before appending. It is 0
    /// if even the header is torn.
    pub(crate) fn bytes(&self) -> u64 {
        self.input.bytes()
    }

    /// Reads the next row into `cells`, if there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, String> {
        self.line += 1;
        match self.input.next().map_err(|error| error.to_string())? {
            None => return Ok(false),
            Some(row) if self.line > 1 => row.clone_into(self.parser.get_mut().get_mut()),
            Some(header) if header == self.header.as_bytes() => return self.advance(),
            Some(_) => return Err(format!("the header is not {}", self.header.trim_end())),
        }
        self.parser
            .seek_raw(io::SeekFrom::Start(0), csv::Position::new())
            .map_err(|error| error.to_string())?;
        self.parser.read_record(&mut self.cells).map_err(|_| "the row is not UTF-8 text")?;
        match (self.cells.len(), self.header.split(',').count()) {
            (found, due) if found == due => Ok(true),
            (found, due) => Err(format!("the row has {found} cells instead of {due}")),
        }
    }
}
