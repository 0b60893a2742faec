//! Bots by the names that people type.

use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::arena::{Error, Result, refuse};
use crate::suggest::{excerpt, nearest};

const LARGEST_ELO: f64 = 100_000.0;
/// Beyond this the odds between two anchors are too long for the fit's arithmetic.
const WIDEST_GAP: f64 = 5000.0;

/// Names with the same key are one name: they differ only in letter case, or in how their accents are stored.
pub(crate) fn name_key(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The `BOT[=ELO]` of each `--anchor`. One alone is stored as a string, and several as a list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Anchors {
    One(String),
    Several(Vec<String>),
}

impl Anchors {
    pub(crate) fn new(specs: &[String]) -> Option<Self> {
        match specs {
            [] => None,
            [one] => Some(Self::One(one.clone())),
            several => Some(Self::Several(several.into())),
        }
    }

    /// Each anchor's place among `names`, and its rating.
    pub(crate) fn among(&self, names: &[String]) -> Result<Vec<(usize, f64)>> {
        let specs = match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Several(several) => several,
        };
        let mut anchors: Vec<(usize, f64)> = Vec::new();
        for spec in specs {
            let (bot, elo) = find(spec, names)?;
            let name = excerpt(&names[bot]);
            if anchors.iter().any(|&(other, _)| other == bot) {
                refuse!("--anchor names '{name}' twice");
            } else if anchors.iter().any(|&(_, other)| (elo - other).abs() > WIDEST_GAP) {
                refuse!("--anchor puts '{name}' more than {WIDEST_GAP} Elo from another anchor");
            }
            anchors.push((bot, elo));
        }
        Ok(anchors)
    }
}

/// An anchor goes by its name, or by the file that it came from. A name may itself hold a `=`.
fn find(spec: &str, names: &[String]) -> Result<(usize, f64)> {
    let named = |name: &str| names.iter().position(|known| name_key(known) == name_key(name.trim()));
    let filed = |name: &str| named(name).or_else(|| named(Path::new(name).file_stem()?.to_str()?));
    if let Some(bot) = named(spec) {
        return Ok((bot, 0.0));
    }
    if let Some((bot, elo)) = spec.rsplit_once('=').and_then(|(name, elo)| Some((filed(name)?, elo))) {
        return match elo.trim().parse::<f64>() {
            Ok(elo) if elo.abs() <= LARGEST_ELO => Ok((bot, elo)),
            _ => refuse!("--anchor '{}': write BOT=ELO, with a number within ±{LARGEST_ELO}", excerpt(spec)),
        };
    }
    filed(spec).map(|bot| (bot, 0.0)).ok_or_else(|| {
        let name = spec.rsplit_once('=').map_or(spec, |(name, _)| name);
        let nearest = excerpt(nearest(name, names.iter().map(String::as_str)).unwrap_or_default());
        Error::BadInput(format!(
            "--anchor '{}' is none of the bots; the nearest is '{nearest}'",
            excerpt(spec)
        ))
    })
}
