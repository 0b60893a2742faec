//! `tune.csv`, with a row for each iteration, and `seen.csv`, which tells repeated games from new ones.
//! They are all that is needed to take a tuning up again.

use std::path::Path;

use csv::StringRecord;

use super::spsa::Parameter;
use crate::arena::Result;
use crate::report::cell;
use crate::store::{self, ResumeLog};
use crate::studies::duplicates;
use crate::system::Lock;

pub(super) const SCORES: &str = "tune.csv";
pub(super) const SEEN: &str = "seen.csv";
const SEEN_HEADER: &str = "iteration,games\n";

/// An iteration's games, from the side of the bot whose parameters were pushed by the drawn signs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub(super) wins: u32,
    pub(super) draws: u32,
    pub(super) losses: u32,
    pub(super) forfeits: u32,
}

/// While it lives, no other runner can write the files.
pub(super) struct Journal {
    scores: ResumeLog,
    seen: ResumeLog,
    _lock: Lock,
}

impl Journal {
    /// Gives `advance` each stored score and checks the row that it makes, and gives `remember` the keys of
    /// each iteration's games. Version 0.1.0 stored no keys.
    pub(super) fn open(
        folder: &Path,
        parameters: &[Parameter],
        mut advance: impl FnMut(Score) -> Option<String>,
        mut remember: impl FnMut(&[u64]),
    ) -> Result<Self> {
        let lock = store::lock(folder)?;
        let counts = ["iteration", "games", "wins", "draws", "losses", "forfeits"].map(String::from);
        let header =
            cell::line(counts.into_iter().chain(parameters.iter().map(|own| cell::guarded(&own.name))));
        let (mut scores, mut done) =
            (ResumeLog::open(&folder.join(SCORES), &header, "mend it or tune.toml")?, 0);
        while let Some(row) = scores.recall()? {
            if read_score(&row).and_then(&mut advance) != Some(row) {
                return Err(scores.misfit());
            }
            done += 1;
        }
        let mut seen = ResumeLog::open(&folder.join(SEEN), SEEN_HEADER, "mend the file, or move it away")?;
        let mut kept = seen.bytes();
        while let Some((at, keys)) = seen.parse(|cells| read_seen(cells).ok_or("these are no keys".into()))? {
            // A kill can leave the keys of an iteration whose score was not written.
            if at <= done {
                remember(&keys);
                kept = seen.bytes();
            }
        }
        seen.keep(kept)?;
        scores.append("")?;
        Ok(Self { scores, seen, _lock: lock })
    }

    pub(super) fn row(iteration: u64, games: u64, score: Score, values: &[f64]) -> String {
        let Score { wins, draws, losses, forfeits } = score;
        let counts = [iteration, games].into_iter().chain([wins, draws, losses, forfeits].map(u64::from));
        cell::line(
            counts.map(|count| count.to_string()).chain(values.iter().map(|&value| cell::decimal(value, 6))),
        )
    }

    pub(super) fn append(&mut self, iteration: u64, keys: &[u64], row: &str) -> Result<()> {
        self.seen.append(&cell::line([iteration.to_string(), duplicates::keys_text(keys)]))?;
        self.scores.append(row)
    }
}

fn read_score(row: &str) -> Option<Score> {
    let cells = cell::split(row)?;
    let count = |at| cells.get(at)?.parse().ok();
    Some(Score { wins: count(2)?, draws: count(3)?, losses: count(4)?, forfeits: count(5)? })
}

fn read_seen(cells: &StringRecord) -> Option<(u64, Vec<u64>)> {
    Some((cells.get(0)?.parse().ok()?, duplicates::read_keys(cells.get(1)?)?))
}
