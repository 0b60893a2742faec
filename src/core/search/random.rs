//! The uniformly random mover.

use super::{Choice, Job, Report, Search, Searched};
use crate::cpu::with_cpu;
use crate::game::Game;
use crate::seed::Quick;

pub struct Random(Quick);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Quick::new(seed))
    }

    #[inline]
    pub fn any_move<G: Game>(&mut self, position: &G) -> G::Move {
        with_cpu!(cpu => position.random_move(cpu, self.0.next()))
    }
}

impl<G: Game> Search<G> for Random {
    fn reset(&mut self, seed: u64) {
        *self = Self::new(seed);
    }

    fn search(&mut self, job: &Job<'_, G>, _: Report<'_, G::Move>) -> Searched<G::Move> {
        let best = match job.root_moves {
            [] => self.any_move(job.history.position()),
            moves => moves[self.0.below(moves.len() as u32) as usize],
        };
        Ok(Choice { best, ponder: None, visits: Vec::new(), score: None, nodes: 1 })
    }
}
