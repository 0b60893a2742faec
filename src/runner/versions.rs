//! What a league adds to `run.toml`: whose version each bot is.

use serde::{Deserialize, Serialize};

/// A version's number and the `@` before it must fit in a bot's name.
pub(super) const LONGEST_ENTRANT: usize = 190;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LeagueSettings {
    /// The address of the board that opens games.
    pub(super) board: Option<String>,
    /// Each `ENTRANT[=ELO]`. It holds while that entrant is present.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) anchors: Vec<String>,
    /// One for each bot of the run, in the same order.
    #[serde(default)]
    pub(super) versions: Vec<Version>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Version {
    pub(super) entrant: String,
    /// From 1, for each entrant.
    pub(super) number: u32,
    /// The name of its file or folder in the class.
    pub(super) entry: String,
    /// Of the entry's files.
    pub(super) hash: String,
    /// Whether it is in the table now.
    pub(super) present: bool,
}

impl Version {
    /// Its name in `games.csv`.
    pub(super) fn bot_name(&self) -> String {
        format!("{}@{}", self.entrant, self.number)
    }
}

impl LeagueSettings {
    /// The places among the run's bots of the versions in the table.
    pub(super) fn present(&self) -> Vec<usize> {
        (0..self.versions.len()).filter(|&at| self.versions[at].present).collect()
    }
}
