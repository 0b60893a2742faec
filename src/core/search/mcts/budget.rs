//! How many simulations a search may run, shared out among its threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::search::Clock;

/// Depth 1 takes this many simulations, and each further depth as many again as all before it.
const FIRST_DEPTH: u64 = 32;
/// A thread claims this many simulations at once.
const BATCH: u64 = 32;

/// The depth that `simulations` have completed, and at least 1.
pub(super) fn depth(simulations: u64) -> u32 {
    (simulations / FIRST_DEPTH).max(1).ilog2() + 1
}

#[repr(align(128))]
pub(super) struct Budget {
    limit: u64,
    claimed: AtomicU64,
    /// Claimed, but never run.
    returned: AtomicU64,
    ended: AtomicBool,
}

impl Budget {
    pub(super) fn new(clock: &Clock<'_>) -> Self {
        let by_depth = FIRST_DEPTH.saturating_mul(2u64.saturating_pow(clock.max_depth() - 1));
        let limit = clock.max_nodes().min(by_depth);
        Self { limit, claimed: AtomicU64::new(0), returned: AtomicU64::new(0), ended: AtomicBool::new(false) }
    }

    /// How many simulations the caller may run now; 0 when the search is over.
    #[inline(always)]
    pub(super) fn claim(&self) -> u32 {
        if self.ended.load(Relaxed) {
            return 0;
        }
        self.limit.saturating_sub(self.claimed.fetch_add(BATCH, Relaxed)).min(BATCH) as u32
    }

    /// For a caller that plans for all threads: how many simulations remain.
    pub(super) fn left(&self) -> u64 {
        self.limit - self.spent()
    }

    pub(super) fn spend(&self, simulations: u32) {
        self.claimed.fetch_add(simulations.into(), Relaxed);
    }

    /// Ends the search, with `unused` simulations of the caller's claim not run.
    pub(super) fn end(&self, unused: u32) {
        self.returned.fetch_add(unused.into(), Relaxed);
        self.ended.store(true, Relaxed);
    }

    pub(super) fn is_over(&self) -> bool {
        self.ended.load(Relaxed) || self.claimed.load(Relaxed) >= self.limit
    }

    pub(super) fn spent(&self) -> u64 {
        self.claimed.load(Relaxed).min(self.limit).saturating_sub(self.returned.load(Relaxed))
    }
}
