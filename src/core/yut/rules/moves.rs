//! The results that a player holds, and moves.

use super::Throw;
use super::board::{Departure, Place};

/// The results that are held: a count in each byte, in the order of `Throw`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

impl Hand {
    /// The throwing ends when this many are held.
    pub(super) const CAPACITY: u32 = 32;

    #[inline(always)]
    pub(crate) fn count(self, throw: Throw) -> u32 {
        (self.0 >> (8 * throw as u32) & 0xff) as u32
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        (self.0.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each result that is held, once.
    #[inline(always)]
    pub(crate) fn kinds(self) -> impl Iterator<Item = Throw> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let throw = *Throw::ALL.get(rest.trailing_zeros() as usize / 8)?;
            rest &= !(0xff << (8 * throw as u32));
            Some(throw)
        })
    }

    #[inline(always)]
    pub(super) fn moves_forward(self) -> bool {
        self.0 & ((1 << (8 * Throw::BackDo as u32)) - 1) != 0
    }

    #[inline(always)]
    pub(crate) fn with(self, throw: Throw) -> Self {
        Self(self.0.wrapping_add(1 << (8 * throw as u32)))
    }

    #[inline(always)]
    pub(crate) fn without(self, throw: Throw) -> Self {
        Self(self.0.wrapping_sub(1 << (8 * throw as u32)))
    }

    /// The counts, in the low 48 bits.
    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        self.0
    }
}

/// A throw such as `geol`, or the use of a held result such as `geol@5` or `geol@5-8`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    throw: Throw,
    /// The other way is set only for a move that declines a shortcut: the position knows its marks.
    departure: Departure,
}

impl Move {
    const NO_DEPARTURE: Departure = Departure::at(u8::MAX as usize);

    #[inline(always)]
    pub(crate) fn thrown(throw: Throw) -> Self {
        Self { throw, departure: Self::NO_DEPARTURE }
    }

    #[inline(always)]
    pub(super) fn step(throw: Throw, origin: Place) -> Self {
        Self { throw, departure: Departure::new(origin, false) }
    }

    /// The move from a fork that declines its shortcut.
    #[inline(always)]
    pub(super) fn long_way(throw: Throw, fork: Place) -> Self {
        Self { throw, departure: Departure::new(fork, true) }
    }

    #[inline(always)]
    pub(super) fn throw(self) -> Throw {
        self.throw
    }

    /// Where the moved pieces stand, and whether they decline a shortcut; `None` for a throw.
    #[inline(always)]
    pub(super) fn departure(self) -> Option<Departure> {
        (self.departure != Self::NO_DEPARTURE).then_some(self.departure)
    }
}
