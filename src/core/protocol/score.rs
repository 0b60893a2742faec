//! How good a line of play is.

use std::fmt;
use std::ops::Deref;

use crate::game::MAX_SEATS;

/// The engine's judgement of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// Yote: the mover's advantage, the protocol's `cp`.
    Centipieces(i32),
    /// Yote: plies to the end of the game, positive when the mover wins and negative when it loses.
    Mate(i32),
    /// Yut Nori: each seat's chance of winning.
    Chances(Chances),
}

/// Each seat's expected score, from 0 to 1. It reads as a slice in the order of the seats.
#[derive(Clone, Copy, PartialEq)]
pub struct Chances {
    shares: [f32; MAX_SEATS],
    seats: usize,
}

impl Chances {
    #[doc(hidden)]
    pub fn new(given: &[f32]) -> Self {
        let mut shares = [0.0; MAX_SEATS];
        shares[..given.len()].copy_from_slice(given);
        Self { shares, seats: given.len() }
    }
}

impl Deref for Chances {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.shares[..self.seats]
    }
}

impl fmt::Debug for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// Rounds running totals, so that shares of one add up to 1000.
pub fn per_mille(shares: &[f32]) -> impl Iterator<Item = u16> {
    let (mut total, mut given) = (0.0, 0);
    shares.iter().map(move |share| {
        total += share.max(0.0);
        let rounded = (total * 1000.0).round() as u16;
        rounded - std::mem::replace(&mut given, rounded)
    })
}
