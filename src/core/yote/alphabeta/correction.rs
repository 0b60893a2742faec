//! What a thread has learned in this game about the evaluation: how far searches have found it wrong in
//! positions that have the same pieces of one side, or the same squares filled.

use bytemuck::Zeroable;

use super::history::nudge;
use crate::yote::Position;

const SLOTS: usize = 1 << 12;

/// By the kind of likeness, the slot and the mover.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Corrections([[[i16; 2]; SLOTS]; 3]);

#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let slot = |squares: u32| (squares.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
    [slot(position.us()), slot(position.them()), slot(position.empty())]
}

impl Corrections {
    /// In centipieces, when a full statistic counts for four times `weight`.
    #[inline(always)]
    pub(super) fn get(&self, position: &Position, weight: i32) -> i32 {
        if weight == 0 {
            return 0;
        }
        let ([ours, theirs, empty], mover) = (slots(position), position.mover().index() % 2);
        i32::from(self.0[0][ours][mover] + self.0[1][theirs][mover] + self.0[2][empty][mover]) * weight / 1024
    }

    /// Learns that a search of this `depth` found the corrected evaluation too low by `error`.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, error: i32, depth: i32) {
        for (table, slot) in self.0.iter_mut().zip(slots(position)) {
            nudge(&mut table[slot][position.mover().index() % 2], error * depth * 3 / 2);
        }
    }
}
