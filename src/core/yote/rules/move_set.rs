//! Placements and steps as sets. Each has a fixed slot, by kind and destination.

use super::board::{ALL, Direction, by_direction, jumpable, squares};
use super::{Move, Position, Square};
use crate::cpu::Cpu;

/// Four directions of step, then placements.
const KINDS: usize = 5;
pub const SLOTS: usize = 32 * KINDS;

pub(crate) type BySlot = [i16; SLOTS];

/// The slot of a placement or step. A pass falls on one that no other move uses.
#[inline(always)]
pub fn slot(mv: Move) -> usize {
    const KIND_BY_OFFSET: [u8; 16] = [0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 1];
    let step_kind = KIND_BY_OFFSET[mv.destination().wrapping_sub(mv.origin()) % 16];
    32 * if mv.is_placement() { KINDS - 1 } else { usize::from(step_kind % 4) } + mv.destination()
}

#[inline(always)]
pub(crate) fn move_in(slot: usize) -> Move {
    static MOVES: [Move; SLOTS] = {
        let (mut moves, mut slot) = ([Move::PASS; SLOTS], 0);
        while slot < SLOTS {
            let to = Square::at(slot as u32 % 32);
            let from = to.offset(-Direction::ALL[slot / 32 % 4].offset());
            moves[slot] = if slot / 32 == KINDS - 1 { Move::place(to) } else { Move::step(from, to) };
            slot += 1;
        }
        moves
    };
    MOVES[slot]
}

/// A set of quiet moves: the destinations of each kind.
#[derive(Clone, Copy)]
pub struct MoveSet(pub(crate) [u32; KINDS]);

#[inline(always)]
fn union([a, b, c, d]: [u32; 4]) -> u32 {
    a | b | c | d
}

impl MoveSet {
    #[inline(always)]
    fn new(placements: u32, steps: impl FnMut(Direction) -> u32) -> Self {
        let [east, west, north, south] = by_direction(steps);
        Self([east, west, north, south, placements])
    }

    #[inline(always)]
    pub fn legal(position: &Position) -> Self {
        let (placements, steps) = position.quiet_destinations();
        Self::new(placements, |direction| steps[direction as usize])
    }

    /// The moves that leave the enemy a jump. One that parries one threat of two is not among them.
    #[inline(always)]
    pub(crate) fn hanging(position: &Position) -> Self {
        let (us, empty) = (position.us(), position.empty());
        let jumpers =
            if position.rules().phased() && position.their_hand() > 0 { 0 } else { position.them() };
        let exposed = jumpable(jumpers, ALL, empty);
        let landings = union(by_direction(|direction| direction.landings(jumpers, us, ALL)));
        let unanswered = if landings & empty == 0 { 0 } else { !(landings & empty) };
        Self::new(exposed | unanswered, |direction| {
            let into_enemy = direction.opposite().shift(jumpers);
            exposed | into_enemy | direction.shift(landings) | unanswered & !direction.shift(exposed)
        })
    }

    /// The moves that set up a jump, by the piece itself or onto the square that it leaves.
    #[inline(always)]
    pub(crate) fn threatening(position: &Position) -> Self {
        let (us, them) = (position.us(), position.them());
        let launches = union(by_direction(|direction| direction.landings(position.empty(), them, ALL)));
        let landings = union(by_direction(|direction| direction.landings(us, them, ALL)));
        Self::new(launches, |direction| launches | direction.shift(landings))
    }

    #[inline(always)]
    pub(crate) fn has(&self, slot: usize) -> bool {
        self.0[slot / 32] >> (slot % 32) & 1 != 0
    }

    #[inline(always)]
    pub fn for_each_slot(self, mut visit: impl FnMut(usize)) {
        let [east, west, north, south, placements] = self.0.map(u128::from);
        let mut steps = east | west << 32 | north << 64 | south << 96;
        while steps != 0 {
            visit(steps.trailing_zeros() as usize);
            steps &= steps - 1;
        }
        for to in squares(placements as u32) {
            visit(32 * (KINDS - 1) + to.index());
        }
    }

    /// Writes `listed`, which has a value for each move in the order of their slots, into those slots.
    #[inline(always)]
    pub(crate) fn spread<C: Cpu>(self, _: C, listed: &[i16], by_slot: &mut BySlot) {
        let mut at = 0;
        #[cfg(target_arch = "x86_64")]
        if C::AVX512 {
            use std::arch::x86_64::_mm512_mask_expandloadu_epi16 as expand;
            for (slots, kind) in by_slot.as_chunks_mut::<32>().0.iter_mut().zip(self.0) {
                let values = &listed[at..][..kind.count_ones() as usize];
                // SAFETY: a `Cpu` with this flag has VBMI2, and one value is read for each bit.
                *slots = bytemuck::cast(unsafe { expand(bytemuck::cast(*slots), kind, values.as_ptr()) });
                at += values.len();
            }
            return;
        }
        self.for_each_slot(
            #[inline(always)]
            |slot| {
                by_slot[slot] = listed[at];
                at += 1;
            },
        );
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == [0; KINDS]
    }
}
