//! The cells of one row of a table.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

/// The csv crate is given a row at a time, so that a stray quote cannot swallow the rest of a file.
pub(super) struct Cells {
    pub(super) separator: u8,
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Cells {
    pub(super) fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader =
            builder.delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        Self { separator, reader, record: StringRecord::new() }
    }

    /// Takes up a new row. Returns false if it ends inside quotes.
    pub(super) fn split(&mut self, row: &str) -> bool {
        let text = self.reader.get_mut().get_mut();
        text.clear();
        unpad_quotes(row, self.separator.into(), text);
        // Only inside quotes does the reader go on past the first of these line ends.
        text.extend(b"\n\n");
        let length = text.len() as u64;
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        let read = rewound.and_then(|()| self.reader.read_record(&mut self.record));
        read.is_ok_and(|found| !found || self.reader.position().byte() < length)
    }

    pub(super) fn len(&self) -> usize {
        self.record.len()
    }

    /// Without its padding; empty if the row has no such cell.
    pub(super) fn get(&self, at: usize) -> &str {
        let cell = self.record.get(at).unwrap_or_default().trim_matches(is_padding);
        if cell == "\"\"" { "" } else { cell }
    }
}

/// Files joined with `cat` carry a byte-order mark each, and DOS ended files with Ctrl-Z.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}'
}

/// Copies `row` less any padding before a quote that opens a cell, which the csv crate would take for text.
fn unpad_quotes(row: &str, separator: char, out: &mut Vec<u8>) {
    if !row.contains('"') {
        return out.extend(row.as_bytes());
    }
    for piece in row.split_inclusive(separator) {
        let bare = piece.trim_start_matches(is_padding);
        let opens = bare.bytes().take_while(|&byte| byte == b'"').count() % 2 == 1;
        out.extend(if opens { bare } else { piece }.as_bytes());
    }
}
