//! What a position is worth to each seat: an estimate, or a proof.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::game::{Game, MAX_SEATS, Outcome, Seat, Turn};
use crate::protocol::{Chances, Score};

/// Every seat's expected share of the one point that a game gives.
pub(crate) trait Value: Copy + Send + Sync + 'static {
    /// The form that threads share. A reader may see some seats updated before others.
    type Cell: Default + Send + Sync;

    /// Where a weighted sum begins.
    const ZERO: Self;

    fn exact(outcome: Outcome) -> Self;

    /// From 0 to 1.
    fn share(self, seat: Seat) -> f32;

    /// `self + other * weight`.
    fn plus(self, other: Self, weight: f32) -> Self;

    fn load(cell: &Self::Cell) -> Self;

    fn store(self, cell: &Self::Cell);

    /// How to report this estimate to `mover`.
    fn score(self, mover: Seat, seats: usize) -> Score;

    /// How to report a proof to `mover`.
    fn proven_score(proof: Proof, mover: Seat, seats: usize) -> Score {
        Self::exact(proof.outcome).score(mover, seats)
    }

    /// `self`, moved the fraction `weight` of the way to `other`.
    #[inline(always)]
    fn towards(self, other: Self, weight: f32) -> Self {
        self.plus(other.plus(self, -1.0), weight)
    }
}

/// The value of a game for two, in one number: 1 when p1 wins, -1 when p2 does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Duel(f32);

impl Duel {
    /// The lead, in centipieces, that counts as three quarters of a point.
    const CLEAR_LEAD: f32 = 300.0;
    /// The score of a win whose length no table gives; the same as in alpha-beta.
    const TABLE_WIN: i32 = 20_000;

    /// The curve flattens far more slowly than a logistic one, so a side well ahead still tells
    /// progress from drift, and it needs no `exp`.
    #[inline(always)]
    pub(crate) fn of_lead(centipieces: i32, seat: Seat) -> Self {
        let lead = centipieces as f32;
        Self(Self::sign(seat) * lead / (lead.abs() + Self::CLEAR_LEAD))
    }

    /// The inverse of `of_lead`, up to 99 pieces.
    #[inline(always)]
    pub(crate) fn lead(self, seat: Seat) -> i32 {
        let lead = Self::CLEAR_LEAD * self.0 / (1.0 - self.0.abs()).max(1e-6);
        (Self::sign(seat) * (lead + 0.5f32.copysign(lead))).clamp(-9900.0, 9900.0) as i32
    }

    #[inline(always)]
    fn sign(seat: Seat) -> f32 {
        if seat == Seat::P1 { 1.0 } else { -1.0 }
    }
}

impl Value for Duel {
    type Cell = AtomicU32;

    const ZERO: Self = Self(0.0);

    #[inline(always)]
    fn exact(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(seat) => Self(Self::sign(seat)),
            Outcome::Draw => Self(0.0),
        }
    }

    #[inline(always)]
    fn share(self, seat: Seat) -> f32 {
        0.5 + 0.5 * Self::sign(seat) * self.0
    }

    #[inline(always)]
    fn plus(self, other: Self, weight: f32) -> Self {
        Self(self.0 + other.0 * weight)
    }

    #[inline(always)]
    fn load(cell: &AtomicU32) -> Self {
        Self(f32::from_bits(cell.load(Relaxed)))
    }

    #[inline(always)]
    fn store(self, cell: &AtomicU32) {
        cell.store(self.0.to_bits(), Relaxed);
    }

    fn score(self, mover: Seat, _: usize) -> Score {
        Score::Centipieces(self.lead(mover))
    }

    fn proven_score(proof: Proof, mover: Seat, _: usize) -> Score {
        let Outcome::Win(winner) = proof.outcome else { return Score::Centipieces(0) };
        let sign = if winner == mover { 1 } else { -1 };
        match proof.plies.checked_sub(Proof::FROM_TABLE) {
            Some(plies) => Score::Centipieces(sign * (Self::TABLE_WIN - i32::from(plies))),
            None => Score::Mate(sign * i32::from(proof.plies)),
        }
    }
}

