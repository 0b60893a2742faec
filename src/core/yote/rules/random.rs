//! Uniformly random moves and games: the moves are counted and one is picked, never listed.

use std::hint::select_unpredictable as select;

use super::board::Direction;
use super::moves::{HAND, NONE};
use super::{Move, Position};
use crate::cpu::Cpu;
use crate::game::{Internals, Outcome};
use crate::seed::{Quick, scale};

/// A move as single bits, numbered as in `Move`.
pub(super) struct Pick {
    from: u32,
    to: u32,
    jumped: u32,
    removed: u32,
}

impl Pick {
    #[inline(always)]
    pub(super) fn to_move(&self) -> Move {
        let [from, to, removed] = [self.from, self.to, self.removed].map(u32::trailing_zeros);
        Move::pack(from, to, removed, self.jumped != 0)
    }
}

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// The `n`th destination among four directions' sets, and the rotation that leads one square back.
#[inline(always)]
fn nth_destination(cpu: impl Cpu, across: u64, along: u64, n: u32) -> (u32, u32) {
    let first = across.count_ones();
    let vertical = n >= first;
    let bit = cpu.nth_bit(select(vertical, along, across), select(vertical, n.wrapping_sub(first), n));
    let stride = select(vertical, Direction::North.offset(), Direction::East.offset()) as u32;
    ((bit | bit >> 32) as u32, select(bit as u32 == 0, 32 - stride, stride))
}

/// Picks a move of a live position.
#[inline(always)]
pub(super) fn pick(cpu: impl Cpu, position: &Position, bits: u64) -> Pick {
    let (placements, [east, west, north, south]) = position.quiet_destinations();
    let steps = [pair(east, west), pair(north, south)];
    let [east, west, north, south] = position.landings();
    let jumps = [pair(east, west), pair(north, south)];

    let placement_count = placements.count_ones();
    let quiet_count = placement_count + steps[0].count_ones() + steps[1].count_ones();
    let jump_count = jumps[0].count_ones() + jumps[1].count_ones();
    let per_jump = position.removals_per_jump();
    let total = quiet_count + jump_count * per_jump;
    if total == 0 {
        return Pick { from: 1 << NONE, to: 1 << NONE, jumped: 0, removed: 1 << NONE };
    }

    // One draw chooses among all moves. Should it fall on a jump, independent bits choose which
    // jump and which removal, which is still uniform and needs no division.
    let n = scale(bits as u32, total);
    let (is_placement, is_jump) = (n < placement_count, n >= quiet_count);
    let spare = (bits >> 32) * u64::from(jump_count);
    let (landing, jump_back) = nth_destination(cpu, jumps[0], jumps[1], (spare >> 32) as u32);
    let jumped = landing.rotate_right(jump_back);
    let removed = cpu.nth_bit(position.removals(jumped).into(), scale(spare as u32, per_jump)) as u32;
    let (stepped, step_back) =
        nth_destination(cpu, steps[0], steps[1], n.wrapping_sub(placement_count) % 128);
    let placed = cpu.nth_bit(placements.into(), n % 32) as u32;

    let quiet_from = select(is_placement, 1 << HAND, stepped.rotate_right(step_back));
    Pick {
        from: select(is_jump, jumped.rotate_right(jump_back), quiet_from),
        to: select(is_jump, landing, select(is_placement, placed, stepped)),
        jumped: select(is_jump, jumped, 0),
        removed: select(is_jump, removed, 1 << NONE),
    }
}

impl Position {
    /// Plays uniformly random moves to the end or the quiet limit; gives the result and the plies.
    #[inline(always)]
    pub(crate) fn playout(&self, cpu: impl Cpu, rng: &mut Quick) -> (Outcome, u32) {
        if self.rules().is_plain() {
            play_out(cpu, self.known_plain(), rng)
        } else {
            play_out(cpu, *self, rng)
        }
    }
}

#[inline(always)]
fn play_out(cpu: impl Cpu, mut position: Position, rng: &mut Quick) -> (Outcome, u32) {
    let mut plies = 0;
    loop {
        if let Some(ending) = position.ending() {
            return (ending.outcome, plies);
        }
        if position.quiet_limit_reached() {
            return (Outcome::Draw, plies);
        }
        let pick = pick(cpu, &position, rng.next());
        position = position.after_change(pick.from | pick.to, pick.jumped | pick.removed);
        plies += 1;
    }
}
