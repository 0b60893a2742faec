//! The limits of one `go`.

use crate::game::{MAX_SEATS, Seat};

/// Times are in milliseconds. The first limit reached ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) movetime: Option<u64>,
    pub(crate) time: [Option<u64>; MAX_SEATS],
    pub(crate) increment: [u64; MAX_SEATS],
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) infinite: bool,
    pub(crate) ponder: bool,
}

impl Limits {
    pub(crate) fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Whether only `stop` ends a search for `mover`, pondering aside.
    pub(crate) fn is_endless(&self, mover: Seat) -> bool {
        let timed = self.movetime.is_some() || self.time[mover.index()].is_some();
        self.infinite || !(timed || self.depth.is_some() || self.nodes.is_some())
    }
}
