//! Plays games on a pool of threads and hands them back in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::audit::{Audit, Play};
use super::fingerprints::Fingerprints;
use super::players::Mishap;
use super::pool::{AnyPool, Extras, Pool};
use super::queue::{Queue, Sink};
use super::record::{Finished, GameRecord};
use super::remote::{self, Remote};
use super::schedule::{Fixture, Schedule};
use super::{Bot, Error, MatchConfig, Result, refuse};
use crate::engine::Signals;
use crate::games::with_game;
use crate::system::interrupt;

const MOST_THREADS: usize = 1024;
const MOST_REPLAYS: usize = 2;
const STACK_BYTES: usize = 16 << 20;

/// Threads with room for a search's recursion.
pub(crate) fn search_threads(count: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::Failed(format!("cannot start {count} threads: {error}")))
}

/// One opening and one set of throws, played once in each rotation of the seats.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// From 0. With the seed it fixes the opening, the throws and the bots' seeds.
    pub(crate) number: u64,
    /// The bot in each seat of the first game, as an index into the bots that are given.
    pub(crate) bots: Vec<usize>,
}

pub(crate) struct Arena {
    // Dropped before the threads, with which outside engines die unasked.
    players: Box<dyn AnyPool>,
    threads: ThreadPool,
    seats: usize,
    replays: AtomicU64,
    /// Under adjudication.
    pub(crate) audit: Option<Audit>,
    /// Plays the games of a stream in place of the threads.
    pub(crate) remote: Option<Box<dyn Remote>>,
    /// Stopping it interrupts this arena alone.
    pub(crate) halt: Arc<Signals>,
}

impl Arena {
    /// An arena that plays `threads` games at once.
    pub(crate) fn new(config: &MatchConfig, threads: usize) -> Result<Self> {
        Self::around(
            with_game!(config.rules, G => Box::new(Pool::<G>::new(config, threads))),
            config,
            threads,
        )
    }

    pub(super) fn around(players: Box<dyn AnyPool>, config: &MatchConfig, threads: usize) -> Result<Self> {
        if !(1..=MOST_THREADS).contains(&threads) {
            refuse!("--threads takes 1 to {MOST_THREADS}, not {threads}");
        }
        config.validate().map_err(Error::BadInput)?;
        let threads = search_threads(threads)?;
        let audit = config.adjudication.map(|_| Audit::new(config.seed));
        Ok(Self {
            players,
            threads,
            seats: config.seats(),
            replays: AtomicU64::new(0),
            audit,
            remote: None,
            halt: Arc::default(),
        })
    }

    /// Plays whole groups in memory, and gives their games in order. Their bots change too often for an
    /// audit, so nothing is adjudicated.
    pub(crate) fn play(&mut self, bots: &[Bot], groups: &[Group]) -> Result<Vec<GameRecord>> {
        Ok(self.play_in_full(bots, groups)?.into_iter().map(|game| game.record).collect())
    }

    /// The same, with all that is known of each game.
    pub(crate) fn play_in_full(&mut self, bots: &[Bot], groups: &[Group]) -> Result<Vec<Finished>> {
        assert!(groups.iter().all(|group| group.bots.len() == self.seats), "a group fills the seats");
        self.enlist(bots).or_else(|error| Error::if_interrupted().and(Err(error)))?;
        let play = |index: u64, halt: &Signals| {
            let group = &groups[index as usize / self.seats];
            self.play_fairly(
                &Fixture::new(group.number, group.number, &group.bots, index as usize % self.seats),
                halt,
            )
        };
        let mut games = Vec::new();
        self.in_order(0..(groups.len() * self.seats) as u64, &play, &mut games)?;
        Ok(games)
    }

    /// Sets the bots that fixtures refer to. A bot that equals one of the last call keeps its
    /// players, and a new one that cannot start is bad input.
    pub(crate) fn enlist(&mut self, bots: &[Bot]) -> Result<()> {
        let newcomers = self.players.set_bots(bots).map_err(Error::BadInput)?;
        for (&bot, started) in
            newcomers.iter().zip(self.on_each(&newcomers, |bot| self.players.warm_up(bot))?)
        {
            started.map_err(|cause| Error::BadInput(format!("{} cannot play: {cause}", bots[bot].name)))?;
        }
        Ok(())
    }

    /// The same, but no bot is started before its first game.
    pub(crate) fn enlist_on_demand(&mut self, bots: &[Bot]) -> Result<()> {
        self.players.set_bots(bots).map(drop).map_err(Error::BadInput)
    }

