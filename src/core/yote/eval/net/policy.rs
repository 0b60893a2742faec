//! The policy head: how likely a search is to choose each placement, step and removal.
//!
//! A choice has one row of weights, which reads the filters of one view. Its rating is the sum over the
//! views of the row of its image there, so mirrored choices in mirrored positions rate exactly alike.

use super::weights::{ACTIVATION_ONE, CHOICES, LANES, POLICY_WEIGHT_ONE, Policy};
use crate::cpu::{Cpu, layer};
use crate::yote::Position;
use crate::yote::eval::RATING_ONE;
use crate::yote::rules::board::{SQUARES, SYMMETRIES, reflect};
use crate::yote::rules::move_set::MoveSet;

const RATING_SHIFT: u32 = (ACTIVATION_ONE * POLICY_WEIGHT_ONE / RATING_ONE).ilog2();
/// Leaves room to add a search's own statistics in 16 bits.
const MOST_RATING: i32 = 16 * RATING_ONE;

/// What each choice becomes under each symmetry of the board.
pub static IMAGES: [[u8; SYMMETRIES]; CHOICES] = {
    let mut images = [[0; _]; _];
    let mut at = 0;
    while at < CHOICES * SYMMETRIES {
        let (choice, symmetry) = (at / SYMMETRIES, at % SYMMETRIES);
        let (kind, square) = (choice / 32, choice % 32);
        // Mirroring the files swaps east and west, and mirroring the ranks north and south.
        let kind = if kind < 4 { kind ^ (symmetry >> (kind / 2) & 1) } else { kind };
        if square < SQUARES {
            images[choice][symmetry] =
                (32 * kind) as u8 + reflect(1 << square, symmetry).trailing_zeros() as u8;
        }
        at += 1;
    }
    images
};

/// What bitboards tell of the quiet moves, so that the filters need not learn it square by square.
pub struct Tactics {
    hanging: MoveSet,
    threatening: MoveSet,
    is_threatened: bool,
}

impl Tactics {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self {
            hanging: MoveSet::hanging(position),
            threatening: MoveSet::threatening(position),
            is_threatened: position.threatened() != 0,
        }
    }

    #[inline(always)]
    pub fn case(&self, slot: usize) -> usize {
        4 * usize::from(self.is_threatened)
            + 2 * usize::from(self.hanging.has(slot))
            + usize::from(self.threatening.has(slot))
    }
}

pub(super) type Activations = [[layer::ByteInput; LANES]; SYMMETRIES];

impl Policy {
    /// In `RATING_ONE`ths of a unit of log-odds.
    #[inline(always)]
    pub(super) fn rate(&self, cpu: impl Cpu, activations: &Activations, choice: usize, bias: i16) -> i16 {
        let [a, b, c, d] = IMAGES[choice];
        // SAFETY: the image of a choice is a choice.
        let row = |image: u8| unsafe { self.rows.get_unchecked(usize::from(image)) };
        let sum = layer::dot_bytes(cpu, activations, [row(a), row(b), row(c), row(d)]);
        let rating = (sum >> RATING_SHIFT) + i32::from(self.choice_bias[choice]) + i32::from(bias);
        rating.clamp(-MOST_RATING, MOST_RATING) as i16
    }
}
