//! A file of lines that only grows. A kill or a full disk can tear its last line, and no other.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

const BUFFER_BYTES: usize = 1 << 16;
const LONGEST_LINE: u64 = 16 << 20;

/// Reads a journal back. A last line with no line end is torn, and is left out.
pub(crate) struct WholeLines {
    input: Box<dyn BufRead>,
    line: Vec<u8>,
    bytes: u64,
}

impl WholeLines {
    /// A missing file has no lines.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::new(io::empty())),
            opened => opened.map(Self::new),
        }
    }

    pub(crate) fn new(input: impl Read + 'static) -> Self {
        Self { input: Box::new(BufReader::with_capacity(BUFFER_BYTES, input)), line: Vec::new(), bytes: 0 }
    }

    /// The next line, with its line end.
    pub(crate) fn next(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        let length = self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line)? as u64;
        if self.line.ends_with(b"\n") {
            self.bytes += length;
            return Ok(Some(&self.line));
        }
        if length < LONGEST_LINE { Ok(None) } else { Err(io::Error::other("the row has no end")) }
    }

    /// The length of the lines given so far.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// Appends through a buffer. Once flushed, a line outlives the program.
pub(crate) struct Journal(BufWriter<File>);

impl Journal {
    /// Keeps the first `kept` bytes of the file. If that is none, it begins with `header`.
    pub(crate) fn open(path: &Path, kept: u64, header: &str) -> io::Result<Self> {
        // Not opened to append, because Windows cannot cut such a file.
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(kept)?;
        file.seek(SeekFrom::Start(kept))?;
        file.write_all(if kept == 0 { header.as_bytes() } else { b"" })?;
        Ok(Self(BufWriter::with_capacity(BUFFER_BYTES, file)))
    }
}

impl Write for Journal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
