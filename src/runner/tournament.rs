//! A run from its settings to its folder: begun, repeated, resumed or joined.

use std::path::Path;

use super::folder::{Contents, Folder, LOGS, Records, Stored, read_settings, with_faults};
use super::participants::{Broken, Participants, RunOptions};
use super::upgrades::Change;
use super::writer::{Progress, ResultWriter};
use super::{Settings, bots};
use crate::arena::schedule::{Extent, Plan, Schedule};
use crate::arena::tally::Tally;
use crate::arena::{Bot, Error, Extras, MatchConfig, Result, refuse};

pub(crate) struct Tournament {
    pub(super) participants: Participants,
    pub(super) records: Records,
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
        let broken = if skip_broken { Broken::AreLeftOut } else { Broken::Stop };
        Self::create(Participants::start(settings, run_options, broken)?, out, run_options)
    }

    /// Plays the run that was stored in `folder` again, in another.
    pub(crate) fn repeat(
        mut stored: Settings,
        folder: &Path,
        out: Option<&Path>,
        run_options: RunOptions,
        force: bool,
    ) -> Result<Self> {
        out.map_or(Ok(()), Folder::check_unused)?;
        stored.upgrades.clear();
        stored.league = None;
        Bot::validate_all(&stored.bots).map_err(Error::BadInput)?;
        let (mut participants, change) = Participants::recall(&mut stored, folder, run_options, force)?;
        let changes =
            stored.as_of_now().changes_from(&stored).into_iter().chain(change.map(|own| own.details));
        let changes = String::from_iter(changes);
        if !changes.is_empty() {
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
        Self::resume_with(path, games, run_options, force, |_| Ok(()))
    }

    /// The same, where `review` may change or refuse the stored settings.
    pub(super) fn resume_with(
        path: &Path,
        games: Option<u64>,
        run_options: RunOptions,
        force: bool,
        review: impl FnOnce(&mut Settings) -> Result<()>,
    ) -> Result<Self> {
        let (folder, mut settings) = Folder::reopen(path)?;
        if settings.league.is_some() || settings.schedule.pairings.is_some() && games.is_some() {
            refuse!(
                "{} has a league's schedule; only 'yote-runner league CLASS --out DIR' adds to one",
                path.display()
            );
        }
        let is_extended = settings.extend(games)?;
        review(&mut settings)?;
        let mut contents = Contents::read(path, &settings, force)?;
        let (mut participants, mut change) = Participants::recall(&mut settings, path, run_options, force)?;
        let is_over = is_over(&contents.tally, &contents.schedule, &settings);
        // With no game left, a new version only writes the ratings again.
        change.take_if(|change| is_over && (force || change.is_of_built_in_bots));
        let next_game = || if is_over { 0 } else { contents.schedule.fixture(contents.tally.games()).game };
        let remark = change.map(|change| accept(change, next_game(), &mut settings, force)).transpose()?;
        if is_extended || remark.is_some() {
            folder.save_settings(&settings)?;
        }
        contents.tally.setup.notes.extend(remark.clone());
        participants.warnings.extend(remark);
        let records = Records::open(folder, contents, &settings)?;
        Ok(Self::open(Participants { settings, ..participants }, records, run_options))
    }

    /// A copy of the run in `path` with more bots. Its games are copied, and come first.
    pub(crate) fn join(
        path: &Path,
        (mut newcomers, games): (bots::Loaded, Option<u64>),
        out: &Path,
        run_options: RunOptions,
        force: bool,
    ) -> Result<Self> {
        Folder::check_free_for_copy(out)?;
        let before = read_settings(path)?;
        if before.schedule.shard.is_some() || before.schedule.knockout || before.schedule.pairings.is_some() {
            refuse!(
                "{} is a shard, a knockout or a league; only a whole round robin or gauntlet can be joined",
                path.display()
            );
        }
        let Contents { tally, schedule, ahead, .. } = Contents::read(path, &before, force)?;
        let played = tally.games();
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
        newcomers.hold_to(&run_options.sandbox.apply(&settings.play));
        settings.skipped.extend(newcomers.skipped());
        settings.bots.extend(newcomers.bots);
        bots::tell_apart(&mut settings.bots);
        settings.skipped.retain(|name, _| settings.bots.iter().all(|bot| bot.name != *name));
        Bot::validate_all(&settings.bots).map_err(Error::BadInput)?;

        let (mut participants, change) = Participants::recall(&mut settings, path, run_options, force)?;
        participants.warnings.extend(newcomers.warnings);
        let now = &participants.settings;
        if let Some(change) = change {
            participants.warnings.push(accept(change, played + 1, &mut settings, force)?);
        } else if settings.upgrades.is_empty() {
            (settings.version, settings.bench) = (now.version.clone(), now.bench);
        }
        for (name, hashes) in &now.hashes {
            settings.hashes.entry(name.clone()).or_insert_with(|| hashes.clone());
        }
        settings.setup()?;

        let mut records = Records::read(Folder::begin_copy(out, &settings)?, &settings)?;
        let mut source = Stored::open(path, &before)?;
        while records.tally.games() < played {
            records.copy_next(&mut source, &schedule)?;
        }
        if before.sprt.is_none() {
            records.save_ahead(&Vec::from_iter(ahead.into_values().map(|game| with_faults(path, game))));
        }
        records.finish_copy()?;
        let records = Records::read(records.folder, &settings)?;
        Ok(Self::open(Participants { settings, ..participants }, records, run_options))
    }

    fn create(participants: Participants, out: Option<&Path>, run_options: RunOptions) -> Result<Self> {
        let settings = &participants.settings;
        settings.setup()?;
        let records = Records::read(Folder::create(out, settings)?, settings)?;
        Ok(Self::open(participants, records, run_options))
    }

    fn open(mut participants: Participants, records: Records, run_options: RunOptions) -> Self {
        let logs = run_options.log.then(|| records.folder.path.join(LOGS));
        participants.arena.hide(&records.folder.path);
        participants.arena.keep(Extras {
            logs,
            decisions: participants.settings.record_moves,
            ..Extras::default()
        });
        Self { participants, records }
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
        let MatchConfig { rules, seed, .. } = &settings.play;
        format!("{rules}: {} bots, {extent}, {}, seed {seed}", settings.bots.len(), settings.describe())
    }

    /// What the user should know and has not yet been told.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        [std::mem::take(&mut self.participants.warnings), self.participants.arena.take_warnings()].concat()
    }

    /// Plays the games that are left. However that ends, the finished ones are on the disk.
    pub(crate) fn play(&mut self, show: &mut dyn FnMut(Progress<'_>)) -> Result<()> {
        let Participants { settings, arena, watch, .. } = &mut self.participants;
        // Checks of a bot that has changed since say nothing about it.
        if let Some(audit) = arena.audit.as_ref().filter(|_| settings.upgrades.is_empty()) {
            audit.recall(self.records.folder.checks());
        }
        self.records.restore_moves(arena, settings)?;
        // Workers have been sent the files as they were.
        if arena.remote.is_some() {
            *watch = Default::default();
        }
        let known = self.records.ahead();
        let mut writer = ResultWriter::new(&mut self.records, settings, watch, show);
        let mut outcome = Ok(());
        // A knockout's schedule grows with each stage.
        while outcome.is_ok() && !is_over(&writer.records.tally, &writer.records.schedule, writer.settings) {
            let schedule = writer.records.schedule.clone();
            let left = writer.records.tally.games()..schedule.games();
            outcome = arena.stream(left, &schedule, &known, &mut writer);
        }
        // After a failure, some checks may be of a bot that had changed.
        if let Some(audit) = arena.audit.as_ref().filter(|_| !matches!(outcome, Err(Error::Failed(_)))) {
            writer.records.folder.save_checks(&audit.checks());
        }
        arena.enlist(&[])?;
        writer.report(false);
        outcome?;
        self.records.sync()?;
        self.records.drop_ahead();
        Ok(())
    }

    /// Writes the ratings and the report. Gives the summary whether or not they could be.
    pub(crate) fn publish(&mut self) -> (String, Result<()>) {
        self.records.publish(&self.participants.settings)
    }
}

fn is_over(tally: &Tally, schedule: &Schedule, settings: &Settings) -> bool {
    tally.games() == schedule.games() || settings.stops_at_verdict() && tally.is_settled()
}

/// Notes in `settings` that the changed bots play from `first_game` on, and gives the remark.
fn accept(change: Change, first_game: u64, settings: &mut Settings, force: bool) -> Result<String> {
    if !force {
        refuse!("{}", change.refusal("then against now"));
    }
    let upgrade = change.into_upgrade(first_game);
    settings.upgrades.push(upgrade.clone());
    Ok(upgrade.remark())
}
