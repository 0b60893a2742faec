//! The file that holds every table for one number of pieces. `docs/tablebases.md` gives its layout.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use memmap2::Mmap;
use thiserror::Error;

use super::layout::Layout;
use super::material::Material;
use super::table::{Storage, Table};
use super::{MAX_PIECES, MIN_PIECES};
use crate::game::Rules;
use crate::yote::HouseRules;
use crate::yote::rules::Blocked;

pub(super) const EXTENSION: &str = "ytb";
const TAG: &[u8; 8] = b"YOTE-TB\n";
const VERSION: u32 = 1;
const CHECKSUM_BYTES: usize = 4;

#[derive(Debug, Error)]
pub(super) enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a tablebase file")]
    WrongKind,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("its checksum is wrong, so it is damaged")]
    Checksum,
}

/// The rules as the runner writes them, such as `yote MandatoryCapture=true`.
pub(super) fn rules_text(rules: HouseRules) -> String {
    let blocked = match rules.blocked() {
        Blocked::Pass => "pass",
        Blocked::Loss => "loss",
        Blocked::Count => "count",
    };
    let game = if rules.phased() { "yote-phased" } else { "yote" };
    let (mandatory, from_hand, three) =
        (rules.mandatory_capture(), rules.remove_from_hand(), rules.three_piece_draw());
    let in_full = format!(
        "{game} MandatoryCapture={mandatory} RemoveFromHand={from_hand} ThreePieceDraw={three} \
         Blocked={blocked} QuietLimit={}",
        { rules.quiet_limit }
    );
    in_full.parse().map_or(in_full, |rules: Rules| rules.to_string())
}

/// A name that differs for all rules, so that one folder can hold several sets.
pub(super) fn name(rules: HouseRules, pieces: u32) -> String {
    format!("{}-{pieces}.{EXTENSION}", rules_text(rules).replace(' ', "_"))
}

/// Writes `tables`, which are in the order of `Material::all`.
#[cfg(feature = "solvers")]
pub(super) fn write(
    out: &mut dyn io::Write,
    rules: HouseRules,
    pieces: u32,
    tables: &[&Table],
) -> io::Result<()> {
    let rules = rules_text(rules);
    let mut header =
        [&TAG[..], &VERSION.to_le_bytes(), &[pieces as u8, rules.len() as u8], rules.as_bytes()].concat();
    header.extend(tables.iter().map(|table| table.width()));

    let mut checksum = crc32fast::Hasher::new();
    for part in [&header[..]].into_iter().chain(tables.iter().map(|table| table.bytes())) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// A file whose header has been read, but whose content is not yet checked.
pub(super) struct Volume {
    pub(super) path: PathBuf,
    pub(super) pieces: u32,
    pub(super) rules: String,
    file: File,
}

/// A checked file's tables and checksum.
pub(super) type Content = (Vec<(Material, Table)>, u32);

fn read_bytes<const N: usize>(file: &mut File) -> Result<[u8; N], FileError> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map_err(|_| FileError::Damaged)?;
    Ok(bytes)
}

impl Volume {
    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
        // Opening a pipe would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(FileError::WrongKind);
        }
        let mut file = File::open(path)?;
        if &read_bytes(&mut file)? != TAG {
            return Err(FileError::WrongKind);
        }
        let version = u32::from_le_bytes(read_bytes(&mut file)?);
        if version != VERSION {
            return Err(FileError::Version(version));
        }
        let [pieces, length] = read_bytes(&mut file)?;
        let mut rules = vec![0; length.into()];
        file.read_exact(&mut rules).map_err(|_| FileError::Damaged)?;
        let rules = String::from_utf8(rules).map_err(|_| FileError::Damaged)?;
        if !(MIN_PIECES..=MAX_PIECES).contains(&pieces.into()) || rules.parse::<Rules>().is_err() {
            return Err(FileError::Damaged);
        }
        Ok(Self { path: path.into(), pieces: pieces.into(), rules, file })
    }

    /// Checks and maps the file, which must have been made for `rules`.
    pub(super) fn map(&mut self, rules: HouseRules) -> Result<Content, FileError> {
        let materials = Material::all(self.pieces, rules);
        let widths_at = self.file.stream_position()? as usize;
        // SAFETY: the map is only read, as plain bytes, for which any value is valid. This program
        // replaces such a file by renaming and never writes into one; the manual asks the same of users.
        let map = Arc::new(unsafe { Mmap::map(&self.file)? });
        let mut end = widths_at + materials.len();
        let widths = map.get(widths_at..end).ok_or(FileError::Damaged)?;
        let mut tables = Vec::new();
        for (material, &width) in materials.into_iter().zip(widths) {
            if !matches!(width, 1 | 2) {
                return Err(FileError::Damaged);
            }
            let (layout, start) = (Layout::new(material), end);
            end += layout.entries() * usize::from(width);
            tables.push((material, Table { layout, storage: Storage::Mapped(Arc::clone(&map), start..end) }));
        }
        let stored: [u8; CHECKSUM_BYTES] =
            map.get(end..).and_then(|rest| rest.try_into().ok()).ok_or(FileError::Damaged)?;
        let stored = u32::from_le_bytes(stored);
        if self.checksum(end as u64)? == stored { Ok((tables, stored)) } else { Err(FileError::Checksum) }
    }

    /// The checksum of the first `length` bytes. A large file's is remembered until the file changes,
    /// because a tournament opens the same files for every bot on every thread.
    fn checksum(&mut self, length: u64) -> io::Result<u32> {
        const WORTH_REMEMBERING: u64 = 4 << 20;
        type Stamp = (PathBuf, u64, SystemTime);
        static KNOWN: Mutex<Vec<(Stamp, u32)>> = Mutex::new(Vec::new());

        let modified = self.file.metadata()?.modified();
        let Some(modified) = modified.ok().filter(|_| length >= WORTH_REMEMBERING) else {
            return self.read_checksum(length);
        };
        let stamp = (self.path.clone(), length, modified);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, checksum)) = known.iter().find(|(seen, _)| *seen == stamp) {
            return Ok(checksum);
        }
        let checksum = self.read_checksum(length)?;
        known.push((stamp, checksum));
        Ok(checksum)
    }

    /// Reads the file rather than the map, whose pages would all count as the engine's memory.
    fn read_checksum(&mut self, length: u64) -> io::Result<u32> {
        self.file.rewind()?;
        let mut input = BufReader::with_capacity(1 << 16, (&self.file).take(length));
        let mut checksum = crc32fast::Hasher::new();
        loop {
            let chunk = input.fill_buf()?;
            if chunk.is_empty() {
                return Ok(checksum.finalize());
            }
            checksum.update(chunk);
            let read = chunk.len();
            input.consume(read);
        }
    }
}
