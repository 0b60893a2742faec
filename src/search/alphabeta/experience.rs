//! What a thread has learned in this game: which moves cut off, and where the evaluation errs.

use bytemuck::Zeroable;

use crate::cpu::Cpu;
use crate::yote::board::{SQUARES, neighbours};
use crate::yote::{Move, Position};

const LIMIT: i32 = 8192;
const CORRECTION_SLOTS: usize = 1 << 13;
/// Corrections are kept in this fraction of a centipiece.
const CORRECTION_GRAIN: i32 = 64;

#[derive(Clone, Copy, Zeroable)]
struct Side {
    /// By whether the mover is threatened, origin and destination.
    quiet: [[[i16; 32]; 32]; 2],
    /// By the destination one ply ago or two, origin and destination.
    follow_up: [[[[i16; 32]; 32]; 32]; 2],
    /// By whether it is a placement, destination, and the friends and enemies beside it.
    surroundings: [[[i16; 256]; 32]; 2],
    /// By the jump's destination and the removal.
    removal: [[i16; 32]; 32],
    /// By a hash of the mover's pieces, and of the enemy's.
    correction: [[i16; CORRECTION_SLOTS]; 2],
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Experience([Side; 2]);

/// What the statistics of a quiet move depend on, beyond the position.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) threatened: bool,
    /// The last move and the one before it.
    pub(super) recent: [Move; 2],
}

static BESIDE: [u32; 32] = {
    let mut beside = [0; 32];
    let mut square = 0;
    while square < SQUARES {
        beside[square] = neighbours(1 << square);
        square += 1;
    }
    beside
};

#[inline(always)]
fn surroundings(cpu: impl Cpu, position: &Position, mv: Move) -> usize {
    let beside = BESIDE[mv.destination()];
    (cpu.gather(position.us(), beside) << 4 | cpu.gather(position.them(), beside)) as usize % 256
}

#[inline(always)]
fn correction_slots(position: &Position) -> [usize; 2] {
    let slot = |pieces: u32| (pieces.wrapping_mul(0x9e37_79b1) >> (32 - CORRECTION_SLOTS.ilog2())) as usize;
    [slot(position.us()), slot(position.them())]
}

/// Moves a statistic towards `LIMIT` or its negative, more slowly as it nears it.
#[inline(always)]
fn nudge(statistic: &mut i16, bonus: i32) {
    *statistic += (bonus - i32::from(*statistic) * bonus.abs() / LIMIT) as i16;
}

impl Experience {
    pub(super) fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(super) fn forget(&mut self) {
        bytemuck::write_zeroes(self);
    }

    #[inline(always)]
    fn side(&self, position: &Position) -> &Side {
        &self.0[position.mover().index() % 2]
    }

    #[inline(always)]
    fn side_mut(&mut self, position: &Position) -> &mut Side {
        &mut self.0[position.mover().index() % 2]
    }

    #[inline(always)]
    pub(super) fn quiet(&self, cpu: impl Cpu, position: &Position, context: Context, mv: Move) -> i32 {
        let (side, from, to) = (self.side(position), mv.origin(), mv.destination());
        i32::from(side.quiet[usize::from(context.threatened)][from][to])
            + i32::from(side.follow_up[0][context.recent[0].destination()][from][to])
            + i32::from(side.follow_up[1][context.recent[1].destination()][from][to])
            + i32::from(
                side.surroundings[usize::from(mv.is_placement())][to][surroundings(cpu, position, mv)],
            )
    }

    #[inline(always)]
    pub(super) fn removal(&self, position: &Position, mv: Move) -> i32 {
        self.side(position).removal[mv.destination()][mv.removed()].into()
    }

    #[inline(always)]
    pub(super) fn reward(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        context: Context,
        mv: Move,
        bonus: i32,
    ) {
        let (side, from, to) = (self.side_mut(position), mv.origin(), mv.destination());
        let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
        if mv.is_jump() {
            return nudge(&mut side.removal[to][mv.removed()], bonus);
        }
        nudge(&mut side.quiet[usize::from(context.threatened)][from][to], bonus);
        nudge(&mut side.follow_up[0][context.recent[0].destination()][from][to], bonus);
        nudge(&mut side.follow_up[1][context.recent[1].destination()][from][to], bonus);
        nudge(
            &mut side.surroundings[usize::from(mv.is_placement())][to][surroundings(cpu, position, mv)],
            bonus,
        );
    }

    /// By how many centipieces searches of similar positions have exceeded the evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position) -> i32 {
        let ([ours, theirs], side) = (correction_slots(position), self.side(position));
        (i32::from(side.correction[0][ours]) + i32::from(side.correction[1][theirs])) / CORRECTION_GRAIN
    }

    #[inline(always)]
    pub(super) fn correct(&mut self, position: &Position, error: i32, depth: i32) {
        let ([ours, theirs], side) = (correction_slots(position), self.side_mut(position));
        let bonus = (error * depth * CORRECTION_GRAIN / 16).clamp(-LIMIT / 4, LIMIT / 4);
        nudge(&mut side.correction[0][ours], bonus);
        nudge(&mut side.correction[1][theirs], bonus);
    }
}
