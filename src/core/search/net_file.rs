//! The container for nets and training checkpoints.
//!
//! An 8-byte tag that says what the file holds, a format version, the payload, and a CRC-32 of all
//! that comes before it. Numbers are little-endian.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use thiserror::Error;

/// Far above any net or checkpoint, so that a wrong path is refused without reading it all.
const MAX_BYTES: u64 = 1 << 30;
const HEADER_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 4;

/// The bytes of the net that lies beside the calling file. The web module leaves them to its host, so
/// that a page downloads only the net of the game being played.
macro_rules! built_in {
    ($name:literal) => {{
        #[cfg(all(feature = "web", target_family = "wasm"))]
        let bytes = $crate::search::net_file::from_host($name);
        #[cfg(not(all(feature = "web", target_family = "wasm")))]
        let bytes = &include_bytes!($name)[..];
        std::borrow::Cow::<[u8]>::from(bytes)
    }};
}
pub(crate) use built_in;

#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn from_host(name: &str) -> Vec<u8> {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Gives the net's size, and copies it if there is room.
        fn read_net(name: *const u8, length: usize, bytes: *mut u8, room: usize) -> usize;
    }
    // SAFETY: the host reads only the name, and writes no more than there is room for.
    let read =
        |bytes: &mut [u8]| unsafe { read_net(name.as_ptr(), name.len(), bytes.as_mut_ptr(), bytes.len()) };
    let mut bytes = vec![0; read(&mut [])];
    read(&mut bytes);
    bytes
}

/// One kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub tag: [u8; 8],
    pub version: u32,
    /// What it is, for messages: "a Yote net".
    pub name: &'static str,
}

#[derive(Debug, Error)]
pub enum NetFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not {0}")]
    WrongKind(&'static str),
    #[error("it has format version {found}, and this program reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("its checksum is wrong: the file is damaged or cut short")]
    Checksum,
    #[error("its content is not valid: {0}")]
    Content(&'static str),
}

impl Format {
    pub fn seal(&self, payload: &[u8]) -> Vec<u8> {
        let mut bytes = [&self.tag[..], &self.version.to_le_bytes(), payload].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Checks a file's bytes and gives its payload.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], NetFileError> {
        if !bytes.starts_with(&self.tag) {
            return Err(NetFileError::WrongKind(self.name));
        }
        let body = &bytes[..bytes.len() - CHECKSUM_BYTES];
        if body.len() < HEADER_BYTES || crc32fast::hash(body) != checksum(bytes) {
            return Err(NetFileError::Checksum);
        }
        match u32::from_le_bytes([body[8], body[9], body[10], body[11]]) {
            found if found == self.version => Ok(&body[HEADER_BYTES..]),
            found => Err(NetFileError::Version { found, known: self.version }),
        }
    }
}

/// The checksum that a sealed file carries. It serves as the file's name in `run.toml`.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.last_chunk().copied().map_or(0, u32::from_le_bytes)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(io::Error::other("it is not a plain file of at most 1 GiB"));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: Format = Format { tag: *b"SAMPLE\r\n", version: 2, name: "a sample" };

    #[test]
    fn any_flipped_bit_or_lost_byte_is_refused() {
        let bytes = SAMPLE.seal(b"weights");
        assert_eq!(SAMPLE.open(&bytes).unwrap(), b"weights");
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 4;
            assert!(SAMPLE.open(&damaged).is_err() && SAMPLE.open(&bytes[..at]).is_err());
        }
    }

    #[test]
    fn another_version_is_named() {
        let newer = Format { version: 3, ..SAMPLE }.seal(b"");
        assert!(matches!(SAMPLE.open(&newer), Err(NetFileError::Version { found: 3, known: 2 })));
    }
}
