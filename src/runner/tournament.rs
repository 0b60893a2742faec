//! A run from its settings to its folder: begun, repeated, resumed or joined.

use std::path::Path;

use super::folder::{Folder, LOGS, Records, Stored, read_ahead, read_settings};
use super::participants::{Participants, RunOptions};
use super::writer::{Progress, ResultWriter};
use super::{Settings, bots};
use crate::arena::schedule::{Extent, Plan};
use crate::arena::{Bot, Error, Extras, Result, refuse};

pub(crate) struct Tournament {
    participants: Participants,
    records: Records,
}

impl Tournament {
    pub(crate) fn begin(
        settings: Settings,
        out: Option<&Path>,
        run_options: RunOptions,
        skip_broken: bool,
    ) -> Result<Self> {
        out.map_or(Ok(()), Folder::check_unused)?;
        if !skip_broken {
            settings.setup()?;
        }
        Self::create(Participants::muster(settings, run_options, skip_broken)?, out, run_options)
    }

    /// Plays a stored run again, in another folder.
    pub(crate) fn repeat(
        stored: Settings,
        out: Option<&Path>,
        run_options: RunOptions,
        force: bool,
    ) -> Result<Self> {
        out.map_or(Ok(()), Folder::check_unused)?;
        let mut participants = Participants::muster(stored.as_of_now(), run_options, false)?;
        if let Some(changes) = participants.settings.changes_from(&stored) {
            let message = format!("the games may not be the same (then against now):{changes}");
            if !force {
                refuse!("{message}\n--force plays them all the same");
            }
            participants.warnings.push(message);
        }
        Self::create(participants, out, run_options)
    }

    /// Goes on with the run in `path`, raising its games for each line-up to `games`.
    pub(crate) fn resume(
        path: &Path,
        games: Option<u64>,
        run_options: RunOptions,
        force: bool,
    ) -> Result<Self> {
        let (folder, mut stored) = Folder::reopen(path)?;
        let is_extended = stored.extend(games)?;
        let (participants, upgraded) = Participants::recall(stored, run_options, force)?;
        let mut tournament = Self::open(participants, folder, run_options)?;
        if tournament.note_upgrade(upgraded, force)? || is_extended {
            tournament.records.folder.save_settings(&tournament.participants.settings)?;
        }
        Ok(tournament)
    }

    /// A copy of the run in `path` with more bots. Its games are copied, and come first.
    pub(crate) fn join(
        path: &Path,
        (newcomers, games): (Vec<Bot>, Option<u64>),
        out: &Path,
        run_options: RunOptions,
        force: bool,
    ) -> Result<Self> {
        Folder::check_unused(out)?;
        let before = read_settings(path)?;
        if before.schedule.shard.is_some() || before.schedule.knockout {
            refuse!(
                "{} is a shard or a knockout; only a whole round robin or gauntlet can be joined",
                path.display()
            );
        }
        let played = Stored::open(path, &before)?.count(&before.fixtures()?)?;
        let mut settings = before.clone();
        // A test is of two bots. The newcomers play as many games as it took.
        if settings.sprt.take().is_some() {
            (settings.alpha, settings.beta, settings.schedule.games) = (None, None, played.max(1));
        }
        settings
            .schedule
            .before_joins
            .push(Extent { bots: before.bots.len(), games: settings.schedule.games });
        settings.extend(games)?;
        settings.bots.extend(newcomers);
        bots::tell_apart(&mut settings.bots);
        settings.skipped.retain(|name, _| settings.bots.iter().all(|bot| bot.name != *name));
        Bot::validate_all(&settings.bots).map_err(Error::BadInput)?;

        let (participants, upgraded) = Participants::recall(settings, run_options, force)?;
        let mut tournament = Self::create(participants, Some(out), run_options)?;
        let (records, mut source) = (&mut tournament.records, Stored::open(path, &before)?);
        while records.tally.games() < played
            && let Some(game) = source.next(&records.schedule)?
        {
            records.copy(&game, &source)?;
        }
        if before.sprt.is_none() {
            records.save_ahead(&Vec::from_iter(read_ahead(path, &before)?.into_values()));
        }
        let is_old = |name: &String| before.hashes.contains_key(name);
        if tournament.note_upgrade(upgraded.into_iter().filter(is_old).collect(), force)? {
            tournament.records.folder.save_settings(&tournament.participants.settings)?;
        }
        Ok(tournament)
    }

