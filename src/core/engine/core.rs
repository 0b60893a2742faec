//! The engine as one synchronous value. The session, the runner, the trainer and the bindings all call it.

use std::fmt;
use std::time::Duration;

use super::{Advice, EngineError, Found, Line, Options, Playable, SearchName};
use crate::game::{History, Seat, Turn};
use crate::games;
use crate::protocol::{Chances, Limits, Progress, Score};
use crate::search::levels::{is_limited, unlimited};
use crate::search::{Clock, Host, Job, Search, Signals};

/// Options and a game go in, and a move comes out.
///
/// With `Threads` at 1 it starts no thread, and it opens no file but those that its options name. It
/// remembers its searches, as a player would, until [`new_game`](Self::new_game).
///
/// ```
/// # use yote_core as yote_engine;
/// use yote_engine::engine::{Engine, Limits, Options, Score};
/// use yote_engine::game::{Game, History};
/// use yote_engine::yote::Position;
///
/// let mut options = Options::default();
/// options.set("MultiPV", 2)?;
/// let game = History::new(Position::parse("6/6/2wb2/6/5b w 0 0", options.rules())?);
/// let found = Engine::new(&options)?.search(&game, &Limits::depth(5))?;
/// assert_eq!((found.best.to_string(), found.score), ("c3e3xf1".into(), Some(Score::Mate(1))));
/// assert_eq!((found.lines.len(), &found.lines[0].chances[..]), (2, &[1.0, 0.0][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<G: Playable> {
    search: Box<dyn Search<G>>,
    /// A limited level's search for [`Limits::full`], built when first needed.
    full_search: Option<Box<dyn Search<G>>>,
    options: Box<Options>,
    /// It stands for the rules.
    start: G,
    notes: Vec<String>,
    multipv: usize,
    threads: usize,
    overhead: Duration,
    /// Reading the time would cost the random mover more than its move does.
    needs_clock: bool,
}

struct NoClock;

impl Host for NoClock {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

impl<G: Playable> Engine<G> {
    /// Makes the engine that `options` describe, loading the files that they name.
    pub fn new(options: &Options) -> Result<Self, EngineError> {
        if !games::is_played_with::<G>(&options.rules) {
            return Err(EngineError::WrongGame(options.rules.game()));
        }
        let mut notes = Vec::new();
        let search = G::build_search(options, &mut notes)?;
        Ok(Self { notes, ..Self::around(search, options) })
    }

    /// The same, with a search that no options can name, such as one with a net that is in training.
    #[doc(hidden)]
    pub fn around(search: Box<dyn Search<G>>, options: &Options) -> Self {
        Self {
            search,
            full_search: None,
            options: Box::new(options.clone()),
            start: G::start(&options.rules),
            notes: Vec::new(),
            multipv: options.multipv,
            // WebAssembly has no threads to start.
            threads: if cfg!(target_family = "wasm") { 1 } else { options.threads },
            overhead: options.move_overhead,
            needs_clock: options.search != SearchName::Random,
        }
    }

    /// What making the engine had to tell, such as a tablebase file that it refused.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Takes up the options that can change without a new search being built.
    #[doc(hidden)]
    pub fn adjust(&mut self, options: &Options) {
        (self.multipv, self.overhead) = (options.multipv, options.move_overhead);
    }

    /// Forgets all earlier search. What follows equals a new engine with this `Seed`.
    pub fn new_game(&mut self, seed: u64) {
        self.options.seed = seed;
        self.search.reset(seed);
        self.full_search.iter_mut().for_each(|search| search.reset(seed));
    }

    /// Whether a sporting player of this engine's level would resign in the mover's seat, or offer a draw.
    /// It takes a few milliseconds, and changes no later move. In a finished game it is [`Advice::Play`].
    pub fn advice(&self, game: &History<G>) -> Result<Advice, EngineError> {
        if !game.position().has_the_rules_of(&self.start) {
            return Err(EngineError::WrongRules);
        }
        advice(&self.options, game)
    }

    /// Chooses a move for the seat that is about to decide. `limits` must end the search.
    pub fn search(&mut self, game: &History<G>, limits: &Limits) -> Result<Found<G::Move>, EngineError> {
        let is_timed = Signals::HAS_CLOCK && !limits.ponder && !limits.is_endless(self.mover(game)?);
        if !is_timed && !limits.counts_work() {
            return Err(EngineError::Endless);
        }
        self.search_with(game, &[], limits, &Signals::default(), &mut |_| {})
    }

