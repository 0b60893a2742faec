//! The files of solutions and their checkpoints. `docs/yut-solution.md` gives the layout.

use std::io;
use std::path::Path;

use memmap2::Mmap;

use crate::container::{FileError, Format, LargeFile};
use crate::game::Rules;
use crate::yut::Variant;
use crate::yut::rules::Finish;

pub(super) const EXTENSION: &str = "yts";
pub(super) const SOLUTION: Format = Format { tag: *b"YUT-SOL\n", version: 1, name: "a Yut Nori solution" };

/// A payload is the rules as text, filled up with spaces to this length, and then 16-bit numbers.
const RULES_BYTES: usize = 116;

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

pub(super) fn write(
    format: &Format,
    out: &mut dyn io::Write,
    variant: Variant,
    parts: &[&[u16]],
) -> io::Result<()> {
    let mut rules = rules_text(variant).into_bytes();
    rules.resize(RULES_BYTES, b' ');
    let parts = [&rules[..]].into_iter().chain(parts.iter().map(|part| bytemuck::cast_slice(part)));
    format.write(out, &Vec::from_iter(parts))
}

pub(super) fn rules_of(file: &LargeFile) -> Result<Rules, FileError> {
    let rules = file.head.get(..RULES_BYTES).and_then(|text| str::from_utf8(text).ok()?.parse().ok());
    rules.ok_or(FileError::Damaged)
}

/// Checks that the file is for `variant` and holds so many `numbers`. Gives a map of those, and its checksum.
pub(super) fn map(
    format: &Format,
    path: &Path,
    variant: Variant,
    numbers: usize,
) -> Result<(Mmap, u32), FileError> {
    let file = format.open_large(path)?;
    let (found, wanted) = (rules_of(&file)?.to_string(), rules_text(variant));
    if found != wanted {
        return Err(FileError::OtherRules { found, wanted });
    }
    let map = file.map(RULES_BYTES)?;
    if map.len() == 2 * numbers { Ok((map, file.checksum()?)) } else { Err(FileError::Damaged) }
}