    fn create(participants: Participants, out: Option<&Path>, run_options: RunOptions) -> Result<Self> {
        participants.settings.setup()?;
        let folder = Folder::create(out, &participants.settings)?;
        Self::open(participants, folder, run_options)
    }

    fn open(mut participants: Participants, folder: Folder, run_options: RunOptions) -> Result<Self> {
        let logs = run_options.log.then(|| folder.path.join(LOGS));
        participants.arena.keep(Extras { logs, decisions: participants.settings.record_moves });
        Ok(Self { records: Records::open(folder, &participants.settings)?, participants })
    }

    /// Says in the settings and the report, if they do not yet, that these bots now play differently.
    fn note_upgrade(&mut self, bots: Vec<String>, force: bool) -> Result<bool> {
        let Participants { settings, warnings, .. } = &mut self.participants;
        if bots.is_empty() || is_over(&self.records, settings) {
            return Ok(false);
        }
        let next = self.records.schedule.fixture(self.records.tally.games()).game;
        let Some(remark) = settings.note_upgrade(bots, next) else { return Ok(false) };
        if settings.sprt.is_some() && !force {
            refuse!(
                "{remark}\nA test of two versions at once has no clear verdict; --force goes on all the same"
            );
        }
        self.records.tally.setup.notes.push(remark.clone());
        warnings.push(remark);
        Ok(true)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.records.folder.path
    }

    /// How many games have been played, and how many are planned unless only a verdict ends the run.
    pub(crate) fn games(&self) -> (u64, Option<u64>) {
        let is_capped = self.participants.settings.schedule.games != Plan::ENDLESS;
        (self.records.tally.games(), is_capped.then(|| self.records.schedule.games()))
    }

    pub(crate) fn heading(&self) -> String {
        let settings = &self.participants.settings;
        let extent = match self.games().1 {
            _ if settings.schedule.knockout => {
                format!("a knockout of {} games a tie", settings.schedule.games.next_multiple_of(2))
            }
            None => "until a verdict".into(),
            Some(games) if settings.stops_at_verdict() => format!("at most {games} games"),
            Some(games) => format!("{games} games"),
        };
        format!("{}: {} bots, {extent}, {}", settings.play.rules, settings.bots.len(), settings.describe())
    }

    /// What the user should know and has not yet been told.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        [std::mem::take(&mut self.participants.warnings), self.participants.arena.take_warnings()].concat()
    }

    /// Plays the games that are left. However that ends, the finished ones are on the disk.
    pub(crate) fn play(&mut self, show: &mut dyn FnMut(Progress<'_>)) -> Result<()> {
        let Participants { settings, arena, .. } = &self.participants;
        let known = read_ahead(self.path(), settings)?;
        let mut writer = ResultWriter::new(&mut self.records, settings, show);
        // A knockout's schedule grows with each stage.
        while !is_over(writer.records, settings) {
            let schedule = writer.records.schedule.clone();
            let left = writer.records.tally.games()..schedule.games();
            arena.stream(left, &|index| schedule.fixture(index), &known, &mut writer)?;
        }
        self.records.sync()?;
        self.records.save_ahead(&[]);
        Ok(())
    }

    /// Writes the ratings and the report. Gives the summary whether or not they could be.
    pub(crate) fn publish(&mut self) -> (String, Result<()>) {
        self.records.publish(&self.participants.settings)
    }
}

fn is_over(Records { tally, schedule, .. }: &Records, settings: &Settings) -> bool {
    tally.games() == schedule.games() || settings.stops_at_verdict() && tally.is_settled()
}
