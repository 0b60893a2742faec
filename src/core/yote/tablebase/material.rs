//! Which pieces are where, board or hand: the key of a table.

use crate::yote::{HouseRules, Position};

pub const MIN_PIECES: u32 = 2;
pub const MAX_PIECES: u32 = 8;

/// Piece counts, each pair with the mover's first. Both sides have a piece somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    pub(super) board: [u8; 2],
    pub(super) hand: [u8; 2],
}

/// Each count is below this, because the other side has a piece too.
const RADIX: usize = MAX_PIECES as usize;

impl Material {
    pub(super) const SLOTS: usize = RADIX.pow(4);

    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let board = [position.us().count_ones() as u8, position.them().count_ones() as u8];
        Self { board, hand: [position.our_hand(), position.their_hand()] }
    }

    /// Every material of exactly `pieces` that `rules` allow. A placement leads to an earlier one.
    pub(super) fn all(pieces: u32, rules: HouseRules) -> Vec<Self> {
        let pieces = pieces as u8;
        let splits = |total: u8| (0..=total).map(move |ours| [ours, total - ours]);
        (0..=pieces)
            .flat_map(splits)
            .flat_map(|hand| splits(pieces - hand[0] - hand[1]).map(move |board| Self { board, hand }))
            .filter(|Self { board, hand }| board[0] + hand[0] > 0 && board[1] + hand[1] > 0)
            .filter(|Self { hand, .. }| !rules.phased() || hand[0] == hand[1] || hand[0] == hand[1] + 1)
            .collect()
    }

    /// The material after a step or a pass.
    pub(super) fn mirrored(self) -> Self {
        Self { board: [self.board[1], self.board[0]], hand: [self.hand[1], self.hand[0]] }
    }

    /// False only if no play leads from here to `later`: neither a side's pieces nor its hand ever grow.
    pub(super) fn may_lead_to(self, later: Self) -> bool {
        let fits = |Self { board, hand }: Self| {
            (0..2).all(|side| {
                hand[side] <= self.hand[side]
                    && board[side] + hand[side] <= self.board[side] + self.hand[side]
            })
        };
        fits(later) || fits(later.mirrored())
    }

    pub(super) fn has_empty_hands(self) -> bool {
        self.hand == [0, 0]
    }

    /// A number below `SLOTS` that no other material has.
    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        let [a, b, c, d] = [self.board[0], self.board[1], self.hand[0], self.hand[1]];
        ((usize::from(a) * RADIX + usize::from(b)) * RADIX + usize::from(c)) * RADIX + usize::from(d)
    }
}
