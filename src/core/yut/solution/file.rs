//! The files of solutions and their checkpoints. `docs/yut-solution.md` gives the layout.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use memmap2::{Mmap, MmapOptions};
use thiserror::Error;

use crate::game::Rules;
use crate::yut::Variant;
use crate::yut::rules::Finish;

pub(super) const EXTENSION: &str = "yts";
pub(super) const SOLUTION: Kind = Kind { tag: *b"YUT-SOL\n", name: "a Yut Nori solution" };

const VERSION: u32 = 1;
const TAG_BYTES: usize = 8;
/// The tag, the version, and the rules as text filled up with spaces.
const HEADER_BYTES: usize = 128;
const CHECKSUM_BYTES: usize = 4;

#[derive(Debug, Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not {0}")]
    WrongKind(&'static str),
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is for '{found}', and the rules are '{wanted}'")]
    OtherRules { found: String, wanted: String },
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("its checksum is wrong, so it is damaged")]
    Checksum,
}

/// The rules as the runner writes them, such as `yut BackDo=true`.
pub(super) fn rules_text(variant: Variant) -> String {
    let Variant { players, pieces, back_do, finish, .. } = variant;
    let finish = if finish == Finish::Pass { "pass" } else { "reach" };
    let shortcuts = if variant.optional_shortcuts() { "optional" } else { "forced" };
    let (double_throw, retrace) = (variant.double_throw(), variant.retrace());
    let in_full = format!(
        "yut Players={players} Pieces={pieces} BackDo={back_do} Finish={finish} DoubleThrow={double_throw} \
         Shortcuts={shortcuts} Retrace={retrace}"
    );
    in_full.parse().map_or(in_full, |rules: Rules| rules.to_string())
}

/// A name that differs for all rules, so that one folder can hold several solutions.
pub fn file_name(variant: Variant) -> String {
    format!("{}.{EXTENSION}", rules_text(variant).replace(' ', "_"))
}

/// A kind of file: a header, 16-bit numbers, and a CRC-32 of both.
pub(super) struct Kind {
    pub(super) tag: [u8; TAG_BYTES],
    /// What it is, for messages.
    pub(super) name: &'static str,
}

/// A file that has been checked, at its first number.
pub(super) struct Checked {
    file: File,
    pub(super) checksum: u32,
}

impl Kind {
    #[cfg(feature = "solvers")]
    pub(super) fn write(
        &self,
        out: &mut dyn io::Write,
        variant: Variant,
        parts: &[&[u16]],
    ) -> io::Result<()> {
        let mut header = [&self.tag[..], &VERSION.to_le_bytes(), rules_text(variant).as_bytes()].concat();
        header.resize(HEADER_BYTES, b' ');
        let mut checksum = crc32fast::Hasher::new();
        let chunks = parts.iter().flat_map(|part| part.chunks(1 << 16));
        let chunks = chunks.map(|numbers| numbers.iter().flat_map(|number| number.to_le_bytes()).collect());
        for bytes in std::iter::once(header).chain(chunks) {
            checksum.update(&bytes);
            out.write_all(&bytes)?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }

    /// Opens a file whose header says that it is of this kind, and gives its rules.
    pub(super) fn header(&self, path: &Path) -> Result<(File, Rules), FileError> {
        // Opening a pipe would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(FileError::WrongKind(self.name));
        }
        let (file, mut header) = (File::open(path)?, Vec::new());
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        let rest = header.strip_prefix(&self.tag).ok_or(FileError::WrongKind(self.name))?;
        let (version, rules) = rest.split_first_chunk().ok_or(FileError::Damaged)?;
        if u32::from_le_bytes(*version) != VERSION {
            return Err(FileError::Version(u32::from_le_bytes(*version)));
        }
        let rules = str::from_utf8(rules).ok().filter(|_| header.len() == HEADER_BYTES);
        Ok((file, rules.and_then(|rules| rules.parse().ok()).ok_or(FileError::Damaged)?))
    }

    /// Also checks that it is for `variant`.
    pub(super) fn identify(&self, path: &Path, variant: Variant) -> Result<File, FileError> {
        let (file, found) = self.header(path)?;
        let (found, wanted) = (found.to_string(), rules_text(variant));
        if found == wanted { Ok(file) } else { Err(FileError::OtherRules { found, wanted }) }
    }

    /// Also checks that it holds so many `numbers`, and holds them unharmed.
    pub(super) fn open(&self, path: &Path, variant: Variant, numbers: usize) -> Result<Checked, FileError> {
        let mut file = self.identify(path, variant)?;
        let length = HEADER_BYTES as u64 + 2 * numbers as u64;
        if file.metadata()?.len() != length + CHECKSUM_BYTES as u64 {
            return Err(FileError::Damaged);
        }
        let checksum = checksum(&mut file, length)?;
        let mut stored = [0; CHECKSUM_BYTES];
        file.read_exact(&mut stored)?;
        file.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
        if u32::from_le_bytes(stored) == checksum {
            Ok(Checked { file, checksum })
        } else {
            Err(FileError::Checksum)
        }
    }
}

/// Reads the file rather than a map, whose pages would all count as the engine's memory.
fn checksum(file: &mut File, length: u64) -> io::Result<u32> {
    file.rewind()?;
    let mut input = BufReader::with_capacity(1 << 16, file.take(length));
    let mut checksum = crc32fast::Hasher::new();
    while let chunk @ [_, ..] = input.fill_buf()? {
        checksum.update(chunk);
        let read = chunk.len();
        input.consume(read);
    }
    Ok(checksum.finalize())
}

impl Checked {
    /// Reads the next numbers.
    #[cfg(feature = "solvers")]
    pub(super) fn read(&mut self, numbers: &mut [u16]) -> io::Result<()> {
        self.file.read_exact(bytemuck::cast_slice_mut(numbers))?;
        numbers.iter_mut().for_each(|number| *number = u16::from_le(*number));
        Ok(())
    }

    /// Maps the file from its first number on.
    pub(super) fn map(&self) -> io::Result<Mmap> {
        // SAFETY: the map is only read, as plain bytes, for which any value is valid. This program replaces
        // such a file by renaming and never writes into one; the manual asks the same of users.
        unsafe { MmapOptions::new().offset(HEADER_BYTES as u64).map(&self.file) }
    }
}
