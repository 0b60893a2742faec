//! Plays games from a solution, and gives the ends of the best plans their exact chances to learn.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rand::RngCore;

use super::self_play::{HANDS_PER_BLUNDER, Sample, draw_pieces};
use crate::game::MAX_SEATS;
use crate::seed::below;
use crate::yut::eval::{Chances, Evaluator, Net, Trust, add_share};
use crate::yut::expectimax::Planner;
use crate::yut::solution::Solution;
use crate::yut::{Position, TOTAL_WEIGHT, Variant};

pub(super) const MOST_PLANS: usize = 4;
/// A plan that is worse than the best by more than this chance is in no danger of being chosen.
const NEAR: f32 = 0.04;
/// Larger hands are rare, and slow to plan.
const MOST_HELD: u32 = 3;

/// Positions that are fitted together: those that one decision chooses between, or one alone.
pub(super) type Lesson = ArrayVec<Sample, MOST_PLANS>;

/// The solution between turns, and the net where results are held.
struct Informed {
    solution: Arc<Solution>,
    net: Net,
}

impl Evaluator for Informed {
    const TRUST: Trust = Net::TRUST;

    fn estimate(&self, position: &Position) -> Chances {
        if !position.hand().is_empty() {
            return self.net.estimate(position);
        }
        let chance = self.solution.chance(position);
        let mut chances = [1.0 - chance, 1.0 - chance, 0.0, 0.0];
        chances[position.mover().index()] = chance;
        chances
    }
}

impl Informed {
    /// Where results are held, this looks one throw ahead, which mostly reaches the solution.
    fn sample(&self, (position, mut target): (Position, Chances), planner: &mut Planner) -> Sample {
        if !position.hand().is_empty() {
            let variant = position.variant();
            target = [0.0; MAX_SEATS];
            for &throw in variant.throws() {
                let (_, chances) = planner.best_end(&position.after_throw(throw), self);
                add_share(&mut target, variant.probability(throw), chances);
            }
        }
        Sample { position, target }
    }

    fn play_game(
        &self,
        mut position: Position,
        planner: &mut Planner,
        rng: &mut impl RngCore,
        lessons: &mut Vec<Lesson>,
    ) {
        let mut ends = Vec::new();
        while position.winner().is_none() {
            let thrown = position.after_throw(position.variant().throw_at(below(rng, TOTAL_WEIGHT)));
            ends.clear();
            if thrown.must_throw() {
                ends.push((thrown, self.chances(&thrown)));
            } else {
                ends.extend(planner.ranked_ends(&thrown, self));
            }
            let blunders = below(rng, HANDS_PER_BLUNDER) == 0;
            position =
                ends[if blunders { below(rng, ends.len().min(MOST_PLANS) as u32) as usize } else { 0 }].0;
            let floor = ends[0].1[thrown.mover().index()] - NEAR;
            ends.retain(|(end, chances)| end.winner().is_none() && chances[thrown.mover().index()] >= floor);
            ends.truncate(MOST_PLANS);
            let is_cheap = ends.iter().all(|(end, _)| end.hand().len() <= MOST_HELD);
            // A position with none to be compared with teaches less, so half of those are passed over.
            if is_cheap && ends.len() > below(rng, 2) as usize {
                lessons.push(ends.iter().map(|&end| self.sample(end, planner)).collect());
            }
        }
    }
}

/// Plays whole games until there are at least `wanted` lessons, unless there is no solution.
pub(super) fn play(
    net: &Net,
    solutions: &[Arc<Solution>],
    wanted: usize,
    rng: &mut impl RngCore,
) -> Vec<Lesson> {
    let (mut lessons, mut planner) = (Vec::new(), Planner::default());
    while lessons.len() < wanted && !solutions.is_empty() {
        let solution = &solutions[below(rng, solutions.len() as u32) as usize];
        let variant = solution.variant();
        let start = Position::opening(Variant { pieces: draw_pieces(rng).min(variant.pieces), ..variant });
        Informed { solution: Arc::clone(solution), net: net.clone() }.play_game(
            start,
            &mut planner,
            rng,
            &mut lessons,
        );
    }
    lessons
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Quick;
    use crate::yut::solution::EXACT_RUN;
    use crate::yut::solution::TurnValues;

    #[test]
    fn every_target_is_the_exact_chance_or_near_it_where_results_are_held() {
        let solutions = Solution::find_all("tests/formats/yut-solution-1".as_ref()).unwrap();
        let lessons = play(&Net::load(None, 2).unwrap(), &solutions, 300, &mut Quick::new(1));
        assert!(lessons.len() >= 300 && lessons.iter().any(|lesson| lesson.len() > 1));
        for Sample { position, target } in lessons.iter().flatten() {
            let seat = position.mover();
            let exact = TurnValues::new(&solutions[0], seat, &|_| false).chance(position, EXACT_RUN).unwrap();
            let allowed = if position.hand().is_empty() { 1e-5 } else { 0.03 };
            assert!((target[seat.index()] - exact).abs() < allowed, "{position}: {target:?}, not {exact}");
        }
    }
}
