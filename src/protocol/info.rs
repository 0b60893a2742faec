//! What a search reports.

use std::time::Duration;

use arrayvec::ArrayVec;

use crate::game::MAX_SEATS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// For the mover; 100 is a piece.
    Centipieces(i32),
    /// Plies to the end of the game: positive when the mover wins, negative when it loses.
    Mate(i32),
    /// Each seat's chance of winning, per mille.
    Chances(ArrayVec<u16, MAX_SEATS>),
}

/// One line of analysis.
#[derive(Clone, Debug)]
pub(crate) struct Info<'a, M> {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
    /// The line's rank, from 1.
    pub(crate) multipv: usize,
    pub(crate) score: Score,
    pub(crate) pv: &'a [M],
}
