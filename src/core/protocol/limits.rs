//! The limits of one search.

use std::time::Duration;

use crate::game::{MAX_SEATS, Seat};

/// When a search ends: at the first limit that it reaches. The fields are the words of `go`, and
/// times are in milliseconds. The default has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deep to search.
    pub depth: Option<u32>,
    /// How many nodes to search, over all threads.
    pub nodes: Option<u64>,
    /// How long to search.
    pub movetime: Option<u64>,
    /// What each seat has on its clock, by [`Seat::index`]. The engine budgets the mover's.
    pub time: [Option<u64>; MAX_SEATS],
    /// What each seat gains a move.
    pub increment: [u64; MAX_SEATS],
    /// The moves until the clock is topped up.
    pub moves_to_go: Option<u32>,
    /// Whether to ignore every limit.
    pub infinite: bool,
    /// Whether time counts only from the host's `ponder_hit`.
    pub ponder: bool,
    /// Whether this search ignores `Level`, `Elo` and `Style`. The level's later play is as it would have been.
    pub full: bool,
}

impl Limits {
    /// A node limit alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A depth limit alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A time for this move alone.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time.as_millis().try_into().unwrap_or(u64::MAX)), ..Self::default() }
    }

    /// Whether only `stop` ends a search for `mover`, pondering aside.
    #[doc(hidden)]
    pub fn is_endless(&self, mover: Seat) -> bool {
        let timed = self.movetime.is_some() || self.time[mover.index()].is_some();
        self.infinite || !(timed || self.counts_work())
    }

    pub(crate) fn counts_work(&self) -> bool {
        !self.infinite && (self.depth.is_some() || self.nodes.is_some())
    }
}
