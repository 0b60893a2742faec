//! Seats, turns and the ways a game ends.

use std::fmt;

pub const MAX_SEATS: usize = 4;

/// A player's place in the order of play, written `p1` to `p4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat that moves first: White in Yote.
    pub const P1: Self = Self(0);
    /// The seat that moves second: Black in Yote.
    pub const P2: Self = Self(1);
    /// The third seat.
    pub const P3: Self = Self(2);
    /// The fourth seat.
    pub const P4: Self = Self(3);

    #[inline(always)]
    #[doc(hidden)]
    pub const fn at(index: usize) -> Self {
        debug_assert!(index < MAX_SEATS);
        Self(index as u8)
    }

    /// The seat's number, counting from 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % MAX_SEATS
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{}", self.0 + 1)
    }
}

/// The result of a game, written `p1win` to `p4win` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This seat won.
    Win(Seat),
    /// Nobody won.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(seat) => write!(f, "{seat}win"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A side has no pieces left.
    Captured,
    /// A player brought every piece home.
    Home,
    /// A position stood for the third time.
    Repetition,
    /// `QuietLimit` plies passed with no placement and no capture.
    Quiet,
    /// Both sides have three pieces or fewer, under `ThreePieceDraw`.
    ThreePieces,
    /// The side to move has no move, under `Blocked=loss` or `Blocked=count`.
    Blocked,
}

impl Reason {
    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        match self {
            Self::Captured => "captured",
            Self::Home => "home",
            Self::Repetition => "repetition",
            Self::Quiet => "quiet",
            Self::ThreePieces => "threepieces",
            Self::Blocked => "blocked",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    /// Who won, if anyone.
    pub outcome: Outcome,
    /// By which rule.
    pub reason: Reason,
}

/// What happens next in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat chooses a move.
    Decide(Seat),
    /// The host throws for this seat.
    Chance(Seat),
    /// There is no legal move.
    Over(Ending),
}
