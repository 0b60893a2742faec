//! A Yote move, packed into 16 bits.

use super::Square;

/// The second enemy piece that a jump takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Removal {
    /// The one on this square.
    Board(Square),
    /// One from the enemy's hand, under `RemoveFromHand`.
    Hand,
    /// The enemy has no other.
    Nothing,
}

/// A placement, a step, a jump with its removal, or a pass.
//
// Five bits each for destination, origin and removal, then a flag for jumps. The two values above
// the last square mean "the hand" and "none", so that a move is applied with shifts alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

pub(super) const HAND: u32 = 30;
pub(super) const NONE: u32 = 31;
const JUMP: u16 = 1 << 15;

impl Move {
    pub(crate) const PASS: Self = Self::pack(NONE, NONE, NONE, false);

    #[inline(always)]
    pub(super) const fn pack(from: u32, to: u32, removal: u32, jump: bool) -> Self {
        Self((to | from << 5 | removal << 10 | (jump as u32) << 15) as u16)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn place(to: Square) -> Self {
        Self::pack(HAND, to.index() as u32, NONE, false)
    }

    #[inline(always)]
    pub(crate) const fn step(from: Square, to: Square) -> Self {
        Self::pack(from.index() as u32, to.index() as u32, NONE, false)
    }

    #[inline(always)]
    pub(crate) const fn jump(from: Square, to: Square, removal: Removal) -> Self {
        let removal = match removal {
            Removal::Board(square) => square.index() as u32,
            Removal::Hand => HAND,
            Removal::Nothing => NONE,
        };
        Self::pack(from.index() as u32, to.index() as u32, removal, true)
    }

    /// The packed form. No move packs to 0.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The inverse of `bits`. Check the result with `Position::allows` unless its source is trusted.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The destination, below 32: a square, or 31 for a pass.
    #[inline(always)]
    pub(crate) const fn destination(self) -> usize {
        (self.0 & 31) as usize
    }

    /// The origin, below 32: a square, 30 for a placement, or 31 for a pass.
    #[inline(always)]
    pub(crate) const fn origin(self) -> usize {
        (self.0 >> 5 & 31) as usize
    }

    /// The removal, below 32: a square, 30 for the hand, or 31 for none.
    #[inline(always)]
    pub(crate) const fn removed(self) -> usize {
        (self.0 >> 10 & 31) as usize
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn is_jump(self) -> bool {
        self.0 & JUMP != 0
    }

    #[inline(always)]
    pub(crate) const fn is_placement(self) -> bool {
        self.origin() == HAND as usize
    }

    /// The square that a jump passes over.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn jumped(self) -> Square {
        Square::at((self.origin() + self.destination()) as u32 / 2)
    }

    #[doc(hidden)]
    pub const fn removal(self) -> Removal {
        match self.removed() as u32 {
            HAND => Removal::Hand,
            NONE => Removal::Nothing,
            square => Removal::Board(Square::at(square)),
        }
    }
}
