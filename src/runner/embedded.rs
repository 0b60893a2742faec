//! What a program that embeds the runner needs of a run, besides what the command line does.

use std::path::Path;

use super::folder::{Folder, GAMES, games, with_faults};
use super::{RunOptions, Settings, Tournament};
use crate::arena::record::Finished;
use crate::arena::tally::Tally;
use crate::arena::{Arena, Result, refuse};

impl Tournament {
    pub(crate) fn is_in(folder: &Path) -> bool {
        Folder::holds_run(folder)
    }

    /// Resumes the run in `path` with the bots of `wanted`, if that is the same run but for its length.
    /// With no `seed`, it keeps its own.
    pub(crate) fn resume_as(
        mut wanted: Settings,
        path: &Path,
        (games, seed): (Option<u64>, Option<u64>),
        run_options: RunOptions,
        force: bool,
    ) -> Result<Self> {
        Self::resume_with(path, games, run_options, force, |stored| {
            (wanted.schedule.games, wanted.play.seed) =
                (stored.schedule.games, seed.unwrap_or(stored.play.seed));
            wanted.skipped.clone_from(&stored.skipped);
            if let Some(changes) = wanted.with_engines_of(stored).changes_from(stored) {
                refuse!(
                    "{} holds another match (then against now):{changes}\nchoose another --out",
                    path.display()
                );
            }
            stored.bots = wanted.bots;
            Ok(())
        })
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.participants.settings
    }

    pub(crate) fn arena(&mut self) -> &mut Arena {
        &mut self.participants.arena
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.records.tally
    }

    /// Every game in `games.csv`, with the causes of its forfeits.
    pub(crate) fn recorded(&self) -> Result<Vec<Finished>> {
        let mut reader = games(&self.path().join(GAMES), self.settings())?;
        let records = std::iter::from_fn(|| reader.next().transpose());
        records.map(|record| Ok(with_faults(self.path(), record?))).collect()
    }
}
