//! The settings that a run or a study keeps in its folder as TOML, and how two of them differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::DeValue;

use crate::arena::{Error, Result, refuse};
use crate::suggest::excerpt;
use crate::text_file;

const LARGEST_FILE: u64 = 256 << 20;
const MOST_CHANGES_NAMED: usize = 12;

/// Reads a file whose key `format` must be `format`, and that `validate` must pass.
pub(crate) fn read<T: DeserializeOwned>(
    path: &Path,
    format: u32,
    validate: impl FnOnce(&T) -> Result<(), String>,
) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = text_file::read(path, LARGEST_FILE).map_err(Error::bad_input)?;
    if let Some(Versioned { format: found }) =
        toml::from_str(&text).ok().filter(|own: &Versioned| own.format != format)
    {
        refuse!("{} has format {found}, and this program reads format {format}", path.display());
    }
    let settings = toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().unwrap_or_default().start);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::BadInput(format!("{}, line {line}: {}", path.display(), error.message()))
    })?;
    validate(&settings).map_err(|cause| Error::BadInput(format!("{}: {cause}", path.display())))?;
    Ok(settings)
}

pub(crate) fn text(settings: &impl Serialize) -> Result<String> {
    toml::to_string_pretty(settings)
        .map_err(|error| Error::BadInput(format!("cannot store the settings: {error}")))
}

/// A line for each value that differs, named from `key` down, or `None` when none does.
pub(crate) fn changes<T: Serialize>(key: &str, before: &T, after: &T) -> Option<String> {
    listed(differences(key, before, after).into_iter())
}

/// Refuses to go on with a study whose settings are not those that are `stored`. What their table `hashes`
/// shows, that a bot has changed, may be `force`d.
pub(crate) fn check_same<T: Serialize>(study: impl Display, stored: &T, now: &T, force: bool) -> Result<()> {
    let (mut bots, others): (Vec<_>, _) =
        differences("", stored, now).into_iter().partition(|(key, _)| key.starts_with("hashes."));
    // A new file beside an outside bot may be anything, such as a cache that it has made.
    bots.retain(|(key, [before, _])| !force && (before.is_some() || key.ends_with("tablebases")));
    if let Some(changes) = listed(others.into_iter()) {
        refuse!("{study} has other settings (then against now):{changes}\nchoose another --out");
    } else if let Some(changes) = listed(bots.into_iter()) {
        refuse!(
            "a bot has changed since {study} began (then against now):{changes}\n--force goes on all the same"
        );
    }
    Ok(())
}

/// A key with its value before and after.
type Difference = (String, [Option<String>; 2]);

fn differences<T: Serialize>(key: &str, before: &T, after: &T) -> Vec<Difference> {
    // The text is compared, because `toml::Value` cannot hold the largest seeds.
    let texts = [before, after].map(|settings| text(settings).unwrap_or_default());
    if texts[0] == texts[1] {
        return Vec::new();
    }
    let [before, after] = texts.each_ref().map(|text| {
        let mut values = BTreeMap::new();
        if let Ok(table) = toml::de::DeTable::parse(text) {
            flatten(key, &Spanned::new(0..0, DeValue::Table(table.into_inner())), text, &mut values);
        }
        values
    });
    let keys = BTreeSet::from_iter(before.keys().chain(after.keys()));
    let differing = keys.into_iter().filter(|&key| before.get(key) != after.get(key));
    differing
        .map(|key| (key.clone(), [&before, &after].map(|values| values.get(key).map(|text| excerpt(text)))))
        .collect()
}

fn flatten<'a>(key: &str, value: &Spanned<DeValue>, text: &'a str, values: &mut BTreeMap<String, &'a str>) {
    match value.get_ref() {
        DeValue::Table(table) => {
            let dot = if key.is_empty() { "" } else { "." };
            table.iter().for_each(|(name, value)| flatten(&format!("{key}{dot}{name}"), value, text, values));
        }
        DeValue::Array(array) => {
            (1..)
                .zip(array.iter())
                .for_each(|(at, value)| flatten(&format!("{key}[{at}]"), value, text, values));
        }
        _ => drop(values.insert(key.into(), &text[value.span()])),
    }
}

fn listed(differences: impl ExactSizeIterator<Item = Difference>) -> Option<String> {
    let (count, line) = (differences.len(), |(key, values): Difference| {
        let [before, after] = values.map(|value| value.unwrap_or("nothing".into()));
        format!("\n  {key}: {before} against {after}")
    });
    let more = if count > MOST_CHANGES_NAMED { "\n  and more" } else { "" };
    (count > 0).then(|| String::from_iter(differences.take(MOST_CHANGES_NAMED).map(line)) + more)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_named_beside_the_largest_seed() {
        let settings = |nodes| BTreeMap::from([("seed", vec![u64::MAX]), ("nodes", vec![5, nodes])]);
        assert_eq!(changes("play", &settings(1), &settings(2)).unwrap(), "\n  play.nodes[2]: 1 against 2");
        assert_eq!(changes("play", &settings(1), &settings(1)), None);
    }
}
