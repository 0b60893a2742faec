//! Yut Nori's value and policy, as MCTS sees a leaf: the results in hand are played out first.

use super::Position;
use super::eval::Evaluator;
use super::expectimax::PlanSearch;
use crate::cpu::Portable;
use crate::game::Game;
use crate::protocol::{Chances, Score};
use crate::search::evaluation::{Evaluate, Evaluation, softmax};
use crate::search::mcts::LeafEvaluator;
use crate::seed::Quick;

/// The net has no policy, so the moves' values decide: this much winning chance makes a unit of log-odds.
const TEMPERATURE: f32 = 0.01;

pub(super) fn with(evaluator: impl Evaluator + Clone) -> Evaluate<Position> {
    let mut leaves = PlanSearch::new(evaluator);
    Box::new(move |position, is_open| {
        let mut value = |position: &Position| leaves.value(Portable, position, &mut Quick::new(0)).0;
        let moves = if position.must_throw() { Vec::new() } else { position.moves() };
        let rated = |mv| (mv, value(&position.play(mv))[position.mover().index()] / TEMPERATURE);
        let mut policy = Vec::from_iter(moves.into_iter().filter(|&mv| is_open(mv)).map(rated));
        softmax(&mut policy);
        Evaluation { score: Score::Chances(Chances::new(&value(position)[..position.seats()])), policy }
    })
}
