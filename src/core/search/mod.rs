//! Choosing a move. Searches start plain threads of their own and never touch rayon, so that a
//! search inside the runner cannot pick up another game.

pub(crate) mod abort;
mod advice;
mod clock;
mod error;
pub(crate) mod evaluation;
mod host;
pub(crate) mod level_search;
pub(crate) mod levels;
pub(crate) mod mcts;
pub(crate) mod net_file;
mod options;
pub(crate) mod pages;
mod playable;
mod random;
pub(crate) mod rounds;
pub(crate) mod table_files;
pub(crate) mod threads;

pub use advice::Advice;
pub(crate) use advice::appraise;
pub(crate) use clock::Clock;
pub use error::EngineError;
pub use host::{Host, Signals};
pub use options::{EvalName, Options, SearchName, Style, Tunable};
pub use playable::{Playable, Searchable};
pub use random::Random;

use thiserror::Error;

use crate::game::{Game, History};
use crate::protocol::{Progress, Score};

/// A unit of log-odds, in the ratings that a policy gives to moves.
pub const RATING_ONE: i32 = 256;

/// One request to a search. A seat decides in the position, so there is at least one legal move.
pub struct Job<'a, G: Game> {
    pub(crate) history: &'a History<G>,
    /// The legal moves to choose from; empty for all of them.
    pub(crate) root_moves: &'a [G::Move],
    pub(crate) multipv: usize,
    pub(crate) threads: usize,
    pub(crate) clock: &'a Clock<'a>,
}

impl<G: Game> Job<'_, G> {
    pub(crate) fn candidates(&self) -> Vec<G::Move> {
        if self.root_moves.is_empty() { self.history.position().moves() } else { self.root_moves.to_vec() }
    }
}

/// A search's answer.
#[derive(Clone, Debug)]
pub struct Choice<M> {
    pub(crate) best: M,
    /// The expected reply.
    pub(crate) ponder: Option<M>,
    /// The simulations through each move, from a search that has any.
    pub(crate) visits: Vec<(M, u32)>,
    pub(crate) score: Option<Score>,
    pub(crate) nodes: u64,
}

/// A search fails only when the machine refuses it threads or memory.
pub(crate) type Searched<M> = Result<Choice<M>, EngineError>;

/// Receives `info` lines, on the thread that called the search.
pub(crate) type Report<'a, M> = &'a mut dyn FnMut(&Progress<'_, M>);

pub trait Search<G: Game>: Send {
    /// Forgets everything, so that what follows equals a new search made with this seed.
    fn reset(&mut self, seed: u64);

    /// Searches until the clock ends it or nothing is left to learn. It gives a move, even
    /// when stopped at once. Holding the answer back in an endless search is the caller's job.
    fn search(&mut self, job: &Job<'_, G>, report: Report<'_, G::Move>) -> Searched<G::Move>;
}

/// The machine cannot give the memory that `Hash` asks for.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("cannot allocate {mebibytes} MiB for Hash")]
pub struct OutOfMemory {
    pub(crate) mebibytes: usize,
}
