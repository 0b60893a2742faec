//! Which move to try next.

use arrayvec::ArrayVec;

use super::experience::Context;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::yote::Evaluator;
use crate::game::Game;
use crate::yote::{Move, Position};

/// Each of 12 enemies can be jumped along two lines, with 12 removals each; quiet moves are fewer.
const MOST_MOVES: usize = 288;

/// A move that leaves the enemy a jump goes after nearly all that do not.
const HANGING: i32 = 40_000;
/// For each enemy that can be jumped next, after a capture.
const FOLLOW_UP: i32 = 4_000;
const KILLER: i32 = 12_000;

/// Moves with their ranks, each packed so that the larger number is the better move.
pub(super) struct Ranked(ArrayVec<i64, MOST_MOVES>);

impl Ranked {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, rank: i32) {
        self.0.push(i64::from(rank) << 32 | (self.0.len() as i64) << 16 | i64::from(mv.bits()));
    }

    /// Takes out the best move. Most nodes need one or two, so this beats sorting.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Move> {
        let last = self.0.pop()?;
        let best = self.0.iter().fold(last, |best, &entry| best.max(entry));
        let index = usize::from((best >> 16) as u16);
        if let Some(hole) = self.0.get_mut(index) {
            *hole = last & !0xffff_0000 | (index as i64) << 16;
        }
        Some(Move::from_bits(best as u16))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    ListCaptures,
    Captures,
    Quiets,
}

/// Yields the table's move, then captures, then quiet moves, listing each kind only when needed.
pub(super) struct Picker {
    stage: Stage,
    hint: Option<Move>,
    skip_quiets: bool,
    moves: Ranked,
}

/// What ordering needs to know of a node.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) context: Context,
    pub(super) killer: Move,
    pub(super) look_ahead: bool,
}

impl Picker {
    /// `hint` must be legal.
    #[inline(always)]
    pub(super) fn new(hint: Option<Move>) -> Self {
        Self { stage: Stage::Hint, hint, skip_quiets: false, moves: Ranked::new() }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.skip_quiets = true;
    }

    #[inline(always)]
    pub(super) fn skip_captures(&mut self) {
        self.moves.0.clear();
    }

    #[inline(always)]
    pub(super) fn next<E: Evaluator, C: Cpu>(
        &mut self,
        worker: &mut Worker<'_, E, C>,
        position: &Position,
        setting: &Setting,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::Hint => {
                    self.stage = Stage::ListCaptures;
                    if self.hint.is_some() {
                        return self.hint;
                    }
                }
                Stage::ListCaptures => {
                    self.stage = Stage::Captures;
                    if position.targets() != 0 {
                        worker.rank_captures(position, setting.look_ahead, &mut self.moves);
                    }
                }
                Stage::Quiets if self.skip_quiets => return None,
                Stage::Captures | Stage::Quiets => match self.moves.pop() {
                    None if self.stage == Stage::Quiets || self.skip_quiets => return None,
                    None => {
                        self.stage = Stage::Quiets;
                        worker.rank_quiets(position, setting, &mut self.moves);
                    }
                    mv if mv == self.hint => {}
                    mv => return mv,
                },
            }
        }
    }
}

impl<E: Evaluator, C: Cpu> Worker<'_, E, C> {
    /// The best removal is one that leaves no jump in reply, and then one that sets up another.
    #[inline(always)]
    pub(super) fn rank_captures(&mut self, position: &Position, look_ahead: bool, moves: &mut Ranked) {
        position.for_each_capture(
            #[inline(always)]
            |mv| {
                let child = position.play(mv);
                let rank = self.memory.experience.removal(position, mv)
                    + FOLLOW_UP * child.threatened().count_ones() as i32
                    - HANGING * child.targets().count_ones() as i32;
                moves.push(mv, rank);
            },
        );
        if look_ahead {
            self.look_ahead(position, moves);
        }
    }

    #[inline(always)]
    fn rank_quiets(&mut self, position: &Position, setting: &Setting, moves: &mut Ranked) {
        position.for_each_quiet_move(
            #[inline(always)]
            |mv| {
                let child = position.play(mv);
                let rank = self.memory.experience.quiet(self.cpu, position, setting.context, mv)
                    + self.params.threat_order * i32::from(child.threatened() != 0)
                    + KILLER * i32::from(mv == setting.killer)
                    - HANGING * i32::from(child.targets() != 0);
                moves.push(mv, rank);
            },
        );
        if moves.0.is_empty() && position.allows(Move::PASS) {
            moves.push(Move::PASS, 0);
        }
        if setting.look_ahead {
            self.look_ahead(position, moves);
        }
    }

    #[inline(always)]
    fn look_ahead(&mut self, position: &Position, moves: &mut Ranked) {
        for entry in &mut moves.0 {
            let child = position.play(Move::from_bits(*entry as u16));
            let score = if child.ending().is_some() { 1000 } else { -self.evaluate(&child) };
            *entry += i64::from(score * self.params.lookahead_weight) << 32;
        }
    }
}
