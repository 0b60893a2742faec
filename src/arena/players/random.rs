//! The built-in engine's `Search=random`, without the engine, whose set-up costs more than such a move.

use super::{Answer, Contestant, Mishap, Question};
use crate::engine::Signals;
use crate::game::Game;
use crate::search::Random;

impl<G: Game> Contestant<G> for Random {
    fn new_game(&mut self, _: u64, seed: u32, _: &Signals) -> Result<(), Mishap> {
        *self = Self::new(seed.into());
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        Ok(Answer { best: self.any_move(question.history.position()), score: None, nodes: 1, depth: 0 })
    }

    fn is_built_in(&self) -> bool {
        true
    }
}
