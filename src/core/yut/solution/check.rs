//! Checks a solution against the ordinary rules, which share nothing with the solver's tables.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::turn::Unchanged;
use super::{Solution, TurnValues};
use crate::cpu::Portable;
use crate::game::{Game, Internals};
use crate::seed::Quick;

use crate::yut::{Parts, Position, Throw};

/// A sixth `yut` or `mo` comes once in 70,000 turns, and is thrown again here.
const RUN: u8 = 5;

/// The mover's chance, which asks the solution only where the turn has passed.
fn play_out(
    solution: &Solution,
    position: &Position,
    known: &mut HashMap<u64, f64, BuildHasherDefault<Unchanged>>,
    run: u8,
) -> f64 {
    let key = position.key() ^ u64::from(run);
    if let Some(&chance) = known.get(&key) {
        return chance;
    }
    let mut after = |mv, run| match position.play(mv) {
        end if end.winner().is_some() => 1.0,
        end if end.mover() != position.mover() => 1.0 - f64::from(solution.chance(&end)),
        next => play_out(solution, &next, known, run),
    };
    let chance = if position.must_throw() {
        let outcomes = position.odds().into_iter().filter_map(|(mv, weight)| {
            let repeats = matches!(mv.parts(), Parts::Throw(Throw::Yut | Throw::Mo));
            Some((f64::from(weight), after(mv, run.checked_sub(repeats.into())?)))
        });
        let (total, sum) = outcomes
            .fold((0.0, 0.0), |(total, sum), (weight, chance)| (total + weight, sum + weight * chance));
        sum / total
    } else {
        position.decisions().into_iter().map(|mv| after(mv, run)).fold(0.0, f64::max)
    };
    known.insert(key, chance);
    chance
}

/// What one turn played out adds to the stored value.
pub(super) fn residual(solution: &Solution, position: &Position) -> f64 {
    play_out(solution, position, &mut HashMap::default(), RUN) - f64::from(solution.chance(position))
}

/// The positions in which the turns of one game begin. It is random for some plies, and then perfect.
fn turns(solution: &Solution, rng: &mut Quick) -> Vec<Position> {
    const MOST_RANDOM_PLIES: u32 = 60;
    let mut position = Position::opening(solution.variant());
    let (mut turns, random_plies) = (Vec::<Position>::new(), rng.below(MOST_RANDOM_PLIES));
    for ply in 0.. {
        if position.winner().is_some() {
            break;
        }
        let is_random = ply < random_plies;
        let mv = if is_random || position.must_throw() {
            position.random_move(Portable, rng.next())
        } else {
            let mut values = TurnValues::new(solution, position.mover(), &|_| false);
            values.plan(&position, 1).unwrap()[0]
        };
        let next = position.play(mv);
        if !is_random && next.winner().is_none() && next.mover() != position.mover() {
            turns.push(next);
        }
        position = next;
    }
    turns
}

/// The residuals of at least `count` positions. And for each, those from there to the end of its game, summed
/// with the signs that the changing sides give them: the error of its value is the mean of such sums.
pub(super) fn residuals_and_sums(solution: &Solution, count: usize) -> [Vec<f64>; 2] {
    let (mut residuals, mut sums, mut rng) = (Vec::new(), Vec::new(), Quick::new(1));
    while residuals.len() < count {
        let mut sum = 0.0;
        for position in turns(solution, &mut rng).iter().rev() {
            let residual = residual(solution, position);
            sum = residual - sum;
            residuals.push(residual);
            sums.push(sum);
        }
    }
    [residuals, sums]
}

pub(super) fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |largest, number| number.abs().max(largest))
}

pub(super) fn root_mean_square(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|number| number * number).sum::<f64>() / numbers.len() as f64).sqrt()
}
