//! Players that a user of the library writes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Answer, Contestant, Mishap, Question};
use crate::engine::{Limits, Signals};
use crate::game::{Game, History};

/// Why a player gave no move. It forfeits the game, and the message is kept.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// Whatever chooses moves in a [`Match`](crate::arena::Match). A closure from the game and the limits
/// to a move is one.
///
/// An error, a panic, an illegal move or a move that comes too late forfeits the game, and the next
/// game has a new player.
pub trait Player<G: Game>: Send {
    /// Called before each game. Draw all randomness from `seed`, and the match can be repeated.
    fn new_game(&mut self, _seed: u64) -> Result<(), PlayerError> {
        Ok(())
    }

    /// A legal move for the seat that is about to decide.
    fn choose(&mut self, game: &History<G>, limits: &Limits) -> Result<G::Move, PlayerError>;
}

impl<G: Game, F: FnMut(&History<G>, &Limits) -> G::Move + Send> Player<G> for F {
    fn choose(&mut self, game: &History<G>, limits: &Limits) -> Result<G::Move, PlayerError> {
        Ok(self(game, limits))
    }
}

pub(crate) struct Own<P>(pub(crate) P);

/// The player is dropped after a panic, so nothing sees its state.
fn guarded<T>(call: impl FnOnce() -> Result<T, PlayerError>) -> Result<T, Mishap> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| Mishap::broken("it panicked"))?.map_err(Mishap::broken)
}

impl<G: Game, P: Player<G>> Contestant<G> for Own<P> {
    fn new_game(&mut self, _: u64, seed: u32, _: &Signals) -> Result<(), Mishap> {
        guarded(|| self.0.new_game(seed.into()))
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        let best = guarded(|| self.0.choose(question.history, question.limits))?;
        Answer { best, score: None, nodes: 0, depth: 0 }.if_legal(question.history)
    }
}
