//! Writes games down as they come, and does a run's recurring chores.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Settings;
use super::folder::Records;
use super::refresh::Refresh;
use crate::arena::Result;
use crate::arena::fingerprints::FileWatch;
use crate::arena::queue::{Queue, Sink};
use crate::arena::record::{Effort, Finished};
use crate::arena::tally::Tally;
use crate::system::interrupt;

const AHEAD_EVERY: Duration = Duration::from_secs(1);
const SYNC_EVERY: Duration = Duration::from_secs(10);
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);
/// While no game ends, looking at the bots' files takes at most one part in so many of the time.
const PAUSE_FOR_EACH_LOOK: u32 = 100;

pub(crate) struct Progress<'a> {
    pub(crate) tally: &'a Tally,
    /// How many games there will be, as far as that is known.
    pub(crate) planned: u64,
    /// True once a minute, for a line in a log.
    pub(crate) is_checkpoint: bool,
    pub(crate) warnings: Vec<String>,
}

pub(super) struct ResultWriter<'a> {
    pub(super) records: &'a mut Records,
    pub(super) settings: &'a mut Settings,
    watch: &'a mut FileWatch,
    /// Whether the files were looked at after the games of this batch had ended.
    has_looked: bool,
    next_look: Instant,
    show: &'a mut dyn FnMut(Progress<'_>),
    /// When the waiting games were last saved, the disk synced and a checkpoint given.
    chores: [Instant; 3],
    refresh: Refresh,
    /// What each bot has spent since the command began, until it is warned of.
    efforts: Vec<Option<Effort>>,
    warnings: Vec<String>,
}

impl<'a> ResultWriter<'a> {
    pub(super) fn new(
        records: &'a mut Records,
        settings: &'a mut Settings,
        watch: &'a mut FileWatch,
        show: &'a mut dyn FnMut(Progress<'_>),
    ) -> Self {
        let efforts = vec![Some(Effort::default()); settings.bots.len()];
        // A file that is newer than the run may be anything, such as a cache that the bot has made.
        watch.retain(|bot, key| settings.latest_hashes(bot).is_some_and(|hashes| hashes.contains_key(key)));
        Self {
            has_looked: false,
            next_look: Instant::now(),
            records,
            settings,
            watch,
            show,
            chores: [Instant::now(); 3],
            refresh: Refresh::new(),
            efforts,
            warnings: Vec::new(),
        }
    }

    fn watch_clocks(&mut self, game: &Finished) {
        for (&bot, effort) in game.record.bots.iter().zip(&game.efforts) {
            let Some(total) = &mut self.efforts[bot] else { continue };
            total.add(effort);
            if let Some(habit) = total.habit_of_overrunning() {
                let late = &self.settings.bots[bot];
                let verdict = match late.is_built_in() {
                    true => "so this machine is too busy for timed games: lower --threads, or use --nodes",
                    false => "and so thinks longer than its rivals: lower --margin",
                };
                self.warnings.push(format!("{} {habit}, {verdict}", late.name));
                self.efforts[bot] = None;
            }
        }
    }

    fn watch_files(&mut self) -> Result<()> {
        let begun = Instant::now();
        self.watch.look()?;
        self.next_look = Instant::now() + PAUSE_FOR_EACH_LOOK * begun.elapsed();
        Ok(())
    }

    pub(super) fn report(&mut self, is_checkpoint: bool) {
        let (Records { tally, schedule, .. }, warnings) =
            (&*self.records, std::mem::take(&mut self.warnings));
        (self.show)(Progress { tally, planned: schedule.games(), is_checkpoint, warnings });
    }
}

fn is_due(last: &mut Instant, every: Duration) -> bool {
    let is_due = last.elapsed() >= every;
    if is_due {
        *last = Instant::now();
    }
    is_due
}

impl Sink for ResultWriter<'_> {
    fn accept(&mut self, game: Finished) -> Result<ControlFlow<()>> {
        if !std::mem::replace(&mut self.has_looked, true) {
            self.watch_files()?;
        }
        self.records.add(&game)?;
        self.watch_clocks(&game);
        if self.settings.stops_at_verdict() && self.records.tally.is_settled() {
            self.report(false);
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }

    fn is_interrupted(&mut self) -> bool {
        interrupt::requested()
    }

    fn pause(&mut self, queue: &Queue) -> Result<()> {
        self.has_looked = false;
        self.records.flush()?;
        let waiting =
            (is_due(&mut self.chores[0], AHEAD_EVERY) || queue.is_halted()).then(|| queue.waiting());
        if waiting.is_some() || Instant::now() >= self.next_look {
            self.watch_files()?;
        }
        waiting.iter().for_each(|games| self.records.save_ahead(games));
        let [_, sync, checkpoint] = &mut self.chores;
        if is_due(sync, SYNC_EVERY) {
            self.records.sync()?;
        }
        let is_checkpoint = is_due(checkpoint, CHECKPOINT_EVERY);
        // A league rates only its present versions, and writes its own standings.
        if self.settings.league.is_none() {
            self.warnings
                .extend(self.refresh.run(self.records.tally.games(), || self.records.write_standings().1));
        }
        self.report(is_checkpoint);
        Ok(())
    }
}
