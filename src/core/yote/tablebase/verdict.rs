//! What a table says of a position.

use std::cmp::Ordering;

use crate::game::Outcome;
use crate::yote::Position;

/// The result for the side to move. A win or loss carries the plies up to and including the next
/// capture, placement or end of the game, when the winner hurries and the loser delays.
///
/// Verdicts are ordered from the mover's worst to its best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win(u16),
    Draw,
    Loss(u16),
}

impl Verdict {
    /// The verdict on a position that has no legal move.
    #[inline(always)]
    pub(super) fn of_ending(position: &Position) -> Option<Self> {
        Some(match position.ending()?.outcome {
            Outcome::Draw => Self::Draw,
            Outcome::Win(seat) if seat == position.mover() => Self::Win(0),
            Outcome::Win(_) => Self::Loss(0),
        })
    }

    /// The stored form, which fits a byte up to 126 plies.
    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        match self {
            Self::Draw => 0,
            Self::Win(plies) => 2 * plies + 1,
            Self::Loss(plies) => 2 * plies + 2,
        }
    }

    #[inline(always)]
    pub(super) fn from_code(code: u16) -> Self {
        match code {
            0 => Self::Draw,
            _ if code % 2 == 1 => Self::Win(code / 2),
            _ => Self::Loss(code / 2 - 1),
        }
    }

    #[inline(always)]
    pub(super) fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The same result at another distance.
    #[inline(always)]
    pub(super) fn at(self, plies: u16) -> Self {
        match self {
            Self::Win(_) => Self::Win(plies),
            Self::Draw => Self::Draw,
            Self::Loss(_) => Self::Loss(plies),
        }
    }

    /// The verdict when the game is drawn after `plies_left` more quiet plies.
    #[inline(always)]
    pub(super) fn within(self, plies_left: u16) -> Self {
        if self.plies().is_some_and(|plies| plies > plies_left) { Self::Draw } else { self }
    }

    /// What the move that led here was worth to the side that made it.
    #[inline(always)]
    pub(super) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    #[inline(always)]
    fn merit(self) -> i32 {
        const SURE: i32 = 1 << 16;
        match self {
            Self::Win(plies) => SURE - i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::from(plies) - SURE,
        }
    }
}

impl Ord for Verdict {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Verdict {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
