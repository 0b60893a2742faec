//! What the engine and the runner need of a game beyond its rules.

use rand_chacha::ChaCha8Rng;

use super::evaluation::Evaluate;
use super::{Advice, EngineError, Options, Search, SearchName, Tunable};
use crate::game::{Game, History};
use crate::protocol::Score;

/// A game that the engine can play, which is every [`Game`].
pub trait Playable: Game + Searchable {}

impl<G: Searchable> Playable for G {}

#[doc(hidden)]
pub trait Searchable: Game {
    /// What `Search=auto` means.
    const SEARCH: SearchName = SearchName::Mcts;

    /// The numbers of its own search.
    const TUNABLES: &[Tunable] = &[];

    /// The file name of its built-in net, by which the web module asks its host for it.
    const NET: Option<&str> = None;

    /// The names and texts of its built-in opening books.
    const BOOKS: &[(&str, &str)] = &[];

    /// How long a [`random_opening`](Self::random_opening) is.
    const OPENING_PLIES: usize = 0;

    /// The least loss of expected score, in ten-thousandths, that makes a move a mistake, and a blunder.
    const GRADES: [i64; 2];

    /// A fair opening, for a match that has no book.
    fn random_opening(_rng: &mut ChaCha8Rng) -> Vec<Self::Move> {
        Vec::new()
    }

    /// The search that `options` ask for. What is worth telling but stops nothing goes in `notes`.
    fn build_search(options: &Options, notes: &mut Vec<String>)
    -> Result<Box<dyn Search<Self>>, EngineError>;

    /// The evaluation that `options` ask for, with no search around it.
    fn evaluator(options: &Options) -> Result<Evaluate<Self>, EngineError> {
        Err(EngineError::Other(format!("{} has no evaluation", options.rules.game())))
    }

    /// What the player that `options` describe should do in a game that is not over. It depends on nothing else.
    fn advice(_options: &Options, _game: &History<Self>) -> Result<Advice, EngineError> {
        Ok(Advice::Play)
    }

    /// The value that its own search gives to one of `TUNABLES` under `options`, or why it never reads it.
    fn tunable(_options: &Options, _name: &str) -> Result<i32, &'static str> {
        Err("it belongs to another game")
    }

    /// The names and hashes of the nets and tablebases that `options` put to use.
    fn fingerprints(_options: &Options) -> Vec<(String, String)> {
        Vec::new()
    }

    fn has_the_rules_of(&self, other: &Self) -> bool;

    /// The mover's chances of a win, a draw and a loss, in a game that has draws.
    fn wdl(&self, _score: Score) -> Option<[f32; 3]> {
        None
    }
}
