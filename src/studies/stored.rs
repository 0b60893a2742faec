//! The settings that a study keeps in its folder, so that it can go on later.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arena::{Error, Result, refuse};
use crate::system::Lock;
use crate::text_file;

pub(super) const LOCK: &str = ".lock";
const LARGEST_FILE: u64 = 256 << 20;

/// Reads a TOML file whose key `format` must be `format`.
pub(super) fn read<T: DeserializeOwned>(path: &Path, format: u32) -> Result<T> {
    let text = text_file::read(path, LARGEST_FILE).map_err(Error::bad_input)?;
    let found = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
    if let Some(found) = found.filter(|&found| found != i64::from(format)) {
        refuse!("{} has format {found}, and this program reads format {format}", path.display());
    }
    toml::from_str(&text).map_err(|error| fault(path, &error.to_string()))
}

pub(super) fn fault(path: &Path, cause: &str) -> Error {
    Error::BadInput(format!("{}: {}", path.display(), cause.trim_end()))
}

pub(super) fn text(settings: &impl Serialize) -> Result<String> {
    toml::to_string_pretty(settings)
        .map_err(|error| Error::BadInput(format!("cannot store the settings: {error}")))
}

/// How two settings differ, if they do. What the table `hashes` shows, that a bot has changed, may be `force`d.
pub(super) fn difference<T: Serialize>(a: &T, b: &T, force: bool) -> Option<String> {
    fn within(a: &toml::Table, b: &toml::Table) -> Option<String> {
        let key = a.keys().chain(b.keys()).find(|&key| a.get(key) != b.get(key))?;
        let [a, b] = [a, b].map(|table| table.get(key).and_then(toml::Value::as_table));
        Some(a.zip(b).and_then(|(a, b)| within(a, b)).map_or(key.clone(), |rest| format!("{key}.{rest}")))
    }
    let [mut a, mut b] = [a, b].map(|settings| toml::Table::try_from(settings).unwrap_or_default());
    let has_changed = a.remove("hashes") != b.remove("hashes") && !force;
    let changed =
        has_changed.then(|| "a program, net or tablebase has changed since; --force goes on".into());
    within(&a, &b).map(|key| format!("{key} differs; choose another --out")).or(changed)
}

/// Keeps other runners out of the folder that holds `file`.
pub(super) fn lock_beside(file: &Path) -> Result<Lock> {
    match Lock::take(&file.with_file_name(LOCK)).map_err(Error::writing(file))? {
        Some(lock) => Ok(lock),
        None => refuse!("another runner is writing {}", file.display()),
    }
}
