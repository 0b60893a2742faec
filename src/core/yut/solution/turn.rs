//! The chances within a turn, found by playing the rest of it out by the rules.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Solution;
use crate::game::{Game, Internals, Seat};
use crate::yut::{Move, Position, TOTAL_WEIGHT};

/// Six more `yut` or `mo` come once in 70,000 times that a throw is due, and then change a chance by a part of that.
pub const EXACT_RUN: u8 = 5;

const POSITIONS_PER_QUESTION: u64 = 1024;

/// The keys are hashes already.
#[derive(Default)]
pub(super) struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The chances of one seat in the positions of its turn, and at the end of it.
///
/// A throw that is due while results are held is not in the solution, so every way for it to fall is followed.
/// `run` is how many more `yut` and `mo` may come in the turn; any further one is thrown again.
pub struct TurnValues<'a> {
    solution: &'a Solution,
    seat: Seat,
    /// By key: a chance, and the longest `run` that it holds for.
    known: HashMap<u64, (f32, u8), BuildHasherDefault<Unchanged>>,
    /// Asked now and then, with the number of positions so far.
    give_up: &'a dyn Fn(u64) -> bool,
    positions: u64,
    hits: u64,
}

impl<'a> TurnValues<'a> {
    pub fn new(solution: &'a Solution, seat: Seat, give_up: &'a dyn Fn(u64) -> bool) -> Self {
        Self { solution, seat, known: HashMap::default(), give_up, positions: 0, hits: 0 }
    }

    /// How many positions were answered without looking further.
    pub(crate) fn hits(&self) -> u64 {
        self.hits
    }

    /// `None` when it gave up. Only a win is worth 1.
    pub fn chance(&mut self, position: &Position, run: u8) -> Option<f32> {
        Some(self.judge(position, run)?.0)
    }

    /// The best moves, as far as the next throw.
    pub(crate) fn plan(&mut self, from: &Position, run: u8) -> Option<Vec<Move>> {
        let (mut position, mut plan) = (*from, Vec::new());
        while !position.must_throw() {
            let (mv, ..) = self.best_move(&position, run)?;
            position = position.play(mv);
            plan.push(mv);
        }
        Some(plan)
    }

    fn judge(&mut self, position: &Position, run: u8) -> Option<(f32, u8)> {
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_QUESTION) && (self.give_up)(self.positions) {
            return None;
        }
        if position.hand().is_empty() {
            self.hits += 1;
            return Some((self.look_up(position), u8::MAX));
        }
        let key = position.key();
        if let Some(&known) = self.known.get(&key).filter(|&&(_, holds)| holds >= run) {
            return Some(known);
        }
        let found = if position.must_throw() {
            (self.mean_of_throws(position, run)?, run)
        } else {
            self.best_move(position, run).map(|(_, chance, holds)| (chance, holds))?
        };
        self.known.insert(key, found);
        Some(found)
    }

    fn look_up(&self, position: &Position) -> f32 {
        const DOUBT: f32 = 1e-6;
        if let Some(winner) = position.winner() {
            return f32::from(winner == self.seat);
        }
        let chance = self.solution.chance(position).clamp(DOUBT, 1.0 - DOUBT);
        if position.mover() == self.seat { chance } else { 1.0 - chance }
    }

    fn best_move(&mut self, position: &Position, run: u8) -> Option<(Move, f32, u8)> {
        let moves = position.decisions();
        let (mut best, mut most, mut holds) = (moves[0], -1.0, u8::MAX);
        for mv in moves {
            let (chance, longest) = self.judge(&position.play(mv), run)?;
            if chance == 1.0 {
                return Some((mv, chance, longest));
            } else if chance > most {
                (best, most) = (mv, chance);
            }
            holds = holds.min(longest);
        }
        Some((best, most, holds))
    }

    fn mean_of_throws(&mut self, position: &Position, run: u8) -> Option<f32> {
        let (variant, mut sum, mut total) = (position.variant(), 0.0, TOTAL_WEIGHT);
        for &throw in variant.throws() {
            match run.checked_sub(throw.repeats().into()) {
                Some(run) => {
                    sum += variant.weight(throw) as f32 * self.judge(&position.after_throw(throw), run)?.0
                }
                None => total -= variant.weight(throw),
            }
        }
        Some(sum / total as f32)
    }
}
