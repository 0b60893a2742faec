//! `tune.csv`, with a row for each iteration, and `seen.csv`, which tells repeated games from new ones.
//! They are all that is needed to take a tuning up again.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::spsa::Parameter;
use crate::arena::{Error, Result};
use crate::report::cell;
use crate::studies::resume_log::ResumeLog;
use crate::studies::{duplicates, stored};
use crate::system::{self, Lock, WholeLines};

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
    seen: system::Journal,
    seen_path: PathBuf,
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
        let (path, seen_path) = (folder.join(SCORES), folder.join(SEEN));
        let lock = stored::lock_beside(&path)?;
        let counts = ["iteration", "games", "wins", "draws", "losses", "forfeits"].map(String::from);
        let header =
            cell::line(counts.into_iter().chain(parameters.iter().map(|own| cell::guarded(&own.name))));
        let (mut scores, mut done) =
            (ResumeLog::open(&path, header, "tune.toml; one of them was changed")?, 0);
        while let Some(row) = scores.recall()? {
            if read_score(&row).and_then(&mut advance) != Some(row) {
                return Err(scores.misfit());
            }
            done += 1;
        }
        scores.append("")?;
        let mut open_seen = || {
            let (mut lines, mut kept) = (WholeLines::open(&seen_path)?, 0);
            lines.next()?;
            // A kill can leave the keys of an iteration whose score was not written.
            while let Some((_, keys)) = lines.next()?.and_then(read_seen).filter(|&(at, _)| at <= done) {
                remember(&keys);
                kept = lines.bytes();
            }
            system::Journal::open(&seen_path, kept, SEEN_HEADER)
        };
        Ok(Self {
            scores,
            seen: open_seen().map_err(Error::writing(&folder.join(SEEN)))?,
            seen_path,
            _lock: lock,
        })
    }

    pub(super) fn row(iteration: u64, games: u64, score: Score, values: &[f64]) -> String {
        let Score { wins, draws, losses, forfeits } = score;
        let counts = [iteration, games].into_iter().chain([wins, draws, losses, forfeits].map(u64::from));
        cell::line(
            counts.map(|count| count.to_string()).chain(values.iter().map(|&value| cell::decimal(value, 6))),
        )
    }

    pub(super) fn append(&mut self, iteration: u64, keys: &[u64], row: &str) -> Result<()> {
        let seen = cell::line([iteration.to_string(), duplicates::keys_text(keys)]);
        let written = self.seen.write_all(seen.as_bytes()).and_then(|()| self.seen.flush());
        written.map_err(Error::writing(&self.seen_path))?;
        self.scores.append(row)
    }
}

fn read_score(row: &str) -> Option<Score> {
    let cells = cell::split(row)?;
    let count = |at| cells.get(at)?.parse().ok();
    Some(Score { wins: count(2)?, draws: count(3)?, losses: count(4)?, forfeits: count(5)? })
}

fn read_seen(row: &[u8]) -> Option<(u64, Vec<u64>)> {
    let cells = cell::split(str::from_utf8(row).ok()?)?;
    Some((cells.get(0)?.parse().ok()?, duplicates::read_keys(cells.get(1)?)?))
}
