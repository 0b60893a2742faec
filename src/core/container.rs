//! The container of every binary file: nets, training data, tablebases, solutions and checkpoints.
//!
//! An 8-byte tag that says what the file holds, a 32-bit format version, the payload, and a CRC-32 of all
//! that comes before it. Numbers are little-endian.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use memmap2::{Mmap, MmapOptions};
use thiserror::Error;

const _: () = assert!(cfg!(target_endian = "little"), "payloads are read as they lie in memory");

const HEADER_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 4;

/// One kind of file.
pub struct Format {
    pub tag: [u8; 8],
    /// The one that is written. Every earlier one is read too.
    pub version: u32,
    /// What it is, for messages: "a Yote net".
    pub name: &'static str,
}

#[derive(Debug, Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not {0}")]
    WrongKind(&'static str),
    #[error("it has format version {found}, and this program reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it is for '{found}', and the rules are '{wanted}'")]
    OtherRules { found: String, wanted: String },
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("its checksum is wrong, so it is damaged")]
    Checksum,
    #[error("its content is not valid: {0}")]
    Content(&'static str),
}

impl Format {
    /// Writes a file whose payload is these parts.
    pub fn write(&self, out: &mut dyn Write, parts: &[&[u8]]) -> io::Result<()> {
        let mut checksum = crc32fast::Hasher::new();
        for part in [&self.tag[..], &self.version.to_le_bytes()].iter().chain(parts) {
            checksum.update(part);
            out.write_all(part)?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }

    pub fn seal(&self, payload: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, &[payload]).expect("a vector takes any write");
        bytes
    }

    /// Checks a file's bytes, and gives its version and payload.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), FileError> {
        let (version, body) = (self.version_of(bytes)?, &bytes[..bytes.len() - CHECKSUM_BYTES]);
        let payload = body.get(HEADER_BYTES..).filter(|_| crc32fast::hash(body) == checksum(bytes));
        Ok((version, payload.ok_or(FileError::Checksum)?))
    }

    /// Opens a file that is too large to read in, and checks only its tag and version.
    pub(crate) fn open_large(&self, path: &Path) -> Result<LargeFile, FileError> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(FileError::WrongKind(self.name));
        }
        let (file, mut start) = (File::open(path)?, Vec::new());
        (&file).take(512).read_to_end(&mut start)?;
        self.version_of(&start)?;
        Ok(LargeFile { path: path.into(), head: start.split_off(HEADER_BYTES), file })
    }

    fn version_of(&self, bytes: &[u8]) -> Result<u32, FileError> {
        let rest = bytes.strip_prefix(&self.tag).ok_or(FileError::WrongKind(self.name))?;
        match u32::from_le_bytes(*rest.first_chunk().ok_or(FileError::Damaged)?) {
            found if (1..=self.version).contains(&found) => Ok(found),
            found => Err(FileError::Version { found, known: self.version }),
        }
    }
}

pub(crate) struct LargeFile {
    pub(crate) path: PathBuf,
    /// The first 500 bytes of the payload, not yet checked.
    pub(crate) head: Vec<u8>,
    file: File,
}

impl LargeFile {
    /// Maps the payload after its first `skipped` bytes, unchecked.
    pub(crate) fn map(&self, skipped: usize) -> Result<Mmap, FileError> {
        let start = (HEADER_BYTES + skipped) as u64;
        let length = self.file.metadata()?.len().checked_sub(start + CHECKSUM_BYTES as u64);
        let length = length.ok_or(FileError::Damaged)?.try_into().map_err(io::Error::other)?;
        // SAFETY: the map is only read, as plain bytes, for which any value is valid. This program replaces
        // such a file by renaming and never writes into one; the manual asks the same of users.
        Ok(unsafe { MmapOptions::new().offset(start).len(length).map(&self.file)? })
    }

    /// Checks the file, and gives its checksum. A large one is checked again only when it changes, because a
    /// tournament opens it for every bot on every thread.
    pub(crate) fn checksum(&self) -> Result<u32, FileError> {
        const WORTH_REMEMBERING: u64 = 4 << 20;
        type Stamp = (PathBuf, u64, SystemTime);
        static KNOWN: Mutex<Vec<(Stamp, u32)>> = Mutex::new(Vec::new());

        let metadata = self.file.metadata()?;
        let length = metadata.len().saturating_sub(CHECKSUM_BYTES as u64);
        let modified = metadata.modified().ok().filter(|_| length >= WORTH_REMEMBERING);
        let Some(stamp) = modified.map(|modified| (self.path.clone(), length, modified)) else {
            return self.verify(length);
        };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        match known.iter().find(|(seen, _)| *seen == stamp) {
            Some(&(_, checksum)) => Ok(checksum),
            None => self.verify(length).inspect(|&checksum| known.push((stamp, checksum))),
        }
    }

    /// Reads the file rather than the map, whose pages would all count as the engine's memory.
    fn verify(&self, length: u64) -> Result<u32, FileError> {
        (&self.file).rewind()?;
        let mut input = BufReader::with_capacity(1 << 16, (&self.file).take(length));
        let (mut checksum, mut stored) = (crc32fast::Hasher::new(), [0; CHECKSUM_BYTES]);
        while let chunk @ [_, ..] = input.fill_buf()? {
            checksum.update(chunk);
            let read = chunk.len();
            input.consume(read);
        }
        (&self.file).read_exact(&mut stored)?;
        Some(checksum.finalize()).filter(|sum| sum.to_le_bytes() == stored).ok_or(FileError::Checksum)
    }
}

/// The checksum that a file carries. It serves as the file's name in `run.toml`.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.last_chunk().copied().map_or(0, u32::from_le_bytes)
}

/// Reads a net or a training file. A wrong path is refused without reading it all.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > 1 << 30 {
        return Err(FileError::WrongKind("a plain file of at most 1 GiB"));
    }
    Ok(std::fs::read(path)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: Format = Format { tag: *b"SAMPLE\r\n", version: 2, name: "a sample" };

    #[test]
    fn any_flipped_bit_or_lost_byte_is_refused_whether_read_or_mapped() {
        let (bytes, folder) = (SAMPLE.seal(b"weights"), tempfile::tempdir().unwrap());
        let mapped = |bytes: &[u8]| {
            std::fs::write(folder.path().join("file"), bytes).unwrap();
            let file = SAMPLE.open_large(&folder.path().join("file"))?;
            Ok::<_, FileError>((file.map(1)?.to_vec(), file.checksum()?))
        };
        assert_eq!(SAMPLE.open(&bytes).unwrap(), (2, &b"weights"[..]));
        assert_eq!(mapped(&bytes).unwrap(), (b"eights".to_vec(), checksum(&bytes)));
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 4;
            for damaged in [&flipped[..], &bytes[..at]] {
                assert!(SAMPLE.open(damaged).is_err() && mapped(damaged).is_err());
            }
        }
    }

    #[test]
    fn an_earlier_version_opens_and_a_later_one_is_named() {
        let [older, newer] = [1, 3].map(|version| Format { version, ..SAMPLE }.seal(b""));
        assert_eq!(SAMPLE.open(&older).unwrap().0, 1);
        assert!(matches!(SAMPLE.open(&newer), Err(FileError::Version { found: 3, known: 2 })));
    }
}