    /// Starts each bot and takes its fingerprints, or says why it cannot play.
    pub(crate) fn vet(&mut self, bots: &[Bot]) -> Result<Vec<Result<Fingerprints, String>>> {
        self.players.set_bots(bots).map_err(Error::BadInput)?;
        let fingerprints = self.on_each(&Vec::from_iter(0..bots.len()), |bot| self.players.vet(bot));
        // An interruption kills engines as they start, which is not their fault.
        Error::if_interrupted().and(fingerprints)
    }

    /// A bot's own fault is given in its place. The host's is an error of the whole.
    fn on_each<T: Send>(
        &self,
        bots: &[usize],
        work: impl Fn(usize) -> Result<T, Mishap> + Sync,
    ) -> Result<Vec<Result<T, String>>> {
        let sorted = |&bot: &usize| match work(bot) {
            Ok(value) => Ok(Ok(value)),
            Err(Mishap::Fault(_, cause)) => Ok(Err(cause)),
            Err(Mishap::Host(error)) => Err(Error::Failed(error)),
            Err(Mishap::Halted) => Err(Error::Interrupted),
        };
        self.threads.install(|| bots.par_iter().with_max_len(1).map(sorted).collect())
    }

    /// Says what to keep from now on besides the games.
    pub(crate) fn keep(&mut self, extras: Extras) {
        self.players.keep(extras);
    }

    /// Keeps a folder or file that holds the seed from every confined bot.
    pub(crate) fn hide(&mut self, path: &Path) {
        self.players.hide(path);
    }

    /// What has happened around the games that the user should know.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let replays = Some(self.replays.swap(0, Relaxed)).filter(|&count| count > 0).map(|count| {
            let games = if count == 1 { "game was" } else { "games were" };
            format!("{count} {games} played again, because the runner or the machine stood still")
        });
        let distrust = self.audit.as_ref().and_then(Audit::take_warning);
        self.players.take_warnings().into_iter().chain(replays).chain(distrust).collect()
    }

    /// Plays the fixtures at `indices` into `sink`, except those that are `known` by their number.
    pub(crate) fn stream(
        &self,
        indices: Range<u64>,
        schedule: &Schedule,
        known: &BTreeMap<u64, Finished>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let game_at = |index, play: Play<'_>| {
            let fixture = schedule.fixture(index);
            match (known.get(&fixture.game).filter(|game| fixture.is_recorded_in(&game.record)), &self.audit)
            {
                (Some(game), _) => Ok(game.clone()),
                (None, Some(audit)) => audit.play(schedule, &fixture, play),
                (None, None) => play(&fixture),
            }
        };
        let Some(remote) = self.remote.as_deref() else {
            return self.in_order(
                indices,
                &|index, halt| game_at(index, &|game| self.play_fairly(game, halt)),
                sink,
            );
        };
        let queue = Queue::new(indices, 1);
        self.threads.in_place_scope(|scope| {
            scope.spawn(|_| queue.serve(|| remote::work(&queue, remote, &game_at)));
            queue.collect(sink, &self.halt)
        })
    }

    /// Plays games that were planned elsewhere, with the bots that are enlisted.
    #[cfg(feature = "python")]
    pub(crate) fn play_fixtures(&self, fixtures: &[Fixture]) -> Result<Vec<Finished>> {
        let (play, mut games) =
            (|at, halt: &Signals| self.play_fairly(&fixtures[at as usize], halt), Vec::new());
        self.in_order(0..fixtures.len() as u64, &play, &mut games).map(|()| games)
    }

    fn in_order(
        &self,
        indices: Range<u64>,
        play: &(dyn Fn(u64, &Signals) -> Result<Finished, Mishap> + Sync),
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let threads = self.threads.current_num_threads();
        let queue = Queue::new(indices, threads);
        self.threads.in_place_scope(|scope| {
            (0..threads).for_each(|_| scope.spawn(|_| queue.work(|index| play(index, &queue.halt))));
            queue.collect(sink, &self.halt)
        })
    }

    /// No halt of the host is charged to a bot, but a long one cuts a timed search short. So that game is
    /// played again, though not for ever.
    fn play_fairly(&self, fixture: &Fixture, halt: &Signals) -> Result<Finished, Mishap> {
        for _ in 0..MOST_REPLAYS {
            let halts = self.players.suspends().long_halts();
            let game = self.players.play(fixture, halt)?;
            if !game.is_timed || self.players.suspends().catch_up().long_halts() == halts {
                return Ok(game);
            }
            self.replays.fetch_add(1, Relaxed);
        }
        self.players.play(fixture, halt)
    }
}

impl Sink for Vec<Finished> {
    fn accept(&mut self, game: Finished) -> Result<ControlFlow<()>> {
        self.push(game);
        Ok(ControlFlow::Continue(()))
    }

    fn is_interrupted(&mut self) -> bool {
        interrupt::requested()
    }
}
