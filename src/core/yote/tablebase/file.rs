//! The file that holds every table for one number of pieces. `docs/tablebases.md` gives its layout.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::layout::Layout;
use super::material::Material;
use super::table::{Storage, Table};
use super::{MAX_PIECES, MIN_PIECES};
use crate::container::{FileError, Format, LargeFile};
use crate::game::Rules;
use crate::yote::HouseRules;

pub(super) const EXTENSION: &str = "ytb";
const FORMAT: Format = Format { tag: *b"YOTE-TB\n", version: 1, name: "a tablebase file" };

/// A name that differs for all rules, so that one folder can hold several sets.
pub(super) fn name(rules: &Rules, pieces: u32) -> String {
    format!("{}-{pieces}.{EXTENSION}", rules.to_string().replace(' ', "_"))
}

/// Writes `tables`, which are in the order of `Material::all`.
pub(super) fn write(
    out: &mut dyn io::Write,
    rules: &Rules,
    pieces: u32,
    tables: &[&Table],
) -> io::Result<()> {
    let rules = rules.to_string();
    let mut header = [&[pieces as u8, rules.len() as u8], rules.as_bytes()].concat();
    header.extend(tables.iter().map(|table| table.width()));
    let parts = [&header[..]].into_iter().chain(tables.iter().map(|table| table.bytes()));
    FORMAT.write(out, &Vec::from_iter(parts))
}

/// A file whose header has been read, but whose content is not yet checked.
pub(super) struct Volume {
    pub(super) file: LargeFile,
    pub(super) pieces: u32,
    pub(super) rules: String,
}

impl Volume {
    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
        let file = FORMAT.open_large(path)?;
        let header = || {
            let (&[pieces, length], rest) = file.head.split_first_chunk()?;
            let rules = str::from_utf8(rest.get(..length.into())?).ok()?;
            let is_valid =
                (MIN_PIECES..=MAX_PIECES).contains(&pieces.into()) && rules.parse::<Rules>().is_ok();
            is_valid.then(|| (pieces.into(), rules.into()))
        };
        let (pieces, rules) = header().ok_or(FileError::Damaged)?;
        Ok(Self { file, pieces, rules })
    }

    /// Checks and maps the file, which must have been made for `rules`. Gives its tables and checksum.
    pub(super) fn map(&self, rules: HouseRules) -> Result<(Vec<(Material, Table)>, u32), FileError> {
        let (map, materials) =
            (Arc::new(self.file.map(2 + self.rules.len())?), Material::all(self.pieces, rules));
        let (mut end, mut tables) = (materials.len(), Vec::new());
        // The width of each table comes first.
        for (material, &width) in materials.into_iter().zip(map.iter()) {
            let (layout, start) = (Layout::new(material), end);
            end += layout.entries() * usize::from(width.clamp(1, 2));
            tables.push((material, Table { layout, storage: Storage::Mapped(Arc::clone(&map), start..end) }));
        }
        if end == map.len() { Ok((tables, self.file.checksum()?)) } else { Err(FileError::Damaged) }
    }
}