    /// Chooses among `moves`, or among all moves when there are none, by the time and the stop signal
    /// of `host`. `progress` is called on this thread. With no limit, the search goes on until it is
    /// stopped or has nothing left to learn.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::engine::{Engine, Limits, Options, Signals};
    /// use yote_engine::game::{Game, History};
    /// use yote_engine::yut::Position;
    ///
    /// let mut options = Options::default();
    /// options.set("Game", "yut")?;
    /// let game = History::new(Position::parse("0,0,0,3/0,0,0,5 1 gae move", options.rules())?);
    /// let host = Signals::default();
    /// let found = Engine::new(&options)?.search_with(&game, &[], &Limits::default(), &host, &mut |line| {
    ///     if line.depth == 2 {
    ///         host.stop();
    ///     }
    /// })?;
    /// assert_eq!(found.best.to_string(), "gae@3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn search_with(
        &mut self,
        game: &History<G>,
        moves: &[G::Move],
        limits: &Limits,
        host: &dyn Host,
        progress: &mut dyn FnMut(&Progress<'_, G::Move>),
    ) -> Result<Found<G::Move>, EngineError> {
        let (position, mover) = (game.position(), self.mover(game)?);
        let root_moves = &checked(position, moves)?;
        let clock =
            &Clock::start(limits, mover, self.overhead, if self.needs_clock { host } else { &NoClock });
        let job = Job { history: game, root_moves, multipv: self.multipv, threads: self.threads, clock };
        let mut lines: Vec<Line<G::Move>> = Vec::new();
        let choice = self.search_for(limits)?.search(&job, &mut |report| {
            let line = judged(position, mover, report.pv, report.score, report.wdl, report.depth);
            progress(&Progress { wdl: line.wdl, ..*report });
            lines.truncate(report.multipv - 1);
            lines.push(line);
        })?;
        // A search need not report its answer, and a tablebase may overrule the one that it did.
        let reported = lines.iter().position(|line| line.moves.first() == Some(&choice.best));
        match (reported, choice.score) {
            (Some(rank), _) => lines[..=rank].rotate_right(1),
            (None, Some(score)) => {
                let moves: Vec<_> = [choice.best].into_iter().chain(choice.ponder).collect();
                let depth = lines.first().map_or(0, |line| line.depth);
                lines.insert(0, judged(position, mover, &moves, score, None, depth));
                lines.truncate(self.multipv);
            }
            (None, None) => lines.clear(),
        }
        let (score, chances) = lines.first().map(|line| (line.score, line.chances)).unzip();
        let depth = lines.first().map_or(0, |line| line.depth);
        Ok(Found {
            best: choice.best,
            lines,
            score,
            chances,
            depth,
            nodes: choice.nodes,
            visits: choice.visits,
        })
    }

    #[inline]
    fn search_for(&mut self, limits: &Limits) -> Result<&mut dyn Search<G>, EngineError> {
        if !(limits.full && is_limited(&self.options)) {
            return Ok(&mut *self.search);
        }
        let search = match self.full_search.take() {
            Some(search) => search,
            None => G::build_search(&unlimited(&self.options), &mut self.notes)?,
        };
        Ok(&mut **self.full_search.insert(search))
    }

    #[inline]
    fn mover(&self, game: &History<G>) -> Result<Seat, EngineError> {
        match game.position().turn() {
            _ if !game.position().has_the_rules_of(&self.start) => Err(EngineError::WrongRules),
            Turn::Decide(mover) => Ok(mover),
            _ => Err(EngineError::NoDecision),
        }
    }
}

pub(super) fn advice<G: Playable>(options: &Options, game: &History<G>) -> Result<Advice, EngineError> {
    // Between random movers no game is ever lost or dead.
    if game.ending().is_some() || options.search == SearchName::Random {
        return Ok(Advice::Play);
    }
    G::advice(options, game)
}

/// `moves`, each once.
#[inline]
fn checked<G: Playable>(position: &G, moves: &[G::Move]) -> Result<Vec<G::Move>, EngineError> {
    let legal = if moves.is_empty() { Vec::new() } else { position.moves() };
    moves.iter().try_fold(Vec::new(), |mut unique, mv| {
        if !legal.contains(mv) {
            return Err(EngineError::IllegalMove(mv.to_string()));
        }
        if !unique.contains(mv) {
            unique.push(*mv);
        }
        Ok(unique)
    })
}

fn judged<G: Playable>(
    position: &G,
    mover: Seat,
    moves: &[G::Move],
    score: Score,
    exact_wdl: Option<[f32; 3]>,
    depth: u32,
) -> Line<G::Move> {
    let wdl = exact_wdl.or_else(|| position.wdl(score));
    Line { moves: moves.to_vec(), score, chances: shares(mover, score, wdl), wdl, depth }
}

/// Each seat's expected score.
pub fn chances<G: Playable>(position: &G, mover: Seat, score: Score) -> Chances {
    shares(mover, score, position.wdl(score))
}

fn shares(mover: Seat, score: Score, wdl: Option<[f32; 3]>) -> Chances {
    if let Score::Chances(chances) = score {
        return chances;
    }
    let ours = wdl.map_or(0.5, |[win, draw, _]| win + draw / 2.0);
    Chances::new(&if mover == Seat::P1 { [ours, 1.0 - ours] } else { [1.0 - ours, ours] })
}

impl<G: Playable> fmt::Debug for Engine<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}
