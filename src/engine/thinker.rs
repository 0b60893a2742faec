//! A search built from options, as both the session and the runner use it.

use std::sync::LazyLock;
use std::time::Duration;

use thiserror::Error;

use super::{Options, SearchName};
use crate::game::{Game, GameName, History, Seat, Turn};
use crate::protocol::Limits;
use crate::search::{Choice, Clock, Job, OutOfMemory, Report, Search, Signals};

/// Why the options describe no search that can run.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum EngineError {
    #[error("Search={search} does not play {game}")]
    UnsuitedSearch { search: SearchName, game: GameName },
    /// Any other clash of options, or a file that cannot be used, in a full message.
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// A game that the engine can play.
pub(crate) trait Playable: Game {
    /// The search that `options` ask for. What is worth telling but stops nothing goes in `notes`.
    fn build_search(options: &Options, notes: &mut Vec<String>)
    -> Result<Box<dyn Search<Self>>, EngineError>;

    /// The names and hashes of the nets and tablebases that `options` put to use.
    fn fingerprints(options: &Options) -> Vec<(String, String)>;
}

pub(crate) struct Thinker<G: Playable> {
    search: Box<dyn Search<G>>,
    notes: Vec<String>,
    multipv: usize,
    threads: usize,
    overhead: Duration,
    /// Reading the time would cost the random mover more than its move does.
    needs_clock: bool,
}

static UNSENT_SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);
static UNREAD_CLOCK: LazyLock<Clock<'static>> =
    LazyLock::new(|| Clock::start(&Limits::nodes(1), Seat::P1, Duration::ZERO, &UNSENT_SIGNALS));

impl<G: Playable> Thinker<G> {
    pub(crate) fn new(options: &Options) -> Result<Self, EngineError> {
        let mut notes = Vec::new();
        let search = G::build_search(options, &mut notes)?;
        Ok(Self {
            search,
            notes,
            multipv: options.multipv,
            threads: options.threads,
            overhead: options.move_overhead,
            needs_clock: options.search != SearchName::Random,
        })
    }

    /// What building the search had to tell, such as a refused tablebase file.
    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Takes up the options that can change without a new search being built.
    pub(super) fn adjust(&mut self, options: &Options) {
        (self.multipv, self.overhead) = (options.multipv, options.move_overhead);
    }

    /// Forgets all earlier search.
    pub(crate) fn new_game(&mut self, seed: u64) {
        self.search.reset(seed);
    }

    /// Chooses among `root_moves`, or among all moves when there are none. A seat must be about to
    /// decide. It may return early even under endless limits.
    #[inline]
    pub(crate) fn think(
        &mut self,
        history: &History<G>,
        root_moves: &[G::Move],
        limits: &Limits,
        signals: &Signals,
        report: Report<'_, G::Move>,
    ) -> Choice<G::Move> {
        let started;
        let clock = match self.needs_clock.then(|| history.position().turn()) {
            Some(Turn::Decide(mover)) => {
                started = Clock::start(limits, mover, self.overhead, signals);
                &started
            }
            _ => &*UNREAD_CLOCK,
        };
        let job = Job { history, root_moves, multipv: self.multipv, threads: self.threads, clock };
        self.search.search(&job, report)
    }
}
