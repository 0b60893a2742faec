//! Lends the planner to Monte Carlo tree search, whose leaves may hold results that are not yet used.

use super::planner::{Planner, distance};
use crate::cpu::Cpu;
use crate::game::Game;
use crate::search::mcts::{LeafEvaluator, Shares};
use crate::seed::Quick;
use crate::yut::Position;
use crate::yut::eval::Evaluator;

/// A larger hand is played down to this size by progress alone, so that no leaf takes long.
const MOST_PLANNED: u32 = 3;

#[derive(Clone)]
pub(crate) struct PlanSearch<E> {
    evaluator: E,
    planner: Planner,
}

impl<E> PlanSearch<E> {
    pub(crate) fn new(evaluator: E) -> Self {
        Self { evaluator, planner: Planner::default() }
    }
}

impl<E: Evaluator + Clone> LeafEvaluator<Position> for PlanSearch<E> {
    type Value = Shares;

    fn exploration(&self) -> f32 {
        0.1
    }

    fn value(&mut self, _: impl Cpu, position: &Position, _: &mut Quick) -> Shares {
        let mut position = *position;
        while !position.must_throw() && position.hand().len() > MOST_PLANNED {
            let Some(mv) = position
                .decisions()
                .into_iter()
                .min_by_key(|&mv| distance(&position.play(mv), position.mover()))
            else {
                break;
            };
            position = position.play(mv);
        }
        Shares(self.planner.best_end(&position, &self.evaluator).1)
    }
}