/// Each seat's chance of winning a game that has no draws, by `Seat::index`; 0 for an empty seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shares(pub(crate) [f32; MAX_SEATS]);

impl Value for Shares {
    type Cell = [AtomicU32; MAX_SEATS];

    const ZERO: Self = Self([0.0; MAX_SEATS]);

    #[inline(always)]
    fn exact(outcome: Outcome) -> Self {
        Self(std::array::from_fn(|seat| f32::from(outcome == Outcome::Win(Seat::at(seat)))))
    }

    #[inline(always)]
    fn share(self, seat: Seat) -> f32 {
        self.0[seat.index()]
    }

    #[inline(always)]
    fn plus(self, other: Self, weight: f32) -> Self {
        Self(std::array::from_fn(|seat| self.0[seat] + other.0[seat] * weight))
    }

    #[inline(always)]
    fn load(cell: &Self::Cell) -> Self {
        Self(std::array::from_fn(|seat| f32::from_bits(cell[seat].load(Relaxed))))
    }

    #[inline(always)]
    fn store(self, cell: &Self::Cell) {
        for (share, cell) in self.0.iter().zip(cell) {
            cell.store(share.to_bits(), Relaxed);
        }
    }

    fn score(self, _: Seat, seats: usize) -> Score {
        Score::Chances(Chances::new(&self.0[..seats]))
    }
}

/// A result that best play forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) outcome: Outcome,
    /// The winner needs at most this many plies, unless the proof rests on a table.
    pub(crate) plies: u16,
}

impl Proof {
    pub(crate) const DRAW: Self = Self { outcome: Outcome::Draw, plies: 0 };
    const MOST_PLIES: u16 = u16::MAX >> 3;
    /// Proofs that rest on a table count their plies from here, behind every win played to its end.
    const FROM_TABLE: u16 = 1 << 12;

    /// A table's promise, which is `plies` away from its next capture or placement.
    #[inline(always)]
    pub(crate) fn of_table(outcome: Outcome, plies: u16) -> Self {
        Self { outcome, plies: Self::FROM_TABLE + plies }
    }

    /// The proof that a finished game is.
    #[inline(always)]
    pub(crate) fn of_ending<G: Game>(position: &G) -> Option<Self> {
        match position.turn() {
            Turn::Over(ending) => Some(Self { outcome: ending.outcome, plies: 0 }),
            _ => None,
        }
    }

    /// The same result, seen from one ply earlier.
    #[inline(always)]
    pub(crate) fn earlier(self) -> Self {
        Self { plies: (self.plies + 1).min(Self::MOST_PLIES), ..self }
    }

    /// How much `seat` likes a proof or its absence: quick wins, then draws and guesses, then slow losses.
    #[inline(always)]
    pub(crate) fn rank(proof: Option<Self>, seat: Seat) -> i32 {
        match proof {
            Some(Self { outcome: Outcome::Win(winner), plies }) => {
                let haste = i32::from(Self::MOST_PLIES - plies) + 1;
                if winner == seat { haste } else { -haste }
            }
            _ => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn pack(proof: Option<Self>) -> u16 {
        match proof {
            None => 0,
            Some(Self { outcome: Outcome::Draw, .. }) => 1,
            Some(Self { outcome: Outcome::Win(seat), plies }) => plies << 3 | 4 | seat.index() as u16,
        }
    }

    #[inline(always)]
    pub(crate) fn unpack(bits: u16) -> Option<Self> {
        match bits {
            0 => None,
            1 => Some(Self::DRAW),
            _ => Some(Self { outcome: Outcome::Win(Seat::at(usize::from(bits & 3))), plies: bits >> 3 }),
        }
    }
}
